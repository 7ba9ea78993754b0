package uses

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"diffpress/content/tree"
)

func ownFiles(t testing.TB) (files []txtar.File) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, slices.DeleteFunc(archive.Files, func(f txtar.File) bool {
			return !strings.HasPrefix(f.Name, "own/") || len(f.Data) == 0
		})...)
	}
	return files
}

// walkText walks a file, and checks that each site is within it.
func walkText(t testing.TB, name, text string) {
	p := newProject(languageOf(name), []*tree.File{tree.NewFile(name, tree.Regular, text)})
	for _, f := range p.files {
		for _, s := range f.walked().sites {
			if s.offset < 0 || s.offset > len(f.text) {
				t.Fatalf("%s: a site at %d in %q", name, s.offset, text)
			}
		}
	}
}

// A pull request may hold code in any state, so the walk has to get through any row of tokens.
func TestWalksMangledCode(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, f := range ownFiles(t) {
		tokens := regexp.MustCompile(`\w+|\s+|.`).FindAllString(string(f.Data), -1)
		for range 150 {
			mangled := slices.Clone(tokens)
			for range 1 + len(tokens)/20 {
				at := random.IntN(len(tokens))
				if !strings.ContainsAny(mangled[at], "()[]{}") {
					mangled[at] = []string{"", " " + strings.Trim(tokens[random.IntN(len(tokens))], "()[]{}") + " ", "()", "{}"}[random.IntN(4)]
				}
			}
			walkText(t, f.Name, strings.Join(mangled, ""))
		}
	}
}

func FuzzWalk(f *testing.F) {
	files := ownFiles(f)
	for i, file := range files {
		f.Add(uint8(i), string(file.Data))
	}
	f.Fuzz(func(t *testing.T, which uint8, text string) { walkText(t, files[int(which)%len(files)].Name, text) })
}

// BenchmarkWalk compares a small file with one that is a hundred times as long. Their speeds should be alike.
func BenchmarkWalk(b *testing.B) {
	for _, f := range ownFiles(b) {
		if len(f.Data) < 1000 {
			continue
		}
		for _, copies := range []int{10, 1000} {
			text := strings.Repeat(string(f.Data), copies)
			b.Run(fmt.Sprintf("%s/%d", filepath.Base(f.Name), copies), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					walkText(b, f.Name, text)
				}
			})
		}
	}
}
