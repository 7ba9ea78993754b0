package meta

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"diffpress/diff/lines"
)

// A node is a value in a JSON or TOML file, with its place. Publishers put any type
// anywhere, so asking a node for what it lacks gives an empty answer, never an error.
type node struct {
	value any
	path  string         // of the file
	keys  string         // that lead to it, each after a NUL
	line  int            // its own, or that of the nearest parent that has one
	lines map[string]int // of every key in the file
}

func (n node) get(keys ...string) node {
	for _, key := range keys {
		table, _ := n.value.(map[string]any)
		n.value, n.keys = table[key], n.keys+"\x00"+key
		if line, known := n.lines[n.keys]; known {
			n.line = line
		}
	}
	return n
}

// fields yields a table's members, in no order.
func (n node) fields(yield func(string, node) bool) {
	table, _ := n.value.(map[string]any)
	for key := range table {
		if !yield(key, n.get(key)) {
			return
		}
	}
}

// items returns a list's members; any other value stands for a list of one.
func (n node) items() []node {
	list, isList := n.value.([]any)
	if !isList && n.value != nil {
		return []node{n}
	}
	items := make([]node, len(list))
	for i, value := range list {
		items[i] = n
		items[i].value = value
		if line, known := n.lines[n.keys+"\x00"+fmt.Sprint(value)]; known {
			items[i].line = line
		}
	}
	return items
}

// String gives a string as it is, a list with commas, and anything else as JSON.
func (n node) String() string {
	switch value := n.value.(type) {
	case nil:
		return ""
	case string:
		return value
	case []any:
		var texts []string
		for _, item := range n.items() {
			texts = append(texts, item.String())
		}
		return strings.Join(texts, ", ")
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(n.value) != nil {
		return fmt.Sprint(n.value) // TOML has numbers that JSON lacks
	}
	return strings.TrimSpace(text.String())
}

// or returns the member key if there is one, for fields that are a string or a table.
func (n node) or(key string) node {
	if member := n.get(key); member.value != nil {
		return member
	}
	return n
}

func (n node) entry(kind Kind, name string) Entry {
	return Entry{Kind: kind, Name: name, Value: n.String(), Path: n.path, Line: n.line}
}

// placedDepth is how deep keys have their lines recorded. No declaration lies deeper.
const placedDepth = 5

// json parses a file of the tree. One that is missing or broken gives an empty node.
func (r *reading) json(path string) node {
	text, found := r.text(path)
	if !found {
		return node{}
	}
	root, index := node{path: path, lines: map[string]int{}}, lines.Split(text)
	if err := json.Unmarshal([]byte(text), &root.value); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			err = fmt.Errorf("line %d: %w", index.LineAt(max(int(syntax.Offset)-1, 0))+1, err)
		}
		r.fail(path, err)
		return node{}
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	var place func(keys string, depth int)
	place = func(keys string, depth int) {
		opening, _ := decoder.Token() // the text has just been parsed
		if opening != json.Delim('{') && opening != json.Delim('[') {
			return
		}
		for decoder.More() {
			member := keys
			if opening == json.Delim('{') {
				if key, _ := decoder.Token(); depth < placedDepth {
					member += "\x00" + fmt.Sprint(key)
					root.lines[member] = index.LineAt(int(decoder.InputOffset())-1) + 1
				}
			}
			place(member, depth+1)
		}
		_, _ = decoder.Token()
	}
	place("", 0)
	return root
}

// toml is json's twin for TOML.
func (r *reading) toml(path string) node {
	text, found := r.text(path)
	if !found {
		return node{}
	}
	// The parser is quadratic in a table's keys. No real manifest comes near this many.
	const mostKeys = 15_000
	if strings.Count(text, "=")+strings.Count(text, "\n[") > mostKeys {
		r.fail(path, fmt.Errorf("it has more than %d keys", mostKeys))
		return node{}
	}
	var table map[string]any
	if err := toml.Unmarshal([]byte(text), &table); err != nil {
		if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := syntax.Position()
			err = fmt.Errorf("line %d: %w", line, err)
		}
		r.fail(path, err)
		return node{}
	}
	root, index := node{value: table, path: path, lines: map[string]int{}}, lines.Split(text)
	place := func(keys string, n *unstable.Node) string {
		keys += "\x00" + string(n.Data)
		if _, known := root.lines[keys]; !known {
			root.lines[keys] = index.LineAt(int(n.Raw.Offset)) + 1
		}
		return keys
	}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	for section := ""; parser.NextExpression(); {
		expression, keys := parser.Expression(), ""
		if expression.Kind == unstable.KeyValue {
			keys = section
		}
		for parts, depth := expression.Key(), 0; parts.Next() && depth < placedDepth; depth++ {
			keys = place(keys, parts.Node())
		}
		if expression.Kind != unstable.KeyValue {
			section = keys
		} else if list := expression.Value(); list.Kind == unstable.Array {
			for items := list.Children(); items.Next(); {
				if items.Node().Kind == unstable.String {
					place(keys, items.Node())
				}
			}
		}
	}
	return root
}

// A header is a field of a file in the style of e-mail: Python's METADATA, a jar's manifest.
type header struct {
	name, value string // the name is in lower case; the value keeps the breaks of folded lines
	line        int
}

// headers parses up to the first empty line. Unlike net/textproto it keeps line numbers.
func headers(text string) ([]header, error) {
	var found []header
	index := lines.Split(text)
	for at := 0; at < index.Len() && strings.TrimRight(index.Line(at), "\r\n") != ""; {
		end := at + 1
		for end < index.Len() && strings.ContainsAny(index.Line(end)[:1], " \t") {
			end++
		}
		name, value, isField := strings.Cut(index.Slice(at, end), ":")
		if !isField || strings.ContainsAny(name, " \n") {
			if len(found) == 0 {
				return nil, fmt.Errorf("line %d is not a field", at+1)
			}
			break // as Python does: the description begins here
		}
		found = append(found, header{strings.ToLower(name), strings.TrimSpace(strings.ReplaceAll(value, "\r", "")), at + 1})
		at = end
	}
	return found, nil
}
