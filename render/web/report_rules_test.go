package web

import (
	"strings"
	"testing"
)

// edited compares a file of six lines, in which # is the line's number, and returns its page.
func edited(t *testing.T, old, new string) string {
	t.Helper()
	rep := compare(t, map[string]string{"a.js": repeated(old, 6)}, map[string]string{"a.js": repeated(new, 6)})
	for _, f := range rep.Folds {
		if f.Lines == 0 {
			t.Errorf("the rule %q folds nothing", f.Summary)
		}
	}
	return pageText(t, rendererWith(t, nil), rep, PageOptions{})
}

func TestOnlyARulesWildcardsAreBoxed(t *testing.T) {
	expectParts(t, edited(t, `v# = s.replace(re, "$1");`+"\n", `v# = s.replace(re, "$1-$2");`+"\n"),
		"<del>$1</del> → <ins>$1-$2</ins>")
	expectParts(t, edited(t, "v# = a ? a.key# : undefined;\n", "v# = a?.key#;\n"), "<ins>a?.<var>$1</var></ins>")
}

func TestRulesThatShareLinesEachFoldSome(t *testing.T) {
	old := "legacy.call(#);\nkeep#();\nlegacy.call(first#); middle#(1, 2); stop(task#.done);\nstay#();\n"
	page := edited(t, old, strings.NewReplacer("legacy", "modern", "done", "finished").Replace(old))
	expectParts(t, readable(t, page), "2 repeated edits")
}

func TestALongRuleShowsWhereItDiffers(t *testing.T) {
	start := "const flags = " + strings.Repeat("someFlag | ", 30)
	page := edited(t, "keep#();\n"+start+"read(x) & 3;\n", "keep#();\n"+start+"(has(y, 1) ? 1 : 0) + more[z];\n")
	_, rule, _ := strings.Cut(page, "<pre class=edit>")
	rule, _, _ = strings.Cut(rule, "</pre>")
	expectParts(t, rule, "read(x)", "more[z]")
}
