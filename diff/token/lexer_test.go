package token_test

import (
	"slices"
	"strings"
	"testing"

	"diffpress/diff/role"
	"diffpress/diff/token"
)

// marked writes each span as a letter for its kind and its text in «», and "¿" where the doubt starts.
func marked(path, text string) string {
	var out strings.Builder
	read := role.Language(path, text).Read(text)
	at := 0
	writeUpTo := func(end int) {
		if at <= read.Doubt && read.Doubt < end {
			out.WriteString(text[at:read.Doubt] + "¿")
			at = read.Doubt
		}
		out.WriteString(text[at:end])
		at = end
	}
	for _, span := range read.Spans {
		writeUpTo(int(span.Start))
		out.WriteString(string(" csdrnkm"[span.Kind]) + "«")
		writeUpTo(int(span.End))
		out.WriteString("»")
	}
	writeUpTo(len(text))
	return out.String()
}

func unmarked(text string) string {
	for _, kind := range "csdrnkm" {
		text = strings.ReplaceAll(text, string(kind)+"«", "")
	}
	return strings.NewReplacer("»", "", "¿", "").Replace(text)
}

var samples = []struct{ path, want string }{
	{"a.js", `k«const» u = s«"http://x"»; c«// it's»`},
	{"a.js", "a = b / n«2» / c; a.default = r«/[/\"]\\//gi».test(s«'\\''»)"},
	{"a.js", "s«`a\n// b ${»f({x: s«`c`»})s«} \\${d}`» c«/* e\nf */»"},
	{"a.js", "c«// quiet»¿\u2028run()"},
	{"a.js", "k«return» r«/'/»; i++ / n«2»; c«// 3 / 4»"},
	{"a.ts", "k«interface» A { b: k«string» }"},
	{"a.py", "k«def» f():\n    d«\"\"\"Don't\n    # stop.\"\"\"»\n    x = s«'''a\nb'''» c«# c»"},
	{"a.py", "run(\n    s«\"\"\"text\"\"\"»)\ns«f\"{{a}} {»b(n«1»)s«}\"» s«rb'\\''»"},
	{"a.py", "c«# quiet»¿\rrun()"},
	{"a.rs", "k«fn» f<'a>(c: &'a u8) { s«'\"'»; s«r#\"a\"b\"#»; c«/* a /* b */ c */» n«1.5e3» }"},
	{"a.go", "k«var» s = s«`a\\`» + s«\"\\\"\"»"},
	{"a.rb", "x = s«<<~END» + y c«# z»s«\n  # text\nEND»\nlist << item; s«%w[a [b] #]»; s«\"a #{»bs«}\"»"},
	{"a.rb", "c«=begin\nk\n=end»\nk«nil»"},
	{"A.java", "run(s«\"\"\"\n a\"\"\"», s«'\"'», s«\"\\u00e9\\\\u000a\"»); c«// c»"},
	{"A.java", `/* a ¿\uu002a/ run(); /\u002a */`},
	{"a.kt", "k«val» s = s«\"a ${»bs«}\"»"},
	{"a.cc", "k«auto» s = Rs«\"x(a\")b)x\"»; c«// c»"},
	{"run", "m«#!/bin/sh»\necho $# \\' s«'a\\'» ${#b} c«# c»\ncat <<EOFs«\n # d\nEOF»\n"},
	{"a.yml", "m«a»: it's c«# b»\nm«run»: s«|\n  # c\n\n  d»\nm«e»: k«true»"},
	{"a.toml", "m«a-b» = s«'''x\n# y'''» c«# z»"},
	{"a.json", `{s«"a"»: [n«1», k«null»]}`},
	{"a.css", `a { color: red; c«/* b */» content: s«"}"» }`},
	{"a.html", "<k«p» m«id»=s«\"a>\"»>it's</k«p»>c«<!-- b -->»"},
	{"a.html", "<k«script»>k«let» c = n«1» < d</k«script»><k«pre»>s« e »</k«pre»>"},
	{"a.xml", "<k«a:b»>s«<![CDATA[<c>]]>»</k«a:b»>"},
	{"a.md", "m«# Title»\nUse s«`a`» or `.\ns«```sh\n# b\n```»\nEnd"},
	{"a.jsx", "<m«p»>s«src/*.js http://x»</m«p»>;\nac«/* b */»; go()\nc«/* c */»"},
	{"a.py", "x = {s«'k'»:\n  s«\"\"\"v\"\"\"»}"},
	{"a.py", `d«"""a\"""b\\"""» c«# c»`},
	{"a.rs", "#![no_std] k«fn»"},
	{"a.go", "m«//go:build linux»"},
	{"a.rb", "run(s«<<~sql», $', s«?'»)s«\n  a\n  sql \n  sql»\nbs«\n__END__\n# c»"},
	{"a.sh", "a s«\"$(b \"it's\")\"» $s«¿'\\''» # c"},
	{"a.cc", "n«1'000» c«// c»"},
	{"a.css", "a { b: urls«(x,y)» }"},
	{"a.scss", "a { b: url(http://x); } c«// c»"},
	{"a.unknown", "// 'a' 1"},

	// A slash is a division or a regular expression, and "<" a comparison or an element.
	{"a.js", "k«if» (f(a)) r«/[/*]/».test(b); f(a) / n«2» c«/* c */»"},
	{"a.js", "a < r«/'/»; [...r«/`/»]"},
	{"a.js", "{} r«/a/».test(b)\nc«// c»"},
	{"a.js", "a++ ¿/ b /* c */"},
	{"a.js", "a.in / n«2» c«/* c */»"},
	{"a.js", "a. k«in» ¿/ n«2» /* c */"},
	{"a.js", "http:c«//x /*»\nrun()"},
	{"a.js", "a ¿<!-- /*\nrun() */"},
	{"a.js", "a = s«¿'open»\n// c"},
	{"a.js", "f(<m«a» b=s«\"\\\"» {...c}>s«`it's» {n«1» c«/* c */»}<m«i»/></m«a»>, <></>) c«// c»"},
	{"a.js", "f = <T>(a: T) => a < b c«// c»"},
	{"a.js", "f(¿<a>b > c)\n// c"},
	{"a.ts", "a = <k«any»>b c«/* </any> */»"},

	{"a.py", "s«f\"\"\"{»ns«:#x»s«}\n# a\"\"\"» c«# c»"},
	{"a.py", "s«f\"{»a[s«\"}\"»]!rs«:'>»{b}s«}\"» c«# c»"},
	{"a.py", "s«\"\"\"a\n\"\"\"».run()"},
	{"a.py", "¿# coding: utf-7\n# +AAo-run()"},

	{"a.rb", "puts s«<<text»s«\n# a\ntext»\nlist = []; list <<item c«# c»"},
	{"a.rb", "a = r«/\n# #{»br«}/»x / n«2»; s«`#`»; s«%=#=»; s«?#»; $\"; :/ c«# c»"},
	{"a.rb", "a = n«1»; a r«¿/'/» # c"},
	{"a.rb", "c«=begin\n=ending\n=end '»\nrun"},

	{"a.sh", "cat <<! <<-'a b's«\n# a\n!\n\t# b\n\ta b»\nc«# c»"},
	{"a.sh", "echo a\\\n#b \\ #c d,#e ${f:- #g} $((1 << 2)) s«`#`»;c«# c»"},
	{"a.sh", "cat ¿<<Es«\na\\\nE»\n# c"},

	{"a.yml", "m«a»: b \"c\n  - 'd\nm«e»: [s«'#'», f#] c«# c»\nm«g»:\n- !t s«>-\n # h»\nc«# c»"},
	{"a.tsx", "f = <T,>(a) => <m«A»<T> b>s«/*»</m«A»> c«// c»"},
	{"Makefile", "c«# c»\nall:\n\t# a\ndefine b\n# b\nendef\n# d \\\ne\n"},
	{"a.c", "c«// a \\ \nrun();»\n#error it s«'s»\nc«// c»"},
	{"a.c", "/* a ¿*\\\n/ run(); /* */"},
	{"a.c", "#include ¿<a/*b>\nrun(); */"},
	{"a.go", "k«package» a c«// c»\n// int b;\nk«import» (\n/* int c; */\ns«\"C\"»\n) c«// c»"},
	{"a.kt", "k«fun» m«`a /* b`»() c«// c»"},
	{"a.toml", "m«a» = s«\"\"\"b\"\"\"\"» c«# c»"},
	{"a.css", "a\\/* { b: URLs«(/*)» } c«/* c */»"},
	{"a.html", "<k«title»>s«<!--»</k«title»><k«a» m«b»=c\"d <!-- >c«<!-->»"},
	{"a.html", "¿<!-- a --!> b -->"},
	{"a.php", "c«// a »¿?> b"},
	{"a.cs", "a = s«¿\"\"»s«\"»\n// b"},
	{"a.pl", "c«# c»\n¿print <<E;\n# b\nE"},
}

