package rust

import "testing"

func TestOnlyTheLiteralsOfAPatternRuleAnInputOut(t *testing.T) {
	for _, c := range []struct {
		pattern, input string
		want           bool
	}{
		{"()", "()", true},
		{"()", "(1)", false},
		{"($_:expr)", "(a,b)", true},
		{"($_:expr,$_:expr)", "(a)", false},
		{"(target:$_:expr,parent:$_:expr,$($_:tt)+)", `(target:"a",parent:b,"hi")`, true},
		{"(target:$_:expr,parent:$_:expr,$($_:tt)+)", `(target:"a","hi")`, false},
		{"(target:$_:expr)", `("hi",target:1)`, false},
		{"($($_:ident=>$($_:expr),*);+$(,)?)", "(a)", true},
		{"($($_:ident)++;end)", "(a+b;end)", true},
		{"($_:expr;end)", "(a;end;more)", false},
		{"($_:identin$_:expr)", "(ainb)", true},
		{"($(", "(a)", true},
	} {
		if got := MayMatch(c.pattern, c.input); got != c.want {
			t.Errorf("%s against %s: got %v", c.input, c.pattern, got)
		}
	}
}
