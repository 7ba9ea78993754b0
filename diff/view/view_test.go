package view

import (
	"testing"

	"diffpress/content/tree"
)

func TestDecoded(t *testing.T) {
	stored := tree.FromMap(tree.Release{}, map[string]string{
		"big": "\xfe\xff\x00a", "little": "\xff\xfea\x00", "lone surrogate": "\xff\xfe\x00\xd8a\x00", "odd": "\xff\xfea",
	})
	for _, file := range Decoded(stored).Files {
		want := map[string]string{"big": "\ufeffa", "little": "\ufeffa"}[file.Path]
		if file.Text != want || file.IsText() != (want != "") {
			t.Errorf("%s: got %q of kind %d, want %q", file.Path, file.Text, file.Kind, want)
		}
		if stored.File(file.Path).Text != "" {
			t.Errorf("%s: the stored tree changed", file.Path)
		}
	}
}
