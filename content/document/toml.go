package document

import (
	"errors"

	"github.com/pelletier/go-toml/v2/unstable"
)

// TOML reads a TOML document. Dates stay text.
func TOML(text string) (*Node, error) {
	r := tomlReader{lineCounter: lineCounter{text: withoutMark(text)}}
	root := &Node{Kind: Table, Line: 1}
	var parser unstable.Parser
	parser.Reset([]byte(r.text))
	for section := root; r.fault == nil && parser.NextExpression(); {
		if expression := parser.Expression(); expression.Kind == unstable.KeyValue {
			r.assign(section, expression)
		} else {
			section = r.open(root, expression)
		}
	}
	if syntax, is := errors.AsType[*unstable.ParserError](parser.Error()); is {
		offset := cap(parser.Data()) - cap(syntax.Highlight) // one is a slice of the other
		r.fault = &Error{r.lineAt(offset), "not valid TOML: " + syntax.Message}
	}
	if r.fault != nil {
		return missing, r.fault
	}
	return root, nil
}

type tomlReader struct {
	lineCounter
	values int
	fault  error
}

func (r *tomlReader) add(parent *Node, key string) *Node {
	r.values++
	if r.values > mostValues {
		r.fault = errTooLarge
		return &Node{}
	}
	return parent.add(&Node{Key: key, Line: r.lineAt(0)})
}

func (r *tomlReader) refuse() *Node {
	r.fault = &Error{r.lineAt(0), "not valid TOML: a key is given twice"}
	return &Node{}
}

// descend returns the node under an expression's dotted key, which is Missing if it is new.
func (r *tomlReader) descend(from *Node, expression *unstable.Node) *Node {
	for key := expression.Key(); key.Next(); {
		r.lineAt(int(key.Node().Raw.Offset))
		table := r.table(from)
		name := string(key.Node().Data)
		from = table.member(name)
		if from == nil {
			from = r.add(table, name)
		}
	}
	return from
}

// table returns the table that n is or becomes, or the latest of a list of them.
func (r *tomlReader) table(n *Node) *Node {
	if n.Kind == List && len(n.Children) > 0 {
		n = n.Children[len(n.Children)-1]
	}
	if n.Kind != Missing && n.Kind != Table {
		return r.refuse()
	}
	n.Kind = Table
	return n
}

func (r *tomlReader) open(root *Node, heading *unstable.Node) *Node {
	n := r.descend(root, heading)
	if isList := heading.Kind == unstable.ArrayTable; n.Exists() && isList != (n.Kind == List) {
		return r.refuse()
	} else if isList {
		n.Kind = List
		r.add(n, "")
	}
	return r.table(n)
}

func (r *tomlReader) assign(table *Node, pair *unstable.Node) {
	if n := r.descend(table, pair); n.Exists() {
		r.refuse()
	} else {
		r.fill(n, pair.Value())
	}
}

func (r *tomlReader) fill(n *Node, value *unstable.Node) {
	n.Kind = Text
	n.Text = string(value.Data)
	switch value.Kind {
	case unstable.Bool:
		n.Kind = Bool
	case unstable.Integer, unstable.Float:
		n.Kind = Number
	case unstable.Array:
		n.Kind = List
		for item := value.Children(); item.Next(); {
			r.lineAt(int(item.Node().Raw.Offset))
			r.fill(r.add(n, ""), item.Node())
		}
	case unstable.InlineTable:
		n.Kind = Table
		for pair := value.Children(); pair.Next(); {
			r.assign(n, pair.Node())
		}
	}
}
