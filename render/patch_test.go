package render

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/report"
)

type entry struct {
	mode tree.Mode
	data string
}

type entries map[string]entry

func regular(data string) entry { return entry{tree.Regular, data} }

func (e entries) tree() *tree.Tree {
	t := &tree.Tree{}
	for path, file := range e {
		t.Files = append(t.Files, tree.NewFile(path, file.mode, file.data))
	}
	t.Sort()
	return t
}

func patchOf(t *testing.T, old, new *tree.Tree) string {
	t.Helper()
	r, err := report.Build(old, new, report.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var patch strings.Builder
	var ofLines strings.Builder
	if err := errors.Join(Patch(&patch, r.Comparison), Patch(&ofLines, diff.Match(old, new).Lines())); err != nil {
		t.Fatal(err)
	}
	if patch.String() != ofLines.String() {
		t.Errorf("a report's patch is\n%s\nand that of the lines alone is\n%s", &patch, &ofLines)
	}
	return patch.String()
}

// gitApply lets git judge a patch: it unpacks the files, applies it, and reads them back.
func gitApply(t *testing.T, files entries, patch string) entries {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	root := t.TempDir()
	for path, file := range files {
		path = filepath.Join(root, path)
		err := os.MkdirAll(filepath.Dir(path), 0o755)
		if file.mode == tree.Symlink {
			err = os.Symlink(file.data, path)
		} else if err == nil {
			err = os.WriteFile(path, []byte(file.data), fs.FileMode(file.mode).Perm())
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	git := exec.Command("git", "apply", "--whitespace=nowarn")
	git.Dir = root
	git.Stdin = strings.NewReader(patch)
	git.Env = []string{"GIT_CONFIG_NOSYSTEM=1", "GIT_CEILING_DIRECTORIES=" + filepath.Dir(root)}
	if output, err := git.CombinedOutput(); err != nil {
		t.Fatalf("git apply: %s\n%.2000s", output, patch)
	}

	result := entries{}
	err := filepath.Walk(root, func(path string, info fs.FileInfo, err error) error {
		if err != nil || info.IsDir() {
			return err
		}
		name := filepath.ToSlash(path[len(root)+1:])
		if info.Mode()&fs.ModeSymlink != 0 {
			target, err := os.Readlink(path)
			result[name] = entry{tree.Symlink, target}
			return err
		}
		data, err := os.ReadFile(path)
		result[name] = regular(string(data))
		if info.Mode()&0o100 != 0 {
			result[name] = entry{tree.Executable, string(data)}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestGitAppliesThePatch(t *testing.T) {
	noise := make([]byte, 5000)
	rand.NewChaCha8([32]byte{}).Read(noise)
	long := strings.Repeat("a line that stays\n", 9)
	old := entries{
		"edited": regular("a\r\n-- b\nc"), "emptied": regular("a\n"), "gone": regular("gone\n"), "gone empty": regular(""),
		"binary": regular("\x00" + string(noise)), "gone binary": regular("\x00gone"), "turns binary": regular("text\n"),
		"utf16": regular("\xff\xfea\x00"), "mode": regular("m\n"), "from/moved": regular(long + "x\n"), "same/one": regular("one\n"),
		"link": {tree.Symlink, "a"}, "turns link": regular("file\n"), "turns file": {tree.Symlink, "t"}, "turns folder": regular("f\n"),
		"old.bin": regular("\x00\x01" + long + long),
	}
	new := entries{
		"edited": regular("a\n++ b\nc\n"), "emptied": regular(""), "new empty": regular(""), "é \"q\"\t\\\xff": regular("odd name\n"),
		"binary": regular("\x00" + string(noise[1:])), "new binary": regular("A\x00C"), "turns binary": regular("text\x00"),
		"utf16": regular("\xff\xfeb\x00"), "mode": {tree.Executable, "m\n"}, "to/moved": {tree.Executable, long + "y\n"},
		"other/one": regular("one\n"), "link": {tree.Symlink, "b"}, "turns link": {tree.Symlink, "file"}, "turns file": regular("t"),
		"turns folder/inner": regular("i\n"), "new.bin": regular("\x00\x02" + long + long),
	}
	for _, pair := range [][2]entries{{old, new}, {new, old}} {
		if got := gitApply(t, pair[0], patchOf(t, pair[0].tree(), pair[1].tree())); !maps.Equal(got, pair[1]) {
			t.Errorf("got %#v\nwant %#v", got, pair[1])
		}
	}
}

func TestPatchRereadsWhatWasNotKept(t *testing.T) {
	old := entries{"lib.so": regular("\x00old")}
	new := entries{"lib.so": regular("\x00new")}
	headOnly := func(files entries) *tree.Tree {
		t := files.tree()
		t.Files[0].Data = "\x00"
		t.Reread = func(wanted []*tree.File, visit func(*tree.File, io.Reader) error) error {
			return visit(wanted[0], bytes.NewBufferString(files["lib.so"].data))
		}
		return t
	}
	if got := gitApply(t, old, patchOf(t, headOnly(old), headOnly(new))); !maps.Equal(got, new) {
		t.Errorf("got %#v", got)
	}
}

func TestPatchNamesWhatItCannotCarry(t *testing.T) {
	new := entries{"a": regular("a\n"), "x/.GIT/config": regular("b\n"), "huge\nname": regular("\x00")}.tree()
	new.File("huge\nname").Size = binaryLimit + 1
	patch := patchOf(t, &tree.Tree{}, new)
	want := "# Not in this patch: \"huge\\nname\" (a binary past 32 MiB)\n# Not in this patch: x/.GIT/config (git refuses the path)\n"
	if !strings.HasPrefix(patch, want) {
		t.Errorf("the patch starts with %.200q", patch)
	}
	if got := gitApply(t, nil, patch); !maps.Equal(got, entries{"a": regular("a\n")}) {
		t.Errorf("the rest gives %#v", got)
	}
}
