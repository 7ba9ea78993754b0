package outline_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/outline"
)

// treeOf takes paths and texts in turn.
func treeOf(files ...string) *tree.Tree {
	t := &tree.Tree{}
	for pair := range slices.Chunk(files, 2) {
		t.Files = append(t.Files, tree.NewFile(pair[0], tree.Regular, pair[1]))
	}
	t.Sort()
	return t
}

func findPython(old, new string) outline.Outline {
	return outline.Read(diff.Compare(treeOf("demo.py", old), treeOf("demo.py", new)), nil).Outline()
}

func TestLikeChangesAreGroupedAndUsedOnesComeFirst(t *testing.T) {
	found := findPython(
		"def a(x, *, proxies=None): ...\ndef b(*, proxies=None): ...\ndef c(): ...\ndef d(): ...\ndef e(): ...\n",
		"def a(x): ...\ndef b(): ...\ndef e(key): ...\n")
	found.Module("demo").Member("e").Changes()[0].UsedAt = []diff.Place{{Path: "app.py", Line: 2}}
	got := sentences(found)
	want := []string{"key now required by demo.e", "proxies removed from 2 functions", "2 names removed from demo"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	counts := found.Count(tree.Release{}, tree.Release{})
	if counts != (outline.Counts{Read: true, Breaking: 5, Used: 1}) {
		t.Errorf("got %+v", counts)
	}
}

func TestOnlyACompatibleStepIsNamed(t *testing.T) {
	found := findPython("def a(): ...\n", "\n")
	for versions, want := range map[string]string{
		"1.2.3 1.2.4": "patch", "1.2.3 1.3.0": "minor", "v1.2.3 v1.3.0": "minor", "0.2.3 0.2.4": "patch",
		"1.2.3 2.0.0": "", "0.2.3 0.3.0": "", "0.0.1 0.0.2": "", "1.3.0 1.2.3": "", "1.0.0-rc.1 1.0.0": "",
		"2024.1.0 2024.2.0": "", " ": "",
	} {
		from, to, _ := strings.Cut(versions, " ")
		npm := tree.Package{Ecosystem: ecosystem.NPM}
		if got := found.Count(tree.Release{Version: from}, tree.Release{Package: npm, Version: to}).Within; got != want {
			t.Errorf("%s: got %q, want %q", versions, got, want)
		}
	}
}

func TestMarksPairParametersAndShortenTheRest(t *testing.T) {
	same := strings.Repeat("kept: Map[str, int] = None, ", 4)
	for _, c := range [][4]string{
		{"f(a: T = None, b: T = None, c: U = None)", "f(a: T = None, c: V = None)",
			"f(a: T = None, «b: T = None», c: «U» = None)", "f(a: T = None, c: «V» = None)"},
		{"f(" + same + "proxies=None, last)", "f(" + same + "last)", "f(…, «proxies=None», …)", "f(…)"},
		{"f(a=1, b=2, c=3)", "f(c=3, a=1, b=2)", "f(a=1, b=2, «c»=3)", "f(«c»=3, a=1, b=2)"},
		{"f() -> u32", "f(m: Map<K, V>) -> u64", "f() -> «u32»", "f(«m: Map<K, V>») -> «u64»"},
		{"size: int", "size: long", "size: «int»", "size: «long»"},
		{"gone(a, b)", "", "gone(a, b)", ""},
	} {
		for side, parts := range (&outline.Entry{Old: c[0], New: c[1]}).Marked() {
			var got string
			for _, part := range parts {
				if part.Differs {
					part.Text = "«" + part.Text + "»"
				}
				got += part.Text
			}
			if got != c[2+side] {
				t.Errorf("got %s, want %s", got, c[2+side])
			}
		}
	}
}

func TestAParameterThatIsPassedComesFirst(t *testing.T) {
	found := findPython("def a(*, cert=0, proxies=0): ...\ndef b(*, cert=0): ...\n", "def a(): ...\ndef b(): ...\n")
	used := found.Module("demo").Member("a").Changes()[0]
	used.UsedAt = []diff.Place{{Path: "app.py", Line: 4}}
	used.PassedAt = map[string][]diff.Place{"proxies": used.UsedAt}
	groups := found.Groups()
	if g := groups[0]; g.Subject != "proxies" || !slices.Equal(g.PassedAt, []diff.Place{{Path: "app.py", Line: 4}}) {
		t.Errorf("the first is %+v", g)
	}
	if g := groups[1]; g.Used != 0 || g.PassedAt != nil {
		t.Errorf("the second is %+v", g)
	}
}

func TestWhatIsNotReadIsNeverCalledUnbroken(t *testing.T) {
	for name, sides := range map[string][2]*tree.Tree{
		"Ruby":              {treeOf("a.rb", "def a\nend\n"), treeOf("a.rb", "\n")},
		"C":                 {treeOf("a.c", "int a;\n"), treeOf("a.c", "\n")},
		"a compiled module": {treeOf("a.py", "def a(): ...\n"), treeOf("a.so", "\x00")},
		"a missing entry":   {treeOf("package.json", `{"main":"x"}`, "a.js", "1"), treeOf("package.json", `{"main":"x"}`, "a.js", "2")},
		"a global script":   {treeOf("index.js", "function a() {}"), treeOf("index.js", "function b() {}")},
		"a program":         {treeOf("src/main.rs", "pub fn a() {}"), treeOf("src/main.rs", "")},
		"Kotlin":            {treeOf("A.java", "class A {}", "B.kt", "fun a() {}"), treeOf("A.java", "class A {}", "B.kt", "")},
	} {
		if found := outline.Read(diff.Compare(sides[0], sides[1]), nil).Outline(); found.Notes == nil || found.Count(tree.Release{}, tree.Release{}).Breaking > 0 {
			t.Errorf("%s: %+v", name, found.Interface)
		}
	}
}

func TestABreakIsFoundAmongThousandsOfChangedFiles(t *testing.T) {
	var sides [2][]string
	for side, last := range []string{"def gone(): ...\n", "def come(): ...\n"} {
		for i := range 4100 {
			sides[side] = append(sides[side], fmt.Sprintf("m%d.py", i), fmt.Sprintf("_x = %d\n", side))
		}
		sides[side] = append(sides[side], "z.py", last)
	}
	found := outline.Read(diff.Compare(treeOf(sides[0]...), treeOf(sides[1]...)), nil).Outline()
	if len(found.Entries) != 2 || found.Entries[0].Name != "z.gone" || !found.Entries[0].Breaking || found.Entries[0].Line != 1 {
		t.Errorf("%+v", found.Interface)
	}
}

// Each of these would take a reader without bounds for ever, or overflow its stack.
func TestHostileShapesEndWithANote(t *testing.T) {
	const n = 3000
	var chain, stars []string
	for i := range n {
		chain = append(chain, fmt.Sprintf("d/_m%d.py", i), fmt.Sprintf("from ._m%d import a\n", i+1))
		stars = append(stars, fmt.Sprintf("d/m%d.py", i), fmt.Sprintf("from .m%d import *\nx%d = 1\n", (i+1)%n, i))
	}
	for name, files := range map[string][]string{
		"a chain of imports": append(chain, "d/__init__.py", "from ._m0 import a\n"),
		"a ring of stars":    append(stars, "d/__init__.py", "from .m0 import *\nfrom .m1 import x0 as y\n"),
		"nested wrappers":    {"index.js", strings.Repeat("(function(){", n) + strings.Repeat("})()", n)},
		"nested namespaces":  {"index.d.ts", strings.Repeat("export namespace a {", n) + "const x" + strings.Repeat("}", n)},
		"nested modules":     {"src/lib.rs", strings.Repeat("pub mod a {", n) + strings.Repeat("}", n)},
	} {
		changed := slices.Clone(files)
		changed[len(files)-1] = strings.Replace(changed[len(files)-1], "const x", "const y", 1) + "\n\n"
		if found := outline.Read(diff.Compare(treeOf(files...), treeOf(changed...)), nil).Outline(); found.Notes == nil || found.Entries != nil {
			t.Errorf("%s: %+v", name, found.Interface)
		}
	}
}

func TestATypeNestedWithoutEndIsStillCompared(t *testing.T) {
	const n = 3000
	nest := func(open, close string) string { return strings.Repeat(open, n) + "T" + strings.Repeat(close, n) }
	for path, text := range map[string]string{
		"demo.py":    "def f(a: " + nest("list[", "]") + ", GONE): ...",
		"index.d.ts": "export function f(a: " + nest("keyof [", "]") + ", GONE: T): void;",
		"demo.go":    "package demo\nfunc F(a " + nest("*", "") + ", GONE T) {}",
		"src/lib.rs": "pub fn f(a: " + nest("&", "") + ", GONE: T) {}",
		"A.java":     "public class A { public void f(" + nest("? extends ", "") + " a, T GONE) {} }",
	} {
		shorter := regexp.MustCompile(`, (T )?GONE(:? T)?`).ReplaceAllString(text, "")
		found := outline.Read(diff.Compare(treeOf(path, text), treeOf(path, shorter)), nil).Outline()
		if len(found.Entries)+len(found.Notes) == 0 {
			t.Errorf("%s passes for unchanged", path)
		}
	}
}

func sentences(found outline.Outline) (all []string) {
	for _, g := range found.Groups() {
		all = append(all, strings.TrimSpace(g.Subject+" "+g.Text+" "+g.Object))
	}
	return all
}

func TestEachChangeIsWordedAsWhatItIs(t *testing.T) {
	for _, c := range []struct{ path, old, new, want string }{
		{"demo.py", "def f(a): ...", "def f(a, /): ...", "a now passed only by position to demo.f"},
		{"demo.py", "def f(a): ...", "def f(*, a): ...", "a now passed only by name to demo.f"},
		{"demo.py", "def f(a, b): ...", "def f(b, a, /): ...", "a has another position in demo.f"},
		{"index.js", "export const f = make();", "export function f() {}", "package.f could not be compared with its old value"},
		{"index.js", "export const f = 1;", "export function f() {}", "package.f is now declared as a function"},
		{
			"A.java", "public class A { public static <T extends Comparable<T>> void f(T t) {} }",
			"public class A { public static <T extends Comparable<? super T>> void f(T t) {} }", "",
		},
		{
			"src/lib.rs", "pub fn f<T: P<u8>>(t: T) {}", "pub fn f<T: P<(u8, &str), O = [u8; 2]>>(t: T) {}",
			"::f now needs a type that is P<(u8, &str), O = [u8; 2]>",
		},
		{"src/lib.rs", "pub fn f<T>() {}", "pub fn f<T>() where T::A: Fn(u8) -> u8 {}", "::f now has where T::A: Fn(u8) -> u8"},
		{"src/lib.rs", "pub fn f<T>() where Vec<T>: a::B {}", "pub fn f<T>() where Vec< T >: B {}", ""},
		{"src/lib.rs", "pub struct S<T>(T) where T::A: B;", "pub struct S<L, T>(T) where T::A: B;", "::S has other type parameters"},
		{"index.d.ts", "export function f<T>(): T;", "export function f<T extends keyof A[]>(): T;", "package.f now needs a type that is keyof A[]"},
		{"a.go", "package a\nfunc F[T any]() {}", "package a\nfunc F[T ~[]int]() {}", "a.F now needs a type that is ~[]int"},
		{
			"A.java", "public class A { public <T> void f() {} }", "public class A { public <T extends B<? super T[]>> void f() {} }",
			"A.f now needs a type that is B<? super T[]>",
		},
		{"index.d.ts", "export interface A { (): void; b: 1 }", "export interface A { b: 1 }", "package.A call signature removed"},
		{"index.d.ts", "export interface A { new (): A; b: 1 }", "export interface A {}", "package.A constructor removed; package.A.b removed"},
		{
			"A.java", "public class A { public A() {} public A(int a) {} public void f() {} public void f(int a) {} }",
			"public class A { public A() {} public void f() {} }", "A constructor lost an overload; A.f lost an overload",
		},
		{"index.js", "function A() {}\nA.prototype.constructor = A;\nexports.A = A;", "function A() {}\nexports.A = A;", ""},
	} {
		found := outline.Read(diff.Compare(treeOf(c.path, c.old), treeOf(c.path, c.new)), nil).Outline()
		if got := strings.Join(sentences(found), "; "); got != c.want {
			t.Errorf("from %s to %s:\n got %s\nwant %s", c.old, c.new, got, c.want)
		}
	}
}
