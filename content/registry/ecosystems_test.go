package registry

import (
	"testing"

	"diffpress/content/ecosystem"
)

func TestEveryEcosystemHasAProtocol(t *testing.T) {
	for _, id := range ecosystem.All() {
		if protocols[id] == nil {
			t.Errorf("%s has no row in protocols", id)
		}
	}
}
