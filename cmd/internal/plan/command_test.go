package plan

import (
	"os/exec"
	"path/filepath"
	"testing"
)

func TestReviewCommandNamesTheSides(t *testing.T) {
	p := newProject(t)
	outside := filepath.ToSlash(filepath.Join(t.TempDir(), "app-9.0.0.tgz"))
	url := p.server.Serve("/files/app-8.0.0.tgz", nil) + "?token=secret"
	for _, c := range []struct{ entry, reached, want string }{
		{`{package: npm:app, from: none, to: latest}`, "", "npm:app none 3.0.0"},
		{`{package: npm:app, from: none, to: latest}`, "2.0.0", "npm:app 2.0.0 3.0.0"},
		{`{package: npm:app, last: 1, artifact: "*.tgz"}`, "", "npm:app 2.0.0 3.0.0 --artifact '*.tgz'"},
		{`{from: "npm:app@1.0.0", to: app-3.0.0.tgz, name: my app}`, "", "npm:app@1.0.0 app-3.0.0.tgz --name 'my app'"},
		{`{from: app-1.0.0.tgz, to: app-3.0.0.tgz}`, "2.0.0", "app-2.0.0.tgz app-3.0.0.tgz"},
		{`{from: ./none, to: ./-f}`, "", "./none ./-f"},
		{`{from: "` + url + `", to: "` + outside + `"}`, "", "URL/OF/app-8.0.0.tgz PATH/TO/app-9.0.0.tgz"},
		{`{from: ../old/pkg.tgz, to: ../new/pkg.tgz}`, "", "PATH/TO/OLD/pkg.tgz PATH/TO/NEW/pkg.tgz"},
	} {
		if got := p.pairs(c.entry)[0].reviewCommand(c.reached); got != "diffpress review "+c.want {
			t.Errorf("%s: got %s, want %s", c.entry, got, c.want)
		}
	}
}

func TestShellReadsAQuotedWordBack(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("sh is not on PATH")
	}
	for _, word := range []string{"", "a b", "it's", `a\'; echo b`, "$(echo a)`echo b`", "~", "#a", "*", "a’b", `"!a"`,
		"@a"} {
		if got, err := exec.Command("sh", "-c",
			"printf '<%s>' "+quoteWord(word)).Output(); string(got) != "<"+word+">" {
			t.Errorf("%s reads as %s, %v", quoteWord(word), got, err)
		}
	}
}
