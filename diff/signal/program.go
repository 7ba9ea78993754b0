package signal

import (
	"cmp"
	"strings"
	"sync"

	"diffpress/diff"
	"diffpress/diff/imports"
	"diffpress/diff/role"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// A program is a text as the detectors see it: tokens that can be stepped through in
// both directions from any place, so that only the surroundings of a trigger are ever read.
// It belongs to one goroutine.
type program struct {
	*diff.Source
	*token.Cursor
	dialect dialect

	// What has been learnt from the whole text, each on first need.
	imports  func() imports.List
	mentions map[string]bool
	aliases  map[string]map[string]bool
	decoders []token.Piece
	searched bool // for decoders
	tests    role.InlineTests

	isOutgoing *bool
}

// newProgram reads source as language, which need not be the one that its name suggests.
func newProgram(source *diff.Source, language *token.Language) *program {
	if language != source.Language {
		source = &diff.Source{File: source.File, Lines: source.Lines, Language: language}
	}
	cursor := token.NewCursor(source.Text, source.Spans)
	readImports := func() imports.List { return imports.Read(syntax.NewReader(source.Text, language, source.Spans)) }
	return &program{
		Source: source, Cursor: cursor, dialect: cmp.Or(dialects[language.Family()], settings),
		imports: sync.OnceValue(readImports), mentions: map[string]bool{}, aliases: map[string]map[string]bool{},
	}
}

// reach is how many pieces a detector walks from a trigger, which keeps the scan linear.
const reach = 120

// statementEnd returns the offset at which the expression that starts at first ends.
func (p *program) statementEnd(first token.Piece) int {
	last := first
	depth := first.Nesting()
	for range reach {
		at := p.Next(last)
		depth += at.Nesting()
		newLine := !p.SameLine(last, at) && !at.Is(".", "+", ")", "]", "}") && !last.Is(".", "+", ",", `\`, "|")
		if !at.Exists() || depth < 0 || depth == 0 && (at.Is(";") || at.Is(",") && p.dialect == js || newLine) {
			break
		}
		last = at
	}
	return last.End
}

// contains reports whether the text has phrase anywhere, and remembers the answer.
func (p *program) contains(phrase string) bool {
	if _, known := p.mentions[phrase]; !known {
		p.mentions[phrase] = strings.Contains(p.Text, phrase)
	}
	return p.mentions[phrase]
}
