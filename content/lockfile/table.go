package lockfile

import (
	"fmt"
	"iter"
	"maps"
	"slices"
)

// A table is a JSON, TOML or YAML mapping. Decoding into structs would match keys in any
// case, which installers do not, so an added "Version" could hide the real "version".
//
// A missing value reads as empty. One of the wrong type does too, and is kept as the document's fault.
type table struct {
	values map[string]any
	fault  *error
}

func newTable(values map[string]any) table { return table{values, new(error)} }

func (t table) has(key string) bool { return t.values[key] != nil }

func (t table) fail(format string, args ...any) {
	if *t.fault == nil {
		*t.fault = fmt.Errorf(format, args...)
	}
}

func typed[T any](t table, key string, value any, want string) T {
	result, ok := value.(T)
	if !ok && value != nil {
		t.fail("%.80q is not %s", key, want)
	}
	return result
}

func (t table) text(key string) string { return typed[string](t, key, t.values[key], "text") }

func (t table) flag(key string) bool { return t.values[key] == true }

func (t table) table(key string) table {
	return table{typed[map[string]any](t, key, t.values[key], "a table"), t.fault}
}

func (t table) list(key string) []table {
	var tables []table
	for _, item := range typed[[]any](t, key, t.values[key], "a list") {
		tables = append(tables, table{typed[map[string]any](t, key, item, "a list of tables"), t.fault})
	}
	return tables
}

func (t table) keys() []string { return slices.Sorted(maps.Keys(t.values)) }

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
	version, _ := t.values[key].(string)
	if number, is := t.values[key].(float64); is {
		version = fmt.Sprint(number)
	}
	if !t.has(key) {
		t.fail("it has no %q", key)
	} else if _, err := fmt.Sscanf(version, "%d", &major); err != nil || major < lowest || major > highest {
		t.fail("its %q is %.20q, and diffpress reads %d to %d", key, version, lowest, highest)
	}
	return major
}
