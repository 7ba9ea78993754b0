package token_test

import (
	"slices"
	"strings"
	"testing"

	"diffpress/diff/role"
	"diffpress/diff/token"
)

// marked writes each span as a letter for its kind, and its text in «».
func marked(path, text string) string {
	var out strings.Builder
	at := 0
	for _, span := range role.Language(path, text).Lex(text) {
		out.WriteString(text[at:span.Start] + string(" csdrnkm"[span.Kind]) + "«" + text[span.Start:span.End] + "»")
		at = int(span.End)
	}
	return out.String() + text[at:]
}

func unmarked(text string) string {
	for _, kind := range "csdrnkm" {
		text = strings.ReplaceAll(text, string(kind)+"«", "")
	}
	return strings.ReplaceAll(text, "»", "")
}

var samples = []struct{ path, want string }{
	{"a.js", `k«const» u = s«"http://x"»; c«// it's»`},
	{"a.js", "a = b / n«2» / c; a.default = r«/[/\"]\\//gi».test(s«'\\''»)"},
	{"a.js", "s«`a\n// b ${»f({x: s«`c`»})s«} \\${d}`» c«/* e\nf */»"},
	{"a.js", "c«// quiet»\u2028run()"},
	{"a.js", "k«return» r«/'/»; i++ / n«2»; c«// 3 / 4»"},
	{"a.ts", "k«interface» A { b: k«string» }"},
	{"a.py", "k«def» f():\n    d«\"\"\"Don't\n    # stop.\"\"\"»\n    x = s«'''a\nb'''» c«# c»"},
	{"a.py", "run(\n    s«\"\"\"text\"\"\"»)\ns«f\"{{a}} {»b(n«1»)s«}\"» s«rb'\\''»"},
	{"a.py", "c«# quiet»\rrun()"},
	{"a.rs", "k«fn» f<'a>(c: &'a u8) { s«'\"'»; s«r#\"a\"b\"#»; c«/* a /* b */ c */» n«1.5e3» }"},
	{"a.go", "k«var» s = s«`a\\`» + s«\"\\\"\"»"},
	{"a.rb", "x = <<~END + y c«# z»s«\n  # text\nEND»\nlist << item; s«%w[a [b] #]»; s«\"a #{»bs«}\"»"},
	{"a.rb", "c«=begin\nk\n=end»\nk«nil»"},
	{"A.java", "c«// quiet \\»u000a run(s«\"\"\"\n a\"\"\"», s«'\"'»);"},
	{"a.kt", "k«val» s = s«\"a ${»bs«}\"»"},
	{"a.cc", "k«auto» s = Rs«\"x(a\")b)x\"»; c«// c»"},
	{"run", "m«#!/bin/sh»\necho $# \\' s«'a\\'» ${#b} c«# c»\ncat <<EOFs«\n # d\nEOF»\n"},
	{"a.yml", "m«a»: it's c«# b»\nm«run»: s«|\n  # c\n\n  d»\nm«e»: k«true»"},
	{"a.toml", "m«a-b» = s«'''x\n# y'''» c«# z»"},
	{"a.json", `{s«"a"»: [n«1», k«null»]}`},
	{"a.css", `a { color: red; c«/* b */» content: s«"}"» }`},
	{"a.html", "<k«p» m«id»=s«\"a>\"»>it's</k«p»>c«<!-- b -->»<k«script»>k«let» c = n«1» < d</k«script»><k«pre»>s« e »</k«pre»>"},
	{"a.xml", "<k«a:b»>s«<![CDATA[<c>]]>»</k«a:b»>"},
	{"a.md", "m«# Title»\nUse s«`a`» or `.\ns«```sh\n# b\n```»\nEnd"},
	{"a.jsx", "<p>src/*.js http://x</p>;\nac«/* b */»; go()\nc«/* c */»"},
	{"a.py", "x = {s«'k'»:\n  s«\"\"\"v\"\"\"»}"},
	{"a.py", `d«"""a\"""b\\"""» c«# c»`},
	{"a.rs", "#![no_std] k«fn»"},
	{"a.go", "m«//go:build linux»"},
	{"a.rb", "run(<<~sql, $', ?')s«\n  a\n  sql \n  sql»\nbs«\n__END__\n# c»"},
	{"a.sh", "a s«\"$(b \"it's\")\"» $s«'\\''» c«# c»"},
	{"a.cc", "n«1'000» c«// c»"},
	{"a.css", "a { b: urls«(x,y)» }"},
	{"a.scss", "a { b: url(http://x); } c«// c»"},
	{"a.unknown", "// 'a' 1"},
}

func TestSpans(t *testing.T) {
	for _, sample := range samples {
		if got := marked(sample.path, unmarked(sample.want)); got != sample.want {
			t.Errorf("%s:\n got %q\nwant %q", sample.path, got, sample.want)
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
