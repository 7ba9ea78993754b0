package lockfile

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
)

var update = flag.Bool("update", false, "rewrite the expected results in testdata/cases")

// Each case holds old/NAME, then new/NAME and any files beside them. The text above them is the result.
func TestCases(t *testing.T) {
	for _, file := range must(filepath.Glob("testdata/cases/*.txtar")) {
		t.Run(filepath.Base(file), func(t *testing.T) {
			archive := must(txtar.ParseFile(file))
			changes, err := diffFolders(t, filesOf(archive), path.Base(archive.Files[0].Name))
			got := describe(changes, true)
			if err != nil {
				got = fmt.Sprintf("ERROR %v\n", err)
			}
			if *update {
				archive.Comment = []byte(got)
				must(0, os.WriteFile(file, txtar.Format(archive), 0o644))
			} else if got != string(archive.Comment) {
				t.Errorf("got\n%swant\n%s", got, archive.Comment)
			}
		})
	}
}

func readText(name, text string) ([]dependency, error) {
	return must(formatOf(name)).read(state{name: name, store: memory{name: text}})
}

// memory is a store of texts by their paths.
type memory map[string]string

func (m memory) load(name string) ([]byte, error) {
	if text, found := m[name]; found {
		return []byte(text), nil
	}
	return nil, fs.ErrNotExist
}

func (m memory) loadOwn(name string) ([]byte, error) { return m.load(name) }
func (memory) close()                                {}

func (m memory) list(folder string) (names []string) {
	for _, file := range sortedKeys(m) {
		if below, isInside := strings.CutPrefix(file, strings.TrimPrefix(folder+"/", "./")); isInside {
			names = append(names, strings.Split(below, "/")[0])
		}
	}
	return slices.Compact(names)
}

func compare(old, new []dependency) Changes {
	return (&comparison{name: "file", sameFormat: true}).compare(old, new)
}

func TestAnotherFileIsAnError(t *testing.T) {
	samples := map[string]string{"page": "<html><body>Not found</body></html>\n", "object": "{}\n", "binary": "\x00\x01\x02", "nothing": ""}
	for _, tool := range tools {
		samples[tool.lockfile] = filesOf(must(txtar.ParseFile(tool.fixture())))["new/"+tool.lockfile]
	}
	for _, format := range lockFormats {
		for kind, text := range samples {
			valid := kind == format.usual || kind == "nothing" && format.usual == "requirements.txt"
			valid = valid && kind != "go.work" // which needs its modules beside it
			if _, err := readText(format.usual, text); (err == nil) != valid {
				t.Errorf("%s read as %s gives %v", kind, format.usual, err)
			}
		}
	}
}

func TestNamedRegistriesWinWhereAHashIsPinned(t *testing.T) {
	dir := writeFiles(t, map[string]string{"requirements.txt": "-i https://pypi.example/\na==1 --hash=sha256:aa\nb==1\n"})
	request := Request{Path: filepath.Join(dir, "requirements.txt"), Since: "none", Registries: map[ecosystem.ID]string{ecosystem.PyPI: "https://mirror.example/"}}
	if got := describe(must(Diff(t.Context(), request)), true); got != "none -> a 1 sha256:aa\nnone -> b 1 https://pypi.example/\n" {
		t.Errorf("got\n%s", got)
	}
}

func TestATarballAnywhereOnTheRegistrysHostIsComparedIfPinned(t *testing.T) {
	dir := writeFiles(t, map[string]string{"package-lock.json": `{"lockfileVersion": 3, "packages": {
		"node_modules/own":      {"version": "1.0.0", "resolved": "https://npm.example/files/own-1.0.0.tgz", "integrity": "sha512-AA"},
		"node_modules/unpinned": {"version": "1.0.0", "resolved": "https://npm.example/files/unpinned-1.0.0.tgz"},
		"node_modules/swapped":  {"version": "1.0.0", "resolved": "https://npm.example/files/other-1.0.0.tgz", "integrity": "sha512-AA"},
		"node_modules/foreign":  {"version": "1.0.0", "resolved": "https://cdn.example/files/foreign-1.0.0.tgz", "integrity": "sha512-AA"}}}`})
	changes := must(Diff(t.Context(), Request{
		Path: filepath.Join(dir, "package-lock.json"), Since: "none",
		OnRegistry: func(_ tree.Package, address string) bool { return hostOf(address) == "npm.example" },
	}))
	if got := describe(changes, true); !strings.Contains(got, "none -> own 1.0.0 sha512-AA (") || strings.Count(got, "[a URL") != 3 {
		t.Errorf("got\n%s", got)
	}
}

