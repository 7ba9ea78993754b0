package signal

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"github.com/bmatcuk/doublestar/v4"

	"diffpress/content/parallel"
	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/inside"
	"diffpress/diff/meta"
	"diffpress/diff/origin"
	"diffpress/diff/trace"
)

// Found is what the other analyses found of a pair. Any of it may be missing.
type Found struct {
	Builds []*trace.Build // as the comparison's changes
	Opened *inside.Opened
	Strays []origin.Stray
	Move   *tree.Move

	Advisories *tree.Advisories
	Locks      []*tree.Lock // of the lock files that make this upgrade
}

// Find returns the signals of a pair, high ones first. It reads the changed text once, and
// the old version only to look for what it found there. It fails only on an acceptance
// that makes no sense, or if a file that was too large to keep cannot be read again.
func Find(c *diff.Comparison, declared meta.Comparison, found Found, accepted []Acceptance) ([]Signal, error) {
	for _, a := range accepted {
		if !slices.Contains(IDs, a.Signal) {
			return nil, fmt.Errorf("accept: there is no signal %q", a.Signal)
		}
		if !doublestar.ValidatePattern(a.Path) {
			return nil, fmt.Errorf("accept: the path %q is not a valid glob", a.Path)
		}
	}
	r := newRelease(c, declared)
	r.builds = found.Builds
	r.opened = found.Opened
	r.strays = found.Strays
	r.moved = found.Move
	r.locks = found.Locks
	var inCode, inBinaries, others []finding
	var failures [2]error
	parallel.Do(
		func() { inCode, failures[0] = r.codeFindings() },
		func() { inBinaries, failures[1] = r.insideFindings() },
		func() {
			for _, check := range checks {
				others = append(others, check(r)...)
			}
		})
	if err := cmp.Or(failures[:]...); err != nil {
		return nil, err
	}
	signals := append(r.group(slices.Concat(others, inCode, inBinaries), accepted), advisories(found.Advisories, accepted)...)
	slices.SortStableFunc(signals, func(a, b Signal) int {
		return cmp.Or(cmp.Compare(a.Level, b.Level), slices.Index(IDs, a.ID)-slices.Index(IDs, b.ID))
	})
	return signals, nil
}

// checks are all that raise signals, beside the detectors that read code.
var checks = []func(*release) []finding{
	(*release).installHooks,
	(*release).startupFiles,
	(*release).notInRepository,
	(*release).move,
	(*release).dependencies,
	(*release).checksums,
	(*release).vendoredCopies,
	(*release).anomalies,
	(*release).unseenCode,
	(*release).binaries,
	(*release).closedCompanion,
	(*release).buildOnly,
	(*release).executables,
	(*release).licenses,
	(*release).sizeJump,
	(*release).registryFacts,
	(*release).pinClaims,
	(*release).actionSecrets,
}

// A release is the pair under review.
type release struct {
	*diff.Comparison
	declared     meta.Comparison
	declarations meta.Locator
	locks        []*tree.Lock
	builds       []*trace.Build
	opened       *inside.Opened
	strays       []origin.Stray
	moved        *tree.Move
	changed      map[string]*diff.Change // by new path
	first        bool                    // there is no old version: the package is a new dependency
}

func newRelease(c *diff.Comparison, declared meta.Comparison) *release {
	r := &release{Comparison: c, declared: declared, declarations: meta.NewLocator(c), changed: map[string]*diff.Change{}}
	r.first = len(c.Old.Files) == 0 && c.Old.SHA256 == ""
	for _, change := range c.Changes {
		if change.New != nil {
			r.changed[change.New.Path] = change
		}
	}
	return r
}

// place points at a line of the new version, counted from 1. If the report does not
// show that line as changed, it points at the file.
func (r *release) place(path string, line int) diff.Place {
	if change := r.changed[path]; change != nil && isAdded(change, line-1) {
		return change.Place(diff.New, line-1)
	}
	return diff.Place{Path: path}
}

// firstEdit points at the first line of a file that changed.
func firstEdit(change *diff.Change) diff.Place {
	for _, edit := range change.Edits {
		if edit.New.Len() > 0 {
			return change.Place(diff.New, edit.New.Start)
		}
	}
	if len(change.Edits) > 0 {
		return change.Place(diff.Old, change.Edits[0].Old.Start)
	}
	return diff.Place{Path: change.Path()}
}

func isAdded(change *diff.Change, line int) bool {
	return firstAdded(change, line, line) >= 0
}

// firstAdded returns the first added line from first to last, or -1.
func firstAdded(change *diff.Change, first, last int) int {
	at := sort.Search(len(change.Edits), func(i int) bool { return change.Edits[i].New.End > first })
	for _, edit := range change.Edits[at:] {
		if edit.New.Start > last {
			break
		}
		if edit.New.Len() > 0 {
			return max(first, edit.New.Start)
		}
	}
	return -1
}
