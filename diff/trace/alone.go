package trace

import "diffpress/diff"

// traceAlone judges again a build of which no source changed. Nothing then excuses what compilers do, such as
// dealing short names anew or reordering a list of exports, since any of that can change what runs. So
// every changed atom is the build's own, unless it differs only by the version or by a chunk's name.
func (t *tracer) traceAlone(w *workspace, j *job) {
	j.Places = nil
	j.lines = [2][]int32{}
	j.Explained = 0
	j.cutting = cutExactly(&w.differ, j.change)
	if j.cutting.size() > buildLimit {
		j.NotTraced = tooLarge
		return
	}
	w.own = j.cutting.read(&w.differ, t.respell, w.own)
	j.Changed = w.own.changes()
	var changed [2][]int
	for _, side := range diff.Sides {
		for i := range w.own[side] {
			if w.own[side][i].changed() {
				changed[side] = append(changed[side], i)
			}
		}
	}
	j.listPlaces(&judge{build: w.own}, changed)
}
