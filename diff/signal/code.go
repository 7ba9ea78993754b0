package signal

import (
	"path"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/parallel"
	"diffpress/content/pkginfo"
	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/lines"
	"diffpress/diff/role"
	"diffpress/diff/token"
)

// mostClues bounds the memory for one identity in one file. Its clues are all
// linked or counted up to there, and a flood of it cannot crowd out another.
const mostClues = 10_000

// codeFindings runs the detectors over the changed code, and keeps what the old version lacks.
func (r *release) codeFindings() ([]finding, error) {
	perChange := make([][]clue, len(r.Changes))
	parallel.Each(len(r.Changes), func(i int) { perChange[i] = r.gainedClues(r.Changes[i]) })
	all := append(r.scriptClues(), slices.Concat(perChange...)...)

	var unkept []*tree.File
	for _, change := range r.Changes {
		if change.New != nil && !change.SameContent() && isUnkeptProgram(change.New.File, r.Loaded) {
			unkept = append(unkept, change.New.File)
		}
	}
	count := len(all)
	err := eachChunk(r.New, unkept, r.Loaded, func(p *program, within lines.Range) {
		all = append(all, p.clues([]lines.Range{within}, r.isDormant(p.Path), nil)...)
	})
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(all[count:], func(a, b clue) int { return strings.Compare(a.place.Path, b.place.Path) })

	wanted := newSearch(all)
	if err := r.strikeKnown(wanted); err != nil {
		return nil, err
	}
	var findings []finding
	for _, s := range all {
		if wanted.has(s.identity) {
			findings = append(findings, finding{*s.topic, s.item, s.place})
		}
	}
	// A group links to its first finding, which should be in a source and not in its bundle.
	slices.SortStableFunc(findings, func(a, b finding) int {
		return min(len(role.BuildOf(a.Path)), 1) - min(len(role.BuildOf(b.Path)), 1)
	})
	return findings, nil
}

// isDormant reports whether a file comes with the package, and neither installing nor using it runs that file.
func (r *release) isDormant(file string) bool {
	isGemTooling := r.New.Package.Ecosystem == ecosystem.Gem && !r.Loaded.Has(file) && (path.Ext(file) == pkginfo.GemspecSuffix ||
		slices.Contains([]string{"Gemfile", "Rakefile", "bin/setup", "bin/console"}, file))
	isStart := func(start role.Reference) bool { return start.Path == file }
	return r.Loaded.IsDormant(file) || isGemTooling && !slices.ContainsFunc(r.declared.Layout.Starts, isStart)
}

// gainedClues returns the clues on the lines that a file gained, less those that it had before.
func (r *release) gainedClues(change *diff.Change) []clue {
	if change.New == nil || !change.New.IsText() || change.SameContent() {
		return nil
	}
	language := r.Loaded.Runs(change.New.File)
	if language == nil {
		return nil
	}
	p := newProgram(change.New, language)
	hasLines := !change.Binary && change.NotCompared == ""
	ranges := p.whole()
	touchesChange := func(clue) bool { return true }
	if hasLines {
		var wakes bool
		ranges, wakes = aroundEdits(change)
		touchesChange = func(c clue) bool {
			return wakes || firstAdded(change, p.Lines.LineAt(c.start), p.Lines.LineAt(c.end-1)) >= 0
		}
	}
	clues := p.clues(ranges, r.isDormant(p.Path), touchesChange)
	if change.Old != nil && len(clues) > 0 {
		old := newProgram(change.Old, language)
		wanted := newSearch(clues)
		wanted.strike(old, old.whole()[0], false)
		clues = slices.DeleteFunc(clues, func(c clue) bool { return !wanted.has(c.identity) })
	}
	return locate(clues, change)
}

// locate puts the clues of a file's new text in order, and gives each its place.
func locate(clues []clue, change *diff.Change) []clue {
	slices.SortStableFunc(clues, func(a, b clue) int { return a.start - b.start })
	locator := locator{change: change}
	for i, c := range clues {
		clues[i].place = locator.place(c.start, c.end)
	}
	return clues
}

// aroundEdits returns the bytes of the added lines and of a few before and after, since a
// call can begin above the line that gained its argument. Removing the mark that opens a
// comment wakes unchanged lines as code; then those are included, and wakes is true.
func aroundEdits(change *diff.Change) (ranges []lines.Range, wakes bool) {
	text := change.New.Lines
	for _, edit := range change.Edits {
		start := text.Offset(max(edit.New.Start-2, 0))
		end := text.Offset(min(edit.New.End+2, text.Len()))
		if woken := wokenBytes(change, edit); woken > 0 {
			end = max(end, min(text.Offset(edit.New.End)+woken, len(text.String())))
			wakes = true
		} else if edit.New.Len() == 0 {
			continue
		}
		if last := len(ranges) - 1; last >= 0 && start <= ranges[last].End {
			ranges[last].End = max(end, ranges[last].End)
		} else {
			ranges = append(ranges, lines.Range{Start: start, End: end})
		}
	}
	return ranges, wakes
}

// wokenBytes returns how much of what follows an edit was inside a comment or string that the edit no longer opens.
func wokenBytes(change *diff.Change, edit lines.Edit) int {
	if edit.Old.Len() == 0 || change.Old.CarriedInto(edit.Old.End) == token.Plain {
		return 0
	}
	removed := change.Old.Lines.Slice(edit.Old.Start, edit.Old.End)
	opens := strings.Count(removed, "/*") > strings.Count(removed, "*/") ||
		strings.Count(removed, `"""`)%2 == 1 || strings.Count(removed, "'''")%2 == 1
	if !opens || edit.New.End == change.New.Lines.Len() || change.New.CarriedInto(edit.New.End) != token.Plain {
		return 0
	}
	after := change.Old.Lines.Offset(edit.Old.End)
	if carried := token.Within(change.Old.Spans(), after-1, after); len(carried) > 0 {
		return int(carried[0].End) - after
	}
	return 0
}

func (p *program) whole() []lines.Range { return []lines.Range{{End: len(p.Text)}} }

// clues returns the clues that count. In code that is dormant, tests
// and examples that nothing loads, only concealment outside strings does.
func (p *program) clues(ranges []lines.Range, dormant bool, counts func(clue) bool) []clue {
	var found []clue
	seen := map[identity]int{}
	s := scanner{program: p, report: func(c clue) bool {
		if seen[c.identity] == mostClues || counts != nil && !counts(c) {
			return true
		}
		kind := p.SpanAt(c.start).Kind
		if (dormant || p.inTestModule(c.start)) && (c.topic.level != High || kind.IsQuoted() || kind.IsProse()) {
			return true
		}
		seen[c.identity]++
		c.place.Path = p.Path
		found = append(found, c)
		return true
	}}
	for _, within := range ranges {
		s.scan(within)
		if !dormant {
			s.hosts(within)
		}
	}
	return found
}

// scriptClues reads npm's install scripts, which are shell code inside JSON.
func (r *release) scriptClues() []clue {
	var found []clue
	old := installCommands(r.declared.Old)
	for _, script := range pkginfo.InstallScripts(r.declared.New) {
		if old[script.Name] == script.Value {
			continue
		}
		p := newProgram(diff.NewSource(tree.NewFile(script.Path, tree.Regular, script.Value)), token.Shell)
		isNews := func(c clue) bool { return c.topic != network && c.topic != evaluation }
		for _, c := range p.clues(p.whole(), false, isNews) {
			c.place = r.declarations.Entry(script)
			found = append(found, c)
		}
	}
	return found
}
