package rust

import (
	"strings"

	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// An item is a statement, cut after its attributes and its visibility.
type item struct {
	whole, rest syntax.Run
	attributes  syntax.Run // with their "#"
	access      decl.Access
}

func newItem(f *decl.File, s syntax.Run) item {
	rest := s
	for rest.Starts("#") && syntax.Opens(rest.From(1).Skip("!").At(0), '[') {
		isInner := rest[1].Is("!")
		rest = rest.From(1).Skip("!")[1:]
		if isInner { // which belongs to the module, and not to its first item
			s = rest
		}
	}
	it := item{whole: s, attributes: s[:len(s)-len(rest)]}
	if rest.Starts("pub") {
		rest = rest[1:]
		if syntax.Opens(rest.At(0), '(') && f.Inside(rest[0]).At(0).Is("crate", "super", "self", "in") {
			rest = rest[1:]
		} else {
			it.access = it.visible()
		}
	}
	it.rest = rest
	return it
}

// itemOf reads the header of a declaration again.
func itemOf(d *decl.Decl) item {
	return newItem(d.File, d.File.Angled(d.File.Run(d.Start, d.HeadEnd)))
}

// visible returns the access of an item that is public by its place or by "pub".
func (it item) visible() decl.Access { return decl.PublicIf(!it.isHidden(), decl.Hidden) }

// isHidden also holds for what needs a flag of the compiler that says it is unstable.
func (it item) isHidden() bool {
	flag := it.attribute("cfg", "unstable")
	return it.attribute("doc", "hidden") != "" || flag != "" && !strings.ContainsAny(flag[len("cfg("):], `("`)
}

// attribute returns the first attribute of a name that has a word, without blanks and brackets, or "".
// It reads no other, since most items have several and generated ones have long ones.
func (it item) attribute(name, word string) string {
	for _, p := range it.attributes {
		if syntax.Opens(p, '[') && attributeName(p) == name && strings.Contains(p.Text, word) {
			text := strings.Join(strings.Fields(p.Text[1:len(p.Text)-1]), "")
			if !strings.HasPrefix(text, "doc=") {
				return text
			}
		}
	}
	return ""
}

func attributeName(group token.Piece) string {
	text := strings.TrimLeft(group.Text[1:], " \t\r\n")
	return text[:token.WordSize(text)]
}

func (it item) isForTests() bool {
	condition := it.attribute("cfg", "test")
	return condition == "cfg(test)" || strings.HasPrefix(condition, "cfg(all(test,") || condition == "cfg(doctest)"
}

// An attribute is one that applies always or, inside cfg_attr, under a condition.
type attribute struct {
	syntax.Run
	condition syntax.Run
}

// allAttributes returns the attributes but for docs, with those inside cfg_attr in its place.
func (it item) allAttributes(f *decl.File) (found []attribute) {
	for _, p := range it.attributes {
		if !syntax.Opens(p, '[') || attributeName(p) == "doc" {
			continue
		}
		inside := f.Inside(p)
		if !inside.Starts("cfg_attr") {
			found = append(found, attribute{Run: inside})
			continue
		}
		condition, listed := f.Inside(inside.At(1)).Cut(",")
		for _, one := range listed.Split(",") {
			found = append(found, attribute{one, condition})
		}
	}
	return found
}
