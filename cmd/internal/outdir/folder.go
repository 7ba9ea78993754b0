// Package outdir owns the output folder. It replaces files whole, removes only what a
// build wrote, admits one build at a time, and remembers enough for the next build
// to skip finished work, even when this one is killed.
package outdir

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"

	"diffpress/cmd/internal/hint"
)

// Our own files in the folder. The journal and the scratch folder outlast only a build that was cut short.
const (
	stateDir    = ".diffpress"
	lockFile    = stateDir + "/lock"
	recordFile  = stateDir + "/record.json"
	journalFile = stateDir + "/journal"
	scratchDir  = stateDir + "/tmp"
)

const lockRetry = 50 * time.Millisecond

// ErrNotOurs marks a folder that this program must not write to.
var ErrNotOurs = errors.New("refusing to write there")

// A Folder is an output folder, locked for one build. Its methods may be called side by side, but for
// WithUsed, Finish and Close.
type Folder struct {
	root    string
	lock    *flock.Flock
	scratch atomic.Int64 // numbers the temporary files

	mu      sync.Mutex
	journal *os.File
	sets    map[string]FileSet
	owned   map[string]bool // every file that a build wrote, or was about to
}

// Check returns an error that wraps ErrNotOurs unless root is missing, was made
// by a build, or holds only dot-files and CNAME, as a fresh Pages branch does.
func Check(root string) error {
	if info, err := os.Stat(root); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err == nil && !info.IsDir() {
		return hint.With(fmt.Errorf("%s is a file: %w", root, ErrNotOurs), "name a folder with -o")
	}
	entries, err := os.ReadDir(root)
	if err != nil {
		return err
	}
	// Asked after the listing, since another build may be filling the folder just now.
	if _, err := os.Stat(filepath.Join(root, stateDir)); err == nil {
		return nil
	}
	for _, entry := range entries {
		if name := entry.Name(); !strings.HasPrefix(name, ".") && name != "CNAME" {
			return hint.With(fmt.Errorf("%s holds %s, which diffpress did not write: %w", root, name, ErrNotOurs),
				"name a new or empty folder with -o")
		}
	}
	return nil
}

// Open makes root if need be and locks it. If another build holds it, Open calls waiting once, and waits.
func Open(ctx context.Context, root string, waiting func()) (*Folder, error) {
	if err := Check(root); err != nil {
		return nil, err
	}
	f := &Folder{root: root, sets: map[string]FileSet{}, owned: map[string]bool{}}
	if err := os.MkdirAll(f.path(stateDir), 0o777); err != nil {
		return nil, err
	}
	f.lock = flock.New(f.path(lockFile), flock.SetPermissions(0o666))
	locked, err := f.lock.TryLock()
	if err == nil && !locked {
		waiting()
		_, err = f.lock.TryLockContext(ctx, lockRetry)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w", root, err)
	}
	if err := f.prepare(); err != nil {
		f.lock.Unlock()
		return nil, err
	}
	return f, nil
}

func (f *Folder) prepare() (err error) {
	if err := cmp.Or(f.readRecord(), f.replayJournal()); err != nil {
		return err
	}
	if err := os.RemoveAll(f.path(scratchDir)); err != nil {
		return err
	}
	if err := os.Mkdir(f.path(scratchDir), 0o777); err != nil {
		return err
	}
	f.journal, err = os.OpenFile(f.path(journalFile), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	return err
}

// Close lets the next build in. Without Finish before it, that build takes up from the journal.
func (f *Folder) Close() {
	f.journal.Close()
	os.RemoveAll(f.path(scratchDir)) // whatever stays is removed by the next Open
	f.lock.Unlock()
}

// ReadFile returns a published file.
func (f *Folder) ReadFile(path string) ([]byte, error) {
	root, err := os.OpenRoot(f.root) // the record may have come with a checkout
	if err != nil {
		return nil, err
	}
	defer root.Close()
	return root.ReadFile(path)
}

func (f *Folder) path(name string) string { return filepath.Join(f.root, filepath.FromSlash(name)) }
