package outdir

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func open(t *testing.T, root string) *Folder {
	t.Helper()
	folder, err := Open(t.Context(), root, func() { t.Error("had to wait") })
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

func publish(t *testing.T, folder *Folder, name, content string, uses ...string) {
	t.Helper()
	if _, err := folder.Publish(FileSet{Name: name, Key: content, Uses: uses}, Bytes(name+"/file", []byte(content))); err != nil {
		t.Fatal(err)
	}
}

func finish(t *testing.T, folder *Folder, names ...string) {
	t.Helper()
	defer folder.Close()
	if _, err := folder.Finish(names); err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, root, name, content string) {
	t.Helper()
	if err := WriteFile(filepath.Join(root, name), Bytes("", []byte(content)).Write); err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, root string, want map[string]string) {
	t.Helper()
	for name, content := range want {
		got, err := os.ReadFile(filepath.Join(root, name))
		if content == "" && !errors.Is(err, os.ErrNotExist) || string(got) != content {
			t.Errorf("%s holds %q (%v), want %q", name, got, err, content)
		}
	}
}

func TestOnlyOurFoldersAreOpened(t *testing.T) {
	for name, ours := range map[string]bool{".git/HEAD": true, "CNAME": true, "notes.txt": false, "docs/.keep": false} {
		root := t.TempDir()
		put(t, root, name, "mine")
		if err := Check(root); errors.Is(err, ErrNotOurs) == ours {
			t.Errorf("with %s: %v", name, err)
		}
	}
}

func TestFinishRemovesOnlyWhatBuildsWrote(t *testing.T) {
	root := t.TempDir()
	folder := open(t, root)
	publish(t, folder, "style", "s")
	publish(t, folder, "kept", "k", "style")
	publish(t, folder, "a/gone", "g")
	publish(t, folder, "shared", "x")
	finish(t, folder, "kept", "a/gone", "shared")
	put(t, root, "shared/mine", "m")

	finish(t, open(t, root), "kept")
	expect(t, root, map[string]string{"style/file": "s", "kept/file": "k", "a": "", "shared/file": "", "shared/mine": "m"})
}

func TestUnfinishedBuildIsTakenUp(t *testing.T) {
	root := t.TempDir()
	folder := open(t, root)
	publish(t, folder, "page", "1")
	finish(t, folder, "page")

	folder = open(t, root)
	publish(t, folder, "page", "2")
	publish(t, folder, "extra", "e")
	folder.note(FileSet{Name: "unborn", Files: []File{{Path: "made/never/file"}}})
	os.Mkdir(folder.path("made"), 0o777)
	folder.journal.WriteString("\n{\"name\":\"cut sh")
	folder.Close()

	folder = open(t, root)
	if _, ok := folder.Reusable("page", "1"); ok {
		t.Error("the record is believed over the journal")
	}
	if _, ok := folder.Reusable("page", "2"); !ok {
		t.Error("finished work is not reused")
	}
	finish(t, folder, "page")
	expect(t, root, map[string]string{"page/file": "2", "extra": "", "made": "", journalFile: "", scratchDir: ""})
}

func TestHalfMovedFileSetIsNotReused(t *testing.T) {
	root := t.TempDir()
	folder := open(t, root)
	publish(t, folder, "page", "1")
	put(t, root, "page/blocked/mine", "m")
	if _, err := folder.Publish(FileSet{Name: "page", Key: "2"}, Bytes("page/file", []byte("2")), Bytes("page/blocked", nil)); err == nil {
		t.Fatal("a folder was replaced")
	}
	folder.Close()
	folder = open(t, root)
	defer folder.Close()
	for _, key := range []string{"1", "2"} {
		if _, ok := folder.Reusable("page", key); ok {
			t.Errorf("reusable as %s", key)
		}
	}
}

func TestShortFileIsNotReused(t *testing.T) {
	root := t.TempDir()
	folder := open(t, root)
	defer folder.Close()
	publish(t, folder, "page", "whole")
	put(t, root, "page/file", "wh")
	if _, ok := folder.Reusable("page", "whole"); ok {
		t.Error("reused")
	}
}

func TestFailedDraftLeavesTheEarlierFileSet(t *testing.T) {
	root := t.TempDir()
	folder := open(t, root)
	defer folder.Close()
	publish(t, folder, "page", "1")
	full := Draft{"page/patch", func(io.Writer) error { return syscall.ENOSPC }}
	_, err := folder.Publish(FileSet{Name: "page", Key: "2"}, Bytes("page/file", []byte("2")), full)
	if !errors.Is(err, syscall.ENOSPC) || !strings.Contains(err.Error(), "page/patch") {
		t.Errorf("got %v", err)
	}
	expect(t, root, map[string]string{"page/file": "1", "page/patch": ""})
	if left, _ := os.ReadDir(folder.path(scratchDir)); len(left) > 0 {
		t.Errorf("%d temporary files are left", len(left))
	}
}

func TestRecordCannotRemoveOutsideTheFolder(t *testing.T) {
	outer := t.TempDir()
	root := filepath.Join(outer, "site")
	put(t, outer, "precious", "p")
	put(t, root, recordFile, `{"format":1,"bundles":[{"name":"x","files":[{"path":"../precious"},{"path":"link/precious"}]}]}`)
	if err := os.Symlink(outer, filepath.Join(root, "link")); err != nil {
		t.Fatal(err)
	}
	finish(t, open(t, root))
	expect(t, outer, map[string]string{"precious": "p"})
}

func TestNewerFormatIsRefused(t *testing.T) {
	root := t.TempDir()
	put(t, root, recordFile, `{"format":2,"bundles":{}}`)
	if _, err := Open(t.Context(), root, nil); !errors.Is(err, ErrNotOurs) {
		t.Errorf("got %v", err)
	}
}

func TestSecondBuildWaits(t *testing.T) {
	root := t.TempDir()
	first := open(t, root)
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := Open(ctx, root, cancel); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v while the folder was locked", err)
	}
	second, err := Open(t.Context(), root, func() {
		publish(t, first, "page", "1")
		finish(t, first, "page")
	})
	if err != nil {
		t.Fatal(err)
	}
	defer second.Close()
	if _, ok := second.Reusable("page", "1"); !ok {
		t.Error("the second build does not see the first one's work")
	}
}
