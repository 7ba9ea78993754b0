package lockfile

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding/unicode"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func writeFiles(t testing.TB, files map[string]string) string {
	dir := t.TempDir()
	for name, content := range files {
		must(0, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		must(0, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
	}
	return dir
}

func filesOf(archive *txtar.Archive) map[string]string {
	files := map[string]string{}
	for _, file := range archive.Files {
		files[file.Name] = string(file.Data)
	}
	return files
}

// diffFolders compares old/NAME with new/NAME.
func diffFolders(t *testing.T, files map[string]string, name string) (Changes, error) {
	dir := writeFiles(t, files)
	return Diff(t.Context(), Request{Path: filepath.Join(dir, "new", name), Since: "./old", Dir: dir})
}

// describe spells changes a line each. Detail adds what a registry would be asked.
func describe(c Changes, detail bool) string {
	var text strings.Builder
	spell := func(ref Side) string {
		if ref.Package.Name == "" {
			return "none"
		}
		words := strings.Fields(ref.Package.Name + " " + ref.Version)
		if source := ref.Source; detail && source.Kind != Registry {
			place := strings.Fields(strings.Join([]string{source.Address, source.Revision, source.Folder, source.Member}, " "))
			words = append(words, "["+string(source.Kind)+": "+strings.Join(place, " ")+"]")
		}
		if detail {
			words = slices.Concat(words, strings.Fields(ref.Registry+" "+ref.RegistryAlias+" "+ref.Artifact), ref.Hashes)
		}
		return strings.Join(words, " ")
	}
	for _, u := range c.Upgrades {
		fmt.Fprintf(&text, "%s -> %s", spell(u.From), spell(u.To))
		if use := describeUse(u.Use); detail && use != "" {
			fmt.Fprintf(&text, " (%s)", use)
		}
		if u.Move != nil && detail {
			fmt.Fprintf(&text, " MOVED from %s to %s", cmp.Or(u.Move.From, "nowhere"), u.Move.To)
		}
		text.WriteString("\n")
	}
	for _, conflict := range c.Conflicts {
		fmt.Fprintf(&text, "CONFLICT %v\n", conflict)
	}
	for _, r := range c.Removed {
		fmt.Fprintln(&text, strings.TrimSpace("removed "+r.Package.Name+" "+r.Version))
	}
	for _, s := range c.Unchecked {
		fmt.Fprintf(&text, "%s %s: %s\n", s.Level, strings.TrimSpace(s.Package.Name+" "+s.Version), s.Reason)
	}
	return text.String()
}

func TestFilesOfRealTools(t *testing.T) {
	for _, tool := range tools {
		t.Run(tool.name, func(t *testing.T) {
			if *toolsFolder != "" {
				tool.rewrite(t)
			}
			files := filesOf(must(txtar.ParseFile(tool.fixture())))
			changes, err := diffFolders(t, files, tool.lockfile)
			if err != nil {
				t.Fatal(err)
			}
			tool.checkChanges(t, changes)
			tool.checkUses(t, changes)
			tool.checkHashes(t, changes, files["published"])
			for about, resave := range resavings {
				resaved := map[string]string{}
				for name, content := range files {
					resaved[name] = resave(content)
				}
				if again, err := diffFolders(t, resaved, tool.lockfile); err != nil || !reflect.DeepEqual(again, changes) {
					t.Errorf("with %s: %v\n%s", about, err, describe(again, true))
				}
			}
		})
	}
}

var resavings = map[string]func(string) string{
	"CRLF and a byte order mark": func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
	"spaces at line ends":        func(text string) string { return strings.ReplaceAll(text, "\n", "  \n") },
	"no last line break":         strings.TrimSpace,
	"UTF-16": func(text string) string {
		return must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))
	},
}

func (tool tool) checkChanges(t *testing.T, changes Changes) {
	up, prefix := namesIn(tool.project.eco)
	want := []string{"none -> " + prefix + "fresh 1.0.0", up + " 1.9.0 -> " + up + " 1.10.0", "removed " + prefix + "gone 1.0.0"}
	if tool.project.eco == ecosystem.NPM {
		want = append(want, "same 1.0.0 -> same 2.0.0")
	}
	if tool.project.eco == ecosystem.NPM && tool.name != "deno" { // whose file leaves a local package out
		want = append(want, "notice local: it comes from a local path")
	}
	// Only some tools give a local package's version.
	got := strings.NewReplacer(" v1.", " 1.", "local 0.1.0", "local").Replace(describe(changes, false))
	lines := strings.Split(strings.TrimSpace(got), "\n")
	slices.Sort(lines)
	slices.Sort(want)
	if !slices.Equal(lines, want) {
		t.Errorf("got\n%swant\n%s", got, strings.Join(want, "\n"))
	}
}

// checkUses holds each format to all that it tells: "up" is direct and brings in "fresh", both for run time.
func (tool tool) checkUses(t *testing.T, changes Changes) {
	const all, noScope, noRoots = "direct runtime; transitive runtime via UP", "direct; transitive via UP", "direct runtime; runtime via UP"
	want, known := map[string]string{
		"npm-1": noRoots, "poetry": noRoots, "pdm": noRoots, "yarn-1": "direct; via UP",
		"yarn-4": noScope, "deno": noScope, "cargo": noScope, "bundler": noScope, "uv-requirements": noScope,
		"go": "direct; transitive", "go-work": "direct; transitive", "pipenv": "runtime; runtime", "gradle": "runtime; runtime",
		"uv-pylock": "; ", "pip-pylock": "; ", "pip-freeze": "; ",
	}[tool.name]
	if !known {
		want = all
	}
	up, prefix := namesIn(tool.project.eco)
	uses := map[string]string{}
	for _, u := range changes.Upgrades {
		uses[u.To.Package.Name] = describeUse(u.Use)
	}
	if got := uses[up] + "; " + uses[prefix+"fresh"]; got != strings.ReplaceAll(want, "UP", up) {
		t.Errorf("the uses are %q, want %q", got, want)
	}
}

func describeUse(use tree.Use) string {
	words := []string{string(use.Relation), string(use.Scope)}
	if len(use.Through) > 0 {
		words = append(words, "via", strings.Join(use.Through, ","))
	}
	if use.More > 0 {
		words = append(words, fmt.Sprintf("+%d", use.More))
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

// checkHashes holds each side's hash to the file that the registry served.
func (tool tool) checkHashes(t *testing.T, changes Changes, published string) {
	hasHashes := !slices.Contains([]string{"yarn-4", "pip-freeze", "bundler", "gradle"}, tool.name)
	for _, u := range changes.Upgrades {
		for _, ref := range []Side{u.From, u.To} {
			_, line, _ := strings.Cut("\n"+published, "\n"+ref.Package.Name+" "+ref.Version+" ")
			line, _, _ = strings.Cut(line, "\n")
			right := len(ref.Hashes) == 1 && slices.Contains(strings.Fields(line), ref.Hashes[0])
			if ref.Version != "" && (hasHashes && !right || !hasHashes && len(ref.Hashes) > 0) {
				t.Errorf("%s %s has the hashes %v; the file's are %s", ref.Package, ref.Version, ref.Hashes, line)
			}
		}
	}
}
