package lockfile

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestChangedFindsLockFilesByTheirToolsNames(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not on PATH")
	}
	files := map[string]string{".gitignore": "ignored/\n"}
	for name := range strings.FieldsSeq(`yarn.lock same/yarn.lock gone/uv.lock go/go.mod go/go.sum notes.txt
		requirements/base.txt dev-requirements.txt yarn.old.lock ignored/yarn.lock`) {
		files[name] = "old\n"
	}
	files["app/requirements.txt"], files["app/pins.txt"] = "-c pins.txt\n", "old\n"
	files["go/go.mod"] = "module example.com/m\ngo 1.21\n"
	for folder, modules := range map[string]string{"java": "<module>core</module>", "java/core": "", "java/apart": ""} {
		files[folder+"/pom.xml"] = "<project><artifactId>a</artifactId><modules>" + modules + "</modules></project>"
	}
	dir := writeFiles(t, files)
	git := gitIn(t, dir)
	git("init")
	git("add", ".")
	git("commit", "-m", "old")
	for name := range files {
		if !strings.Contains(" .gitignore same/yarn.lock go/go.mod app/requirements.txt java/pom.xml ", " "+name+" ") {
			must(0, os.WriteFile(filepath.Join(dir, name), []byte("new\n"), 0o644))
		}
	}
	git("rm", "-f", "gone/uv.lock")
	git("commit", "-am", "new")
	must(0, os.WriteFile(filepath.Join(dir, "go/Cargo.lock"), nil, 0o644))
	must(0, os.Remove(filepath.Join(dir, "same/yarn.lock")))

	for _, c := range []struct{ below, since, until, want string }{
		{"", "HEAD~1", "HEAD", "app/requirements.txt dev-requirements.txt go/go.mod gone/uv.lock java/apart/pom.xml java/pom.xml requirements/base.txt yarn.lock"},
		{"go", "HEAD~1...", "", "Cargo.lock go.mod"},
		{"same", "HEAD~1", "", "yarn.lock"},
	} {
		if got := spellFiles(must(Changed(t.Context(), filepath.Join(dir, c.below), c.since, c.until))); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func spellFiles(files []File) string {
	var words []string
	for _, file := range files {
		words = append(words, strings.TrimPrefix(file.Was+">"+file.Path, ">"))
	}
	return strings.Join(words, " ")
}

// Each case is a commit on top of the same files. An empty text deletes a file.
func TestChangedFollowsRenamesLinksAndProjects(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not on PATH")
	}
	lock := func(version string) string { return npmLockOf(npmEntryOf("a", version, "usual.example", "")) }
	needs := func(members string) string { return `{"dependencies": {` + members + `}}` }
	base := map[string]string{
		"web/package.json": needs(`"a": "1"`), "web/package-lock.json": lock("1.0.0"), "locks/real.json": lock("1.0.0"),
		"api/requirements.txt": "a==1\nb==1\n", "api/app.py": "pass\n", "notes.txt": "Some words.\n",
		"rust/Cargo.lock": cargoLock(`"a"`, "a 1.2.0"), "rust/app/Cargo.toml": "[dependencies]\na = \"1\"\n",
	}
	dir := writeFiles(t, base)
	if err := os.Symlink("locks/real.json", filepath.Join(dir, "package-lock.json")); err != nil {
		t.Skip(err)
	}
	git := gitIn(t, dir)
	git("init")
	git("add", ".")
	git("commit", "-m", "base")
	git("tag", "base")
	for _, c := range []struct {
		files       map[string]string
		found, want string
	}{
		{map[string]string{"locks/real.json": lock("1.1.0")}, "package-lock.json", "a 1.0.0 -> a 1.1.0"},
		{map[string]string{"web/package-lock.json": ""}, "web/package-lock.json", "high package-lock.json: the lock file is deleted"},
		{map[string]string{"web/package-lock.json": "", "web/package.json": ""}, "web/package-lock.json", "removed a 1.0.0"},
		{map[string]string{"web/package-lock.json": "", "web/old/package-lock.json": lock("1.0.0")}, "web/old/package-lock.json web/package-lock.json", "is deleted"},
		{map[string]string{"web/package-lock.json": "", "web/yarn.lock": "a@1:\n  version \"1.1.0\"\n"}, "web/package-lock.json>web/yarn.lock", "a 1.0.0 -> a 1.1.0"},
		{map[string]string{"web/package-lock.json": "", "web/package.json": "", "site/package-lock.json": lock("1.1.0")}, "web/package-lock.json>site/package-lock.json", "a 1.0.0 -> a 1.1.0"},
		{map[string]string{"api/requirements.txt": "", "api/pins.txt": "a==2\nb==1\n"}, "api/requirements.txt>api/pins.txt", "a 1 -> a 2"},
		{map[string]string{"api/requirements.txt": "a==2\n", "api/requirements.in": "a>=2\n", "notes.txt": "Other words.\n", "docs/constraints.txt": "Some words.\n"}, "api/requirements.txt", "a 1 -> a 2"},
		{map[string]string{"web/package.json": needs(`"a": "2"`), "web/package-lock.json": lock("2.0.0")}, "web/package-lock.json", "a 1.0.0 -> a 2.0.0"},
		{map[string]string{"web/package.json": needs(`"a": "2"`)}, "web/package.json", "notice package.json: what it says"},
		{map[string]string{"web/package.json": needs(`"a": "2", "b": "github:o/b"`), "web/package-lock.json": lock("2.0.0")}, "web/package-lock.json web/package.json", "high package.json: it takes a package from a repository or a URL (“b”)\n"},
		{map[string]string{"web/package.json": needs(`"a": "2"`), "web/package-lock.json": lock("1.1.0")}, "web/package-lock.json web/package.json", "high a: package.json asks"},
		{map[string]string{"web/w/package.json": needs(`"a": "2"`), "web/package-lock.json": lock("1.1.0")}, "web/package-lock.json web/w/package.json", "notice package.json: what it says"},
		{map[string]string{"web/package.json": `{"overrides": {"b": {"a": "npm:c@1"}}, "dependencies": {"a": "1"}}`, "web/package-lock.json": lock("1.1.0")}, "web/package-lock.json web/package.json", "follows that (“a” and “b”)"},
		{map[string]string{"web/pnpm-workspace.yaml": "overrides:\n  a: github:o/b\n"}, "web/pnpm-workspace.yaml", "high pnpm-workspace.yaml: it takes a package from a repository"},
		{map[string]string{"web/npm-shrinkwrap.json": strings.Replace(lock("1.0.0"), "usual", "other", 1)}, "web/package-lock.json>web/npm-shrinkwrap.json", "high a 1.0.0: the version is the same, but now comes from the registry at other.example"},
		{map[string]string{"rust/app/Cargo.toml": "[dependencies]\na = \"1.1\"\n"}, "", ""},
		{map[string]string{"rust/app/Cargo.toml": "[dependencies]\na = \"1.3\"\n"}, "rust/app/Cargo.toml", "notice Cargo.toml: what it says"},
		{map[string]string{"rust/app/Cargo.toml": "[dependencies]\na = {version = \"1\", features = [\"x\"]}\n"}, "rust/app/Cargo.toml", "notice Cargo.toml: what it says"},
		{map[string]string{"web/patches/a+1.0.0.patch": "+x\n"}, "web/patches/a+1.0.0.patch", "high a+1.0.0.patch: this patch"},
	} {
		git("reset", "--hard", "base")
		commitChange(t, dir, c.files)
		for _, until := range []string{"", "HEAD"} {
			files := must(Changed(t.Context(), dir, "base", until))
			got := ""
			for _, changes := range diffAll(t, dir, "base", until) {
				got += describe(changes, false)
			}
			if spellFiles(files) != c.found || !strings.Contains(got, c.want) {
				t.Errorf("%v until %q: found %q, with\n%s", sortedKeys(c.files), until, spellFiles(files), got)
			}
		}
	}
}

