package rust

import (
	"strings"

	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// That a type has a trait is a member of the type, named "<impl Trait>", whether it is derived or written out.

// standardTraits bring no method that a trait could have given up, and derive nothing but themselves.
const standardTraits = `Any Clone Copy Debug Default Display Eq Hash Ord PartialEq PartialOrd Send Sized Sync Unpin
	Serialize Deserialize Error`

func (r reader) readTrait(it item, s syntax.Run) *decl.Decl {
	d := r.declare(decl.Class, it, s[1])
	head, _ := s[:len(s)-1].Cut("where")
	_, bounds := head.Cut(":")
	for _, bound := range bounds.Split("+") {
		if path, _ := bound.Skip("::").Path("::"); path != nil {
			base := refTo(path)
			base.Access = decl.Hidden // a supertrait's methods are listed with that
			base.OnlyAdds = decl.HasWord(standardTraits, path[len(path)-1])
			base.Passes = func(name string) bool { return !strings.HasPrefix(name, "<") }
			d.Bases = append(d.Bases, base)
		}
	}
	body := s.Last()
	d.Load = func() {
		adopt := func(member *decl.Decl, it item) {
			member.Access = it.visible()
			member.Required = !syntax.Opens(it.rest.Last(), '{') && !it.rest.Has("=")
			d.Sealed = d.Sealed || member.Required && member.Access == decl.Hidden
		}
		reader{File: d.File, parent: d, adopt: adopt}.read(d.File.Inside(body))
	}
	return d
}

func isTrait(d *decl.Decl) bool {
	return d != nil && d.Kind == decl.Class && strings.HasSuffix(strings.TrimRight(d.File.Text[d.Start:d.At], " \t\r\n"), "trait")
}

// An implHead is the parts of "impl<generics> trait for self where clause".
type implHead struct {
	generics            token.Piece
	trait, self, clause syntax.Run
}

func cutImpl(s syntax.Run) (h implHead) {
	s = s.From(s.Index("impl") + 1)
	if syntax.IsAngled(s.At(0)) {
		h.generics = s[0]
		s = s[1:]
	}
	if syntax.Opens(s.Last(), '{') {
		s = s[:len(s)-1]
	}
	s, h.clause = s.Cut("where")
	h.trait, h.self = s.Cut("for")
	if len(h.self) == 0 {
		h.self = h.trait
		h.trait = nil
	}
	return h
}

// pathIn returns the path of a type, behind any reference.
func pathIn(t syntax.Run) []string {
	t = t.Skip("&", "mut", "dyn", "::", "!")
	if t.Starts("'") {
		t = t.From(2).Skip("mut")
	}
	path, _ := t.Skip("::").Path("::")
	return path
}

// longestDetail keeps the gathering of an impl's associated types linear.
const longestDetail = 1 << 14

// readImpl gives the module the block's items. Those for a trait are listed with the trait.
func (r reader) readImpl(it item, s syntax.Run) {
	head := cutImpl(s)
	owner := pathIn(head.self)
	if owner == nil {
		owner = []string{head.self.At(0).Text}
	}
	block := r.newBlock(it, s[0], s.At(len(s)-2).End)
	block.Owner = owner
	isForTrait := head.trait != nil
	if isForTrait {
		block.Kind = decl.Impl
		block.Access = it.visible()
		block.Name = "<impl " + head.spell(r.File, head.trait, owner[len(owner)-1]) + head.reference() + ">"
		r.parent.Add(block)
	}
	r.block = block
	r.adopt = func(d *decl.Decl, _ item) {
		d.Owner = owner
		if isForTrait || it.isHidden() && d.Access == decl.Public {
			d.Access = decl.Hidden
		}
		if isForTrait && d.Kind == decl.Alias && len(block.Detail) < longestDetail {
			block.Detail += d.HeaderText() + ";"
		}
	}
	if body := s.Last(); len(body.Text) > len("{}") {
		r.read(r.Inside(body))
	}
}

func (h implHead) reference() string {
	switch {
	case h.self.Starts("&") && h.self.Has("mut"):
		return " for &mut"
	case h.self.Starts("&"):
		return " for &"
	}
	return ""
}

var needlessCommas = strings.NewReplacer("<, , ", "<", "<, >", "", "<, ", "<", ", >", ">", "<>", "")

// spell writes a trait or a type without qualifiers and lifetimes, and with "_" for the block's own type parameters.
func (h implHead) spell(f *decl.File, t syntax.Run, owner string) string {
	if path, rest := t.Skip("::").Path("::"); path != nil && len(rest) == 0 && !h.generics.Exists() {
		return path[len(path)-1]
	}
	parameters := parameterNames(f, h.generics)
	var words []string
	var last token.Piece
	for p := range f.Cursor().Pieces(t.Start(), t.End()) {
		switch {
		case p.Is("::") && last.IsWord() && last.End == p.Start && len(words) > 0:
			words = words[:len(words)-1]
		case p.Is("'", "::") || last.Is("'"):
		case p.Is(parameters...):
			words = append(words, "_")
		case p.Is("Self"):
			words = append(words, h.spellSelf(f, owner))
		case p.Is("as"):
			words = append(words, " as ")
		case p.Is(",", "mut", "dyn", "const"):
			words = append(words, p.Text+" ")
		default:
			words = append(words, p.Text)
		}
		last = p
	}
	text := needlessCommas.Replace(strings.Join(words, ""))
	if trait, argument, _ := strings.Cut(text, "<"); strings.HasPrefix(trait, "Partial") && argument == h.spellSelf(f, owner)+">" {
		return trait
	}
	return text
}

func (h implHead) spellSelf(f *decl.File, owner string) string {
	if owner == "" {
		return "Self"
	}
	return h.spell(f, h.self, "")
}

// parameterNames returns the names that a list such as <'a, K, V: Clone> declares, but for lifetimes.
func parameterNames(f *decl.File, list token.Piece) (names []string) {
	if !syntax.IsAngled(list) {
		return nil
	}
	for _, parameter := range f.List(list) {
		if !parameter.Starts("'") {
			names = append(names, newItem(f, parameter).rest.Skip("const").At(0).Text)
		}
	}
	return names
}

// derived is the syntax of a trait that is derived, under a condition if that has any pieces.
type derived struct{ condition syntax.Run }

func readDerives(d *decl.Decl, it item) {
	for _, a := range it.allAttributes(d.File) {
		if !a.Starts("derive") {
			continue
		}
		for _, path := range d.File.Inside(a.At(1)).Split(",") {
			member := d.Declare(decl.Impl, decl.Public, path, path.Last())
			member.Name = "<impl " + member.Name + ">"
			member.Syntax = derived{a.condition}
			if list := it.rest.At(2); syntax.IsAngled(list) { // on which its bounds depend
				member.Detail = list.Text
			}
		}
	}
}

// traitWord returns the first word that the name of an impl has of its own.
func traitWord(name string) string {
	for word := range decl.Words(name) {
		if word != "impl" && word != "for" {
			return word
		}
	}
	return ""
}
