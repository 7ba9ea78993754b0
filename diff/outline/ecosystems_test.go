package outline

import (
	"slices"
	"testing"

	"diffpress/content/ecosystem"
	"diffpress/diff/outline/internal/header"
)

func TestEveryEcosystemHasALanguage(t *testing.T) {
	for _, id := range ecosystem.All() {
		if !slices.ContainsFunc(languages, func(l *header.Rules) bool { return l.Ecosystem == id }) {
			t.Errorf("%s has no row in languages", id)
		}
	}
}
