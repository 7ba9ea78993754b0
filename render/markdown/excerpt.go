package markdown

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"diffpress/content/pkginfo"
	"diffpress/diff"
	"diffpress/diff/lines"
	"diffpress/diff/outline"
	"diffpress/diff/phrase"
	"diffpress/diff/report"
	"diffpress/diff/token"
)

// How much of the lines to read an abstract keeps.
const (
	excerptLines   = 120 // in all; up to this many, the logic is whole
	excerptPerFile = 24  // of longer logic
	sampleGone     = 3   // old lines of one edit, of longer logic
	sampleNew      = 8   // new ones, in a file with many edits
	excerptPiece   = 8   // lines that find room together, or not at all
	shortEdit      = 4   // lines a side of an edit that is easier to read whole than with holes
	excerptWidth   = 200 // bytes of a line, or of a value in the metadata
)

// An Excerpt is a few lines of a diff, as visible text. One that starts a hunk names its file.
type Excerpt struct {
	Diff  string
	Lines int // of code to read
}

// addExcerpts takes short logic whole, in its reading order, and of longer logic a sample, the largest files
// first. A release with none shows its data, or else its types, but not the files that change in every release.
// It returns the files that it shows any of.
func (a *Abstract) addExcerpts(r *report.Report) map[*report.File]bool {
	shown := map[*report.File]bool{}
	for _, sort := range []struct {
		title string
		kind  report.Kind
		lines func(*report.File) int
	}{
		{"", report.Logic, func(f *report.File) int { return f.CodeByKind.Logic }},
		{"Data", report.Data, func(f *report.File) int { return f.CodeByKind.Data }},
		{"Types", report.Types, func(f *report.File) int { return f.CodeByKind.Types }},
	} {
		var files []*report.File
		total := 0
		for _, i := range r.ReadingOrder {
			f := r.Files[i]
			// A traced build's source is shown, and the places that this leaves.
			if sort.lines(f) > 0 && (f.Build == nil || f.Build.NotTraced != "") && (sort.title == "" || !isRoutine(r, f)) {
				files = append(files, f)
				total = total + sort.lines(f)
			}
		}
		if total == 0 {
			continue
		}
		perFile := excerptLines
		room := excerptLines
		isSample := total > excerptLines
		if isSample {
			perFile = max(excerptPerFile, room/len(files))
			slices.SortStableFunc(files, func(a, b *report.File) int { return sort.lines(b) - sort.lines(a) })
		}
		for _, f := range files {
			if room > 0 {
				x := excerpter{file: f, kind: sort.kind, room: min(room, perFile), isSample: isSample}
				a.Excerpts = append(a.Excerpts, x.run()...)
				shown[f] = true
				room = room - x.written
				total = total - min(x.covered, sort.lines(f))
			}
		}
		a.ExcerptsOf = sort.title
		a.MoreLines = total
		break
	}
	return shown
}

// isManifest reports whether a file is packaging that the metadata's changes speak for.
func isManifest(r *report.Report, f *report.File) bool {
	name := f.Path()
	declares := func(e pkginfo.Entry) bool { return e.Path == name && e.Line > 0 }
	return f.Kind == report.Data && (strings.Contains(name, "-info/") || strings.HasPrefix(name, "Cargo.") ||
		name == "package.json" || slices.ContainsFunc(r.Metadata.New, declares))
}

// isRoutine reports whether data is the kind that nobody decides an upgrade on: settings of tools, lock files
// and translations.
func isRoutine(r *report.Report, f *report.File) bool {
	name := "/" + strings.ToLower(f.Path())
	return isManifest(r, f) || isNativeListing(f) || strings.Contains(path.Base(name), "lock") ||
		token.HasAnySuffix(name, ".po", ".pot", ".mo", ".xlf", ".ftl", ".sum", ".map", ".tsbuildinfo") ||
		token.ContainsAny(name, "/.", "/locale", "/i18n/")
}

// An excerpter writes the edits of one file that have code to read, each with a line before and after it.
type excerpter struct {
	file *report.File
	kind report.Kind // of the lines
	room int         // lines
	// isSample has it pass over a file's imports, show the start of many edits, and put mere deletions last.
	isSample bool

	pieces           []Excerpt
	rows             int // of the last piece
	written, covered int // lines of code that were written, and that were written or summed up
	indent           int // blanks that all lines of the hunk start with
}

func (x *excerpter) run() []Excerpt {
	if x.isSample {
		x.pass(func(edit lines.Edit) bool { return edit.New.Len() > 0 && !x.isPreamble(edit) })
		x.pass(func(edit lines.Edit) bool { return edit.New.Len() == 0 && !x.isPreamble(edit) })
	} else {
		x.pass(func(lines.Edit) bool { return true })
	}
	return x.pieces
}

