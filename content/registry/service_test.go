package registry

import (
	"testing"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
)

func TestOnlyAnEcosystemsOwnDefaultIsPublic(t *testing.T) {
	for _, eco := range ecosystem.All() {
		listedBy := func(ix index) bool {
			return (&Artifact{Package: tree.Package{Ecosystem: eco}, index: ix}).IsOnPublicRegistry()
		}
		if !listedBy(publicIndex(eco)) || listedBy(index{address: "https://registry.example/"}) || listedBy(index{}) {
			t.Errorf("%s tells its public registry wrongly", eco)
		}
	}
	if byURL := (&Artifact{index: publicIndex(ecosystem.NPM)}); byURL.IsOnPublicRegistry() {
		t.Error("a file at a URL names no package of a registry")
	}
}
