package render

import (
	"testing"

	"diffpress/content/tree"
)

func TestUse(t *testing.T) {
	for want, use := range map[string]tree.Use{
		"":                     {},
		"direct":               {Relation: tree.Direct},
		"for development only": {Scope: tree.Development},
		`indirect, through a, b\x1b and 2 more; at run time`: {
			Relation: tree.Transitive, Scope: tree.RunTime, Through: []string{"a", "b\x1b"}, More: 2,
		},
	} {
		if got := Use(use); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
