package decl

import (
	"iter"
	"strings"

	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// Text returns the declaration's source, and is empty for one that has none.
func (d *Decl) Text() string {
	if d.End == 0 {
		return ""
	}
	return d.File.Text[d.Start:d.End]
}

// HeaderText returns the source without the body.
func (d *Decl) HeaderText() string {
	if d.HeadEnd <= d.Start {
		return ""
	}
	return d.File.Text[d.Start:d.HeadEnd]
}

// Before returns the comments, attributes and modifiers that stand before the name.
func (d *Decl) Before() string {
	if d.End == 0 {
		return ""
	}
	return d.File.Text[min(d.File.CommentsBefore(d.Start), d.At):d.At]
}

// IsCallSignature tells the member that says how a value is called from a constructor, which has a word before its list.
func (d *Decl) IsCallSignature() bool {
	return d.Kind == Constructor && d.End > 0 && strings.IndexByte("(<", d.File.Text[d.At]) >= 0
}

// longestSignature keeps a generated type of thousands of lines from filling the report.
const longestSignature = 2000

// Signature returns the header from its name on, as Show does.
func (d *Decl) Signature() string {
	if d.HeadEnd > d.Head {
		return d.File.Show(d.Head, d.HeadEnd)
	}
	if own, hasOne := d.Syntax.(interface{ Signature() string }); hasOne {
		return own.Signature()
	}
	return ""
}

// Show returns a stretch of the file on one line, without comments.
func (f *File) Show(start, end int) string {
	var line []byte
	var last token.Piece
	for p := range f.Cursor().Pieces(start, end) {
		switch {
		case len(line) > longestSignature:
			return string(line) + "…"
		case p.Is(")", "]", ">") && last.Is(",") && last.End < p.Start:
			line = line[:len(line)-1]
		case last.Exists() && last.End < p.Start && !last.Is("(", "[", "<") && !p.Is(")", "]", ","):
			line = append(line, ' ')
		}
		text := f.Text[p.Start:p.End]
		if p.IsQuoted() {
			text = strings.Join(strings.Fields(text), " ")
		}
		line = append(line, text...)
		last = p
	}
	return string(line)
}

// ShowRun is Show for some pieces.
func (f *File) ShowRun(r syntax.Run) string { return f.Show(r.Start(), r.End()) }

// Spell returns a stretch of the file in a form that ignores layout, comments, trailing commas and the kind of quotes.
func (f *File) Spell(start, end int) string {
	var line []byte
	var last token.Piece
	for p := range f.Cursor().Pieces(start, end) {
		switch {
		case p.Nesting() < 0 && last.Is(","):
			line = line[:len(line)-1]
		case last.Is(","), last.IsWord() && (p.IsWord() || p.IsQuoted()):
			line = append(line, ' ')
		}
		if p.IsQuoted() {
			line = append(line, `"`+p.Text+`"`...)
		} else {
			line = append(line, p.Text...)
		}
		last = p
	}
	return string(line)
}

// IsUpper reports whether a name is written as constants are.
func IsUpper(name string) bool { return name == strings.ToUpper(name) && name != strings.ToLower(name) }

// HasWord reports whether text has word, other than as part of a longer one.
func HasWord(text, word string) bool {
	for at := range token.Occurrences(text, word) {
		if token.StandsAlone(text, at, at+len(word)) {
			return true
		}
	}
	return false
}

// Words yields the words of a text, whatever they stand in.
func Words(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := 0; at < len(text); at++ {
			size := token.WordSize(text[at:])
			if size > 0 && !yield(text[at:at+size]) {
				return
			}
			at += size
		}
	}
}

// Differences returns the items of each side whose key the other lacks.
func Differences[T any](old, new []T, key func(T) string) (gone, come []T) {
	if len(old) == 1 && len(new) == 1 && key(old[0]) == key(new[0]) {
		return nil, nil
	}
	without := func(items, others []T) (left []T) {
		keys := make(map[string]bool, len(others))
		for _, other := range others {
			keys[key(other)] = true
		}
		for _, item := range items {
			if !keys[key(item)] {
				left = append(left, item)
			}
		}
		return left
	}
	return without(old, new), without(new, old)
}
