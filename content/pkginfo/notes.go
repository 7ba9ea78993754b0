package pkginfo

import (
	"slices"
	"strings"
	"unicode"

	"diffpress/content/forge"
)

// notesLabels are PyPI's well-known labels for a changelog and for release notes, as it normalises them.
var notesLabels = []string{"changelog", "changes", "whatsnew", "history", "releasenotes", "releases", "news"}

// NotesPage returns the web page of the changelog that the package names, or "".
func (i *Info) NotesPage() string { return i.declared().notesPage }

// offerNotesPage keeps the first address that is fit to link.
func (r *reading) offerNotesPage(address string) {
	address = strings.TrimSpace(address)
	if r.notesPage == "" && forge.IsLink(address) {
		r.notesPage = address
	}
}

// offerProjectURL reads a Project-URL, which is a label, a comma and an address.
func (r *reading) offerProjectURL(value string) {
	label, address, _ := strings.Cut(value, ",")
	words := strings.FieldsFunc(strings.ToLower(label), func(c rune) bool { return !unicode.IsLetter(c) })
	if slices.Contains(notesLabels, strings.Join(words, "")) {
		r.offerNotesPage(address)
	}
}