func TestALastSectionIsMissedUnlessBothStatesLackIt(t *testing.T) {
	for name, parts := range map[string][2]string{
		"pnpm-lock.yaml": {"lockfileVersion: '9.0'\npackages:\n  a@%d.0.0:\n    resolution: {integrity: sha512-AA}\n", "snapshots: {}\n"},
		"poetry.lock":    {"[[package]]\nname = \"a\"\nversion = \"%d.0\"\n", "[metadata]\nlock-version = \"2.0\"\n"},
		"Gemfile.lock":   {"GEM\n  remote: https://gems.example/\n  specs:\n    a (%d.0)\n", "\nDEPENDENCIES\n  a\n"},
	} {
		files := map[string]string{"old/" + name: fmt.Sprintf(parts[0], 1), "new/" + name: fmt.Sprintf(parts[0], 2)}
		if changes, err := diffFolders(t, files, name); err != nil || len(changes.Upgrades) != 1 {
			t.Errorf("%s: got %+v, %v", name, changes, err)
		}
		files["old/"+name] += parts[1]
		if _, err := diffFolders(t, files, name); err == nil || !strings.Contains(err.Error(), "cut off") {
			t.Errorf("%s, cut off: got %v", name, err)
		}
	}
}

// FuzzRead gives each reader any text. What reads must not differ from itself, and against nothing all of it must show.
func FuzzRead(f *testing.F) {
	for _, file := range must(filepath.Glob("testdata/*/*.txtar")) {
		for name, text := range filesOf(must(txtar.ParseFile(file))) {
			for i, format := range formats {
				if strings.HasSuffix(name, "/"+format.usual) {
					f.Add(uint8(i), text)
				}
			}
		}
	}
	f.Fuzz(func(t *testing.T, kind uint8, text string) {
		dependencies, err := readText(formats[int(kind)%len(formats)].usual, text)
		if err != nil {
			return
		}
		if same := compare(dependencies, dependencies); len(same.Upgrades)+len(same.Conflicts)+len(same.Removed) > 0 {
			t.Errorf("it differs from itself:\n%s", describe(same, true))
		}
		added := compare(nil, dependencies)
		shown := map[tree.Package]bool{}
		for _, u := range added.Upgrades {
			shown[u.To.Package] = true
		}
		for _, c := range added.Conflicts {
			shown[c.Package] = true
		}
		for _, s := range added.Unchecked {
			shown[s.Package] = true
		}
		for _, d := range dependencies {
			if !shown[d.Package] && !shown[filePackage("file")] && d.remark == nil && d.carrier == "" && (d.Skip == "" || d.level != "") {
				t.Errorf("%s is nowhere in the changes", d.Package)
			}
		}
	})
}

// Wherever a file that has a last section is cut, the result is an error or the same changes.
func TestACutFileNeverReadsAsOtherChanges(t *testing.T) {
	for _, tool := range tools {
		if !regexp.MustCompile(`^(pnpm|gradle|bun$|deno|pipenv|npm-3)`).MatchString(tool.name) {
			continue
		}
		files := filesOf(must(txtar.ParseFile(tool.fixture())))
		old := must(readText(tool.lockfile, files["old/"+tool.lockfile]))
		whole := files["new/"+tool.lockfile]
		result := func(new []dependency) string {
			changes := compare(old, new)
			return describe(Changes{Upgrades: changes.Upgrades, Removed: changes.Removed}, false)
		}
		want := result(must(readText(tool.lockfile, whole)))
		for end := range len(whole) {
			if whole[end] != '\n' {
				continue
			}
			cut, err := readText(tool.lockfile, whole[:end])
			// Before format 9, pnpm's header alone is the whole file of a project that needs nothing.
			isHeader := !strings.Contains(whole[:end], "1.10.0") && (tool.name == "pnpm-7" || tool.name == "pnpm-8")
			if err == nil && !isHeader && result(cut) != want {
				t.Errorf("%s, cut after line %d, gives\n%s", tool.name, strings.Count(whole[:end], "\n")+1, result(cut))
			}
		}
	}
}

// BenchmarkGraph reads a lock file in which each of 500 direct dependencies brings in all 5,000 packages.
func BenchmarkGraph(b *testing.B) {
	var packages, direct strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&packages, `,"node_modules/p%d": {"version": "1.0.0", "dependencies": {"p%d": "*", "p%d": "*", "p%d": "*"}}`,
			i, (i+1)%5000, i*7%5000, i*31%5000)
		if i%10 == 0 {
			fmt.Fprintf(&direct, `,"p%d": "*"`, i)
		}
	}
	text := `{"lockfileVersion": 3, "packages": {"": {"dependencies": {` + direct.String()[1:] + `}}` + packages.String() + "}}"
	for b.Loop() {
		if got := must(readText("package-lock.json", text))[1].use; got.More != 497 {
			b.Fatalf("got %+v", got)
		}
	}
}
