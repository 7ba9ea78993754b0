package outline

import (
	"slices"
	"strings"

	"diffpress/diff/token"
)

// A form is what a user of a declaration depends on. Types are in a spelling that ignores layout.
type form struct {
	params   []param
	result   string   // or the type of what is not called; empty if it is not written
	isLax    bool     // any arguments will do
	generics []string // the names of its type parameters, and of its owner's
}

type param struct {
	name, typ string
	value     string // its default
	optional  bool
	passed    passing
}

// A passing is how an argument reaches a parameter.
type passing uint8

const (
	byPosition passing = iota
	eitherWay
	byName
	restByPosition
	restByName
)

// A Reason is why a change breaks.
type Reason struct {
	Kind      ReasonKind `json:"kind"`
	Parameter string     `json:"parameter,omitempty"`
}

// A ReasonKind is one way to break a user.
type ReasonKind string

// The kinds of reason.
const (
	NameRemoved       ReasonKind = "removed"
	OverloadRemoved   ReasonKind = "overload-removed"
	ParameterRemoved  ReasonKind = "parameter-removed"
	ParameterRequired ReasonKind = "parameter-required"
	ParameterMoved    ReasonKind = "parameter-moved" // also from or to being passed by name
	OtherType         ReasonKind = "type"
	NewlyRequired     ReasonKind = "required" // of those who implement, build or match its owner
)

// same reports whether two forms differ at most in names that no user writes.
func (l *language) same(old, new form) bool {
	return old.result == new.result && slices.EqualFunc(old.params, new.params, func(a, b param) bool {
		if !l.named {
			a.name, b.name = "", ""
		}
		return a == b
	})
}

// breaks returns why a call that suits the old form may not suit the new one.
func (l *language) breaks(old, new form, isVague func(word string) bool) []Reason {
	if new.isLax {
		return nil
	} else if l.named {
		return namedBreaks(old.params, new.params)
	}
	if reasons := countBreaks(old.params, new.params); reasons != nil || !l.typed {
		return reasons
	}
	differs := func(a, b string) bool {
		const sharedReceiver = "& self" // which any caller can give
		return a != b && a != "" && b != "" && b != sharedReceiver && !mayBeAlike(a, b, func(word string) bool {
			return isVague(word) || slices.Contains(old.generics, word) || slices.Contains(new.generics, word)
		})
	}
	for i, p := range old.params[:min(len(old.params), len(new.params))] {
		if q := new.params[i]; differs(p.typ, q.typ) || p.passed == restByPosition && q.passed != p.passed {
			return []Reason{{Kind: OtherType}}
		}
	}
	if differs(old.result, new.result) {
		return []Reason{{Kind: OtherType}}
	}
	return nil
}

// mayBeAlike reports whether a word that only one of two types has is vague, and so could make up the difference.
func mayBeAlike(a, b string, isVague func(string) bool) bool {
	wordsA := strings.Fields(a)
	wordsB := strings.Fields(b)
	if len(wordsA)*len(wordsB) > 1<<16 {
		return true
	}
	hasOwn := func(words, others []string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return isVague(word) && !slices.Contains(others, word) })
	}
	return hasOwn(wordsA, wordsB) || hasOwn(wordsB, wordsA)
}

// countBreaks compares parameters that are passed by position. Their names serve only to say which is meant.
func countBreaks(old, new []param) (reasons []Reason) {
	required := func(params []param) []param {
		return slices.DeleteFunc(slices.Clone(params), func(p param) bool { return p.optional })
	}
	surplus := func(kind ReasonKind, more, fewer []param) {
		own := slices.DeleteFunc(slices.Clone(more), func(p param) bool { return indexOf(fewer, p.name) >= 0 })
		if len(own) != len(more)-len(fewer) {
			own = more[len(fewer):]
		}
		for _, p := range own {
			reasons = append(reasons, Reason{kind, p.name})
		}
	}
	if len(new) < len(old) && !takes(new, restByPosition) {
		surplus(ParameterRemoved, old, new)
	}
	if before, after := required(old), required(new); len(after) > len(before) {
		surplus(ParameterRequired, after, before)
	}
	for i, p := range old {
		if at := indexOf(new, p.name); reasons == nil && at > i && new[at].typ == p.typ && new[i].typ != p.typ {
			return []Reason{{ParameterMoved, p.name}}
		}
	}
	return reasons
}

