package pkginfo

import (
	"fmt"
	"slices"
	"testing"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
)

type files = map[string]string

func infoOf(id ecosystem.ID, contents files) *Info {
	return Of(tree.FromMap(tree.Release{Package: tree.Package{Ecosystem: id, Name: "demo"}}, contents))
}

func TestEveryEcosystemHasAFormat(t *testing.T) {
	for _, id := range ecosystem.All() {
		if _, found := formatOf(id); !found {
			t.Errorf("%s has no row in formats", id)
		}
	}
}

func TestAFileIsParsedOnce(t *testing.T) {
	info := infoOf(ecosystem.NPM, files{PackageJSON: `{"main": "a.js"}`})
	first := info.PackageJSON()
	if second := info.PackageJSON(); first.Node != second.Node || second.Get("main").Text != "a.js" {
		t.Errorf("got %v, then %v", first, second)
	}
}

func TestATreeOfNoEcosystemIsReadByItsFiles(t *testing.T) {
	contents := files{
		PackageJSON: `{"dependencies": {"left": "1"}}`,
		GoMod:       "module example.org/demo\nrequire example.org/right v1.0.0\n",
	}
	for id, want := range map[ecosystem.ID][]string{
		ecosystem.NPM:   {"npm left"},
		ecosystem.PyPI:  nil,
		ecosystem.Local: {"golang example.org/right", "npm left"},
		"unheard-of":    {"golang example.org/right", "npm left"},
	} {
		var got []string
		for _, e := range infoOf(id, contents).Declared().Entries {
			if e.Kind == Dependency {
				got = append(got, fmt.Sprint(e.Ecosystem, " ", e.Name))
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", id, got, want)
		}
	}
}

func TestNeeds(t *testing.T) {
	node := func(versions string) files { return files{PackageJSON: `{"engines": {"node": "` + versions + `"}}`} }
	python := func(versions string) files { return files{PkgInfo: "Requires-Python: " + versions + "\n"} }
	for _, c := range []struct {
		contents        files
		want            string
		allows, refuses string
	}{
		{node(">=22"), "Node 22", "22", "20"},
		{node("^20.19.0 || >=22.12"), "Node 20.19", "24", "21"},
		{node(">= 0.8.x"), "Node 0.8", "4", "0.6"},
		{node(">16"), "Node 17", "17", "16.4"},
		{node("<20"), "Node ", "18", "20"},
		{python(">=3.10"), "Python 3.10", "3.10", "3.9"},
		{python("!=3.0.*,!=3.1.*,>=3.0"), "Python 3.2", "3.2", "3.1"},
		{files{CargoTOML: "[package]\nrust-version = \"1.70\"\n"}, "Rust 1.70", "1.100", "1.69"},
		{files{GoMod: "module a.b/c\ngo 1.24.2\n"}, "Go 1.24.2", "1.25", "1.24"},
		{files{JarManifest: "Bundle-RequiredExecutionEnvironment: JavaSE-1.8\n"}, "Java 8", "11", "7"},
	} {
		needs := infoOf(ecosystem.Local, c.contents).Needs()
		if len(needs) != 1 || needs[0].Runtime+" "+needs[0].Lowest != c.want {
			t.Errorf("%v: got %v, want %s", c.contents, needs, c.want)
		} else if !needs[0].Allows(c.allows) || needs[0].Allows(c.refuses) {
			t.Errorf("%v should allow %s, and not %s", needs[0], c.allows, c.refuses)
		}
	}
	if needs := infoOf(ecosystem.NPM, node("the latest")).Needs(); needs != nil {
		t.Errorf("an invalid range gives %v", needs)
	}
}
