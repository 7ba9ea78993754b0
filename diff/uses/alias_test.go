package uses_test

import (
	"testing"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
	"diffpress/diff/report"
	"diffpress/diff/uses"
)

func TestARenamedCrateIsFollowed(t *testing.T) {
	s := sample{releases: map[string]map[string]string{}}
	for side, code := range map[string]string{"old": "pub fn gone() {}\n", "new": "pub fn other() {}\n"} {
		s.releases[side] = map[string]string{"Cargo.toml": "[package]\nname = \"demo-kit\"\n", "src/lib.rs": code}
	}
	own := uses.NewCode([]*tree.File{file("main.rs", "fn main() { my_kit::gone(); }\n")})
	aliased := own.WithAliases(tree.Package{Ecosystem: ecosystem.Cargo, Name: "demo-kit"}, []string{"my-kit"})
	for code, want := range map[*uses.Code]int{own: 0, aliased: 1} {
		if got := s.search(t, report.Options{Uses: code}).Breaks; got.Used != want {
			t.Errorf("got %+v, want %d used", got, want)
		}
	}
}
