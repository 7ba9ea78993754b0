package lockfile

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"diffpress/content/document"
)

// A table is a mapping in a document, with checks of its values' types.
// A missing value reads as empty. One of the wrong type does too, and is kept as the document's fault.
//
// To read a value with text, texts or flag is to take it: the reader then answers for it, by putting it where a
// change of it shows. Get and has only look. What is never taken ends in rest.
type table struct {
	*document.Node
	fault *error
	used  map[*document.Node]usage
}

type usage uint8

const (
	opened usage = iota + 1 // the reader knows this table or list, though perhaps not all its members
	taken
)

func newTable(root *document.Node) table {
	return table{root, new(error), map[*document.Node]usage{}}
}

// decode reads a document that must be a mapping.
func decode(read func(string) (*document.Node, error), text string) (table, error) {
	root, err := read(text)
	if err == nil && root.Kind != document.Table {
		err = errors.New("it is not a JSON object")
	}
	return newTable(root), err
}

// decodeYAML returns each document that is not empty.
func decodeYAML(text string) (tables []table, err error) {
	documents, err := document.YAML(text, false)
	for _, root := range documents.Items() {
		if root.Kind == document.Table {
			tables = append(tables, newTable(root))
		} else if root.Exists() {
			return nil, failLine(root.Line, "it is not a YAML mapping")
		}
	}
	if err == nil && len(tables) == 0 {
		err = errors.New("it is empty")
	}
	return tables, err
}

// at returns another value of the same document.
func (t table) at(n *document.Node) table { return table{n, t.fault, t.used} }

// apart returns the table with a fault of its own.
func (t table) apart() table { return table{t.Node, new(error), t.used} }

func (t table) open() table {
	t.used[t.Node] = max(t.used[t.Node], opened)
	return t
}

func (t table) take() table {
	t.used[t.Node] = taken
	return t
}

func (t table) has(key string) bool { return t.Get(key).Exists() }

func (t table) fail(format string, args ...any) {
	if *t.fault == nil {
		*t.fault = fmt.Errorf(format, args...)
	}
}

func (t table) typed(key string, value *document.Node, kind document.Kind, want string) table {
	if !value.Exists() {
		return t.at(value).take()
	} else if value.Kind != kind {
		t.fail("%.80q is not %s", key, want)
		value = &document.Node{}
	}
	return t.at(value).open()
}

func (t table) text(key string) string {
	return t.typed(key, t.Get(key), document.Text, "text").take().Text
}

// first takes the text under the first of the keys that has one.
func (t table) first(keys ...string) string {
	for _, key := range keys {
		if text := t.text(key); text != "" {
			return text
		}
	}
	return ""
}

func (t table) flag(key string) bool {
	value := t.at(t.Get(key))
	if value.Kind == document.Bool {
		value.take()
	}
	return value.Is(true)
}

func (t table) table(key string) table { return t.typed(key, t.Get(key), document.Table, "a table") }

func (t table) list(key string) (tables []table) {
	for _, item := range t.typed(key, t.Get(key), document.List, "a list").Children {
		tables = append(tables, t.typed(key, item, document.Table, "a list of tables"))
	}
	return tables
}

// texts returns a list of texts.
func (t table) texts(key string) (texts []string) {
	for _, item := range t.typed(key, t.Get(key), document.List, "a list").take().Children {
		texts = append(texts, t.typed(key, item, document.Text, "a list of texts").Text)
	}
	return texts
}

func (t table) keys() (keys []string) {
	for key := range t.Fields() {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	return keys
}

// tables yields the table under each key, in order of the keys.
func (t table) tables() iter.Seq2[string, table] {
	return func(yield func(string, table) bool) {
		for _, key := range t.keys() {
			if !yield(key, t.table(key)) {
				return
			}
		}
	}
}

// entries is tables for packages: a fault in one is its own, for vetted, and not the document's.
func (t table) entries() iter.Seq2[string, table] {
	return func(yield func(string, table) bool) {
		for _, key := range t.keys() {
			entry := t.apart().table(key)
			entry.Node = t.Get(key) // also if it is no table, so that a change of it shows
			if !yield(key, entry) {
				return
			}
		}
	}
}

// listedEntries is entries for a list in TOML. A fault in the last is the document's, which may be cut off there.
func (t table) listedEntries(key string) []table {
	entries := t.list(key)
	for i := range len(entries) - 1 {
		entries[i] = entries[i].apart()
	}
	return entries
}

// vetted completes what was read from an entry with the fields that were not. It is skipped if the entry has a fault.
func (t table) vetted(d dependency, rules *fieldRules) dependency {
	if *t.fault == nil {
		d.fields = append(d.fields, t.rest(rules)...)
		return d
	}
	d.Package.Name = cmp.Or(d.Package.Name, "unnamed")
	d.skip(High, "its entry cannot be read: "+(*t.fault).Error(), spellNode(t.take().Node))
	return d
}

// required is text for a key that every package has.
func (t table) required(key, owner string) string {
	if t.text(key) == "" {
		t.fail("%.80q has no %s", owner, key)
	}
	return t.text(key)
}

// major returns the leading number of the format's version under key, and fails
// if it is not in the range that the reader knows.
func (t table) major(key string, lowest, highest int) int {
	var major int
	version := t.at(t.Get(key)).take().Text
	if !t.has(key) {
		t.fail("it has no %q", key)
	} else if _, err := fmt.Sscanf(version, "%d", &major); err != nil || major < lowest || major > highest {
		t.fail("its %q is %.20q, and diffpress reads %d to %d", key, version, lowest, highest)
	}
	return major
}
