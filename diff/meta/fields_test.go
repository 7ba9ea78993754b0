package meta

import (
	"fmt"
	"strings"
	"testing"

	"diffpress/content/ecosystem"
	"diffpress/content/pkginfo"
	"diffpress/content/tree"
	"diffpress/diff"
)

const (
	crate    = "[package]\nname = 'a-b'\n"
	wheel    = "a.dist-info/METADATA"
	hatch    = "[build-system]\nrequires = ['hatchling>=1']\nbuild-backend = 'hatchling.build'\n"
	wheelTag = "a.dist-info/WHEEL"
	jarHead  = "META-INF/MANIFEST.MF"
)

func pom(body string) string { return "<project><version>1</version>" + body + "</project>" }

func class(major byte) string { return "\xca\xfe\xba\xbe\x00\x00\x00" + string(rune(major)) }

func TestAFieldIsListedUnlessItIsKnownToBeInert(t *testing.T) {
	compiler := func(release string) string {
		return pom("<build><plugins><plugin><artifactId>maven-compiler-plugin</artifactId><configuration><release>" +
			release + "</release></configuration></plugin></plugins></build>")
	}
	needs := func(more string) string {
		return pom("<dependencies><dependency><groupId>g</groupId><artifactId>a</artifactId><version>2</version>" +
			more + "</dependency></dependencies>")
	}
	manages := func(version string) string {
		return pom("<packaging>pom</packaging><dependencyManagement><dependencies><dependency><groupId>g</groupId>" +
			"<artifactId>a</artifactId><version>" + version + "</version></dependency></dependencies></dependencyManagement>")
	}
	beside := func(path, text string) files {
		contents := files{"package.json": "{}"}
		contents[path] = text
		return contents
	}
	long := strings.Repeat("a.b,", 100)
	for _, c := range []struct{ path, old, new, want string }{
		{"package.json", `{}`, `{"neverHeardOf": {"a": 1}}`, "field [neverHeardOf.a] [] -> [1]"},
		{"package.json", `{"sideEffects": []}`, `{}`, "field [sideEffects] [[]] -> []"},
		{"package.json", `{"description": "a"}`, `{"description": "b", "_id": "c", "jest": {"a": 1}}`, ""},
		{"package.json", `{"binary": {"url": "a/1.0.0"}}`, `{"binary": {"url": "a/1.0.1"}}`, ""},
		{"package.json", `{"exports": {"node": "./a", "default": "./b"}}`, `{"exports": {"default": "./b", "node": "./a"}}`, "[exports .]"},
		{"package.json", `{"exports": {"./*": "./*"}}`, `{"exports": {"./*": "./*", "./a": null}}`, "[exports ./a] [] -> [null]"},
		{"package.json", `{"dependencies": {"a": "1"}}`, `{"devDependencies": {"a": "2"}}`, "dependency [a] [runtime: 1] -> [dev: 2]"},
		{"package.json", `{"license": "Apache 2.0"}`, `{"license": "Apache-2.0"}`, ""},
		{"node_modules/@a/b/package.json", `{"version": "1"}`, `{"version": "2"}`, "bundled dependency [@a/b] [1] -> [2]"},
		{"npm-shrinkwrap.json", `{"packages": {"node_modules/a": {"version": "1"}}}`,
			`{"packages": {"node_modules/a": {"version": "2"}}}`, "indirect dependency [a] [1] -> [2]"},

		{"Cargo.toml", "dependencies.a = '1'", "dependencies.a = {version = '1', features = ['b']}", "[1] -> [1 (features: b)]"},
		{"Cargo.toml", "dependencies.a = {default-features = false}", "dependencies.a = {}", "[* (no default features)] -> [*]"},
		{"Cargo.toml", "dependencies.a = '1'", "dependencies.a = {version = '1', artifact = 'bin'}", "[1 (artifact: bin)]"},
		{"Cargo.toml", "features.a = []", "", "feature [a] [[]] -> []"},
		{"Cargo.toml", "features.a = ['b', 'c']", "features.a = ['c', 'b']", ""},
		{"Cargo.toml", crate, crate + "links = 'z'", "field [package.links]"},
		{"Cargo.toml", crate, crate + "autolib = false\n[lib]\nname = 'a_b'\npath = 'src/lib.rs'\n[[test]]\nname = 'c'", ""},
		{"Cargo.toml", crate, crate + "[lib]\nname = 'c'", "field [lib.name] [] -> [c]"},

		{wheel, "Provides-Extra: Fast_Path\n", "Name: a\n", "feature [fast-path]"},
		{wheel, "Name: a\n", "Name: a\nRequires-External: libz\n", "field [requires-external]"},
		{wheel, "Metadata-Version: 2.1\n", "Metadata-Version: 2.4\nDynamic: summary\n", ""},
		{"pyproject.toml", "[tool.ruff]\na = 1", "[tool.ruff]\na = 2", ""},
		{"pyproject.toml", "[tool.setuptools]\npackages = ['a']", "[tool.setuptools]\npackages = ['b']", "[tool.setuptools.packages]"},
		{"pyproject.toml", hatch + "[tool.hatch.envs]\na = 1", hatch + "[tool.hatch.build]\na = 2", "[tool.hatch.build.a]"},

		{"go.mod", "module a\n", "module a\nretract (\n\tv1.0.0\n)\n", "field [retract] [] -> [v1.0.0]"},
		{"go.mod", "module a\n", "// Deprecated: use b.\nmodule a\nexclude c v1.0.0\n", "field [deprecated] [] -> [use b.]"},

		{"pom.xml", compiler("1.8"), compiler("17"), "runtime [java] [8] -> [17]"},
		{"pom.xml", needs(""), needs("<exclusions><exclusion><artifactId>b</artifactId></exclusion></exclusions>"), "exclusions"},
		{"pom.xml", manages("2"), manages("3"), "indirect dependency [g:a] [2] -> [3]"},
		{"pom.xml", pom(""), pom("<distributionManagement><relocation><groupId>h</groupId></relocation></distributionManagement>"), "relocation"},
		{"A.class", class(52), class(61), "runtime [java] [8] -> [17]"},
		{jarHead, "Import-Package: " + long + "c," + long + "\n", "Import-Package: " + long + "d," + long + "\n", "a.b,d,a.b"},
	} {
		compared := compareFiles(beside(c.path, c.old), beside(c.path, c.new))
		got := describe(compared)
		if !strings.Contains(got, c.want) || len(compared.Changes) != min(len(c.want), 1) || len(got) > 300 {
			t.Errorf("%s: %.100s: got %q, want one row with %q", c.path, c.new, got, c.want)
		}
	}
}

