package outdir

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/rogpeppe/go-internal/robustio"

	"diffpress/content/parallel"
)

// A FileSet is a set of files that are published, reused and removed together,
// such as a pair's page, patch and JSON.
type FileSet struct {
	Name  string          `json:"name"`
	Key   string          `json:"key,omitempty"`  // a digest of all that the files were made from; "" is never reused
	Uses  []string        `json:"uses,omitempty"` // the file sets that must stay as long as this one does
	Files []File          `json:"files"`
	Data  json.RawMessage `json:"data,omitempty"` // what the caller needs to know of it without making it again
}

// A File is a published file.
type File struct {
	Path string `json:"path"` // from the folder's root, with slashes
	Size int64  `json:"size"`
}

// A Draft is a file to be written.
type Draft struct {
	Path  string
	Write func(io.Writer) error
}

// Bytes is the draft of a file whose content is at hand.
func Bytes(path string, data []byte) Draft {
	return Draft{path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}}
}

// Size is the sum of the files' sizes.
func (b FileSet) Size() (size int64) {
	for _, file := range b.Files {
		size += file.Size
	}
	return size
}

// FileSets returns all that the folder holds, sorted by name.
func (f *Folder) FileSets() []FileSet {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.SortedFunc(maps.Values(f.sets), func(a, b FileSet) int { return cmp.Compare(a.Name, b.Name) })
}

// Holds reports whether there is a file at path.
func (f *Folder) Holds(path string) bool {
	_, err := os.Stat(f.path(path))
	return err == nil
}

// Reusable returns the file set of that name, and whether it was made from key and is whole.
func (f *Folder) Reusable(name, key string) (FileSet, bool) {
	f.mu.Lock()
	set := f.sets[name]
	f.mu.Unlock()
	return set, set.Key == key && f.IsWhole(set)
}

// IsWhole reports whether a file set was finished and its files still have their sizes.
// The sizes tell of a deleted file, and of one that a power cut left short.
func (f *Folder) IsWhole(set FileSet) bool {
	return set.Key != "" && !slices.ContainsFunc(set.Files, func(file File) bool {
		info, err := os.Stat(f.path(file.Path))
		return err != nil || info.Size() != file.Size
	})
}

// Publish writes the drafts side by side under temporary names and, once all are whole,
// moves them into place in their order. It returns the file set with its Files.
// If a draft fails, the files that were there before are untouched.
func (f *Folder) Publish(set FileSet, drafts ...Draft) (FileSet, error) {
	set.Files = make([]File, len(drafts))
	temporary := make([]string, len(drafts))
	err := parallel.UntilError(parallel.Cores(), len(drafts), func(i int) error {
		temporary[i] = f.temporaryPath()
		size, err := create(temporary[i], drafts[i].Write)
		set.Files[i] = File{drafts[i].Path, size}
		return describe(drafts[i].Path, err)
	})
	if err == nil {
		err = f.install(set, temporary)
	}
	if err != nil {
		for _, path := range temporary {
			os.Remove(path) // gives a full disk its room back
		}
	}
	return set, err
}

// install notes the file set without its key before it moves any file, and with it after the
// last. So a kill in between leaves no file unaccounted for, and no mixed file set to be reused.
func (f *Folder) install(set FileSet, temporary []string) error {
	f.mu.Lock()
	unfinished := set
	unfinished.Key = ""
	unfinished.Uses = slices.Concat(f.sets[set.Name].Uses, set.Uses)
	f.mu.Unlock()
	if err := f.note(unfinished); err != nil {
		return err
	}
	for i, file := range set.Files {
		target := f.path(file.Path)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(target), 0o777), robustio.Rename(temporary[i], target)); err != nil {
			return describe(file.Path, err)
		}
	}
	return f.note(set)
}

func (f *Folder) temporaryPath() string {
	return f.path(scratchDir + "/" + strconv.FormatInt(f.scratch.Add(1), 10))
}

// describe names the file that the user knows, in place of the temporary one.
func describe(path string, err error) error {
	if err == nil {
		return nil
	}
	if moving, ok := errors.AsType[*os.LinkError](err); ok {
		err = moving.Err
	} else if writing, ok := errors.AsType[*os.PathError](err); ok {
		err = writing.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
