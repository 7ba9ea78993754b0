package address

import (
	"io/fs"
	"net/url"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
)

func release(eco ecosystem.ID, name, version string) tree.Release {
	return tree.Release{Package: tree.Package{Ecosystem: eco, Name: name}, Version: version}
}

func TestAddresses(t *testing.T) {
	for _, c := range []struct {
		eco                  ecosystem.ID
		name, from, to, want string
	}{
		{ecosystem.PyPI, "Zope._Interface", "1!2.0", "2.1+cpu", "pypi/zope-interface/1~212.0...2.1+cpu"},
		{ecosystem.NPM, "@scope/Name", "", "1.0.0", "npm/@scope/Name/none...1.0.0"},
		{ecosystem.Maven, "org.example:lib", "1", "2", "maven/org.example/lib/1...2"},
		{ecosystem.Golang, "example.com/A/b/v2", "v1.0.0", "v2.0.0", "golang/example.com/A/b/v2/v1.0.0...v2.0.0"},
		{"", "../_x/é~", ".1.", "a/b", "local/~2e~2e/~5fx/~c3~a9~7e/~2e1~2e...a~2fb"},
		{ecosystem.Local, "/a//b", "1", "2", "local/~2fa~2f~2fb/1...2"},
	} {
		if got := Of(release(c.eco, c.name, c.from), release(c.eco, c.name, c.to)); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestSideWithoutVersionGoesByItsFile(t *testing.T) {
	to := tree.Release{Package: tree.Package{Name: "app"}, File: "new build.zip"}
	if got, want := Of(tree.Release{File: "old.zip"}, to), "local/app/old.zip...new~20build.zip"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAnyNameGivesAPlainPath(t *testing.T) {
	text := rapid.StringOfN(rapid.RuneFrom([]rune("a./\\_~:%#? \x00é")), 1, 8, -1)
	rapid.Check(t, func(t *rapid.T) {
		to := release(ecosystem.Maven, text.Draw(t, "name"), text.Draw(t, "to"))
		got := Of(tree.Release{Version: text.Draw(t, "from")}, to)
		parsed, err := url.Parse(got)
		if err != nil || parsed.Path != got || !fs.ValidPath(got) || strings.Contains(got, "/.") || strings.Contains(got, "/_") {
			t.Fatalf("%q is not a plain path", got)
		}
	})
}