func TestWheelTagsAndAGemsOtherFields(t *testing.T) {
	tagged := func(tags string) files { return files{wheel: "Name: a\n", wheelTag: tags} }
	got := describe(compareFiles(tagged("Generator: a\nTag: py2-none-any\nTag: py3-none-any\n"), tagged("Generator: b\nTag: py3-none-any\n")))
	if want := "runtime [wheel tags] [py2-none-any | py3-none-any] -> [py3-none-any] WHEEL:2\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	gem := func(spec string) *tree.Tree {
		t := tree.FromMap(tree.Release{}, files{"a.rb": ""})
		t.Attached = []tree.Attachment{{File: pkginfo.GemSpec, Text: spec}}
		return t
	}
	got = describe(compareTrees(gem("date: a\npost_install_message:\n"), gem("date: b\npost_install_message: Run this\n")))
	if want := "field [post_install_message] [] -> [Run this] .:0\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWhatWasNotReadIsSaid(t *testing.T) {
	const withParent = "<project><parent><groupId>g</groupId><artifactId>p</artifactId><version>1</version></parent></project>"
	bare := files{jarHead: "Manifest-Version: 1.0\n"}
	for _, c := range []struct {
		eco      ecosystem.ID
		old, new files
		want     string
	}{
		{ecosystem.Maven, bare, bare, "Not read: dependencies, since the jar has no POM."},
		{ecosystem.Maven, files{"pom.xml": pom("")}, bare, "Not read in the new version: dependencies"},
		{ecosystem.Maven, files{"pom.xml": withParent}, files{"pom.xml": withParent}, "its parent is not at hand"},
		{ecosystem.Golang, files{"a.go": ""}, files{"go.mod": "module a"}, "Not read in the old version"},
		{ecosystem.Local, files{"a.c": ""}, files{"a.c": ""}, "no file that declares them"},
		{ecosystem.NPM, nil, files{"package.json": "{}"}, ""},
	} {
		release := tree.Release{Package: tree.Package{Ecosystem: c.eco}}
		notes := compareTrees(tree.FromMap(release, c.old), tree.FromMap(release, c.new)).Notes
		if len(notes) != min(len(c.want), 1) || !strings.Contains(fmt.Sprint(notes), c.want) {
			t.Errorf("%v: got %q, want %q", c.new, notes, c.want)
		}
	}
}

func TestARowLinksToTheLineThatChanged(t *testing.T) {
	const mit = "Permission is hereby granted, free of charge,\nto do as you like.\n"
	padding := `{"description":"` + strings.Repeat("é", 150) + `",`
	for _, c := range []struct{ path, old, new, want string }{
		{"Cargo.toml", "[dependencies.a]\noptional = false\nversion = '1'\n", "[dependencies.a]\noptional = false\nversion = '2'\n", "new 3:0"},
		{"Cargo.toml", "[features]\na = [\n'b',\n'c',\n]\n", "[features]\na = [\n'b',\n]\n", "old 4:0"},
		{wheel, "Requires-Dist: a<1; x\nRequires-Dist: a>1; y\n", "Requires-Dist: a<1; x\nRequires-Dist: a>2; y\n", "new 2:0"},
		{"package.json", padding + `"dependencies":{"a":"1"}}`, padding + `"dependencies":{"a":"2"}}`, "new 1:185"},
		{"LICENSE", "Copyright 2020 A\n" + mit, "Copyright 2021 B\n" + mit + "Pay.\n", "new 4:0"},
	} {
		old, new := tree.FromMap(tree.Release{}, files{c.path: c.old}), tree.FromMap(tree.Release{}, files{c.path: c.new})
		rows := NewLocator(diff.Compare(old, new)).Locate(compareTrees(old, new).Changes)
		if len(rows) != 1 || fmt.Sprintf("%s %d:%d", rows[0].Side, rows[0].Line, rows[0].Column) != c.want {
			t.Errorf("%.60q: got %+v, want %s", c.new, rows, c.want)
		}
	}
}
