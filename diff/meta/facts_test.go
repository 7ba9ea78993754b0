package meta

import (
	"fmt"
	"strings"
	"testing"

	"diffpress/content/tree"
	"diffpress/diff"
)

type files = map[string]string

func compareFiles(old, new files) Comparison {
	return compareTrees(
		tree.FromMap(tree.Release{Version: "1.0.0"}, old), tree.FromMap(tree.Release{Version: "1.0.1"}, new))
}

func compareTrees(old, new *tree.Tree) Comparison {
	return Compare(diff.Match(old, new))
}

func TestRelicensing(t *testing.T) {
	// Enough of each text to be known by.
	const (
		holder = "Copyright (c) 2020 The Demo Authors\n\n"
		mit    = "Permission is hereby granted, free of charge, to do\nas you like. Keep the above\ncopyright notice.\n"
		bsd    = "Redistribution and use in source and binary forms:\n\n1. In source form.\n2. In binary form must too.\n"
		third  = "3. Do not endorse or promote.\n"
		own    = "Demo Terms\n\nAnyone may use this.\nChange Date: 2030-01-01\n"
	)
	text := func(text string) files { return files{"LICENSE": text} }
	npm := func(field, text string) files {
		return files{"package.json": fmt.Sprintf(`{"license": %q}`, field), "terms.txt": text}
	}
	python := func(fields string) files { return files{"PKG-INFO": "Name: demo\n" + fields} }
	const classifier = "Classifier: License :: OSI Approved :: "
	folded := "License: " + strings.ReplaceAll(holder+bsd+third, "\n", "\n  ") + "\n"

	for _, c := range []struct {
		name     string
		old, new files
		want     string
	}{
		{"a new year", text(holder + mit), text(strings.Replace(holder, "2020", "2020-2026", 1) + mit), ""},
		{"the holder in a clause", text(bsd + "Neither the name of Demo Inc. nor the names"), text(bsd + "Neither the name of Demo\nLLC nor the names"), ""},
		{"terms in its place", text(bsd + "Neither the name of Demo nor the names"), text(bsd + "Neither the name of Demo. No sale, nor the names"), "reworded"},
		{"a rewrap", text(holder + mit), text(strings.ReplaceAll(holder+mit, "\n", " ")), ""},
		{"a title and another holder", text(holder + mit), text("# MIT License\n\n© someone else\n\n" + mit), ""},
		{"a title on the holder's line", text("MIT License\n\n" + holder + mit), text("MIT License & © Someone\n\n" + mit), ""},
		{"other bundled code", text(mit + "\n# Bundled dependencies\n" + mit), text(mit + "\n# Bundled dependencies\n" + bsd), ""},
		{"restrictive bundled code", text(mit), text(mit + "\nThird-party notices\nGNU General Public License\n"), " → GPL"},
		{"terms before the notices", text(mit + "\nBundled code\n" + bsd), text(mit + "Pay.\n\nBundled code\n" + bsd), "“Pay.”"},
		{"two rewordings", text(mit), text(strings.NewReplacer("hereby granted, free of charge, to do", "hereby granted, free of charge, to ONLY do",
			"notice.", "line.").Replace(mit)), "now has “ONLY”"},
		{"bullets", text(bsd), text(strings.NewReplacer("1.", "*", "2.", "*").Replace(bsd)), ""},
		{"a new name for the file", text(own), files{"COPYING.md": own}, ""},
		{"a clause lost", text(bsd + third), text(bsd), "BSD-3-Clause → BSD-2-Clause"},
		{"a restriction", text(mit), text(mit + "Not for companies.\n"), "MIT → MIT, reworded: now has “Not for companies.”"},
		{"one beside the holder", text(holder + mit), text("Copyright 2020 Demo. No commercial use.\n" + mit), "reworded"},
		{"a sentence lost", text(mit + "Or else.\n"), text(mit), "has lost “Or else.”"},
		{"a later deadline", text(own), text(strings.Replace(own, "2030", "2040", 1)), "now has “2040-01-01”"},
		{"another version", text("GNU GENERAL PUBLIC LICENSE\nVersion 2, June 1991"),
			text("GNU GENERAL PUBLIC LICENSE\nVersion 3, 29 June 2007"), "GPL-2.0 → GPL-3.0"},
		{"a second file", text(mit), files{"LICENSE": mit, "LICENSE-EXTRA": own}, "MIT → MIT | not a well-known"},

		{"a pointer to the same terms", npm("MIT", ""), npm("SEE LICENSE IN terms.txt", mit), ""},
		{"a pointer to other terms", npm("MIT", ""), npm("SEE LICENSE IN terms.txt", own), "MIT → SEE LICENSE"},
		{"the terms behind a pointer", npm("SEE LICENSE IN terms.txt", own), npm("SEE LICENSE IN terms.txt", own+"Pay."), "“Pay.”"},
		{"a file that restates the field", npm("MIT", ""), files{"package.json": `{"license": "MIT"}`, "LICENSE": mit}, ""},
		{"a file that contradicts it", npm("MIT", ""), files{"package.json": `{"license": "MIT"}`, "LICENSE": own}, "MIT → not a"},
		{"a placeholder gives way", python("License: LICENSE.txt\n" + classifier + "MIT License\n"),
			python("License-Expression: MIT\n"), ""},
		{"behind a placeholder", python("License: UNKNOWN\n" + classifier + "MIT License\n"),
			python("License: UNKNOWN\n" + classifier + "ISC License\n"), "MIT License → ISC License"},
		{"the classifier alone", python("License: MIT\n" + classifier + "MIT License\n"),
			python("License: MIT\n" + classifier + "ISC License\n"), "MIT License → ISC License"},
		{"the whole text in the field", python("License: BSD-3-Clause\n"), python(folded), ""},
		{"which is then reworded", python(folded), python(folded[:len(folded)-1] + "Pay.\n"), "“Pay.”"},
	} {
		got := ""
		if change, differs := compareFiles(c.old, c.new).Relicensed(); differs {
			got = change.Old + " → " + change.New
		}
		if !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestWhatAChangeSays(t *testing.T) {
	const (
		peer     = `{"peerDependencies": {"left": "1"}`
		optional = "[dependencies]\nleft = {version = '1', optional = true}\n[features]\nnet = ['left/tcp']\n"
		required = "[options]\ninstall_requires =\n  left>=1"
	)
	for _, c := range []struct{ path, old, new, want string }{
		{"package.json", peer + `, "peerDependenciesMeta": {"left": {"optional": true}}}`, peer + "}", "[1 (optional)] -> [1]"},
		{"Cargo.toml", optional, optional + "default = ['net']\n", "[1 (with net)] -> [1 (by default)]"},
		{"Cargo.toml", optional, optional + "full = ['net']\n", "[1 (with net)] -> [1 (with full, net)]"},
		{"Cargo.toml", optional, optional + "default = ['left?/tcp']\n", "feature [default]"},
		{"PKG-INFO", "Name: a\r", "Name: a\rRequires-Dist: left\r", "[left] [] -> [*]"},
		{"a.egg-info/requires.txt", "right\n", "right\rleft\n", "[left] [] -> [*]"},
		{"setup.cfg", required + "\n", required + "  # why\n", ""},
		{"setup.cfg", "", "[options]\ninstall-requires: left\n", "[left] [] -> [*]"},
		{"PKG-INFO", "Home-page: a/tree/v1.0.0\n", "Home-page: a/tree/v1.0.1\n", ""},
		{"setup.py", "", `setup(install_requires=["."])`, "[.] [] -> [a requirement without a name]"},
	} {
		got := describe(compareFiles(files{c.path: c.old}, files{c.path: c.new}))
		if !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s: %q: got %q, want %q", c.path, c.new, got, c.want)
		}
	}
}

func TestSetupScriptsAreReadOrNoted(t *testing.T) {
	const list = `["left>=1", "right"]`
	for script, isRead := range map[string]bool{
		"setup(install_requires=" + list + ")":                                              true,
		"needs = " + list + "\n# needs\nsetup(install_requires=needs, name='needs it')":     true,
		"install_requires = " + list + "\nsetup(install_requires=install_requires)":         true,
		"setup(install_requires=" + list + " + more)":                                       false,
		"setup(install_requires=[\"left>=1\", more()])":                                     false,
		"needs = " + list + "\nneeds.append('more')\nsetup(install_requires=needs)":         false,
		"needs = " + list + "\nif old:\n  needs += ['more']\nsetup(install_requires=needs)": false,
		"left = 'left>=1'\nsetup(**{'install_requires': [left]})":                           false,
		"from about import needs\nsetup(install_requires=needs)":                            false,
	} {
		got := compareFiles(files{"setup.py": script}, files{"setup.py": strings.Replace(script, ">=1", ">=2", 1)})
		isNoted := strings.Contains(describe(got), "that setup.py computes")
		if isRead && !strings.Contains(describe(got), "[>=1] -> [>=2]") || isRead == isNoted {
			t.Errorf("%s: got %q, with the notes %q", script, describe(got), got.Notes)
		}
	}
}

func TestOneLongTextIsNotCopiedToEachDeclaration(t *testing.T) {
	const count = 500
	long := strings.Repeat("a", 50_000)
	each := func(format string) string {
		var text strings.Builder
		for i := range count {
			fmt.Fprintf(&text, format, i)
		}
		return text.String()
	}
	for path, text := range map[string]string{
		"a.egg-info/requires.txt":     "[:os_name=='" + long + "']\n" + each("p%d\n"),
		"a.egg-info/entry_points.txt": "[" + long + "]\n" + each("p%d = a\n"),
		"pyproject.toml":              "[project.entry-points." + long + "]\n" + each("p%d = 'a'\n"),
		"Cargo.toml":                  "[target." + long + ".dependencies]\n" + each("p%d = '1'\n"),
		"go.mod":                      "replace a => ./" + long + "\n" + each("require a v1.0.%d\n"),
	} {
		other := strings.Replace(text, long, long[1:]+"b", 1)
		c := compareFiles(files{path: text}, files{path: other})
		size := 0
		for _, e := range c.New {
			size += len(e.Name) + len(e.Value)
		}
		if len(c.New) != count || size > count*1000 || len(c.Changes) == 0 {
			t.Errorf("%s: %d entries of %d bytes, and %d changes", path, len(c.New), size, len(c.Changes))
		}
	}
}

func TestOnlyAHigherFloorIsARaisedNeed(t *testing.T) {
	needing := func(versions string) files { return files{"package.json": `{"engines": {"node": "` + versions + `"}}`} }
	raised := compareFiles(needing(">=18"), needing("^20.19 || >=22")).Needs
	if len(raised) != 1 || raised[0].Lowest != "20.19" || raised[0].Before.Lowest != "18" {
		t.Errorf("got %+v", raised)
	}
	for _, versions := range []string{">=16", ">= 18.0.0", "*"} {
		if raised := compareFiles(needing(">=18"), needing(versions)).Needs; raised != nil {
			t.Errorf("%s: got %+v", versions, raised)
		}
	}
}
