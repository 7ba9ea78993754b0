package rule

import (
	"strings"

	"diffpress/diff"
	"diffpress/diff/lines"
	"diffpress/diff/role"
	"diffpress/diff/token"
)

// A class says where an edit is made: in a source, a build or a test, and there in code or in a
// string; or else in prose. Three changed comments, messages or bundles make no rule for a source's code.
type class uint8

const (
	inCode        class = 0
	inString      class = 1 // added to one of the next four
	inSource      class = 0
	inBuildFolder class = 2
	inBuild       class = 4 // that is known to be made from other files
	inTest        class = 6
	inProse       class = 8
)

// vouchesFor reports whether the other class matters no more than this one, in either respect.
func (c class) vouchesFor(other class) bool {
	return other == inProse || c <= other && c&inString <= other&inString
}

// classify judges each change by the first site, which is in the file that matters most. Where the
// two sides differ or the lexer is unsure, a change needs the votes of code, and gives those of prose.
func (r *rewrite) classify() {
	s := r.sites[0]
	f := r.first
	place := inSource
	if r.role == role.Test {
		place = inTest
	} else if f.Built {
		place = inBuild
	} else if role.BuildOf(f.Path()) != "" {
		place = inBuildFolder
	}
	r.classes = make([]class, len(r.changes))
	r.voices = make([]class, len(r.changes))
	for i, change := range r.changes {
		old := classOf(f.Old, s.Old, r.old, change.Old)
		new := classOf(f.New, s.New, r.new, change.New)
		needs := min(old, new)
		gives := max(old, new)
		if change.Old.Len() == 0 {
			gives = new
		} else if change.New.Len() == 0 {
			gives = old
		}
		switch {
		case r.role == role.Doc:
			needs = inProse
			gives = inProse
		case r.inDoubt:
			needs = inCode
			gives = inProse
		case r.verbatim && needs == inProse: // an order, which other orders may vouch for
			needs = inString
			gives = inString
		case r.verbatim:
			gives = max(gives, inString)
		}
		r.classes[i] = min(place+needs, inProse)
		r.voices[i] = min(place+gives, inProse)
	}
}

// classOf tells whether some bytes of text, which is the end of the line, lie in prose, a string or code.
func classOf(source *diff.Source, line int32, text string, change lines.Range) class {
	offset := source.Lines.Offset(int(line)+1) - len(text)
	start, end := offset+change.Start, offset+change.End
	spans := token.Within(source.Spans(), start-1, end)
	if len(spans) == 0 {
		return inCode
	}
	switch span := spans[len(spans)-1]; {
	case int(span.Start) > start || int(span.End) < end:
	case span.Kind.IsProse():
		return inProse
	case span.Kind.IsQuoted():
		// To take a string away or put one in, with its quotes, is to edit the code around it.
		hasQuotes := strings.ContainsAny(slice(text, change), "\"'`")
		if !hasQuotes || int(span.Start) < start && end < int(span.End) {
			return inString
		}
	}
	return inCode
}
