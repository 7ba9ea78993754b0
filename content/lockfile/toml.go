package lockfile

import (
	"errors"

	"github.com/pelletier/go-toml/v2/unstable"
)

var errKeyTwice = errors.New("a key is given twice")

// decodeTOML builds tables from the library's parser, whose own decoder is quadratic
// in the keys of one table. Numbers and dates stay text.
func decodeTOML(text string) (table, error) {
	root := map[string]any{}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	for current := root; parser.NextExpression(); {
		expression := parser.Expression()
		var err error
		if expression.Kind == unstable.KeyValue {
			err = assign(current, expression)
		} else {
			current, err = openTable(root, expression)
		}
		if err != nil {
			key := expression.Key()
			key.Next()
			return table{}, failLine(lineAt(text, int(key.Node().Raw.Offset)), "not valid TOML: "+err.Error())
		}
	}
	if syntax, is := errors.AsType[*unstable.ParserError](parser.Error()); is {
		offset := cap(parser.Data()) - cap(syntax.Highlight) // one is a slice of the other
		return table{}, failLine(lineAt(text, max(offset, 0)), "not valid TOML: "+syntax.Message)
	}
	return newTable(root), parser.Error()
}

// descend follows all parts of an expression's key but the last, which it returns.
func descend(from map[string]any, expression *unstable.Node) (parent map[string]any, last string, err error) {
	for key := expression.Key(); key.Next() && err == nil; {
		if last = string(key.Node().Data); !key.IsLast() {
			from, err = childTable(from, last)
		}
	}
	return from, last, err
}

// childTable returns the table under key, or the latest of a list of them.
func childTable(parent map[string]any, key string) (map[string]any, error) {
	if parent[key] == nil {
		parent[key] = map[string]any{}
	}
	child := parent[key]
	if list, is := child.([]any); is && len(list) > 0 {
		child = list[len(list)-1]
	}
	if values, is := child.(map[string]any); is {
		return values, nil
	}
	return nil, errKeyTwice
}

func openTable(root map[string]any, header *unstable.Node) (map[string]any, error) {
	parent, key, err := descend(root, header)
	if err != nil {
		return nil, err
	}
	list, isList := parent[key].([]any)
	if header.Kind == unstable.ArrayTable && (isList || parent[key] == nil) {
		parent[key] = append(list, map[string]any{})
	} else if header.Kind == unstable.ArrayTable || isList {
		return nil, errKeyTwice
	}
	return childTable(parent, key)
}

func assign(within map[string]any, pair *unstable.Node) error {
	parent, key, err := descend(within, pair)
	if err != nil || parent[key] != nil {
		return errKeyTwice
	}
	parent[key], err = plainTOML(pair.Value())
	return err
}

func plainTOML(n *unstable.Node) (any, error) {
	switch n.Kind {
	case unstable.Array:
		items := []any{}
		for child := n.Children(); child.Next(); {
			item, err := plainTOML(child.Node())
			if err != nil {
				return nil, err
			}
			items = append(items, item)
		}
		return items, nil
	case unstable.InlineTable:
		values := map[string]any{}
		for child := n.Children(); child.Next(); {
			if err := assign(values, child.Node()); err != nil {
				return nil, err
			}
		}
		return values, nil
	}
	return string(n.Data), nil
}
