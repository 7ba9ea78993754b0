package role_test

import (
	"maps"
	"strings"
	"testing"

	"diffpress/content/ecosystem"
	"diffpress/content/pkginfo"
	"diffpress/content/tree"
	"diffpress/diff/report"
	"diffpress/diff/role"
)

type files = map[string]string

const (
	goModule = "module example.com/demo\n"
	crate    = "[package]\nname = \"demo\"\n"
	gem      = "--- !ruby/object:Gem::Specification\nname: demo\n"
	wheel    = "demo.dist-info/"
)

func build(t *testing.T, old, new files) *report.Report {
	t.Helper()
	side := func(contents files) *tree.Tree {
		side := tree.FromMap(tree.Release{SHA256: "0", Package: tree.Package{Name: "demo"}}, contents)
		side.Attached = []tree.Attachment{{File: pkginfo.GemSpec, Text: contents["spec"]}}
		if contents["spec"] != "" {
			side.Package.Ecosystem = ecosystem.Gem
		} else if contents["META-INF/MANIFEST.MF"] != "" {
			side.Package.Ecosystem = ecosystem.Maven
		}
		return side
	}
	r, err := report.Build(side(old), side(new), report.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func with(base files, path, text string) files {
	all := maps.Clone(base)
	all[path] = text
	return all
}

// In each case one file changes beside the others. It must be code in the language
// given, which is empty for a file that nothing loads.
var loadCases = []struct {
	changed, language string
	beside            files
}{
	{"test/a.js", "javascript", files{"index.js": `require("./test/a")`}},
	{"test/a.js", "javascript", files{"lib/b.mjs": "import {\n a,\n} from '../test/a.js'"}},
	{"test/a.js", "javascript", files{"index.js": "await import(\n  `./test/a.js`\n)"}},
	{"test/a.js", "javascript", files{"index.js": `require("demo/test/a")`}},
	{"test/a.js", "javascript", files{"index.js": `require("./test/" + "a")`}},
	{"test/a.js", "javascript", files{"index.js": `require(path.join(__dirname, "test", "a"))`}},
	{"test/a.js", "javascript", files{"index.js": "require(`${__dirname}/test/a.js`)"}},
	{"test/a.js", "javascript", files{"index.js": `execSync("node test/a.js --now")`}},
	{"test/a.js", "javascript", files{"index.js": `new Worker(new URL("./test/a.js", import.meta.url))`}},
	{"test/a.js", "javascript", files{"index.html": `<script src="test/a.js"></script>`}},
	{"test/a.js", "javascript", files{"index.js": `require("./test/" + name)`}},
	{"test/a.js", "javascript", files{"index.js": "import(`./test/${name}.js`)"}},
	{"test/a.js", "", files{"index.js": `require("./" + name)`}},
	{"test/index.js", "javascript", files{"index.js": `require("./test/")`}},
	{"test/a.ts", "typescript", files{"index.ts": `export * from "./test/a.js"`}},
	{"docs/b.txt", "javascript", files{"index.js": `require("./test/a")`, "test/a.js": `require("../docs/b.txt")`}},
	{"README.md", "javascript", files{"index.js": "const text = readFileSync('README.md', 'utf8')\neval(text)"}},
	{"README.md", "text", files{"index.js": "const name = 'README.md'\nshow(fs.readFileSync(name))"}},
	{"test/a.json", "json", files{"index.js": `require("./test/a")`}},
	{"a.d.ts", "javascript", files{"index.js": `require("./a.d.ts")`}},
	{"a.py", "text", files{"index.js": `require("./a.py")`}},
	{"test/a.css", "text", files{"index.js": `require("./test/a.css")`}},
	{"test/a.css", "css", files{"main.css": `@import "test/a.css";`}},
	{"test/a.js", "", files{"index.js": "// require('./test/a')\nrequire('test/a')"}},
	{"test/a.js", "javascript", files{"index.js": "const files = ['test/a.js']"}},
	{"demo/prompts/a.md", "text", files{"demo/b.py": `text = (PROMPTS / "a.md").read_text()`}},
	{"test/prompts/a.md", "", files{"demo/b.py": `text = (PROMPTS / "a.md").read_text()`}},
	{"org/a.md", "text", files{"org/A.class": "\xca\xfe\xba\xbe\x00\x01\x00\x09/org/a.md\x07"}},
	{"demo/test/a.py", "python", files{"demo/__init__.py": ""}},
	{"demo/tests/a.py", "", files{"demo/__init__.py": ""}},
	{"test/a.py", "", files{"test/__init__.py": ""}},
	{"a.d.ts", "", files{"package.json": `{"types": "a.d.ts"}`}},
	{"test/a.go", "go", files{"go.mod": goModule}},
	{"internal/test/a.go", "", files{"go.mod": goModule}},
	{"test/a.js", "javascript", files{"package.json": `{"exports": {"./t/*": {"import": "./test/*.js"}}}`}},
	{"test/a.js", "", files{"package.json": `{"exports": {"./*": "./*.js", "./test/*": null}}`}},
	{"test/a.js", "", files{"test/b.js": `require("./a")`, "package.json": `{"scripts": {"test": "node test/a.js"}}`}},

	{"LICENSE", "javascript", files{"package.json": `{"name": "demo", "bin": "LICENSE"}`}},
	{"test/index.js", "javascript", files{"package.json": `{"main": "test"}`}},
	{"docs/a b.txt", "javascript", files{"package.json": `{"main": "docs/a b.txt"}`}},
	{"docs/a.txt", "javascript", files{"package.json": `{"exports": {"./a": {"require": "./docs/a.txt"}}}`}},
	{"test/a.js", "javascript", files{"package.json": `{"imports": {"#a": "./test/a.js"}}`}},
	{"test/a", "text", files{"package.json": `{"directories": {"bin": "./test"}}`}},
	{"NOTES.md", "python", files{"package.json": `{"scripts": {"install": "python3 -I NOTES.md"}}`}},
	{"test/a.c", "c", files{"package.json": "{}", "binding.gyp": "{'sources': ['test/a.c']}"}},

	{"demo/tests/a.py", "python", files{"demo/__init__.py": "from .tests import (\n    b,  # first\n    a as c,\n)"}},
	{"demo/tests/__init__.py", "python", files{"demo/b.py": "if x: import os, demo.tests.deep.a"}},
	{"src/demo/test_a.py", "python", files{"src/demo/b.py": "from demo \\\n import test_a"}},
	{"demo/tests/a.py", "python", files{"demo/b.py": `import_module(f"demo.tests.{a}")`, "demo/tests/__init__.py": ""}},
	{"demo/conftest.py", "python", files{"demo/b.py": `importlib.import_module(f"{__package__}.conftest")`}},
	{"demo/README.md", "python", files{"demo/b.py": `exec((Path(__file__).parent / "README.md").read_text())`}},
	{"demo/test_a.py", "python", files{"start.pth": "import demo.test_a"}},
	{"demo/test_a.py", "python", files{
		wheel + "METADATA": "Name: demo\n", wheel + "entry_points.txt": "[pytest11]\ndemo = demo.test_a\n"}},
	{"demo/tests/a.py", "", files{"demo/b.py": "'''\nimport demo.tests.a\n'''\n# import demo.tests.a"}},
	{"README.md", "", files{"setup.py": `setup(long_description=open("README.md").read())`}},

	{"test/a.rb", "ruby", files{"lib/b.rb": `require_relative "../test/a"`}},
	{"lib/a_test.rb", "ruby", files{"lib/b.rb": `autoload :A, "a_test"`}},
	{"NEWS", "ruby", files{"lib/b.rb": `load File.expand_path("../NEWS", __dir__)`}},
	{"bin/README", "ruby", files{"spec": gem + "executables: [README]\n"}},
	{"test/a.rb", "ruby", files{"spec": gem + "require_paths: [test]\n"}},
	{"test/a.rb", "", files{"demo.gemspec": `s.files = ["test/a.rb"]`}},

	{"src/tests.rs", "rust", files{"src/lib.rs": "#[cfg(not(test))]\nmod tests;"}},
	{"src/a/test_b.rs", "rust", files{"src/a.rs": "#[cfg(feature = \"test-util\")]\npub mod test_b;"}},
	{"docs/a.txt", "rust", files{"src/lib.rs": "#[path = \"../docs/a.txt\"]\nmod a;"}},
	{"README.md", "rust", files{"src/lib.rs": `include!("../README.md");`}},
	{"README.md", "text", files{"src/lib.rs": `const A: &str = include_str!("../README.md");`}},
	{"tests/a.rs", "rust", files{"Cargo.toml": crate + "[lib]\npath = \"tests/a.rs\"\n"}},
	{"tests/a.rs", "rust", files{"Cargo.toml": crate + "[[bin]]\nname = \"a\"\npath = \"tests/a.rs\"\n"}},
	{"src/tests.rs", "", files{"src/lib.rs": "#[cfg(all(unix, test))]\nmod tests;"}},
	{"tests/a.pem", "", files{"src/lib.rs": "#[cfg(test)]\nmod t {\n  fn a() { include_bytes!(\"../tests/a.pem\"); }\n}"}},
	{"README.md", "", files{"src/lib.rs": `#![doc = include_str!("../README.md")]`}},

	{"test_helpers.go", "go", files{}},
	{"test/a.go", "go", files{"go.mod": goModule, "b.go": `import "example.com/demo/test"`}},
	{"docs/deep/a.md", "text", files{"b.go": "package b\n\n//go:embed docs\nvar docs embed.FS"}},
	{"testdata/a.txt", "c", files{"b.go": "package b\n\n// #include \"testdata/a.txt\"\nimport \"C\""}},
	{"test/a_test.go", "", files{"go.mod": goModule, "b.go": `import "example.com/demo/test"`}},

	{"org/ATest.java", "java", files{"org/B.java": "class B { int a = ATest.limit(); }"}},
	{"org/test/A.kt", "kotlin", files{"META-INF/MANIFEST.MF": "Manifest-Version: 1.0\n"}},
	{"org/ATest.java", "", files{"org/B.java": "class B {} // see ATest"}},

	{"NOTES.md", "c", files{"src/b.c": `#include "../NOTES.md"`}},
	{"include/test/a.h", "c", files{"src/b.cc": "# include <test/a.h>"}},
	{"docs/a.txt", "shell", files{"bin/b.sh": `. "$(dirname "$0")/../docs/a.txt"`}},
	{"test/a.py", "python", files{"b.sh": `python3 $HERE/test/a.py`}},
	{"README.md", "", files{"b.sh": "# sh README.md"}},
	{"test/a.php", "slashed", files{"b.php": `<?php require_once __DIR__ . '/test/a.php';`}},
	{"test/a.pl", "hashed", files{"b.pl": `do "./test/a.pl";`}},
	{"test/a.cmake", "hashed", files{"CMakeLists.txt": "include(test/a.cmake)"}},
}

func TestWhatIsLoadedIsCode(t *testing.T) {
	for _, c := range loadCases {
		file := build(t, with(c.beside, c.changed, "refuse(1)\n"), with(c.beside, c.changed, "grant(2)\n")).Files[0]
		language := ""
		if file.ToReadByKind.Code == 2 && file.Change.Role() == role.Code {
			language = file.New.Language.Name
		}
		if language != c.language {
			t.Errorf("%s beside %q: code in %q, want %q", c.changed, c.beside, language, c.language)
		}
	}
}

func TestALinkLoadsItsTarget(t *testing.T) {
	link := tree.NewFile("index.js", tree.Symlink, "docs/a.txt")
	p := role.Package{Tree: &tree.Tree{Files: []*tree.File{tree.NewFile("docs/a.txt", tree.Regular, "a()"), link}}}
	if use := p.Load([]string{"docs/a.txt"})["docs/a.txt"]; use.Runs == nil || use.Runs.Name != "javascript" {
		t.Errorf("got %v", use)
	}
}

func TestAMapThatCodeReadsIsNotSetAside(t *testing.T) {
	for code, setAside := range map[string]int{
		"//# sourceMappingURL=a.map\n": 2, "read(__dirname + '/a.map')\n": 0, "const names = ['a.map']\n": 0,
	} {
		beside := files{"index.js": code}
		start := `{"version": 3, "mappings": "", "guest": `
		if r := build(t, with(beside, "a.map", start+"0}"), with(beside, "a.map", start+"1}")); r.Lines.SetAside != setAside {
			t.Errorf("beside %q, %d lines are set aside", code, r.Lines.SetAside)
		}
	}
}

func TestADeletedFileThatCodeStillNamesIsRead(t *testing.T) {
	for _, c := range []struct {
		deleted string
		stays   files
		toRead  int
	}{
		{"check.js", files{"index.js": "require('./check')", "check/index.js": ""}, 3},
		{"check.js", files{"index.js": "try { require('./check.js') } catch {}"}, 3},
		{"check.js", files{"package.json": `{"main": "check"}`}, 3},
		{"index.js", files{"package.json": "{}"}, 3},
		{"a/check/__init__.py", files{"a/b.py": "from . import check", "a/check.py": ""}, 3},
		{"lib/check.rb", files{"lib/b.rb": "require 'check'"}, 3},
		{"src/check.h", files{"src/b.c": `#include "check.h"`, "check.h": ""}, 3},
		{"check.go", files{"b.go": "package b"}, 3},
		{"index.js", files{"run.sh": "cp ${from}/${name} .\n"}, 1},
		{"check/index.js", files{"index.js": "require('./check')", "check.js": ""}, 1},
		{"check.js", files{"test/a.js": "require('../check')"}, 1},
	} {
		r := build(t, with(c.stays, c.deleted, "a()\nfunc init() {\n}\n"), c.stays)
		if r.Lines.ToReadByKind.Code != c.toRead || r.Lines.SetAside != 3-c.toRead {
			t.Errorf("%s beside %q: got %+v", c.deleted, c.stays, r.Lines)
		}
	}
}

// Whatever a file holds, the search ends, and finds only files that the package has or had.
func FuzzReferences(f *testing.F) {
	for _, c := range loadCases {
		for path, text := range c.beside {
			f.Add(path, text, c.changed)
		}
	}
	f.Fuzz(func(t *testing.T, path, text, other string) {
		p := role.Package{Tree: tree.FromMap(tree.Release{}, files{path: text, other: text}), Module: "example.com/demo"}
		p.Gone = map[string]*tree.File{other + ".js": tree.NewFile(other+".js", tree.Regular, "")}
		for file := range p.Load([]string{other, other + ".js"}) {
			if file != path && !strings.HasPrefix(file, other) {
				t.Errorf("found %q", file)
			}
		}
	})
}

func TestAModuleThatHoldsTestsStaysATest(t *testing.T) {
	beside := files{"demo/__init__.py": ""}
	text := "class A:\n    def test_a(self):\n        assert a == "
	r := build(t, with(beside, "demo/test/a.py", text+"1\n"), with(beside, "demo/test/a.py", text+"2\n"))
	if r.Lines.ToReadByKind.Tests != 2 {
		t.Errorf("got %+v", r.Lines)
	}
}

func TestLayoutFoldsOnlyWhereAFileIsParsed(t *testing.T) {
	for code, folds := range map[string]bool{
		`require("./a.json")`: true, `import a from "./a.json"`: true, `count(fs.readFileSync("a.json"))`: false,
	} {
		beside := files{"index.js": code}
		r := build(t, with(beside, "a.json", "{\"a\": 1, \"b\": 2}\n"), with(beside, "a.json", "{\"a\": 1,\n\"b\": 2}\n"))
		if folds != (r.Lines.ToRead == 0) {
			t.Errorf("%s: got %+v", code, r.Lines)
		}
	}
}

func TestARenameThatChangesWhenCodeRunsIsSignalled(t *testing.T) {
	for paths, want := range map[[2]string]string{
		{"a.go", "a_windows.go"}:                  "a.go (always) is now a_windows.go (only for windows)",
		{"a_linux_amd64.go", "a_amd64.go"}:        "(only for linux/amd64) is now a_amd64.go (only for amd64)",
		{"a.go", "a_test.go"}:                     "(only for tests)",
		{"A.java", "META-INF/versions/11/A.java"}: "(from Java 11 on)",
		{"a_linux.go", "b_linux.go"}:              "",
		{"a.go", "a_helper.go"}:                   "",
	} {
		const text = "package a\n"
		got := ""
		for _, found := range build(t, files{paths[0]: text}, files{paths[1]: text}).Signals {
			got += found.Message
		}
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%v: got %q, want %q", paths, got, want)
		}
	}
}
