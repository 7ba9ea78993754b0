package trace

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/imports"
	"diffpress/diff/lines"
)

// A tracer holds what the builds of one pair share.
type tracer struct {
	*Builds
	respell *strings.Replacer
	inputs  map[inputKey]*input
	enums   [2]func() map[constant]bool // by side
	differ  lines.Differ

	// unseen holds, by top folder, the changed scripts that are no builds, and the deleted ones.
	// A bundle may have them without evidence: they are too small for that, or gone.
	unseen map[string][]*diff.Change
}

// A job is one build to trace, with the files that may explain it.
type job struct {
	*Build
	change  *diff.Change
	cutting *cutting
	sources []*script
	inputs  []*input
	evident int // how many of the inputs are sources; the others are unseen
}

func newTracer(b *Builds) *tracer {
	t := &tracer{Builds: b, inputs: map[inputKey]*input{}, unseen: map[string][]*diff.Change{}}
	for side, release := range [...]*tree.Tree{b.comparison.Old, b.comparison.New} {
		t.enums[side] = sync.OnceValue(func() map[constant]bool { return b.enumsOf(release) })
	}
	var respelt []string
	for _, s := range diff.VersionSpellings(b.comparison.Old.Version, b.comparison.New.Version) {
		respelt = append(respelt, s.Old, s.New)
	}
	for _, change := range b.comparison.Changes {
		// A chunk's name has a hash of its content.
		if change.Status == diff.Renamed && path.Dir(change.Old.Path) == path.Dir(change.New.Path) {
			respelt = append(respelt, importedAs(change.Old.Path), importedAs(change.New.Path))
		}
		s := b.scriptOf(change)
		folder := topFolder(change.Path())
		if len(change.Edits) > 0 && !change.Minified &&
			(change.New == nil && b.isScript(change.Old.File, change) || s != nil && len(s.inputs()) == 0) {
			t.unseen[folder] = append(t.unseen[folder], change)
		}
	}
	t.respell = strings.NewReplacer(respelt...)
	return t
}

func importedAs(filePath string) string {
	return imports.ScriptStem("./" + path.Base(filePath))[len("."):]
}

func topFolder(filePath string) string { return filePath[:strings.IndexByte(filePath, '/')+1] }

// newJob gathers what may explain a script's change, and returns nil if it is no build.
// A new build is held against its sources as they stand, since all of it is a change.
func (t *tracer) newJob(build *script) *job {
	j := &job{Build: new(Build), change: build.change, sources: t.sourcesOf(build)}
	if j.sources == nil {
		return nil
	}
	j.Minified = build.sketch().minified
	var folders []string
	for _, s := range j.sources {
		j.Sources = append(j.Sources, s.Path)
		folders = append(folders, topFolder(s.Path))
		if s.change != nil && len(s.change.Edits) > 0 {
			j.From = append(j.From, s.Path)
		}
		if s.change != nil || j.change.Old == nil {
			j.inputs = append(j.inputs, t.input(s.File, s.change, j.change.Old == nil))
		}
	}
	j.evident = len(j.inputs)
	if len(j.sources) == 1 {
		return j
	}
	slices.Sort(folders)
	room := build.room()
	for _, folder := range slices.Compact(folders) {
		for _, other := range t.unseen[folder][:min(room, len(t.unseen[folder]))] {
			// A deleted file of the build's own size is its twin, and would explain any removal.
			isPart := other.New != nil || j.change.Old != nil && 2*other.Old.Size < j.change.Old.Size
			if _, known := slices.BinarySearch(j.Sources, other.Path()); !known && isPart {
				j.inputs = append(j.inputs, t.input(cmp.Or(other.New, other.Old).File, other, false))
			}
			room--
		}
	}
	return j
}

// size returns how many bytes are cut up for a job.
func (j *job) size() int {
	size := j.cutting.size()
	for _, in := range j.inputs {
		size += in.size()
	}
	return size
}
