package preview

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/fsnotify/fsnotify"
)

// settle is how long the files must rest, since an editor saves in several steps.
const settle = 80 * time.Millisecond

// A Watcher waits for a site's inputs to change. It watches the folders
// around them, because editors replace a file rather than write to it.
type Watcher struct {
	events  *fsnotify.Watcher
	ignored []string
	paths   []string
	globs   []string
}

// NewWatcher returns a watcher that is blind to the folders that a build itself writes to.
func NewWatcher(ignored ...string) (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	return &Watcher{events: events, ignored: absolute(ignored)}, err
}

// Close ends the watching.
func (w *Watcher) Close() { w.events.Close() }

// Watch sets what is watched: files, folders with all below them, and what the globs match.
// None need exist yet. It goes on past a folder that cannot be watched, and returns the last such error.
func (w *Watcher) Watch(paths, globs []string) (err error) {
	w.paths, w.globs = absolute(paths), absolute(globs)
	add := func(folder string) {
		for _, missing := os.Stat(folder); missing != nil &&
			folder != filepath.Dir(folder); _, missing = os.Stat(folder) {
			folder = filepath.Dir(folder)
		}
		if failure := w.events.Add(folder); failure != nil {
			err = &fs.PathError{Op: "cannot watch", Path: folder, Err: failure}
		}
	}
	for _, glob := range w.globs {
		base, _ := doublestar.SplitPattern(filepath.ToSlash(glob))
		add(filepath.FromSlash(base))
		matches, _ := doublestar.FilepathGlob(glob) // the manifest's reader has checked the pattern
		w.paths = append(w.paths, matches...)
	}
	for _, path := range w.paths {
		add(filepath.Dir(path))
		// The separator has a link to a folder followed.
		filepath.WalkDir(path+string(filepath.Separator),
			func(below string, entry fs.DirEntry, unreadable error) error {
				if unreadable != nil || !entry.IsDir() {
					return nil
				}
				if entry.Name() == ".git" || w.ignores(filepath.Clean(below)) {
					return fs.SkipDir
				}
				add(below)
				return nil
			})
	}
	return err
}

// Wait returns once an input has changed and come to rest, or with ctx's error.
func (w *Watcher) Wait(ctx context.Context) error {
	var rested <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-rested:
			return nil
		case <-w.events.Errors: // events were lost, and any of them may have mattered
			rested = time.After(settle)
		case event := <-w.events.Events:
			if event.Op != fsnotify.Chmod && w.matters(filepath.Clean(event.Name)) {
				rested = time.After(settle)
			}
		}
	}
}

func (w *Watcher) matters(changed string) bool {
	related := func(path string) bool { return within(changed, path) || within(path, changed) }
	matches := func(glob string) bool { return doublestar.PathMatchUnvalidated(glob, changed) || within(glob, changed) }
	return !w.ignores(changed) && (slices.ContainsFunc(w.paths, related) || slices.ContainsFunc(w.globs, matches))
}

func (w *Watcher) ignores(path string) bool {
	return slices.ContainsFunc(w.ignored, func(folder string) bool { return within(path, folder) })
}

func within(path, folder string) bool {
	return path == folder || strings.HasPrefix(path, folder+string(filepath.Separator))
}

func absolute(paths []string) []string {
	var all []string
	for _, path := range paths {
		if whole, err := filepath.Abs(path); err == nil && path != "" {
			all = append(all, whole)
		}
	}
	return all
}
