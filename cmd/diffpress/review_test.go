package main

import (
	"testing"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
)

func TestAnActionIsNamedAsInAWorkflow(t *testing.T) {
	action := tree.Package{Ecosystem: ecosystem.Git, Name: "forge.example/team/tool"}
	for text, want := range map[string]bool{"team/tool": true, "team/tool@v2": true, action.Name: true, "tool": false} {
		if isNameOf(text, action, "v2") != want {
			t.Errorf("%s: want %v", text, want)
		}
	}
}
