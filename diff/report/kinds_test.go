package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"diffpress/content/tree"
)

func TestLogicComesFirst(t *testing.T) {
	r := build(t, map[string]string{"index.js": "require('./rules.po');\n"}, map[string]string{
		"index.js": "require('./rules.po');\n", "rules.po": "grant();\n", "z.js": "run();\n", "run.csv": "#!/bin/sh\nrun\n",
		"a.d.ts": "export function run(): void;\n", "a.csv": "north,1\n", "test/a.json": "{}\n",
		"a-1.dist-info/METADATA": "Name: a\n\nWords.\n",
	}, Options{})
	var got []string
	for _, i := range r.ReadingOrder {
		got = append(got, fmt.Sprint(r.Files[i].Kind, " ", r.Files[i].Path()))
	}
	want := []string{
		"logic rules.po", "logic run.csv", "logic z.js", "types a.d.ts", "data a-1.dist-info/METADATA", "data a.csv", "test test/a.json",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if code := r.Lines.CodeByKind; code != (CodeKinds{Logic: 4, Types: 1, Data: 2}) || r.Lines.ToReadByKind.Docs != 2 {
		t.Errorf("got %+v", r.Lines)
	}
}

// module is a script with an edit's place every ten lines, named by its number.
func module(name string, edits map[int]string) string {
	var text strings.Builder
	for i := range 60 {
		fmt.Fprintf(&text, "%[1]s.%[1]sLimit%[2]c = measure('%[1]s', %[3]d);\n%[4]s", name, 'A'+i%26, 100+i, edits[i])
	}
	return text.String()
}

func TestABuildsLineIsLogicUnlessItsSourceExplainsIt(t *testing.T) {
	honest := map[int]string{10: "record(user);\n"}
	planted := map[int]string{10: "record(user);\n", 40: "grant(user);\n"}
	r := build(t,
		map[string]string{"src/a.ts": module("alpha", nil), "a.js": module("alpha", nil)},
		map[string]string{"src/a.ts": module("alpha", honest), "a.js": strings.Replace(module("alpha", planted), "record(user)", "record( user )", 1)},
		Options{})
	if built := r.Files[0]; built.Kind != BuildFile || built.CodeByKind != (CodeKinds{Logic: 1, Builds: 1}) || r.ReadingOrder[0] != 1 {
		t.Errorf("got %s with %+v, in the order %v", built.Kind, built.CodeByKind, r.ReadingOrder)
	}
	if len(r.Signals) != 0 || r.Builds != (BuildCounts{Files: 1, Places: 1}) {
		t.Errorf("got %+v and %+v", r.Signals, r.Builds)
	}
}

func TestTheOrderOfPlaces(t *testing.T) {
	source := module("alpha", nil)
	block := strings.Repeat("helper(first, second, third);\n", 4)
	minify := strings.NewReplacer("\n", "", " ", "").Replace
	r := build(t,
		map[string]string{"src/a.ts": source, "a.min.js": minify(source), "b.js": source, "c.js": source},
		map[string]string{
			"src/a.ts": source,
			"a.min.js": minify(strings.Replace(source, "150", "1", 1)),
			"b.js":     strings.NewReplacer("130", "2", "150", "3").Replace(module("alpha", map[int]string{5: block})),
			"c.js":     strings.Replace(source, "130", "2", 1),
		}, Options{})
	var got []string
	for _, p := range r.BuildOnly(9) {
		got = append(got, p.Path+" "+p.Text)
	}
	want := []string{"b.js 'alpha', 2);", "a.min.js 'alpha',1);", "b.js 'alpha', 3);", "b.js helper(first, second, third);"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestARepositoryHoldsMoreThanItsPackage(t *testing.T) {
	want := map[string]Kind{
		"index.js": Logic, "docs/loaded.js": Logic, "doc/man.go": Logic, "Makefile": Logic, "tools/noxfile.py": Logic,
		"docs/conf.py": Doc, "examples/a/main.go": Doc, "lib/__mocks__/fs.js": Test, ".github/release.sh": Test,
		"jest.config.js": Test, "CODEOWNERS": Data, "requirements/dev.txt": Data, ".devcontainer/Dockerfile": Data,
	}
	files := map[string]string{}
	for name := range want {
		files[name] = "value = " + strconv.Quote(strings.ToUpper(name)) + "\n"
	}
	files["index.js"] = "require('./docs/loaded.js');\n"
	for _, commit := range []string{strings.Repeat("c", 40), ""} {
		r, err := Build(&tree.Tree{}, tree.FromMap(tree.Release{Commit: commit}, files), Options{})
		if err != nil || len(r.Files) != len(want) {
			t.Fatal(err)
		}
		for _, f := range r.Files {
			if commit != "" && f.Kind != want[f.Path()] || commit == "" && f.Kind != Logic {
				t.Errorf("at the commit %q, %s is %s", commit, f.Path(), f.Kind)
			}
		}
	}
}
