package document

import (
	"io"
	"strings"

	"go.yaml.in/yaml/v3"
)

// YAML reads a stream, and returns the list of its documents. Tags are ignored.
// Aliases are followed if aliases is set, and are otherwise an error, as a merge always is.
func YAML(text string, aliases bool) (*Node, error) {
	// The library's nodes take hundreds of bytes each, so they are counted before they are made.
	items := 0
	for _, mark := range []string{"\n", ",", "[", "{", "- ", "? "} {
		items += strings.Count(text, mark)
	}
	if items > mostValues {
		return missing, errTooLarge
	}
	r := yamlReader{aliases: aliases}
	documents := &Node{Kind: List}
	for decoder := yaml.NewDecoder(strings.NewReader(text)); r.fault == nil; {
		var document yaml.Node
		if err := decoder.Decode(&document); err == io.EOF {
			return documents, nil
		} else if err != nil {
			return missing, &Error{Message: "not valid YAML: " + strings.TrimPrefix(err.Error(), "yaml: ")}
		}
		documents.add(r.value(document.Content[0], false))
	}
	return missing, r.fault
}

type yamlReader struct {
	aliases bool
	copied  int // the values that aliases have added, which a small text can make endless
	fault   error
}

func (r *yamlReader) value(from *yaml.Node, isCopy bool) *Node {
	const mostCopied = 50_000
	n := &Node{Line: from.Line}
	if isCopy {
		r.copied += 1 + len(from.Value)/100
	}
	switch {
	case r.fault != nil:
	case r.copied > mostCopied:
		r.fault = &Error{from.Line, "its YAML aliases repeat too much"}
	case from.Kind == yaml.AliasNode && r.aliases:
		return r.value(from.Alias, true)
	case from.Kind == yaml.AliasNode || from.Tag == "!!merge":
		r.fault = &Error{from.Line, "it has a YAML alias or merge, which no package manager writes"}
	case from.Kind == yaml.SequenceNode:
		n.Kind = List
		for _, item := range from.Content {
			n.add(r.value(item, isCopy))
		}
	case from.Kind == yaml.MappingNode:
		n.Kind = Table
		for i := 0; i < len(from.Content) && r.fault == nil; i += 2 {
			key := r.value(from.Content[i], isCopy)
			child := r.value(from.Content[i+1], isCopy)
			child.Key = key.Text
			child.Line = key.Line
			if r.fault == nil && n.member(key.Text) != nil {
				r.fault = &Error{key.Line, "a key is given twice"}
			}
			n.add(child)
		}
	case from.Tag != "!!null":
		n.Kind = Text
		n.Text = from.Value
	}
	return n
}
