package golang

import (
	"testing"

	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

func TestWithoutBodies(t *testing.T) {
	for source, want := range map[string]string{
		"func f() { g(`}`) }\nvar v = T{1}\n":           "func f() {        }\nvar v = T{1}\n",
		"func (r R) f() struct{ a int } {x}\n":          "func (r R) f() struct{ a int } { }\n",
		"func f(\n\ta any,\n) []interface{ m() } {x}\n": "func f(\n\ta any,\n) []interface{ m() } { }\n",
		"func inAssembly()\nvar v = T{1}\n":             "func inAssembly()\nvar v = T{1}\n",
		"func inAssembly(); var v = T{1}\n":             "func inAssembly(); var v = T{1}\n",
		"func f() {x}\nfunc cut() {\n\ty":               "func f() {x}\nfunc cut() {\n\ty",
	} {
		lex := func() []token.Span { return token.Go.Lex(source) }
		if got := string(withoutBodies(syntax.NewReader(source, token.Go, lex))); got != want {
			t.Errorf("%q became %q", source, got)
		}
	}
}
