package origin

import (
	"testing"

	"diffpress/content/ecosystem"
)

func TestEveryEcosystemHasAPackager(t *testing.T) {
	for _, id := range ecosystem.All() {
		if _, found := packagers[id]; !found {
			t.Errorf("%s has no row in packagers", id)
		}
	}
}