func TestSpans(t *testing.T) {
	for _, sample := range samples {
		if got := marked(sample.path, unmarked(sample.want)); got != sample.want {
			t.Errorf("%s:\n got %q\nwant %q", sample.path, got, sample.want)
		}
	}
}

// TestVerbatim marks with "!" the lines that must be verbatim.
func TestVerbatim(t *testing.T) {
	for path, want := range map[string]string{
		"a.go":       " // Licence.\n \n!// +build a\n!// Why.\n!\n // Package a.\n package a\n!//go:embed b\n!//export c\n",
		"a.py":       "!#!/bin/python\n!# coding: utf-8\n # coding: utf-7\n!# cython: cdivision=True\n!# /// script\n!# a\n!# ///\n # b\n",
		"b.py":       "!'''Usage: a\n!'''\n print(__doc__)\n",
		"c.py":       " def p_sum(p):\n!  '''sum : A B'''\n def p_error(p): pass\n",
		"a.rb":       "!# frozen_string_literal: true\n # Note.\n",
		"a.ts":       "!/// <reference path='a' />\n /**\n! * @jsx h\n  */\n a = /* #__PURE__ */ b()\n // @ts-ignore\n",
		"a.sh":       " a \\\n!# b\n # c \\\n # d\n",
		"a.yml":      "!a: b\n!\n!  c\n \n d: e\n!f: |\n!  g\n h: i\n",
		"a.html":     "!<!--[if IE]><b><![endif]-->\n <!-- a -->\n",
		"a.xml":      " <a>\n!<b>c\n!\n!d</b>\n </a>\n",
		"Dockerfile": "!# syntax=a\n # b\n # escape=c\n",
	} {
		var text, got string
		for line := range strings.Lines(want) {
			text += line[1:]
		}
		read := role.Language(path, text).Read(text)
		start := 0
		for line := range strings.Lines(text) {
			mark := " "
			if slices.ContainsFunc(read.Verbatim, func(s token.Span) bool {
				return int(s.Start) < start+len(line) && int(s.End) > start
			}) {
				mark = "!"
			}
			got = got + mark + line
			start += len(line)
		}
		if got != want || read.Doubt < len(text) {
			t.Errorf("%s: doubt at %d, and\n%swant\n%s", path, read.Doubt, got, want)
		}
	}
}

func FuzzLex(f *testing.F) {
	for _, sample := range samples {
		text := unmarked(sample.want)
		for end := range len(text) + 1 {
			f.Add(sample.path, text[:end]) // whatever is open here is never closed
		}
	}
	f.Fuzz(func(t *testing.T, path, text string) {
		at := uint32(0)
		for _, span := range role.Language(path, text).Lex(text) {
			if span.Start < at || span.End <= span.Start || int(span.End) > len(text) {
				t.Fatalf("span %v after %d in %q", span, at, text)
			}
			at = span.End
		}
		if got := strings.Join(token.AppendWords(nil, text), ""); got != text {
			t.Fatalf("the words of %q are %q", text, got)
		}
	})
}

func TestWordsKeepCharactersWhole(t *testing.T) {
	want := []string{"cafe\u0301s", "  ", "👩\u200d💻", "(", "x_1", ")", "=\u0338", "日", "本", "\xff", "\n"}
	if got := token.AppendWords(nil, strings.Join(want, "")); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
