package diff

import (
	"sync"

	"diffpress/content/tree"
	"diffpress/diff/lines"
	"diffpress/diff/role"
	"diffpress/diff/token"
	"diffpress/diff/view"
)

// A Source is a file with what the analyses need of its text.
type Source struct {
	*tree.File
	Lines    lines.Text
	Language *token.Language
	Role     role.Role
	IsRead   bool // code takes its bytes, so every line is verbatim

	lexOnce sync.Once
	reading reading
}

// NewSource indexes a file's lines. One that is not text has none.
func NewSource(file *tree.File) *Source {
	name := view.Name(file)
	language := role.Language(name, file.Text)
	if view.IsListing(file) {
		language = token.Listing
	} else if file.Mode == tree.Symlink {
		language = token.PlainText
	}
	return &Source{File: file, Lines: lines.Split(file.Text), Language: language, Role: role.Of(name)}
}
