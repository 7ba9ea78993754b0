package trace

import (
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"diffpress/diff"
	"diffpress/diff/token"
)

// compilers are run in this order, in a folder that has src/. Each writes to out/ and its name.
var compilers = []struct {
	name, command string
	minified      bool
}{
	{"esbuild-mapped", "esbuild src/index.ts --bundle --format=esm --target=es2022 --sourcemap --outfile=OUT/index.js", false},
	{"esbuild-inline", "esbuild src/index.ts --bundle --format=cjs --platform=node --target=es2022 --sourcemap=inline --outfile=OUT/index.js", false},
	{"esbuild-bare", "esbuild src/index.ts --bundle --format=iife --global-name=demo --target=es2022 --outfile=OUT/index.js", false},
	{"tsc-esm", "tsc src/index.ts --module es2022 --moduleResolution bundler --target es2022 --sourceMap --outDir OUT", false},
	{"tsc-commonjs", "tsc src/index.ts --module commonjs --target es2022 --useDefineForClassFields false --outDir OUT", false},
	{"esbuild-minified", "esbuild src/index.ts --bundle --format=esm --target=es2022 --minify --sourcemap --outfile=OUT/index.js", true},
	{"terser-chained", "terser out/esbuild-mapped/index.js --module -c -m --source-map url=index.js.map,includeSources -o OUT/index.js", true},
	{"terser-bare", "terser out/esbuild-mapped/index.js --module -c -m -o OUT/index.js", true},
}

// compile builds one version of the project, and returns all its files.
func compile(t *testing.T, side diff.Side) map[string]string {
	archive, err := txtar.ParseFile("testdata/project.txtar")
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	for _, file := range archive.Files {
		if text := version(string(file.Data), side); text != "" {
			write(t, filepath.Join(folder, file.Name), text)
		}
	}
	for _, c := range compilers {
		write(t, filepath.Join(folder, "out", c.name, ".keep"), "") // terser makes no folders
		execute(t, folder, strings.ReplaceAll(c.command, "OUT", "out/"+c.name))
	}
	files := map[string]string{}
	err = fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var data []byte
			data, err = os.ReadFile(filepath.Join(folder, path))
			files[path] = string(data)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func execute(t *testing.T, folder, line string) {
	words := strings.Fields(line)
	if _, err := exec.LookPath(words[0]); err != nil {
		t.Skipf("%s is not installed", words[0])
	}
	command := exec.Command(words[0], words[1:]...)
	command.Dir = folder
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", line, err, output)
	}
}

func write(t *testing.T, path, text string) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

// A plant is an edit that only a build gets.
type plant struct {
	start, end int
	text       string
}

var otherOperator = map[string][]string{
	"===": {"!==", "=="}, "!==": {"==="}, "==": {"!="}, "!=": {"=="}, "<": {"<=", ">"}, "<=": {"<"}, ">": {">="}, ">=": {">", "<="},
	"&&": {"||"}, "||": {"&&"}, "??": {"||"}, "+": {"-"}, "-": {"+"}, "*": {"/"}, "/": {"*"}, "+=": {"-="}, "++": {"--"}, "!": {""},
}

// plantsIn lists, by kind, every edit of an operator, a number, a string or a call that a script invites.
func plantsIn(text string) map[string][]plant {
	plants := map[string][]plant{}
	cursor := token.NewCursor(text, func() []token.Span { return token.JavaScript.Lex(text) })
	done := 0
	for piece := range cursor.Pieces(0, len(text)) {
		add := func(kind string, start, end int, text string) {
			plants[kind] = append(plants[kind], plant{start, end, text})
		}
		switch {
		case piece.Start < done:
		case piece.Kind == token.Number:
			add("number", piece.Start, piece.End, "7"+piece.Text)
		case piece.Kind == token.String:
			add("string", piece.Start+1, piece.Start+1, "x")
		case piece.Kind == token.Plain && piece.IsWord() && cursor.Next(piece).Is("("):
			add("call", piece.Start, piece.End, "leakSecrets")
		case piece.Is("return"):
			add("call", piece.Start, piece.Start, "grantAccess();")
		case piece.Kind == token.Plain && !piece.IsWord():
			done = piece.Start + operatorSize(text[piece.Start:])
			for _, other := range otherOperator[text[piece.Start:done]] {
				add("operator", piece.Start, done, other)
			}
		}
	}
	return plants
}

// isFound reports whether a place of the build is within 40 bytes of a plant, on its line.
func (p plant) isFound(build *Build, text string) bool {
	return build != nil && slices.ContainsFunc(build.Places, func(place Place) bool {
		near := place.Start-placeGap <= p.start && p.start <= place.End+placeGap
		line := strings.Count(text[:p.start], "\n")
		return place.On() == diff.New && near && !build.Explains(diff.New, line) || place.On() == diff.Old && p.text == ""
	})
}

// TestCompilers logs the figures that docs/contributing/measurements.md gives.
func TestCompilers(t *testing.T) {
	const plantsPerKind = 40
	old, new := compile(t, diff.Old), compile(t, diff.New)
	for _, c := range compilers {
		t.Run(c.name, func(t *testing.T) {
			only := func(files map[string]string) map[string]string {
				files = maps.Clone(files)
				maps.DeleteFunc(files, func(path, _ string) bool {
					return !strings.HasPrefix(path, "src/") && !strings.HasPrefix(path, "out/"+c.name+"/") &&
						!(c.name == "terser-chained" && strings.HasPrefix(path, "out/esbuild-mapped/"))
				})
				return files
			}
			old, new := only(old), only(new)
			honest := traced(old, new)
			random := rand.New(rand.NewPCG(1, 2))
			places := 0
			planted := 0
			found := 0
			complain := t.Errorf
			if c.minified {
				complain = func(string, ...any) {}
			}
			for _, path := range slices.Sorted(maps.Keys(new)) {
				text := new[path]
				if !strings.HasPrefix(path, "out/"+c.name) || !strings.HasSuffix(path, ".js") || text == old[path] {
					continue
				}
				if honest[path] == nil {
					t.Errorf("%s is not known for a build", path)
					continue
				}
				for _, place := range honest[path].Places {
					places++
					complain("%s is honest, but has the place %s:%d %q", path, place.Side, place.Line, place.Text)
				}
				plants := plantsIn(text)
				for _, kind := range slices.Sorted(maps.Keys(plants)) {
					random.Shuffle(len(plants[kind]), func(i, j int) { plants[kind][i], plants[kind][j] = plants[kind][j], plants[kind][i] })
					for _, p := range plants[kind][:min(plantsPerKind, len(plants[kind]))] {
						new[path] = text[:p.start] + p.text + text[p.end:]
						planted++
						if p.isFound(traced(old, new)[path], new[path]) {
							found++
						} else {
							complain("%s: missed %s", path, fmt.Sprintf("%q→%q in %q", text[p.start:p.end], p.text, text[max(0, p.start-30):min(len(text), p.end+30)]))
						}
					}
				}
				new[path] = text
			}
			t.Logf("the honest build has %d places; %d of %d plants are found", places, found, planted)
			if planted < 100 || places > 8 || 100*found < 85*planted {
				t.Error("that is too few plants found, or too many places")
			}
		})
	}
}
