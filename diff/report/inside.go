package report

import (
	"cmp"
	"slices"
	"strings"

	"diffpress/diff"
	"diffpress/diff/inside"
	"diffpress/diff/view"
)

// namedClosed is how many of the files that stayed closed a summary names.
const namedClosed = 3

// Binaries sums up what became of the binaries whose content differs, at any depth.
type Binaries struct {
	Opened    int      `json:"opened"`     // and found to hold a change
	Repacked  int      `json:"repacked"`   // only their packing differs
	NotOpened int      `json:"not_opened"` // and here are the first few:
	Closed    []string `json:"closed,omitempty"`

	// MachineCode counts the new or changed binaries whose view has only a digest of their instructions.
	MachineCode int `json:"machine_code"`

	Files int   `json:"files"` // that changed inside
	Lines Lines `json:"lines"`

	RepeatedEdits int `json:"repeated_edits"`
}

// AllLines returns the ledger of the package's own files and of what is inside them together.
func (s *Summary) AllLines() Lines {
	all := s.Lines
	if s.Binaries != nil {
		more := s.Binaries.Lines
		all.Added += more.Added
		all.Deleted += more.Deleted
		all.ToRead += more.ToRead
		all.SetAside += more.SetAside
		all.ToReadByKind.add(more.ToReadByKind)
		all.CodeByKind.add(more.CodeByKind)
	}
	return all
}

// AllRepeatedEdits counts the recurring folds of the package's own files and of what is inside them.
func (s *Summary) AllRepeatedEdits() int {
	if s.Binaries == nil {
		return s.RepeatedEdits
	}
	return s.RepeatedEdits + s.Binaries.RepeatedEdits
}

// addInside reports on what was opened, as on a second pair of trees.
func (r *Report) addInside(joined analysis, opened *inside.Opened) {
	r.Inside = &Report{Old: joined.comparison.Old, New: joined.comparison.New}
	r.Inside.addFiles(joined, joined.fold(), opened, r.Signals)
	for i := range r.Inside.Folds {
		r.Inside.Folds[i].ID = "inside-" + r.Inside.Folds[i].ID
	}

	b := &Binaries{Files: len(r.Inside.Files), Lines: r.Inside.Lines, RepeatedEdits: r.Inside.RepeatedEdits}
	for _, f := range slices.Concat(r.Files, r.Inside.Files) {
		switch {
		case f.SameContent(), f.New == nil && f.ComparedWith != "":
		case f.Opened == inside.Changed:
			b.Opened++
		case f.Opened == inside.Same:
			b.Repacked++
		case f.NotOpened != "":
			b.NotOpened++
			if len(b.Closed) < namedClosed {
				b.Closed = append(b.Closed, strings.ToValidUTF8(f.Path(), "\ufffd"))
			}
		}
	}
	for _, f := range r.Inside.Files {
		if f.New != nil && (f.New.View == view.Binary || f.New.View == view.Wasm) {
			b.MachineCode++
		}
	}
	r.Binaries = b
}

// IsRepacked reports whether nothing about the file changed but its packing.
func (f *File) IsRepacked() bool {
	return f.Opened == inside.Same && f.Status == diff.Modified && !f.ModeChanged()
}

// Path is the change's, except in a Flat report for a view that would have its holder's path.
func (f *File) Path() string { return f.Change.Path() + f.pathSuffix }

// Flat returns the report as one list for a reader: an opened file stands among the package's own, a view in
// place of its binary, and the ledger counts both. The files that were only repacked are returned apart.
func (r *Report) Flat() (flat *Report, repacked []*File) {
	if r.Inside == nil {
		return r, nil
	}
	flat = new(*r)
	flat.Inside = nil
	flat.Binaries = new(*r.Binaries)
	flat.Binaries.Lines = Lines{}
	flat.Binaries.RepeatedEdits = 0 // they are in its own ledger
	viewed := map[string]bool{}
	suffixes := map[string]string{}
	for _, f := range r.Inside.Files {
		viewed[f.Path()] = true
		if inside.IsEmbedded(f.Change) {
			suffixes[f.Path()] = inside.EmbeddedName
		}
	}
	files := slices.DeleteFunc(slices.Clone(r.Files), func(f *File) bool { return f.Binary && viewed[f.Path()] })
	for _, f := range r.Inside.Files {
		files = append(files, f.moved(len(r.Folds), suffixes))
	}
	flat.Folds = slices.Clone(r.Folds)
	for _, folded := range r.Inside.Folds {
		folded.Sites = movedPlaces(folded.Sites, suffixes)
		for side := range folded.Example {
			folded.Example[side].Path += suffixes[folded.Example[side].Path]
		}
		flat.Folds = append(flat.Folds, folded)
	}

	slices.SortStableFunc(files, func(a, b *File) int { return cmp.Compare(a.Path(), b.Path()) })
	flat.Files = files
	flat.Lines = Lines{}
	flat.Counts = FileCounts{}
	flat.Builds = BuildCounts{}
	flat.RepeatedEdits = 0
	flat.tally()
	flat.Counts.Moved = r.Counts.Moved // a member moves with its archive's version
	flat.Files = nil
	for _, f := range files {
		if f.IsRepacked() {
			repacked = append(repacked, f)
		} else {
			flat.Files = append(flat.Files, f)
		}
	}
	flat.ReadingOrder = readingOrder(flat.Files)
	return flat, repacked
}

// moved returns a copy of the file for a list in which firstFold folds stand before its own.
func (f *File) moved(firstFold int, suffixes map[string]string) *File {
	f = new(*f)
	f.pathSuffix = suffixes[f.Path()]
	f.NearMisses = slices.Clone(f.NearMisses)
	f.Echoes = slices.Clone(f.Echoes)
	for i := range f.NearMisses {
		f.NearMisses[i].Fold += firstFold
	}
	for i, echo := range f.Echoes {
		f.Echoes[i].Path = f.Path()
		f.Echoes[i].Repeats = movedPlaces(echo.Repeats, suffixes)
	}
	for side := range f.Runs {
		f.Runs[side] = slices.Clone(f.Runs[side])
		for i := range f.Runs[side] {
			run := &f.Runs[side][i]
			run.Fold += firstFold
			if run.Twin != nil {
				run.Twin = new(*run.Twin)
				run.Twin.Path += suffixes[run.Twin.Path]
			}
		}
	}
	return f
}

func movedPlaces(places []diff.Place, suffixes map[string]string) []diff.Place {
	places = slices.Clone(places)
	for i := range places {
		places[i].Path += suffixes[places[i].Path]
	}
	return places
}
