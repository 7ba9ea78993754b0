package lockfile

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
)

// Each case is a commit on top of the same files. An empty text deletes a file.
func TestVendoredCopiesAreAccountedFor(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not on PATH")
	}
	goMod := func(version string) string {
		return "module example.com/app\ngo 1.21\nrequire example.com/a " + version +
			"\nrequire example.com/a/inner v1.0.0\nrequire example.com/own v0.0.0\nreplace example.com/own => ./own\n"
	}
	list := func(version, further string) string {
		return "# example.com/a " + version + "\n## explicit\nexample.com/a\nexample.com/a/extra\n" + further +
			"# example.com/a/inner v1.0.0\nexample.com/a/inner/x\n" +
			"# example.com/own v0.0.0 => ./own\nexample.com/own\n# example.com/own => ./own\n"
	}
	crate := func(version string) string { return "[package]\nname = \"a\"\nversion = \"" + version + "\"\n" }
	const a = "go/vendor/example.com/a/"
	dir := writeFiles(t, map[string]string{
		"go/go.mod": goMod("v1.0.0"), "go/vendor/modules.txt": list("v1.0.0", ""), "go/vendor/example.com/own/own.go": "own\n",
		a + "a.go": "a\n", a + "b.go": "b\n", a + "extra/e.go": "e\n", a + "inner/LICENSE": "l\n", a + "inner/x/x.go": "x\n",
		"plain/go.mod":    goMod("v1.0.0"),
		"rust/Cargo.lock": cargoLock(`"a"`, "a 1.2.0"), "rust/vendor/a/Cargo.toml": crate("1.2.0"),
		"rust/vendor/a/.cargo-checksum.json": "{}", "rust/vendor/a/Cargo.lock": cargoLock(`"b"`, "b 1.0.0"),
		"rust/vendor/tool/requirements.txt": "c==1\n",
	})
	git := gitIn(t, dir)
	git("init")
	git("add", ".")
	git("commit", "-m", "base")
	git("tag", "base")

	const edited = "its vendored copy is edited, while its version stays\n"
	for name, c := range map[string]struct {
		files map[string]string
		want  string
	}{
		"an edit":              {map[string]string{a + "a.go": "other\n"}, "high example.com/a v1.0.0: " + edited},
		"a further file":       {map[string]string{a + "c.go": "c\n"}, "high example.com/a v1.0.0: " + edited},
		"a file less":          {map[string]string{a + "b.go": ""}, "high example.com/a v1.0.0: " + edited},
		"a module in a module": {map[string]string{a + "inner/LICENSE": "other\n"}, "high example.com/a/inner v1.0.0: " + edited},
		"other line ends":      {map[string]string{a + "a.go": "a\r\n"}, ""},
		"a package less":       {map[string]string{a + "extra/e.go": ""}, ""},
		"the project's own":    {map[string]string{"go/vendor/example.com/own/own.go": "other\n"}, ""},
		"a crate's lock file":  {map[string]string{"rust/vendor/a/Cargo.lock": cargoLock(`"b"`, "b 2.0.0")}, "high a 1.2.0: " + edited},
		"a folder of no crate": {map[string]string{"rust/vendor/tool/requirements.txt": "c==2\n"}, "c 1 -> c 2\n"},
		"a crate that is gone": {map[string]string{
			"rust/vendor/a/Cargo.toml": "", "rust/vendor/a/Cargo.lock": "", "rust/vendor/a/.cargo-checksum.json": "",
		}, ""},
		"a crate in another folder": {map[string]string{
			"rust/vendor/a/Cargo.toml": "", "rust/vendor/a/Cargo.lock": "", "rust/vendor/a/.cargo-checksum.json": "",
			"rust/vendor/a-1.2.0/Cargo.toml": crate("1.2.0"), "rust/vendor/a-1.2.0/.cargo-checksum.json": "{}",
			"rust/vendor/a-1.2.0/Cargo.lock": cargoLock(`"b"`, "b 1.0.0"),
		}, ""},
		"a folder that poses as a crate": {map[string]string{
			"rust/vendor/tool/requirements.txt": "c==2\n", "rust/vendor/tool/Cargo.toml": crate("9.0.0"),
			"rust/vendor/tool/.cargo-checksum.json": "{}",
		}, "high a 9.0.0: the project now has a vendored copy of it, which is not held against the release\n"},
		"a further package": {map[string]string{
			a + "more/m.go": "m\n", "go/vendor/modules.txt": list("v1.0.0", "example.com/a/more\n"),
		}, "notice example.com/a v1.0.0: its vendored copy gains folders, which are not held against the release\n"},
		"a first copy": {map[string]string{
			"plain/vendor/modules.txt": list("v1.0.0", ""), "plain/vendor/example.com/a/a.go": "a\n",
		}, "high example.com/a v1.0.0: the project now has a vendored copy of it, which is not held against the release\n"},
		"an upgrade whose copy stays": {map[string]string{
			"go/go.mod": goMod("v1.1.0"), "go/vendor/modules.txt": list("v1.1.0", ""),
		}, "example.com/a v1.0.0 -> example.com/a v1.1.0 with vendor/example.com/a [a.go b.go extra/e.go]\n"},
	} {
		git("reset", "--hard", "base")
		commitChange(t, dir, c.files)
		for _, until := range []string{"", "HEAD"} {
			var got strings.Builder
			for _, changes := range diffAll(t, dir, "base", until) {
				for _, u := range changes.Upgrades {
					fmt.Fprintf(&got, "%s %s -> %s %s", u.From.Package.Name, u.From.Version, u.To.Package.Name, u.To.Version)
					if u.Copy != nil {
						fmt.Fprintf(&got, " with %s %s", u.Copy.Folder, sortedKeys(u.Copy.Files))
					}
					got.WriteString("\n")
				}
				for _, u := range changes.Unchecked {
					fmt.Fprintf(&got, "%s %s %s: %s\n", u.Level, u.Package.Name, u.Version, u.Reason)
				}
				for _, r := range changes.Removed {
					fmt.Fprintf(&got, "removed %s\n", r.Package.Name)
				}
			}
			if got.String() != c.want {
				t.Errorf("%s, until %q: got\n%swant\n%s", name, until, &got, c.want)
			}
		}
	}
}