// namedBreaks compares parameters as Python binds them. A removal shifts all that follow it,
// so a move is given only if nothing else breaks.
func namedBreaks(old, new []param) (reasons []Reason) {
	var moved []Reason
	matched := make([]bool, len(new))
	for i, p := range old {
		at := indexOf(new, p.name)
		if p.passed == byPosition && i < len(new) && new[i].passed <= eitherWay {
			at = i
		}
		if p.passed >= restByPosition || at < 0 {
			taken := i < len(new) && new[i].passed <= eitherWay
			byPlace := takes(new, restByPosition) && !taken
			byWord := takes(new, restByName)
			kept := [...]bool{byPlace, byPlace && byWord, byWord, takes(new, restByPosition), byWord}[p.passed]
			if !kept {
				reasons = append(reasons, Reason{ParameterRemoved, p.name})
			}
			continue
		}
		q := new[at]
		matched[at] = true
		if p.optional && !q.optional {
			reasons = append(reasons, Reason{ParameterRequired, p.name})
		} else if p.passed != byName && at != i || q.passed != eitherWay && q.passed != p.passed {
			moved = append(moved, Reason{ParameterMoved, p.name})
		}
	}
	for at, q := range new {
		renamed := at < len(old) && slices.Contains(reasons, Reason{ParameterRemoved, old[at].name})
		if !matched[at] && !q.optional && !renamed && !takes(old, restByPosition) && !takes(old, restByName) {
			reasons = append(reasons, Reason{ParameterRequired, q.name})
		}
	}
	if reasons == nil && moved != nil {
		return moved[:1]
	}
	return reasons
}

func indexOf(params []param, name string) int {
	return slices.IndexFunc(params, func(p param) bool { return name != "" && p.name == name })
}

func takes(params []param, passed passing) bool {
	return slices.ContainsFunc(params, func(p param) bool { return p.passed == passed })
}

// mostParameters is the JVM's limit, and keeps the comparison of two lists quick.
const mostParameters = 255

func (d *decl) readForm() form {
	if d.form == nil {
		read := d.file.language.form(d, d.file.Run(d.head, d.headEnd))
		read.params = read.params[:min(len(read.params), mostParameters)]
		d.form = &read
	}
	return *d.form
}

// spell returns a type or a value as its pieces with a blank between them. It drops trailing commas,
// lifetimes, the kind of quotes and, where a qualifier is given, the words before it, which imports decide.
func (f *file) spell(r run, qualifier string) string {
	var words []string
	var last token.Piece
	for p := range f.Cursor().Pieces(r.Start(), r.End()) {
		switch {
		case qualifier != "" && p.Is(qualifier) && last.IsWord() && len(words) > 0 && !f.isEllipsis(p):
			words = words[:len(words)-1]
		case p.Is("'") || last.Is("'"):
		case p.IsQuoted():
			words = append(words, `"`+p.Text+`"`)
		case p.Is(")", "]", "}", ">") && len(words) > 0 && isOneOf(words[len(words)-1], ",", ";"):
			words[len(words)-1] = p.Text
		case p.Is(",") && len(words) > 0 && words[len(words)-1] == "<":
		default:
			words = append(words, p.Text)
		}
		last = p
	}
	return strings.ReplaceAll(strings.Join(words, " "), " < >", "")
}

func (f *file) isEllipsis(dot token.Piece) bool { return strings.HasPrefix(f.Text[dot.Start:], "..") }

// typeParameters returns the names that a list such as <K, V: Clone> declares.
func (f *file) typeParameters(group token.Piece) (names []string) {
	for _, item := range f.List(group) {
		names = append(names, item.Skip("const").At(0).Text)
	}
	return names
}
