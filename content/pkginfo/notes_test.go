package pkginfo

import (
	"testing"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
)

func TestNotesPage(t *testing.T) {
	for headers, want := range map[string]string{
		"Project-URL: Source, https://a.example/\nProject-URL: What's New, https://a.example/new#top\n":   "https://a.example/new#top",
		"Project-URL: Changelog, javascript:run()\nProject-URL: Release notes, https://a.example/notes\n": "https://a.example/notes",
		"Project-URL: Changelog, https://user:secret@a.example/\n":                                        "",
	} {
		wheel := tree.FromMap(tree.Release{Package: tree.Package{Ecosystem: ecosystem.PyPI}}, map[string]string{"a-1.dist-info/METADATA": headers})
		if got := Of(wheel).NotesPage(); got != want {
			t.Errorf("%q: got %q", headers, got)
		}
	}
	gem := &tree.Tree{Attached: []tree.Attachment{{File: GemSpec, Text: "metadata:\n  changelog_uri: https://a.example/news\n"}}}
	if got := Of(gem).NotesPage(); got != "https://a.example/news" {
		t.Errorf("a gem: got %q", got)
	}
}
