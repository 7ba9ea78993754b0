package signal

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
	"diffpress/diff"
)

func only(t *testing.T, p pair, id string) Signal {
	t.Helper()
	old, new := p.trees()
	var raised []Signal
	for _, s := range find(t, old, new) {
		if s.ID == id {
			raised = append(raised, s)
		}
	}
	if len(raised) != 1 {
		t.Fatalf("want one %s, got %q", id, describe(raised))
	}
	return raised[0]
}

func TestEveryPlaceIsLinkedOrCounted(t *testing.T) {
	if s := only(t, pair{new: files{"a.js": strings.Repeat("eval(a); eval(b)\n", 7)}}, NewCapability); len(s.Others) != 6 || s.Omitted != 0 {
		t.Errorf("seven lines: got %+v", s)
	}
	script := files{"package.json": npm(`"scripts": {"install": "node a.js"}`), "a.js": "\n"}
	if s := only(t, pair{ecosystem.NPM, script, files{"a.js": strings.Repeat("fetch(u)\n", 5)}}, InstallHook); len(s.Others) != 4 {
		t.Errorf("a hook's five uses: got %+v", s)
	}
	flood := strings.Repeat("u = 'https://a.example'\n", 200) + "u = 'https://b.example'\n"
	if s := only(t, pair{new: files{"a.js": flood}}, NewHost); 1+len(s.Others)+s.Omitted != 201 || s.Others[0].Line != 201 {
		t.Errorf("a flood must leave room for another item: got %+v", s)
	}
}

func TestPlacesInLongLinesHaveColumns(t *testing.T) {
	long := strings.Repeat("é", 300)
	code := "a='" + long + "';"
	manifest := `{"description":"` + long + `",`
	hook := files{"package.json": npm(`"scripts": {"install": "node a.js"}`), "a.js": code + "a(1)"}
	for id, c := range map[string]struct {
		pair
		columns []int
	}{
		NewCapability: {pair{new: files{"a.js": code + "eval(a);" + code + "eval(b)\neval(c)"}}, []int{306, 619, 0}},
		NewDependency: {npmPair(none, none, nil, files{"package.json": manifest + `"dependencies":{"left":"1"}}`}), []int{335}},
		InstallHook:   {pair{ecosystem.NPM, hook, files{"a.js": code + "a(2)"}}, []int{308}},
	} {
		s := only(t, c.pair, id)
		var columns []int
		for _, place := range append([]diff.Place{s.Place}, s.Others...) {
			columns = append(columns, place.Column)
		}
		if fmt.Sprint(columns) != fmt.Sprint(c.columns) {
			t.Errorf("%s: got columns %v, want %v", id, columns, c.columns)
		}
	}
}

func TestAVersionIsNoAddress(t *testing.T) {
	expectSnippets(t, NewHost, "203.0.113.9",
		snippets{"py": {`VERSION_SERVER = "203.0.113.9"`, `if version: connect("203.0.113.9")`, `version = "203.0.113.9:80"`}},
		snippets{"py": {`MIN_SERVER_VERSION = "8.0.32.1"`, `if server >= "8.0.32.1": pass`, `host.release("10.0.190.1")`}})
}

func TestAGemsOwnToolingIsNotItsCode(t *testing.T) {
	runs := files{"demo.gemspec": "`git ls-files`\n", "bin/setup": "#!/bin/sh\ncurl a\n"}
	expectPairs(t, NewCapability, []pairCase{
		{"only packed", pair{ecosystem.Gem, files{gemSpec: plainGem}, runs}, ""},
		{"a command", pair{ecosystem.Gem, files{gemSpec: plainGem + "executables: [setup]\n"}, runs}, "notice bin/setup:2"},
	})
}

func TestCodeWithoutLines(t *testing.T) {
	const steps, picture = "a(1)\nb(2)\nc(3)\n", "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\xff\xfe\xfd\xfc\xfb\xfa"
	expectPairs(t, CodeNotShown, []pairCase{
		{"a NUL", pair{old: files{"a.js": "a()\n"}, new: files{"a.js": "//\x00\nb()\n"}}, "high a.js:0"},
		{"among other bytes", pair{new: files{"a.rb": "#\x00" + strings.Repeat("\xff", 999) + "\nb()\n"}}, "high a.rb:0"},
		{"in a file that is loaded", pair{old: files{"a.js": "require('./b.png')"}, new: files{"b.png": "b('\x00')"}}, "high b.png:0"},
		{"as before", pair{old: files{"a.js": "a('\x00')"}, new: files{"a.js": "b('\x00')"}}, "notice a.js:0"},
		{"no longer", pair{old: files{"a.js": "a('\x00')"}, new: files{"a.js": "b()"}}, "notice a.js:0"},
		{"a picture", pair{old: files{"a.js": "require('./b.png')"}, new: files{"b.png": picture}}, ""},
		{"a test", pair{new: files{"test/a.js": "a('\x00')"}}, ""},
	})
	for _, c := range []struct {
		from, to, index, want string
	}{
		{"docs/steps.txt", "check.js", "", "notice check.js:0 docs/steps.txt is now check.js"},
		{"test/check.js", "check.js", "", "notice check.js:0"},
		{"check.py", "check.js", "", "notice check.js:0"},
		{"steps.txt", "docs/steps.md", "require('./docs/steps.md')", "notice docs/steps.md:0"},
		{"check.js", "docs/steps.txt", "require('./check')", "notice docs/steps.txt:0 still names"},
		{"check.js", "lib/check.ts", "", ""},
		{"check.js", "check/index.js", "require('./check')", ""},
		{"check.js", "test/check.js", "", ""},
		{"steps.txt", "docs/steps.md", "", ""},
	} {
		side := func(path string) *tree.Tree {
			return tree.FromMap(tree.Release{}, files{path: steps, "index.js": c.index})
		}
		expect(t, find(t, side(c.from), side(c.to)), CodeNotShown, c.want)
	}
}

