package markdown

import (
	"slices"
	"strings"

	"diffpress/content/pkginfo"
	"diffpress/diff"
	"diffpress/diff/outline"
	"diffpress/diff/phrase"
	"diffpress/diff/report"
	"diffpress/diff/signal"
)

// How much changed code an abstract keeps.
const (
	mostLogic        = 400 // lines
	mostLogicBytes   = 32_000
	mostOfBuilds     = 120 // lines
	mostOfOneFile    = 80  // lines of data or of types
	mostOtherBytes   = 8_000
	mostFlagged      = 120 // lines
	mostFlaggedBytes = 4_500
	keptOutlines     = 12 // files
)

// Code is the changed code. Each Patch is shown whole or not at all, since a part of a change can mislead.
type Code struct {
	Flagged Patch    // the logic of the files that signals point at, if it is short
	Logic   Patch    // of all other files
	Edits   Excerpt  // the repeated edits in logic, which are part of it
	Outline []string // the changed declarations of the largest files of logic, for when that is not shown
	Builds  Patch    // the lines of built files that their sources do not explain

	Data, Types []Patch // by file
}

// A Patch is changed lines of one kind. It has no Diff if they are too many.
type Patch struct {
	Diff  string `json:",omitempty"`
	Lines int
	Shown int `json:",omitempty"` // which is all, but for the middle of a certificate
}

func newCode(r *report.Report) (c Code) {
	var sources, builds, data, types []*report.File
	for _, i := range r.ReadingOrder {
		f := r.Files[i]
		if f.CodeByKind.Logic > 0 && f.Build == nil {
			sources = append(sources, f)
		} else if f.CodeByKind.Logic > 0 {
			builds = append(builds, f)
		}
		if f.CodeByKind.Data > 0 {
			data = append(data, f)
		}
		if f.CodeByKind.Types > 0 {
			types = append(types, f)
		}
	}
	c.Flagged, c.Logic = logicPatches(sources, r.Signals)
	c.Builds = newPatch(builds, report.Logic, mostOfBuilds, mostOtherBytes)
	c.Data = patchesByFile(data, report.Data)
	c.Types = patchesByFile(types, report.Types)
	c.Edits = repeatedEdits(r)
	slices.SortStableFunc(sources, func(a, b *report.File) int { return b.CodeByKind.Logic - a.CodeByKind.Logic })
	for _, f := range sources[:min(len(sources), keptOutlines)] {
		c.Outline = append(c.Outline, outlineOf(f))
	}
	return c
}

// logicPatches sets apart the files that the reader is told to read, which are evidence and get room early.
func logicPatches(sources []*report.File, signals []signal.Signal) (flagged, rest Patch) {
	var pointedAt, others []*report.File
	for _, f := range sources {
		if slices.ContainsFunc(signals, func(s signal.Signal) bool { return s.Accepted == "" && s.Path == f.Path() }) {
			pointedAt = append(pointedAt, f)
		} else {
			others = append(others, f)
		}
	}
	flagged = newPatch(pointedAt, report.Logic, mostFlagged, mostFlaggedBytes)
	if flagged.Diff == "" {
		return Patch{}, newPatch(sources, report.Logic, mostLogic, mostLogicBytes)
	}
	return flagged, newPatch(others, report.Logic, mostLogic, mostLogicBytes)
}

// patchesByFile keeps the files that fit, and ends with one patch that counts the others.
// The package's own metadata comes last, since most of what it says is listed already.
func patchesByFile(files []*report.File, kind report.Kind) (patches []Patch) {
	var own, metadata []*report.File
	for _, f := range files {
		if pkginfo.IsMetadata(f.Path()) {
			metadata = append(metadata, f)
		} else {
			own = append(own, f)
		}
	}
	var rest Patch
	room := mostOtherBytes
	for _, f := range append(own, metadata...) {
		patch := newPatch([]*report.File{f}, kind, mostOfOneFile, room)
		if patch.Diff == "" {
			rest.Lines += patch.Lines
			continue
		}
		room -= len(patch.Diff)
		patches = append(patches, patch)
	}
	return append(patches, rest)
}

func repeatedEdits(r *report.Report) (e Excerpt) {
	isInCode := func(site diff.Place) bool {
		f := fileAt(r, site.Path)
		return f != nil && f.Kind != report.Doc && f.Kind != report.Test && !isNative(f)
	}
	for _, f := range r.Folds {
		if f.Recurring && slices.ContainsFunc(f.Sites, isInCode) {
			e.add(func() string { return codeSpan(clip(f.Summary)) + " in " + phrase.Count(len(f.Sites), "place") })
		}
	}
	return e
}

func outlineOf(f *report.File) string {
	about := phrase.Count(f.CodeByKind.Logic, "line")
	if f.Status == diff.Added {
		about = "new, " + about
	}
	var declared []string
	for _, d := range f.Declarations {
		declared = append(declared, map[outline.Change]string{outline.Added: "+", outline.Removed: "−"}[d.Change]+d.Name)
	}
	return strings.TrimSuffix(codeSpan(clip(f.Path()))+" ("+about+"): "+firstNames(declared), ": ")
}

func (a account) code() {
	c := a.abstract.Code
	ofLogic := noun{"line of logic", "lines of logic"}
	logic := a.addPatches("Changed logic that a finding points at", ofLogic, forEvidence, c.Flagged)
	if c.Logic.Lines > 0 {
		logic = a.addPatches("Changed logic", ofLogic, forLogic, c.Logic)
	}

	// The outline is short, and so goes before others' logic unless this logic may yet find room.
	outlines := a.list("Where the logic changed most", noun{}, 0)
	for i, line := range c.Outline {
		t := forRest
		if i < 2 && logic == nil {
			t = forOutline
		}
		outlines.add(a.tier(t), 0, "- "+line+"\n").unless = logic
	}

	if logic == nil && c.Logic.Lines > 0 { // the lesser changes alone would pass for the release, so they are only counted
		c.Edits.Items = nil
		c.Data = onlyCounted(c.Data)
		c.Types = onlyCounted(c.Types)
	}
	a.addExcerpt("Edits that repeat", noun{"repeated edit", "repeated edits"}, c.Edits, forRest, 0)
	a.addPatches("Changed logic in built files", ofLogic, forLogic, c.Builds)

	ofData := forRest
	if c.Flagged.Lines+c.Logic.Lines == 0 { // then it is the release, as with time zones or certificates
		ofData = forLogic
	}
	a.addPatches("Changed data", noun{"line of data", "lines of data"}, ofData, c.Data...)
	a.addPatches("Changed types", noun{"line of types", "lines of types"}, forRest, c.Types...)
}

func onlyCounted(patches []Patch) []Patch {
	var all Patch
	for _, patch := range patches {
		all.Lines += patch.Lines
	}
	return []Patch{all}
}

// addPatches returns the last leaf, or nil if no patch was kept.
func (a account) addPatches(title string, of noun, t tier, patches ...Patch) (leaf *part) {
	list := a.list(title, of, 0)
	for _, patch := range patches {
		list.total += patch.Lines
		if patch.Diff != "" {
			leaf = list.add(a.tier(t), patch.Shown, patch.Diff)
		}
	}
	list.fenced("diff")
	return leaf
}