func TestAnArchiveOutsideTheProjectIsNotRead(t *testing.T) {
	dir := writeFiles(t, map[string]string{"secret-1.0.tar.gz": "secret", "app/own-1.0.tar.gz": "own", "app/requirements.txt": "../secret-1.0.tar.gz\n./own-1.0.tar.gz\n./link-1.0.tar.gz\n"})
	app := filepath.Join(dir, "app")
	if err := os.Symlink("../secret-1.0.tar.gz", filepath.Join(app, "link-1.0.tar.gz")); err != nil {
		t.Skip(err)
	}
	var got []string
	for _, upgrade := range must(Diff(t.Context(), Request{Path: filepath.Join(app, "requirements.txt"), Since: "none", Dir: app})).Upgrades {
		got = append(got, upgrade.To.Source.Content)
	}
	if strings.Join(got, ",") != ",own," {
		t.Errorf("got %q", got)
	}
}

// Each case is a commit on top of its own files. An empty text deletes a file.
func TestChangesThatSpanFiles(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not on PATH")
	}
	lock := func(version string) string { return npmLockOf(npmEntryOf("a", version, "usual.example", "")) }
	module := func(name, version string) string {
		return "module example.com/" + name + "\ngo 1.22\nrequire example.com/kit " + version + "\n"
	}
	modules := memory{"a/go.mod": module("a", "v1.5.0"), "b/go.mod": module("b", "v1.6.0")}
	const work = "go 1.22\nuse ./a\nuse ./b\n"
	const coordinates = "<groupId>g</groupId><artifactId>a</artifactId>"
	pom := func(declared string) string {
		return "<project><artifactId>p</artifactId><dependencyManagement><dependencies><dependency>" + coordinates +
			"<version>1</version></dependency></dependencies></dependencyManagement>" + declared + "</project>"
	}
	const member = "[[package]]\nname = \"part\"\nversion = \"1.0.0\"\n"
	with := func(files memory, name, text string) memory {
		files = maps.Clone(files)
		files[name] = text
		return files
	}
	constrained := memory{"constraints.txt": "a==1\nb==1\n", "requirements.txt": "-c constraints.txt\na\n"}
	for about, c := range map[string]struct {
		before, change memory
		from, want     string
	}{
		"a member gets its first dependent": {
			memory{"Cargo.lock": cargoLock("") + member}, memory{"Cargo.lock": cargoLock(`"part"`) + member}, "", "",
		},
		"a constrained package is required": {
			constrained, memory{"requirements.txt": "-c constraints.txt\na\nb\n"}, "", "none -> b 1\n",
		},
		"a new file requires one": {
			constrained, memory{"requirements-dev.txt": "-c constraints.txt\nb\n"}, "", "none -> b 1\n",
		},
		"constraints become requirements": {
			constrained, memory{"requirements.txt": "-c constraints.txt\n-r constraints.txt\na\n"}, "", "none -> b 1\n",
		},
		"the file that requires one is deleted": {
			with(constrained, "pyproject.toml", "[project]\n"), memory{"requirements.txt": ""}, "", "high requirements.txt\n",
		},
		"a managed package is declared": {
			memory{"pom.xml": pom("")},
			memory{"pom.xml": pom("<dependencies><dependency>" + coordinates + "</dependency></dependencies>")},
			"", "none -> g:a 1\n",
		},
		"a new file includes an old one": {
			memory{"requirements.txt": "a==1\n"}, memory{"requirements-dev.txt": "-r requirements.txt\nb==1\n"}, "", "none -> b 1\n",
		},
		"such a file goes": {
			memory{"requirements.txt": "a==1\n", "requirements-dev.txt": "-r requirements.txt\n"},
			memory{"requirements-dev.txt": ""}, "", "",
		},
		"pins move to an included file": {
			memory{"requirements.txt": "a==1\nb==1\n"},
			memory{"requirements.txt": "-r requirements/base.txt\n", "requirements/base.txt": "a==1\nb==2\n"}, "", "1 -> b 2\n",
		},
		"two new files include each other": {
			memory{"notes.md": "words\n"},
			memory{"requirements.txt": "-r requirements-dev.txt\n", "requirements-dev.txt": "-r requirements.txt\na==1\n"},
			"", "none -> a 1\nnone -> a 1\n",
		},
		"go.work goes": {
			with(modules, "go.work", work), memory{"go.work": ""}, "", "v1.6.0 -> example.com/kit v1.5.0\n",
		},
		"go.work comes, and no version moves": {
			with(modules, "a/go.mod", module("a", "v1.6.0")), memory{"go.work": work}, "", "",
		},
		"a spare lock file goes": {
			memory{"package.json": "{}", "package-lock.json": lock("1.1.0"), "yarn.lock": "a@1:\n  version \"1.0.0\"\n"},
			memory{"yarn.lock": ""}, "", "1.0.0 -> a 1.1.0\n",
		},
		"a folder becomes a workspace": {
			memory{"package-lock.json": `{"lockfileVersion": 1, "dependencies": {"a": {"version": "file:a"}}}`},
			memory{"package-lock.json": `{"lockfileVersion": 3, "packages": {"": {"workspaces": ["a"]}, "a": {},
				"node_modules/a": {"resolved": "a", "link": true}}}`},
			"", "",
		},
		"a committed installer changes": {
			memory{".yarn/releases/yarn.cjs": "one\n", "gradle-wrapper.jar": "\xff"},
			memory{".yarn/releases/yarn.cjs": "two\n", "gradle-wrapper.jar": "\xfe"},
			"", "notice yarn.cjs\nnotice gradle-wrapper.jar\n",
		},
		"from a member's folder": {
			memory{"package-lock.json": lock("1.0.0"), "requirements.txt": "b==1\n", "parts/a/package.json": "{}"},
			memory{"package-lock.json": lock("1.1.0"), "requirements.txt": "b==2\n"}, "parts/a", "1.0.0 -> a 1.1.0\n",
		},
		"from a project with its own lock file": {
			memory{"package-lock.json": lock("1.0.0"), "a/package.json": "{}", "a/package-lock.json": lock("1.0.0")},
			memory{"package-lock.json": lock("1.1.0")}, "a", "",
		},
	} {
		dir := writeFiles(t, c.before)
		git := gitIn(t, dir)
		git("init")
		git("add", ".")
		git("commit", "-m", "before")
		commitChange(t, dir, c.change)
		got := ""
		for _, changes := range diffAll(t, filepath.Join(dir, c.from), "HEAD~1", "") {
			for _, u := range changes.Upgrades {
				got += fmt.Sprintf("%s -> %s %s\n", cmp.Or(u.From.Version, "none"), u.To.Package.Name, u.To.Version)
			}
			for _, u := range changes.Unchecked {
				got += fmt.Sprintf("%s %s\n", u.Level, u.Package.Name)
			}
			for _, r := range changes.Removed {
				got += fmt.Sprintf("removed %s\n", r.Package.Name)
			}
		}
		if got != c.want {
			t.Errorf("%s: got\n%swant\n%s", about, got, c.want)
		}
	}
}

