package signal

import (
	"testing"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/meta"
)

// gaining is a pair whose one metadata file gains some text.
func gaining(eco ecosystem.ID, path, old, added string) pair {
	return pair{eco, files{path: old}, files{path: old + added}}
}

func pomPair(old, new string) pair {
	return pair{ecosystem.Maven, files{pomPath: "<project>\n" + old + "</project>"}, files{pomPath: "<project>\n" + new + "</project>"}}
}

func pomDependency(more string) string {
	return "<dependencies><dependency><groupId>g</groupId><artifactId>a</artifactId>" + more + "</dependency></dependencies>"
}

func TestDependencySources(t *testing.T) {
	var cases []pairCase
	for spec, want := range map[string]string{
		"github:example/x#abc": "high package.json:2", "example/x": "high package.json:2", "https://files.example/x.tgz": "high package.json:2",
		"git+ssh://git@git.example/x": "high package.json:2", "file:../x": "high package.json:2", "..": "high package.json:2",
		"^1.0.0": "", "latest": "", "npm:@scope/y@1": "", "workspace:*": "",
	} {
		cases = append(cases, pairCase{spec, npmPair(`"dependencies": {"x": "1"}`, `"dependencies": {"x": "`+spec+`"}`, nil, nil), want})
	}
	const lock = `{"packages": {"node_modules/x": {"resolved": "`
	expectPairs(t, DependencySource, append(cases, []pairCase{
		{"for development", npmPair(none, `"devDependencies": {"x": "example/x"}`, nil, nil), ""},
		{"as before", npmPair(`"dependencies": {"x": "example/x"}`, `"dependencies": {"x": "example/x", "y": "1"}`, nil, nil), ""},
		{"in a shrinkwrap", npmPair(none, none, nil, files{"npm-shrinkwrap.json": lock + `git+https://git.example/x"}}}`}), "high npm-shrinkwrap.json:1"},
		{"an ordinary shrinkwrap", npmPair(none, none, nil, files{"npm-shrinkwrap.json": lock + `https://npm.example/x/-/x-1.tgz"}}}`}), ""},
		{"wheel", gaining(ecosystem.PyPI, metadata, coreHead, "Requires-Dist: x@ git+https://git.example/x ; extra == 'a'\n"), "high " + metadata + ":3"},
		{"wheel, by version", gaining(ecosystem.PyPI, metadata, coreHead, "Requires-Dist: x>=1\n"), ""},
		{"crate", gaining(ecosystem.Cargo, "Cargo.toml", plainCrate, "[dependencies.x]\ngit = \"https://git.example/x\"\n"), "high Cargo.toml:3"},
		{"crate, path beside a version", gaining(ecosystem.Cargo, "Cargo.toml", plainCrate, "[dependencies]\nx = { version = \"1\", path = \"x\" }\n"), ""},
		{"Go", gaining(ecosystem.Golang, "go.mod", plainGoMod+"require example.com/x v1.0.0\n", "replace example.com/x => ../x\n"), "notice go.mod:3"},
		{"Go, another version", gaining(ecosystem.Golang, "go.mod", plainGoMod+"require example.com/x v1.0.0\n", "replace example.com/x => example.com/x v1.0.1\n"), ""},
		{"Maven", pomPair("", pomDependency("<scope>system</scope><systemPath>/a.jar</systemPath>")), "high " + pomPath + ":2"},
		{"Maven, by version", pomPair("", pomDependency("<version>1</version>")), ""},
	}...))
}

