package meta

import "diffpress/content/document"

// A source is a parsed file of the tree.
type source struct {
	*document.Node
	path string
}

// parse reads a file of the tree. One that is missing or broken gives an empty document.
func (r *reading) parse(path string, read func(string) (*document.Node, error)) source {
	text, found := r.text(path)
	if !found {
		return source{&document.Node{}, path}
	}
	root, err := read(text)
	if err != nil {
		r.fail(path, err)
	}
	return source{root, path}
}

// entry makes a declaration of a value of this file.
func (s source) entry(value *document.Node, kind Kind, name string) Entry {
	return Entry{Kind: kind, Name: name, Value: value.String(), Path: s.path, Line: value.Line}
}
