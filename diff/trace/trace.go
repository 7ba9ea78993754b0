// Package trace finds the files that are built from other files of a package, and tests each
// change in them against the changes of their sources. What is left is what only the build has.
//
// Both are cut into atoms around their edits, the atoms are aligned, and each changed atom of the
// build must have a partner that changed too. The result labels lines, and never folds them.
// docs/reference/builds.md says what tracing cannot see.
package trace

import (
	"slices"

	"diffpress/content/parallel"
	"diffpress/diff"
	"diffpress/diff/lines"
)

// Atoms take about fifteen times the memory of their text. These bound the bytes that are cut up
// for one build with its sources, and for all builds of a pair.
const (
	buildLimit = 3 << 20
	pairLimit  = 32 << 20
)

// largeJob is the size in bytes from which builds are traced one at a time.
const largeJob = buildLimit / 4

const tooLarge = "its change is too large to trace"

// A Build is a changed file that is made from others, and how much of its change theirs explain.
type Build struct {
	From      []string // the paths of its changed sources
	Sources   []string // of all its sources
	Minified  bool     // by its code alone, which an inline map does not count as
	NotTraced string   // why none of its change counts as explained

	// SourcesChanged is false if no source changed in more than comments, layout and versions.
	SourcesChanged     bool
	Changed, Explained int // tokens

	Places []Place // by rank, and then in the order of the file
	lines  [2][]int32
}

// Explains reports whether the sources explain all that changed in a line, counted from 0.
func (b *Build) Explains(side diff.Side, line int) bool {
	_, found := slices.BinarySearch(b.lines[side], int32(line))
	return b.NotTraced == "" && !found
}

// Trace returns a Build for each change that is one, and nil for the others.
// The time is linear in the text around the edits of each build and its sources.
func (b *Builds) Trace() []*Build {
	t := newTracer(b)
	builds := make([]*Build, len(b.comparison.Changes))
	var jobs []*job
	for i, change := range b.comparison.Changes {
		if s := b.scriptOf(change); s != nil && len(change.Edits) > 0 {
			if j := t.newJob(s); j != nil {
				builds[i] = j.Build
				jobs = append(jobs, j)
			}
		}
	}
	parallel.EachWith(len(jobs), func(differ *lines.Differ, i int) {
		j := jobs[i]
		j.cutting = cut(differ, j.change, j.Minified, buildContext)
		j.cutting.bundle = len(j.sources) > 1
	})
	left := pairLimit
	jobs = slices.DeleteFunc(jobs, func(j *job) bool {
		if size := j.size(); size <= min(left, buildLimit) {
			left -= size
			return false
		}
		j.NotTraced = tooLarge
		j.SourcesChanged = len(j.From) > 0
		return true
	})
	t.traceAll(jobs)
	return builds
}

// traceAll keeps the large jobs to one workspace, which grows to the largest that it is given.
func (t *tracer) traceAll(jobs []*job) {
	// With the most atoms first, the cores finish together and a workspace seldom has to grow.
	atoms := func(j *job) int { return j.cutting.atomsIn(j.cutting.size()) }
	slices.SortStableFunc(jobs, func(a, b *job) int { return atoms(b) - atoms(a) })
	var large, small []*job
	for _, j := range jobs {
		for _, in := range j.inputs {
			in.waiting.Add(1)
		}
		if j.size() >= largeJob {
			large = append(large, j)
		} else {
			small = append(small, j)
		}
	}
	parallel.Do(
		func() {
			w := new(workspace)
			for _, j := range large {
				t.run(w, j)
			}
		},
		func() { parallel.EachWith(len(small), func(w *workspace, i int) { t.run(w, small[i]) }) })
}

func (t *tracer) run(w *workspace, j *job) {
	t.trace(w, j)
	for _, in := range j.inputs {
		in.release()
	}
	if !j.SourcesChanged && j.change.Old != nil {
		t.traceAlone(w, j)
	}
}

// A workspace is the memory that one goroutine uses for build after build.
type workspace struct {
	aligner
	own, pooled, spare excerpt
}

func (t *tracer) trace(w *workspace, j *job) {
	w.own = j.cutting.read(&w.differ, t.respell, w.own)
	j.Changed = w.own.changes()
	j.SourcesChanged = slices.ContainsFunc(j.inputs[:j.evident], func(in *input) bool { return in.hasChangedCode(w) })
	if j.Changed == 0 {
		return
	}
	pool := newPool(j.inputs, w)
	w.pooled = pool.excerpt
	judge := &judge{build: w.own, source: w.pooled, minified: j.Minified, isConstant: t.constantsOf(w.pooled)}
	for _, side := range diff.Sides {
		w.start(w.own[side], w.pooled[side], judge.takesPart)
		if source := j.change.Source(side); !j.Minified {
			w.align(readableSeeds, nil)
			judge.dropStrays(side)
		} else if len(w.source.items) > 0 {
			w.align(minifiedSeeds, pool.claims(side, t.maps[side].mapOf(source.File), source.Text))
		}
	}
	unexplained := [2][]int{judge.unexplained(diff.Old), judge.unexplained(diff.New)}
	j.Explained = max(0, j.Changed-len(unexplained[diff.Old])-len(unexplained[diff.New]))
	j.listPlaces(judge, unexplained)
	for i, in := range j.inputs {
		x := pool.part(i)
		if in.changed && i >= j.evident && x.explainsAny(w.own) {
			j.SourcesChanged = true
			j.From = append(j.From, in.path)
		}
	}
	slices.Sort(j.From)
}
