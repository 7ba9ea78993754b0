package archive

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"diffpress/content/tree"
)

// A memoryRepository takes a content for its own id, and notes which it is asked for.
type memoryRepository struct {
	mutex sync.Mutex
	asked []string
}

func (r *memoryRepository) commit(files map[string]string) *tree.Commit {
	commit := &tree.Commit{ID: strings.Repeat("c", 40), Blobs: map[string]tree.Blob{}}
	for name, content := range files {
		commit.Blobs[name] = tree.Blob{ID: content, Mode: tree.Regular, Size: int64(len(content))}
	}
	commit.Stream = func(ids []string, visit tree.BlobVisitor) error {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		for _, id := range ids {
			r.asked = append(r.asked, id)
			if err := visit(id, strings.NewReader(id)); err != nil {
				return err
			}
		}
		return nil
	}
	return commit
}

func TestACommitReadsAsAFolderOfItsFiles(t *testing.T) {
	long := strings.Repeat("long\n", 4000)
	files := map[string]string{"a.txt": "one\n", "copy.txt": "one\n", "lib/logo.bin": "\x00one", "long.txt": long}
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	limits := DefaultLimits
	limits.TextFile = 10_000
	_, folder, folderErr := ReadPair(t.Context(), "", dir, limits)
	commit, err := new(Commits).Read(t.Context(), new(memoryRepository).commit(files), limits)
	if err = errors.Join(err, folderErr); err != nil {
		t.Fatal(err)
	}
	isSame := func(a, b *tree.File) bool { return *a == *b }
	if commit.SHA256 != folder.SHA256 || commit.Size != folder.Size || !slices.EqualFunc(commit.Files, folder.Files, isSame) {
		t.Errorf("the commit is %+v, and the folder %+v", commit.Release, folder.Release)
	}
	reread := map[string]string{}
	err = commit.Reread(commit.Files, func(file *tree.File, content io.Reader) error {
		data, err := io.ReadAll(content)
		reread[file.Path] = string(data)
		return err
	})
	if err != nil || commit.File("long.txt").Whole() || reread["long.txt"] != long || len(reread) != len(files) {
		t.Errorf("read %d files again: %v", len(reread), err)
	}
}

func TestEachContentOfARepositoryIsReadOnce(t *testing.T) {
	var commits Commits
	var r memoryRepository
	for _, version := range []string{"1", "2", "1"} {
		files := map[string]string{"a": "same", "b": "same", "version": version}
		if read, err := commits.Read(t.Context(), r.commit(files), DefaultLimits); err != nil || read.File("version").Text != version {
			t.Fatalf("version %s: %v", version, err)
		}
	}
	if want := []string{"1", "same", "2"}; !slices.Equal(r.asked, want) {
		t.Errorf("asked for %q, want %q", r.asked, want)
	}
}

func TestACommitIsHeldToTheLimits(t *testing.T) {
	for name, value := range map[string]string{"entries": "1", "unpacked": "5", "text": "5"} {
		limits := DefaultLimits
		if err := limits.Set(name, value); err != nil {
			t.Fatal(err)
		}
		_, err := new(Commits).Read(t.Context(), new(memoryRepository).commit(map[string]string{"a": "one", "b": "two"}), limits)
		if limit, is := errors.AsType[*LimitError](err); !is || limit.Name != name {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
