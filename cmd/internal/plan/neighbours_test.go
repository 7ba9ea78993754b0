package plan

import (
	"fmt"
	"testing"

	"diffpress/content/ecosystem"
	"diffpress/content/registry/registrytest"
)

func TestEachPlatformHasItsOwnNeighbours(t *testing.T) {
	p := newProject(t)
	entries := ""
	for _, platform := range []string{"linux", "macos"} {
		for n := 1; n <= 3; n++ {
			packed := registrytest.Pack(registrytest.Release{Ecosystem: ecosystem.PyPI, Name: "lib", Version: fmt.Sprint(n, ".0")})
			p.write(fmt.Sprintf("lib-%d.0-py3-none-%s.whl", n, platform), packed.Data)
			if n > 1 {
				entries += fmt.Sprintf("{from: lib-%[1]d.0-py3-none-%[3]s.whl, to: lib-%[2]d.0-py3-none-%[3]s.whl, slug: %[3]s%[2]d},",
					n-1, n, platform)
			}
		}
	}
	pairs := p.pairs(entries)
	for i := 0; i < len(pairs); i += 2 {
		first := pairs[i]
		second := pairs[i+1]
		if first.Previous != nil || first.Next == nil || first.Next.Address != second.Address || second.Next != nil {
			t.Errorf("%s leads from %v to %v", first.Address, first.Previous, first.Next)
		}
	}
}