func TestAChangeOutsideASparseCheckoutIsRefused(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not on PATH")
	}
	dir := writeFiles(t, memory{"api/requirements.txt": "a==1\n", "docs/notes.md": "words\n"})
	git := gitIn(t, dir)
	git("init")
	git("add", ".")
	git("commit", "-m", "before")
	commitChange(t, dir, memory{"api/requirements.txt": "a==2\n"})
	git("sparse-checkout", "set", "docs")
	if _, err := Changed(t.Context(), dir, "HEAD~1", ""); err == nil || !strings.Contains(err.Error(), "not checked out") {
		t.Errorf("got %v", err)
	}
	if got := diffAll(t, dir, "HEAD~1", "HEAD"); len(got) != 1 || len(got[0].Upgrades) != 1 {
		t.Errorf("until HEAD: got %+v", got)
	}
	if got := diffAll(t, filepath.Join(dir, "docs"), "HEAD~1", ""); got != nil {
		t.Errorf("within what is checked out: got %+v", got)
	}
}

// commitChange writes the files, deletes those whose text is empty, and commits that.
func commitChange(t *testing.T, dir string, files map[string]string) {
	git := gitIn(t, dir)
	for name, text := range files {
		must(0, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		must(0, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
		if text == "" {
			git("rm", "-f", name)
		}
	}
	git("add", ".")
	git("commit", "-m", "change")
}

// diffAll compares every file that Changed finds.
func diffAll(t *testing.T, dir, since, until string) (all []Changes) {
	for _, file := range must(Changed(t.Context(), dir, since, until)) {
		request := Request{Path: filepath.Join(dir, file.Path), Since: since, Until: until, Dir: dir, Followed: file.Followed}
		if file.Was != "" {
			request.Was = filepath.Join(dir, file.Was)
		}
		all = append(all, must(Diff(t.Context(), request)))
	}
	return all
}
