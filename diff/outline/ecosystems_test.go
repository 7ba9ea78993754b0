package outline

import (
	"slices"
	"testing"

	"diffpress/content/ecosystem"
)

func TestEveryEcosystemHasALanguage(t *testing.T) {
	for _, id := range ecosystem.All() {
		if !slices.ContainsFunc(languages, func(l *language) bool { return l.ecosystem == id }) {
			t.Errorf("%s has no row in languages", id)
		}
	}
}
