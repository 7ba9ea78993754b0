package render

import (
	"strings"
	"testing"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
	"diffpress/diff/report"
)

func TestReportJSON(t *testing.T) {
	old := entries{"a.js": regular("start();\n"), "run": regular("x\n"), "was": regular("same\n"), "bad\xfe": regular("\x00")}.tree()
	new := entries{"a.js": regular("start();\n// Why.\nstop();\n"), "run": {tree.Executable, "x\n"}, "is": regular("same\n")}.tree()
	old.Release = tree.Release{Package: tree.Package{Ecosystem: ecosystem.NPM, Name: "left"}, Version: "1.10"}
	new.Release = tree.Release{Package: tree.Package{Ecosystem: ecosystem.NPM, Name: "fork"}, Version: "2.0"}
	r, err := report.Build(old, new, report.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := JSON(&out, r); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		`{"schema":1,"package":{"ecosystem":"npm","name":"fork"},"from":{"package":{"ecosystem":"npm","name":"left"},"version":"1.10",`,
		`"lines":{"added":2,"deleted":0,"to_read":2,"set_aside":0,"to_read_by_kind":{"code":1,"comments":1,"tests":0,"docs":0},`,
		`"code_by_kind":{"logic":1,"types":0,"data":0,"builds":0}}`,
		`"folds":[]`,
		`{"path":"a.js","status":"modified","kind":"logic","binary":false,"added":2,"deleted":0,"to_read":{"old":[],"new":[[2,3]]}}`,
		`{"path":"bad\\xfe","status":"deleted","kind":"logic","binary":true,`,
		`{"path":"is","old_path":"was","status":"renamed",`,
		`"mode":{"old":"100644","new":"100755"}`,
	} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("%s\nlacks %s", out.String(), want)
		}
	}
}

func TestVisible(t *testing.T) {
	if got, want := Visible("é\x1b[2J\n\u202e\xff"), `é\x1b[2J\x0a\u{202e}\xff`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
