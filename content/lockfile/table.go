package lockfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v3"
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
	if !t.has(key) {
		t.fail("it has no %q", key)
	} else if _, err := fmt.Sscanf(fmt.Sprint(t.values[key]), "%d", &major); err != nil || major < lowest || major > highest {
		t.fail("its %q is %.20q, and diffpress reads %d to %d", key, fmt.Sprint(t.values[key]), lowest, highest)
	}
	return major
}

func decodeJSON(text string) (table, error) {
	var values map[string]any
	err := json.Unmarshal([]byte(text), &values)
	if syntax, is := errors.AsType[*json.SyntaxError](err); is {
		err = failLine(lineAt(text, int(syntax.Offset)), "not valid JSON: "+syntax.Error())
	} else if err != nil {
		err = errors.New("it is not a JSON object")
	}
	return newTable(values), err
}

func decodeTOML(text string) (table, error) {
	var values map[string]any
	err := toml.Unmarshal([]byte(text), &values)
	if syntax, is := errors.AsType[*toml.DecodeError](err); is {
		line, _ := syntax.Position()
		err = failLine(line, "not valid TOML: "+strings.TrimPrefix(syntax.Error(), "toml: "))
	}
	return newTable(values), err
}

// decodeYAML returns each document that is not empty. Every scalar is text, so 1.10 stays as it is.
func decodeYAML(text string) ([]table, error) {
	var documents []table
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case err == io.EOF && len(documents) == 0:
			return nil, errors.New("it is empty")
		case err == io.EOF:
			return documents, nil
		case err != nil:
			return nil, errors.New("not valid YAML: " + strings.TrimPrefix(err.Error(), "yaml: "))
		}
		value, err := plainYAML(document.Content[0])
		if values, isTable := value.(map[string]any); err != nil {
			return nil, err
		} else if isTable {
			documents = append(documents, newTable(values))
		} else if value != nil {
			return nil, failLine(document.Content[0].Line, "it is not a YAML mapping")
		}
	}
}

// plainYAML takes linear time, which the library's own decoding of a large mapping does not.
func plainYAML(n *yaml.Node) (any, error) {
	switch {
	case n.Kind == yaml.AliasNode || n.Tag == "!!merge":
		return nil, failLine(n.Line, "it has a YAML alias or merge, which no package manager writes")
	case n.Kind == yaml.ScalarNode && n.Tag == "!!null":
		return nil, nil
	case n.Kind == yaml.ScalarNode:
		return n.Value, nil
	}
	items := make([]any, len(n.Content))
	for i, child := range n.Content {
		var err error
		if items[i], err = plainYAML(child); err != nil {
			return nil, err
		}
	}
	if n.Kind == yaml.SequenceNode {
		return items, nil
	}
	values := make(map[string]any, len(items)/2)
	for i := 0; i < len(items); i += 2 {
		key := n.Content[i]
		if _, twice := values[key.Value]; twice {
			return nil, failLine(key.Line, "a key is given twice")
		}
		values[key.Value] = items[i+1]
	}
	return values, nil
}
