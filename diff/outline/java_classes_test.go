package outline_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/outline"
	"diffpress/diff/view/classfile"
)

func compile(t *testing.T, sources *tree.Tree) *tree.Tree {
	folder := t.TempDir()
	arguments := []string{"-d", folder}
	for _, f := range sources.Files {
		path := filepath.Join(folder, filepath.Base(f.Path))
		if err := os.WriteFile(path, []byte(strings.ReplaceAll(f.Text, "@Nullable", "")), 0o644); err != nil {
			t.Fatal(err)
		}
		arguments = append(arguments, path)
	}
	if output, err := exec.Command("javac", arguments...).CombinedOutput(); err != nil {
		t.Fatalf("javac: %v\n%s", err, output)
	}
	var files []string
	paths, _ := filepath.Glob(filepath.Join(folder, "org/demo/*.class"))
	for _, path := range paths {
		data, _ := os.ReadFile(path)
		files = append(files, "org/demo/"+filepath.Base(path), string(data))
	}
	classes := treeOf(files...)
	classes.Release.File = "demo.jar"
	return classes
}

// expectListed checks that an entry in a class file points at its own line of the listing.
func expectListed(t *testing.T, e outline.Entry, f *tree.File) {
	if filepath.Ext(e.Path) != ".class" {
		return
	}
	class, err := classfile.Parse(f.Data, 1<<20)
	if err != nil {
		t.Fatal(err)
	}
	word := e.Name[strings.LastIndexByte(e.Name, '.')+1:]
	if e.Kind == "constructor" {
		word = "<init>"
	}
	if line := strings.Split(class.Listing, "\n")[e.Line-1]; !strings.Contains(line, word) {
		t.Errorf("%s points at %q", e.Name, line)
	}
}

func TestClassFilesBreakAsTheirSourcesDo(t *testing.T) {
	if _, err := exec.LookPath("javac"); err != nil {
		t.Skip("needs javac")
	}
	archive, err := txtar.ParseFile("testdata/java.txtar")
	if err != nil {
		t.Fatal(err)
	}
	s := readCase(archive, asItIs)
	breaking := func(old, new *tree.Tree) (names, paths []string) {
		for _, e := range outline.Read(diff.Compare(old, new), nil).Outline().Entries {
			if e.Breaking {
				expectListed(t, e, [...]*tree.Tree{old, new}[e.On()].File(e.Path))
				names = append(names, e.Name)
				paths = append(paths, filepath.Ext(e.Path))
			}
		}
		return names, slices.Compact(paths)
	}
	want, _ := breaking(s.old, s.new)
	old, new := compile(t, s.old), compile(t, s.new)
	if got, paths := breaking(old, new); !slices.Equal(got, want) || !slices.Equal(paths, []string{".class"}) {
		t.Errorf("from class files: %q in %q, want %q", got, paths, want)
	}

	s.old.Companion, s.new.Companion = old, new
	if got, paths := breaking(s.old, s.new); !slices.Equal(got, want) || !slices.Equal(paths, []string{".java"}) {
		t.Errorf("beside their sources: %q in %q, want %q", got, paths, want)
	}
	s.new.Companion = old
	if got, _ := breaking(s.old, s.new); got != nil {
		t.Errorf("the sources differ and the classes do not, yet %q break", got)
	}
}