func TestNewDependencies(t *testing.T) {
	const left, gemDependency = `"dependencies": {"left": "^1"}`, "dependencies:\n- name: x\n  type: "
	expectPairs(t, NewDependency, []pairCase{
		{"imported", npmPair(none, left, nil, files{"a.js": "require('left/pad')\n"}), "notice package.json:2 brings in left."},
		{"not imported", npmPair(none, left, nil, files{"a.js": "require('leftover')\n"}), "notice package.json:2 no file imports"},
		{"was for development", npmPair(`"devDependencies": {"left": "^1"}`, left, nil, nil), "notice package.json:2"},
		{"an alias", npmPair(left, `"dependencies": {"left": "npm:other@1"}`, nil, nil), "notice package.json:2 other"},
		{"upgraded", npmPair(left, `"dependencies": {"left": "^2"}`, nil, nil), ""},
		{"for development", npmPair(none, `"devDependencies": {"left": "^1"}`, nil, nil), ""},
		{"an optional peer", npmPair(none, `"peerDependencies": {"a": "1"}, "peerDependenciesMeta": {"a": {"optional": true}}`, nil, nil), ""},
		{"the old manifest is broken", npmPair("broken", left, nil, nil), ""},
		{"wheel", gaining(ecosystem.PyPI, metadata, coreHead, "Requires-Dist: Left_Pad\n"), "notice " + metadata + ":3 left-pad"},
		{"an extra", gaining(ecosystem.PyPI, metadata, coreHead, "Requires-Dist: x; extra == 'a'\n"), ""},
		{"an extra or always", gaining(ecosystem.PyPI, metadata, coreHead, "Requires-Dist: x; extra == 'a' or os_name != ''\n"), "notice " + metadata + ":3"},
		{"crate", gaining(ecosystem.Cargo, "Cargo.toml", plainCrate, "[dependencies]\nx = \"1\"\n"), "notice Cargo.toml:4"},
		{"a feature", gaining(ecosystem.Cargo, "Cargo.toml", plainCrate, "[dependencies]\nx = { version = \"1\", optional = true }\n"), ""},
		{"a default feature", gaining(ecosystem.Cargo, "Cargo.toml", plainCrate, "[dependencies]\nx = { version = \"1\", optional = true }\n[features]\ndefault = [\"a\"]\na = [\"dep:x\"]\n"), "notice Cargo.toml:4"},
		{"gem", gaining(ecosystem.Gem, gemSpec, plainGem, gemDependency+":runtime\n"), "notice :0"},
		{"gem, for development", gaining(ecosystem.Gem, gemSpec, plainGem, gemDependency+":development\n"), ""},
		{"Go", gaining(ecosystem.Golang, "go.mod", plainGoMod, "require example.com/x v1.0.0\n"), "notice go.mod:2"},
		{"Go, indirect", gaining(ecosystem.Golang, "go.mod", plainGoMod, "require example.com/x v1.0.0 // indirect\n"), ""},
		{"Maven", pomPair("", pomDependency("")), "notice " + pomPath + ":2 g:a"},
		{"Maven, for tests", pomPair("", pomDependency("<scope>test</scope>")), ""},
	})
}

func TestLicenses(t *testing.T) {
	const mit = "Copyright 2020\n\nPermission is hereby granted, free of charge, to anyone.\n"
	replacing := func(eco ecosystem.ID, path, old, new string) pair {
		return pair{eco, files{path: old}, files{path: new}}
	}
	named := func(name string) string { return "<licenses><license><name>" + name + "</name></license></licenses>" }
	expectPairs(t, License, []pairCase{
		{"npm", npmPair(`"license": "MIT"`, `"license": "BUSL-1.1"`, nil, nil), "notice package.json:2 “MIT” and is now “BUSL-1.1”"},
		{"npm's old form", npmPair(`"licenses": [{"type": "MIT"}]`, `"license": "MIT"`, nil, nil), ""},
		{"withdrawn", npmPair(`"license": "MIT"`, none, nil, nil), "notice package.json:2 no longer"},
		{"first stated", npmPair(none, `"license": "MIT"`, nil, nil), ""},
		{"only the file", npmPair(`"license": "MIT"`, `"license": "MIT"`, files{"LICENSE": mit}, files{"LICENSE": "Business Source License 1.1\n"}), "notice LICENSE:1"},
		{"wheel", replacing(ecosystem.PyPI, metadata, coreHead+"License: GPL-2.0\n", coreHead+"License-Expression: GPL-3.0\n"), "notice " + metadata + ":3"},
		{"wheel, respelt", replacing(ecosystem.PyPI, metadata, coreHead+"Classifier: License :: OSI Approved :: BSD License\n", coreHead+"License-Expression: BSD-3-Clause\n"), ""},
		{"crate", replacing(ecosystem.Cargo, "Cargo.toml", plainCrate+"license = \"MIT\"\n", plainCrate+"license = \"MPL-2.0\"\n"), "notice Cargo.toml:3"},
		{"crate, respelt", replacing(ecosystem.Cargo, "Cargo.toml", plainCrate+"license = \"MIT/Apache-2.0\"\n", plainCrate+"license = \"Apache-2.0 OR MIT\"\n"), ""},
		{"gem", replacing(ecosystem.Gem, gemSpec, plainGem+"licenses: [MIT]\n", plainGem+"licenses: [AGPL-3.0]\n"), "notice :0"},
		{"gem, reordered", replacing(ecosystem.Gem, gemSpec, plainGem+"licenses: [MIT, Ruby]\n", plainGem+"licenses: [Ruby, MIT]\n"), ""},
		{"Go", replacing(ecosystem.Golang, "LICENSE", mit, "Server Side Public License\n"), "notice LICENSE:1 SSPL"},
		{"Go, another year", replacing(ecosystem.Golang, "LICENSE", mit, "2021\n"+mit), ""},
		{"Maven", pomPair(named("MIT"), named("EPL-2.0")), "notice " + pomPath + ":2"},
		{"Maven, respelt", pomPair(named("The Apache Software License, Version 2.0"), named("Apache-2.0")), ""},
	})
}

