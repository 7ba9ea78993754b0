// Package pkginfo reads a package's own metadata: who it is, and what it declares.
//
// An Info parses each metadata file of one tree at most once, however many analyses ask for it. Each
// ecosystem has a file here and a row in formats.go. Its reader flattens the ecosystem's files into one
// list of Entry values, so that what compares or judges them needs no knowledge of the formats.
package pkginfo

import (
	"errors"
	"sync"

	"golang.org/x/mod/modfile"

	"diffpress/content/document"
	"diffpress/content/tree"
)

// An Info is the metadata of one tree. It reads nothing until it is asked, and may be asked concurrently.
type Info struct {
	tree *tree.Tree

	mutex     sync.Mutex
	documents map[string]Document // by path

	declared func() Declarations
	project  func() Project
	goMod    func() (*modfile.File, error)
	python   func() pythonFolders
}

// Of returns the metadata of a tree, which must not change afterwards.
func Of(t *tree.Tree) *Info {
	info := &Info{tree: t, documents: map[string]Document{}}
	info.declared = sync.OnceValue(info.readDeclarations)
	info.project = sync.OnceValue(info.readProject)
	info.goMod = sync.OnceValues(info.readGoMod)
	info.python = sync.OnceValue(info.findPythonFolders)
	return info
}

// Tree returns the tree whose metadata this is.
func (i *Info) Tree() *tree.Tree { return i.tree }

// A Document is a parsed metadata file. One that is missing or broken holds no value, so that asking
// it for any field gives an empty answer.
type Document struct {
	*document.Node
	Path string
	Err  error // why a file that is there could not be read
}

// A syntax parses one kind of document.
type syntax func(text string) (*document.Node, error)

var errNotText = errors.New("it is binary or too large")

func (i *Info) document(path string, parse syntax) Document {
	i.mutex.Lock()
	defer i.mutex.Unlock()
	if parsed, done := i.documents[path]; done {
		return parsed
	}
	parsed := Document{Node: &document.Node{}, Path: path}
	switch file := i.tree.File(path); {
	case file == nil:
	case file.IsText():
		parsed.Node, parsed.Err = parse(file.Text)
	default:
		parsed.Err = errNotText
	}
	i.documents[path] = parsed
	return parsed
}

// entry makes a declaration of a value of this file.
func (d Document) entry(value *document.Node, kind Kind, name string) Entry {
	return Entry{
		Kind: kind, Name: name, Value: value.String(), Path: d.Path,
		Line: value.Line, LastLine: value.LastLine(), Column: value.Column,
	}
}
