package trace

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"diffpress/content/tree"
	"diffpress/diff"
)

// An input is a source as it is compared with builds. They share its atoms, which are made
// for the first build that asks and are let go after the last.
type input struct {
	*cutting
	path    string
	changed bool
	respell *strings.Replacer

	once    sync.Once
	atoms   excerpt
	waiting atomic.Int32 // the jobs that have it and are not done
}

type inputKey struct {
	file  *tree.File
	whole bool
}

func (t *tracer) input(file *tree.File, change *diff.Change, whole bool) *input {
	key := inputKey{file, whole}
	if t.inputs[key] == nil {
		in := &input{path: file.Path, changed: change != nil, respell: t.respell}
		switch {
		case !whole:
			in.cutting = cut(&t.differ, change, false, sourceContext)
		case change != nil:
			in.cutting = cutWhole(change.New)
		default:
			in.cutting = cutWhole(diff.NewSource(file))
		}
		t.inputs[key] = in
	}
	return t.inputs[key]
}

// excerpt cuts the atoms in a workspace, and keeps a copy with no room to spare.
func (in *input) excerpt(w *workspace) excerpt {
	in.once.Do(func() {
		w.spare = in.read(&w.differ, in.respell, w.spare)
		for side, atoms := range w.spare {
			in.atoms[side] = slices.Clone(atoms)
		}
	})
	return in.atoms
}

// hasChangedCode reports whether it changed in more than comments, layout and versions.
func (in *input) hasChangedCode(w *workspace) bool {
	if !in.changed {
		return false
	}
	x := in.excerpt(w)
	return x.changes() > 0
}

// release says that one job is done with the input.
func (in *input) release() {
	if in.waiting.Add(-1) == 0 {
		in.atoms = excerpt{}
	}
}