func TestCommands(t *testing.T) {
	const points = "demo.dist-info/entry_points.txt"
	expectPairs(t, Executable, []pairCase{
		{"npm", npmPair(none, `"bin": {"ls": "a.js"}`, nil, nil), "notice package.json:2 command ls"},
		{"npm, moved", npmPair(`"bin": "a.js"`, `"bin": {"demo": "b.js"}`, nil, nil), ""},
		{"wheel", pair{ecosystem.PyPI, files{metadata: coreHead}, files{points: "[console_scripts]\nls = a:b\n"}}, "notice " + points + ":2"},
		{"a plug-in", pair{ecosystem.PyPI, files{metadata: coreHead}, files{points: "[pytest11]\na = a:b\n"}}, ""},
		{"crate", pair{ecosystem.Cargo, files{"Cargo.toml": plainCrate}, files{"src/bin/ls.rs": "\n"}}, "notice src/bin/ls.rs:1"},
		{"crate, newly spelt out", pair{ecosystem.Cargo, files{"Cargo.toml": plainCrate, "src/main.rs": ""}, files{"Cargo.toml": plainCrate + "[[bin]]\nname = \"demo\"\n"}}, ""},
		{"gem", gaining(ecosystem.Gem, gemSpec, plainGem, "executables: [ls]\n"), "notice bin/ls:0"},
		{"gem, a script of its author's", pair{ecosystem.Gem, files{gemSpec: plainGem}, files{"bin/console": "a\n"}}, ""},
		{"Go", pair{ecosystem.Golang, files{"go.mod": plainGoMod}, files{"cmd/ls/a.go": "package main\n"}}, "notice cmd/ls/a.go:1"},
		{"Go, a generator", pair{ecosystem.Golang, files{"go.mod": plainGoMod}, files{"gen.go": "//go:build ignore\npackage main\n"}}, ""},
		{"jar", gaining(ecosystem.Maven, "META-INF/MANIFEST.MF", "Manifest-Version: 1.0\n", "Main-Class: a.B\n"), "notice META-INF/MANIFEST.MF:2 a.B"},
		{"jar, another field", gaining(ecosystem.Maven, "META-INF/MANIFEST.MF", "Manifest-Version: 1.0\n", "Built-By: a\n"), ""},
	})
}

func TestANewDependencyIsNewsOnlyIfTheLockFileGainsIt(t *testing.T) {
	const left = `"dependencies": {"left": "1"}`
	uses := files{"a.js": "require('left')\n"}
	arrives := func(by string) *tree.Lock { return &tree.Lock{Arrivals: map[string]string{"left": by}} }
	held := &tree.Lock{Before: []string{"left"}}
	for _, c := range []struct {
		name, fields string
		locks        []*tree.Lock
		want         string
	}{
		{"it was locked already", left, []*tree.Lock{held}, ""},
		{"it arrives with this package", left, []*tree.Lock{arrives("demo")}, "notice package.json:2 left"},
		{"another package tells of it", left, []*tree.Lock{arrives("other")}, ""},
		{"the lock file has no graph", left, []*tree.Lock{arrives("")}, "notice package.json:2 left"},
		{"the lock file is not complete", left, []*tree.Lock{{}}, "notice package.json:2 left"},
		{"it is optional and not installed", `"optionalDependencies": {"left": "1"}`, []*tree.Lock{{}}, ""},
		{"it is new to one of two projects", left, []*tree.Lock{held, arrives("demo")}, "notice package.json:2 left"},
	} {
		t.Run(c.name, func(t *testing.T) {
			matching := diff.Match(npmPair(`"a": 1`, c.fields, nil, uses).trees())
			declared := meta.Compare(matching)
			signals, err := Find(matching.Compare(declared.Layout), declared, Found{Locks: c.locks}, nil)
			if err != nil {
				t.Fatal(err)
			}
			expect(t, signals, NewDependency, c.want)
		})
	}
}

func TestARenamedCrateIsImportedByItsAlias(t *testing.T) {
	renamed := plainCrate + "[dependencies]\nshort = {package = 'long-name', version = '1'}\n"
	old, new := pair{ecosystem.Cargo, files{"Cargo.toml": plainCrate}, files{"Cargo.toml": renamed, "src/lib.rs": "use short::f;\n"}}.trees()
	expect(t, find(t, old, new), NewDependency, "notice Cargo.toml:4 brings in long-name.")
}
