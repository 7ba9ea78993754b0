// Package document reads JSON, TOML, YAML, XML and mail-style headers into one kind of tree,
// in which every value knows its line.
//
// Documents are strangers' text. So each reader takes linear time, which the libraries' own
// decoders do not for a table of many keys; keys match exactly, as they do for installers;
// and asking a value for what it lacks gives an empty answer, never a panic.
package document

import (
	"encoding/json"
	"fmt"
	"iter"
	"strconv"
	"strings"
)

// A Kind is a type of value.
type Kind uint8

// The kinds. Only JSON and TOML have numbers and booleans: YAML's 1.10 must stay as it is.
const (
	Missing Kind = iota // or null
	Text
	Number
	Bool
	List
	Table
)

// A Node is a value with its place. No method returns a nil one, and callers must not change any.
type Node struct {
	Kind     Kind
	Key      string  // under which it stands in a table
	Text     string  // of a scalar
	Line     int     // from 1: that of its key, if it has one
	Column   int     // likewise, in characters from 1; 0 in any document but JSON, which is often all on one line
	Children []*Node // in the document's order. In XML and headers a key may recur

	index map[string]*Node // only of a large table
}

var missing = &Node{}

// Exists reports whether there is a value, other than null.
func (n *Node) Exists() bool { return n.Kind != Missing }

// Is reports whether the node is the given boolean.
func (n *Node) Is(flag bool) bool { return n.Kind == Bool && (n.Text == "true") == flag }

// Get follows keys through tables, taking the first member under each.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		n = n.member(key)
		if n == nil {
			return missing
		}
	}
	return n
}

func (n *Node) member(key string) *Node {
	if n.index != nil {
		return n.index[key]
	}
	for name, child := range n.Fields() {
		if name == key {
			return child
		}
	}
	return nil
}

// Or returns the member key if there is one and else n, for fields that are a string or a table.
func (n *Node) Or(key string) *Node {
	if member := n.Get(key); member.Exists() {
		return member
	}
	return n
}

// Fields yields a table's members.
func (n *Node) Fields() iter.Seq2[string, *Node] {
	return func(yield func(string, *Node) bool) {
		for _, child := range n.Children {
			if n.Kind != Table || !yield(child.Key, child) {
				return
			}
		}
	}
}

// Items returns a list's members; any other value stands for a list of one.
func (n *Node) Items() []*Node {
	if n.Kind == List || n.Kind == Missing {
		return n.Children
	}
	return []*Node{n}
}

// String gives a scalar as it is, a list with commas, and a table as JSON with sorted keys.
func (n *Node) String() string {
	if n.Kind == Table {
		var text strings.Builder
		encoder := json.NewEncoder(&text)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(n.plain()) // fails only on types that plain does not return
		return strings.TrimSpace(text.String())
	}
	if n.Kind != List {
		return n.Text
	}
	texts := make([]string, len(n.Children))
	for i, item := range n.Children {
		texts[i] = item.String()
	}
	return strings.Join(texts, ", ")
}

// InOrder is String for a value whose order matters, or whose keys may recur: a table keeps its members as they stand.
func (n *Node) InOrder() string {
	if n.Kind != Table && n.Kind != List {
		return n.Text
	}
	var text strings.Builder
	n.writeInOrder(&text)
	return text.String()
}

func (n *Node) writeInOrder(text *strings.Builder) {
	brackets := "[]"
	switch n.Kind {
	case Missing:
		text.WriteString("null")
		return
	case Number, Bool:
		text.WriteString(n.Text)
		return
	case Text:
		text.WriteString(strconv.Quote(n.Text))
		return
	case Table:
		brackets = "{}"
	}
	text.WriteByte(brackets[0])
	for i, child := range n.Children {
		if i > 0 {
			text.WriteByte(',')
		}
		if n.Kind == Table {
			text.WriteString(strconv.Quote(child.Key) + ":")
		}
		child.writeInOrder(text)
	}
	text.WriteByte(brackets[1])
}

// LastLine returns the line of the last value within n.
func (n *Node) LastLine() int {
	last := n.Line
	for len(n.Children) > 0 {
		n = n.Children[len(n.Children)-1]
		last = max(last, n.Line)
	}
	return last
}

func (n *Node) plain() any {
	switch {
	case n.Kind == Missing:
		return nil
	case n.Kind == Table:
		members := map[string]any{}
		for _, child := range n.Children {
			members[child.Key] = child.plain()
		}
		return members
	case n.Kind == List:
		items := make([]any, len(n.Children))
		for i, child := range n.Children {
			items[i] = child.plain()
		}
		return items
	case n.Kind != Text && json.Valid([]byte(n.Text)): // TOML has numbers that JSON lacks
		return json.RawMessage(n.Text)
	}
	return n.Text
}

// NewTable returns an empty table with the key and the place of another value, for a document that is derived from others.
func NewTable(like *Node) *Node {
	return &Node{Kind: Table, Key: like.Key, Line: like.Line, Column: like.Column}
}

// Add appends a member to a table that NewTable made.
func (n *Node) Add(member *Node) { n.add(member) }

// add appends a child, and returns it.
func (n *Node) add(child *Node) *Node {
	const mostSearched = 16
	n.Children = append(n.Children, child)
	if n.Kind == Table && len(n.Children) > mostSearched {
		unindexed := n.Children[len(n.Children)-1:]
		if n.index == nil {
			n.index = map[string]*Node{}
			unindexed = n.Children
		}
		for _, member := range unindexed {
			if n.index[member.Key] == nil {
				n.index[member.Key] = member
			}
		}
	}
	return child
}

// An Error says where and why a document cannot be read. A reader returns a Missing node with it.
type Error struct {
	Line    int // from 1; 0 if the fault is in no one line
	Message string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Message
	}
	return fmt.Sprintf("line %d: %s", e.Line, e.Message)
}

// mostValues bounds memory, at several times the values of the largest real lock files.
const mostValues = 1_000_000

var errTooLarge = &Error{Message: "it has more lines and items than the limit of a million"}

// A lineCounter finds the lines of offsets that never decrease, in one pass over the text.
type lineCounter struct {
	text           string
	offset, breaks int
}

func (c *lineCounter) lineAt(offset int) int {
	offset = min(offset, len(c.text))
	if offset > c.offset {
		c.breaks = c.breaks + strings.Count(c.text[c.offset:offset], "\n")
		c.offset = offset
	}
	return c.breaks + 1
}

func withoutMark(text string) string { return strings.TrimPrefix(text, "\ufeff") }
