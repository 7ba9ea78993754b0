package imports_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"diffpress/content/tree"
	"diffpress/diff/imports"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

func read(language *token.Language, text string) imports.List {
	return imports.Read(syntax.NewReader(text, language, func() []token.Span { return language.Lex(text) }))
}

// describe writes an import as NAME=MODULE:PATH, and then its marks.
func describe(one imports.Import) string {
	text := fmt.Sprintf("%s=%s:%s", one.Name.Text, one.Module, strings.Join(one.Path, "."))
	for i, isSet := range []bool{one.Star, one.Exported, one.TypeOnly, one.Called, one.Outer} {
		if isSet {
			text += []string{"*", "(exported)", "(type)", "(called)", "(outer)"}[i]
		}
	}
	return text
}

var cases = []struct {
	language   *token.Language
	text, want string
}{
	{token.JavaScript, "import a, {b, c as d} from 'm'\nimport * as e from 'n'", "a=m:default b=m:b d=m:c e=n:"},
	{token.JavaScript, "import{a}from'm';import'n';export*from'o'", "a=m:a =n: =o:*(exported)"},
	{token.JavaScript, "export {a as b} from 'm'\nexport {c}\nexport const d = 'n'", "b=m:a(exported) c=:c(exported)"},
	{token.JavaScript, "var a = wrap(require('m')); f(await import('n'), require(o))", "a=m:(called) =n:(called)"},
	{token.JavaScript, "// import a from 'm'\n'require(\"n\")'; import.meta.url; b.import\n'o'", ""},
	{token.TypeScript, "import type {A} from 'm'; import {type B} from 'n'", "A=m:A(type) B=n:B"},
	{token.TypeScript, "import a = require('m')\nexport type T = {b: 'n'}", "a=m:(called)"},
	{token.Python, "import a.b, c.d as e\nif x: import f", "a=a.b:(outer) e=c.d: f=f:(outer)"},
	{token.Python, "from ..a import (b, # c, d\n  e as f,\n)\nfrom . import *", "b=..a:b f=..a:e =.:*"},
	{token.Python, "from a \\\n  import b, \\\n  c; d = 1", "b=a:b c=a:c"},
	{token.Python, "yield from a\nimport b\n'''\nimport c\n'''", "b=b:(outer)"},
	{token.Python, "a = importlib.import_module('b.c')", "a=b.c:(called)"},
	{token.Go, "import (\n\"a/b/v2\"\nc \"d\"\n. \"e\"\n_ \"f\"\n)\nimport \"g/h\"", "b=a/b/v2: c=d: =e:* =f: h=g/h:"},
	{token.Rust, "use a::{self, b::{C as D, *}, E as _};", "a=a: D=a:b.C =a:b* =a:E"},
	{token.Rust, "extern crate a as b; extern \"C\" {} fn f() { use super::super::C; }", "b=a: C=super::super:C"},
	{token.Java, "import a.B; import static a.B.c; import a.*;", "B=a.B: c=a.B.c: =a:*"},
	{token.Kotlin, "import a.B as C\nimport a.D\nfun f() {}", "C=a.B: D=a.D:"},
	{token.Ruby, "import a", ""},
}

func TestRead(t *testing.T) {
	for _, c := range cases {
		for _, text := range []string{c.text, strings.ReplaceAll(c.text, "\n", "\r\n")} {
			var got []string
			for _, one := range read(c.language, text) {
				got = append(got, describe(one))
			}
			if strings.Join(got, " ") != c.want {
				t.Errorf("%q: got %q, want %q", text, got, c.want)
			}
		}
	}
}

func TestAtFindsTheWholeStatement(t *testing.T) {
	const text = "import a\nx = 1\nfrom b import c, d\n"
	list := read(token.Python, text)
	for word, want := range map[string]int{"a": 1, "x": 0, "from": 2, "d": 2} {
		if got := list.At(strings.Index(text, word)); len(got) != want {
			t.Errorf("at %s: got %d imports, want %d", word, len(got), want)
		}
	}
}

func TestPythonModulesBelowEachRoot(t *testing.T) {
	for _, folder := range []string{"", "src/", "lib/", "python/"} {
		file := tree.NewFile(folder+"demo/__init__.py", tree.Regular, "")
		root, _ := imports.PythonRoot([]*tree.File{file})
		if name, isModule := imports.PythonName(file.Path, root); name != "demo" || !isModule {
			t.Errorf("%s is the module %q", file.Path, name)
		}
	}
}

func TestTypesOfABuiltFile(t *testing.T) {
	if got := imports.TypeScriptFiles("./a/b.mjs"); !slices.Equal(got, []string{"a/b.d.mts", "a/b.mts"}) {
		t.Errorf("got %q", got)
	}
}

func FuzzRead(f *testing.F) {
	for i, c := range cases {
		f.Add(uint8(i), c.text)
	}
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		for _, one := range read(cases[int(which)%len(cases)].language, text) {
			if one.Start > one.Item.Start() || one.Item.End() > one.End || one.End > len(text) {
				t.Errorf("%s is not within its statement", describe(one))
			}
		}
	})
}