func TestARenameOfAGoFileThatHasABuildConstraint(t *testing.T) {
	const body, constrained = "package a\n\nfunc a() {}\nfunc b() {}\nfunc c() {}\nfunc d() {}\n", "//go:build !go1.18\n\n"
	for _, c := range []struct{ from, before, to, after, want string }{
		{"a.go", "", "a_test.go", "", "notice a_test.go:0 a.go (always) is now"},
		{"a.go", constrained, "a_test.go", "", ""},
		{"a.go", constrained, "a_test.go", constrained, "notice a_test.go:0 a.go (//go:build !go1.18) is now"},
		{"a_plan9.go", constrained, "a.go", "", "notice a.go:0 is now a.go (always)"},
	} {
		old := tree.FromMap(tree.Release{}, files{c.from: c.before + body})
		new := tree.FromMap(tree.Release{}, files{c.to: c.after + body})
		expect(t, find(t, old, new), CodeNotShown, c.want)
	}
}

func TestCodeThatAnSdistRunsAsItIsBuilt(t *testing.T) {
	sdist := func(backend, settings string, before, gained files) pair {
		project := "[build-system]\nbuild-backend = '" + backend + "'\n"
		old := files{"pyproject.toml": project}
		new := files{"pyproject.toml": project + settings}
		maps.Copy(old, before)
		maps.Copy(new, gained)
		return pair{ecosystem.PyPI, old, new}
	}
	hook := files{"hatch_build.py": "a()\n", "meta.py": "a()\n"}
	crates := files{"rust/Cargo.toml": plainCrate}
	meson := func(text string) files { return files{"sub/meson.build": text, "sub/gen.py": "a()\n"} }
	const runs = "run_command('python3', 'gen.py')\n"
	expectPairs(t, InstallHook, []pairCase{
		{"Hatch's metadata hook", sdist("hatchling.build", "[tool.hatch.metadata.hooks.custom]\n", hook, nil), "high pyproject.toml:3 hatch_build.py"},
		{"in hatch.toml", sdist("hatchling.build", "", hook, files{"hatch.toml": "[metadata.hooks.custom]\npath = 'meta.py'\n"}), "high hatch.toml:1 meta.py"},
		{"a version from code", sdist("hatchling.build", "[tool.hatch.version]\nsource = 'code'\npath = 'meta.py'\n", hook, nil), "high pyproject.toml:3 meta.py"},
		{"a version from a pattern", sdist("hatchling.build", "[tool.hatch.version]\npath = 'meta.py'\n", hook, nil), ""},
		{"setuptools' command", sdist("setuptools.build_meta", "[tool.setuptools.cmdclass]\nbuild = 'meta.B'\n", hook, nil), "high pyproject.toml:4 meta.B"},
		{"maturin's build.rs", sdist("maturin", "", crates, files{"rust/build.rs": "fn main() {}\n"}), "high rust/build.rs:1"},
		{"which gains a capability", sdist("maturin", "", files{"Cargo.toml": plainCrate, "build.rs": "\n"}, files{"build.rs": "use std::process::Command;\n"}), "high build.rs:1 start other"},
		{"maturin's macro", sdist("maturin", "", crates, files{"rust/Cargo.toml": plainCrate + "[lib]\nproc-macro = true\n"}), "high rust/Cargo.toml:4 crate rust is"},
		{"a crate that is not built", sdist("flit_core.buildapi", "", crates, files{"rust/build.rs": "fn main() {}\n"}), ""},
		{"Meson's command", sdist("mesonpy", "", meson("\n"), meson("\n"+runs)), "high sub/meson.build:2 run_command('python3', 'gen.py')"},
		{"rewrapped", sdist("mesonpy", "", meson(runs), meson("run_command(\n  'python3', # why\n  'gen.py',\n)\n")), ""},
		{"in a comment", sdist("mesonpy", "", nil, meson("# "+runs)), ""},
		{"its script", sdist("mesonpy", "", meson(runs), files{"sub/gen.py": "import subprocess\n"}), "high sub/gen.py:1"},
		{"Meson's target", sdist("mesonpy", "", nil, meson("custom_target('a', command: [sh, '-c'], output: 'a')")), "high sub/meson.build:1 custom_target([sh, '-c'])"},
		{"CMake's command", sdist("scikit_build_core.build", "", nil, files{"CMakeLists.txt": "execute_process(COMMAND sh a)\n"}), "high CMakeLists.txt:1 COMMAND sh a"},
	})
}
