package lockfile

import (
	"encoding/json"
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"
)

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

// maxYAMLItems bounds memory, at several times the items of the largest real lock files.
const maxYAMLItems = 1_000_000

// decodeYAML returns each document that is not empty. Every scalar is text, so 1.10 stays as it is.
func decodeYAML(text string) ([]table, error) {
	items := 0
	for _, mark := range []string{"\n", ",", "[", "{", "- ", "? "} {
		items += strings.Count(text, mark)
	}
	if items > maxYAMLItems {
		return nil, errors.New("it has more lines and items than the limit of a million")
	}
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