func (x *excerpter) pass(takes func(lines.Edit) bool) {
	new := x.file.Lines(diff.New)
	next := -1 // next is the first new line that is not written yet
	context := func(end int) {
		for ; next < min(end, new.Len()); next++ {
			x.write(' ', x.clip(new.Line(next), 0), 0)
		}
	}
	for i, edit := range x.file.Edits {
		if x.written >= x.room {
			break
		}
		code := [2][]int{x.codeLines(diff.Old, edit), x.codeLines(diff.New, edit)}
		if len(code[diff.Old])+len(code[diff.New]) == 0 || !takes(edit) {
			continue
		}
		if indent := x.commonIndent(edit); next < 0 || edit.New.Start-next > 1 || indent < x.indent {
			x.rows = 0
			x.indent = indent
			next = max(next, edit.New.Start-1, 0)
			x.write('@', fmt.Sprintf("@ %s:%d", clip(x.file.Path(), 0), edit.New.Start+1), 0)
		}
		context(edit.New.Start)
		from := 0
		if len(code[diff.Old]) > 0 && len(code[diff.New]) > 0 {
			from = differenceStart(x.file.Old.Lines.Line(code[diff.Old][0]), new.Line(code[diff.New][0]))
		}
		// What is new matters more, so what is gone gets a third of the room if there is too little.
		spare := x.room - x.written
		gone := max(spare-len(code[diff.New]), spare/3, shortEdit)
		if x.isSample {
			gone = min(gone, sampleGone)
			spare = min(spare, max(sampleNew, x.room/len(x.file.Edits)))
		}
		x.side(diff.Old, edit, code[diff.Old], gone, from)
		x.side(diff.New, edit, code[diff.New], max(min(spare, x.room-x.written), shortEdit), from)
		next = edit.New.End
		if i+1 == len(x.file.Edits) || x.file.Edits[i+1].New.Start > next {
			context(next + 1)
		}
	}
}

// isPreamble reports whether an edit ends before the first of the file's changed declarations.
func (x *excerpter) isPreamble(edit lines.Edit) bool {
	return len(x.file.Declarations) > 0 && !slices.ContainsFunc(x.file.Declarations, func(d outline.Declaration) bool {
		return d.Line <= diff.Place{Side: d.Side}.On().Of(edit).End
	})
}

// side writes one side of an edit: up to most of its code, and a count of each run that is left out.
func (x *excerpter) side(side diff.Side, edit lines.Edit, code []int, most, from int) {
	text := x.file.Lines(side)
	all := side.Of(edit)
	sign := "-+"[side]
	next := all.Start
	blob := 0
	skipTo := func(line int) {
		if line-next > 1 && all.Len() > shortEdit {
			x.write(sign, "… "+phrase.Count(line-next, "line"), blob)
			x.covered += blob
		} else {
			for ; next < line; next++ {
				x.write(sign, x.clip(text.Line(next), 0), 0)
			}
		}
		blob = 0
	}
	for _, line := range code {
		if most == 0 {
			break
		}
		isInner := line > all.Start && line+1 < all.End
		if isInner && isBlob(text.Line(line)) && isBlob(text.Line(line-1)) && isBlob(text.Line(line+1)) {
			blob++
			continue
		}
		skipTo(line)
		x.write(sign, x.clip(text.Line(line), from), 1)
		next = line + 1
		from = 0
		most = most - 1
		x.written = x.written + 1
		x.covered = x.covered + 1
	}
	skipTo(all.End)
}

// isBlob reports whether a line is all base64, as in a certificate. Nobody reads the middle of those.
func isBlob(line string) bool {
	line = strings.TrimSpace(line)
	return len(line) >= 60 && !strings.ContainsFunc(line, func(r rune) bool {
		return r > 'z' || !token.IsWordByte(byte(r)) && r != '+' && r != '/'
	})
}

// codeLines returns the lines of one side of an edit that are to read, and of the kind.
func (x *excerpter) codeLines(side diff.Side, edit lines.Edit) (found []int) {
	all := side.Of(edit)
	toRead := x.file.ToRead[side]
	first, _ := slices.BinarySearchFunc(toRead, all.Start, func(r lines.Range, line int) int { return r.End - 1 - line })
	for _, r := range toRead[first:] {
		if r.Start >= all.End {
			break
		}
		for line := max(r.Start, all.Start); line < min(r.End, all.End); line++ {
			if x.file.IsCodeOf(x.kind, side, line) {
				found = append(found, line)
			}
		}
	}
	return found
}

func (x *excerpter) commonIndent(edit lines.Edit) int {
	common := excerptWidth
	around := lines.Range{Start: max(0, edit.New.Start-1), End: min(edit.New.End+1, x.file.Lines(diff.New).Len())}
	for side, r := range [...]lines.Range{diff.Old: edit.Old, diff.New: around} {
		for line := r.Start; line < r.End; line++ {
			if text := x.file.Lines(diff.Side(side)).Line(line); strings.TrimSpace(text) != "" {
				common = min(common, token.IndentSize(text))
			}
		}
	}
	return common
}

func (x *excerpter) clip(line string, from int) string {
	indent := min(x.indent, token.IndentSize(line))
	return clip(line[indent:], max(0, from-indent))
}

func (x *excerpter) write(sign byte, text string, code int) {
	if x.rows%excerptPiece == 0 {
		x.pieces = append(x.pieces, Excerpt{})
	}
	last := &x.pieces[len(x.pieces)-1]
	last.Diff = last.Diff + string(sign) + text + "\n"
	last.Lines = last.Lines + code
	x.rows = x.rows + 1
}
