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
	failure error
	woken   chan struct{}
}

// NewWatcher returns a watcher that is blind to the folders that a build itself writes to.
func NewWatcher(ignored ...string) (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	return &Watcher{events: events, ignored: absolute(ignored), woken: make(chan struct{}, 1)}, err
}

// Close ends the watching.
func (w *Watcher) Close() { w.events.Close() }

// Inputs are what a site is built from. None need exist yet, and an empty one is passed over.
type Inputs struct {
	Paths   []string // files, and folders with all below them
	Linking []string // folders in which links are followed, too
	Globs   []string
}

// Watch sets what is watched. It goes on past a folder that cannot be watched, and returns the last such error.
func (w *Watcher) Watch(inputs Inputs) error {
	w.paths = nil
	w.globs = absolute(inputs.Globs)
	w.failure = nil
	for _, path := range absolute(inputs.Linking) {
		w.watchPath(path, true)
	}
	for _, path := range absolute(inputs.Paths) {
		w.watchPath(path, false)
	}
	for _, glob := range w.globs {
		base, _ := doublestar.SplitPattern(filepath.ToSlash(glob))
		w.add(filepath.FromSlash(base))
		w.walk(filepath.FromSlash(base), func(folder string) bool { return mayHoldMatch(glob, folder) }, nil)
		matches, _ := doublestar.FilepathGlob(glob) // the manifest's reader has checked the pattern
		for _, match := range matches {
			w.watchPath(match, false)
		}
	}
	return w.failure
}

// watchPath watches a link both where it stands and where it leads, since either can change.
func (w *Watcher) watchPath(path string, followLinks bool) {
	if slices.Contains(w.paths, path) {
		return
	}
	w.paths = append(w.paths, path)
	w.add(filepath.Dir(path))
	if target, err := filepath.EvalSymlinks(path); err == nil && target != path {
		w.watchPath(target, followLinks)
		return
	}
	w.walk(path, func(string) bool { return true }, func(link string) {
		if followLinks {
			w.watchPath(link, true)
		}
	})
}

// walk watches the folders below root that are wanted, and passes each link in them to onLink, which may be nil.
func (w *Watcher) walk(root string, wanted func(folder string) bool, onLink func(string)) {
	// The separator has a link to a folder followed.
	filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, unreadable error) error {
		path = filepath.Clean(path)
		switch {
		case unreadable != nil:
		case entry.Type() == fs.ModeSymlink && onLink != nil:
			onLink(path)
		case !entry.IsDir():
		case entry.Name() == ".git" || w.ignores(path) || !wanted(path):
			return fs.SkipDir
		default:
			w.add(path)
		}
		return nil
	})
}

// add watches a folder or, until there is one, the nearest above it.
func (w *Watcher) add(folder string) {
	if _, missing := os.Stat(folder); missing != nil && folder != filepath.Dir(folder) {
		w.add(filepath.Dir(folder))
	} else if err := w.events.Add(folder); err != nil {
		w.failure = &fs.PathError{Op: "cannot watch", Path: folder, Err: err}
	}
}

// mayHoldMatch reports whether a start of the glob matches the folder.
func mayHoldMatch(glob, folder string) bool {
	for start := filepath.Dir(glob); start != filepath.Dir(start); start = filepath.Dir(start) {
		// A start that ends within braces is no pattern, and so rules nothing out.
		if !doublestar.ValidatePathPattern(start) || doublestar.PathMatchUnvalidated(start, folder) {
			return true
		}
	}
	return strings.HasSuffix(glob, "**") && doublestar.PathMatchUnvalidated(glob, folder)
}

// Wake has the present or the next Wait return as if an input had changed.
func (w *Watcher) Wake() {
	select {
	case w.woken <- struct{}{}:
	default: // it has been woken already
	}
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
		case <-w.woken:
			rested = time.After(settle)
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
	info, err := os.Stat(changed)
	isFolder := err == nil && info.IsDir() // a new one is not yet watched, and may have come with files
	matches := func(glob string) bool {
		return doublestar.PathMatchUnvalidated(glob, changed) || within(glob, changed) ||
			isFolder && mayHoldMatch(glob, changed)
	}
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
