package lockfile

import (
	"maps"
	"strings"
	"testing"
)

func TestAPackageComesWithTheNearestDirectDependency(t *testing.T) {
	entries := []dependency{{project: true, link: link{needs: []string{"addon", "linter"}}}}
	for name, needs := range map[string]string{"addon": "linter own", "linter": "cache", "cache": "store", "store": "cache", "own": ""} {
		d := dependency{link: link{nodes: []string{name}, needs: strings.Fields(needs)}}
		d.Package.Name = name
		entries = append(entries, d)
	}
	got := map[string]string{}
	for _, d := range linked(entries) {
		got[d.Package.Name] = d.use.Via
	}
	want := map[string]string{"addon": "", "linter": "", "cache": "linter", "store": "linter", "own": "addon"}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
