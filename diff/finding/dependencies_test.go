package finding

import (
	"slices"
	"testing"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
	"diffpress/diff/report"
	"diffpress/diff/uses"
)

func TestADroppedExtraIsAskedForWhereItsModuleIsImported(t *testing.T) {
	release := func(version, requirement string) *tree.Tree {
		return tree.FromMap(tree.Release{Package: tree.Package{Ecosystem: ecosystem.PyPI, Name: "demo"}, Version: version}, map[string]string{
			"demo-" + version + ".dist-info/METADATA": "Name: demo\nVersion: " + version + "\nRequires-Dist: " + requirement + "\n",
			"demo/__init__.py":                        "def run(): pass\n", "demo/ext/__init__.py": "", "demo/ext/aio.py": "def wait(): pass\n",
		})
	}
	for code, want := range map[string]string{
		"from demo.ext.aio import wait\n":    "Add “demo[aio]”",
		"from demo.ext import aio\n":         "Add “demo[aio]”",
		"import demo\nfrom other import aio": "Add “demo[aio]” if needed",
	} {
		own := uses.NewCode(tree.FromMap(tree.Release{}, map[string]string{"app.py": code}).Files)
		r, err := report.Build(release("1.0", "pool"), release("1.1", `pool; extra == "aio"`), report.Options{Uses: own})
		if err != nil {
			t.Fatal(err)
		}
		run := Run{Pairs: []Pair{NewPair(r)}, Removed: []Removed{{Package: tree.Package{Ecosystem: ecosystem.PyPI, Name: "pool"}}}}
		if got := run.Findings(); !slices.ContainsFunc(got, func(f Finding) bool { return f.ID == Dropped && f.Action == want }) {
			t.Errorf("%q: got %v, want %q", code, got, want)
		}
	}
}
