package python

import (
	"cmp"
	"slices"
	"strings"

	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/header"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// This file has the constructors that no one writes: those that a class gets from its fields, and from its bases.

// recordDecorators make a constructor of a class's fields: those of dataclasses, attrs and pydantic.
var recordDecorators = []string{"dataclass", "define", "frozen", "mutable", "attrs", "s"}

// modelBases give their heirs a constructor that takes each field by name.
var modelBases = []string{"TypedDict", "BaseModel", "BaseSettings", "Struct", "SQLModel"}

// recordMark returns the decorator that makes a class a record, if it has one.
func recordMark(c *decl.Decl) (m header.Mark, isThere bool) {
	marks := decoratorsOf(c)
	at := slices.IndexFunc(marks, func(m header.Mark) bool { return slices.Contains(recordDecorators, m.Name) })
	if at < 0 {
		return header.Mark{}, false
	}
	return marks[at], true
}

// isRecord reports whether a class's fields are the parameters of its constructor, in their order.
func isRecord(c *decl.Decl) bool {
	if m, isDecorated := recordMark(c); isDecorated {
		return !strings.Contains(m.Text, "init=False")
	}
	return decl.HasWord(c.File.Text[c.At+len(c.Name):c.HeadEnd], "NamedTuple")
}

// needsValue reports whether the statement of a field leaves it without a default.
func needsValue(s syntax.Run) bool {
	declared, value := s.Cut("=")
	if declared.Has("ClassVar", "NotRequired") {
		return false
	}
	if !isFieldCall(value) {
		return len(value) == 0
	}
	arguments := value.Last().Text
	first := strings.TrimLeft(arguments[1:], " \t\r\n")
	isFirstADefault := !strings.HasPrefix(first, "...") && !strings.HasPrefix(first, ")") &&
		!strings.HasPrefix(strings.TrimLeft(first[token.WordSize(first):], " "), "=")
	return !isFirstADefault && !token.ContainsAny(arguments, "default", "factory", "init=False")
}

func isFieldCall(value syntax.Run) bool {
	return syntax.Opens(value.Last(), '(') && value.At(len(value)-2).Is("field", "Field", "ib", "attrib")
}

// requires tells the fields that a model must be given from the annotations of other classes. A record's
// fields are judged as the parameters of its constructor.
func requires(c *header.Comparer, r *decl.Release, d *decl.Decl) header.Verdict {
	if d.Kind != decl.Field {
		return header.Breaks
	}
	isModel := slices.ContainsFunc(c.Ancestors(r, d.Parent), func(t *header.Type) bool {
		return t.Is(modelBases...) && c.Declaration(t) == nil
	})
	isPartial := strings.Contains(d.Parent.HeaderText(), "total=False") && !decl.HasWord(d.HeaderText(), "Required")
	return header.BreaksIf(isModel && !isPartial, header.Harmless)
}

func implicit(class *decl.Decl) *decl.Decl {
	return &decl.Decl{Kind: decl.Constructor, Access: decl.Public, Implied: true, Parent: class, File: class.File}
}

// inherited is the mark of a constructor that comes from outside the package.
const inherited = "inherited"

func impliedHeader(in *header.Context) *header.Header {
	class := in.Decl.Parent
	h := &header.Header{Role: header.Called}
	lineage, isWhole := lineageOf(in.Release, class)
	switch {
	case in.Decl.End > 0:
		h.IsVague = !isWhole
		h.Params = recordParams(lineage)
	case !isWhole || slices.ContainsFunc(lineage, mayGetConstructor):
		h.IsVague = true
		h.Mark(inherited)
		h.Params = []header.Param{
			{Name: "*args", Optional: true, Passed: header.RestByPosition},
			{Name: "**kwargs", Optional: true, Passed: header.RestByName},
		}
	}
	h.Shown = class.Name + "(" + showParams(h.Params) + ")"
	return h
}

func mayGetConstructor(c *decl.Decl) bool {
	return token.ContainsAny(c.HeaderText(), "Exception", "Warning", "Enum", "TypedDict", "metaclass", "@")
}

// lineageOf returns a class after its ancestors, and whether the package has them all.
func lineageOf(r *decl.Release, class *decl.Decl) (lineage []*decl.Decl, isWhole bool) {
	isWhole = true
	lineage = []*decl.Decl{class}
	for i := 0; i < len(lineage) && i < syntax.Deepest; i++ {
		for _, base := range lineage[i].Bases {
			parents := r.Follow(lineage[i], base)
			if len(parents) == 0 || parents[0].Kind != decl.Class {
				isWhole = false
			} else if !slices.Contains(lineage, parents[0]) {
				lineage = append(lineage, parents[0])
			}
		}
	}
	slices.Reverse(lineage)
	return lineage, isWhole
}

// recordParams gathers the fields of records. One that an heir declares again keeps its place.
func recordParams(lineage []*decl.Decl) (params []header.Param) {
	const most = 1000
	for _, c := range lineage {
		m, isDecorated := recordMark(c)
		if !isDecorated && !isRecord(c) {
			continue
		}
		isByName := strings.Contains(m.Text, "kw_only=True")
		for _, d := range c.Open().Members {
			if d.Kind != decl.Field || len(params) > most {
				continue
			}
			s := d.File.Run(d.Start, d.End)
			isByName = isByName || s.Has("KW_ONLY")
			p, isParam := fieldParam(d, s, isByName, m.Name != "dataclass")
			at := slices.IndexFunc(params, func(other header.Param) bool { return other.Name == p.Name })
			if isParam && at >= 0 {
				params[at] = p
			} else if isParam {
				params = append(params, p)
			}
		}
	}
	slices.SortStableFunc(params, func(a, b header.Param) int { return cmp.Compare(a.Passed, b.Passed) })
	return params
}

func fieldParam(d *decl.Decl, s syntax.Run, isByName, dropsUnderscore bool) (p header.Param, isParam bool) {
	declared, value := s.Cut("=")
	options := ""
	if isFieldCall(value) {
		options = value.Last().Text
	}
	if !declared.Has(":") && options == "" || declared.Has("ClassVar", "KW_ONLY") || strings.Contains(options, "init=False") {
		return p, false
	}
	p = header.Param{Name: d.Name, Passed: header.EitherWay, Optional: !needsValue(s)}
	if dropsUnderscore {
		p.Name = strings.TrimPrefix(p.Name, "_")
	}
	if p.Optional {
		p.Default = d.File.Spell(value.Start(), value.End())
	}
	if isByName && !strings.Contains(options, "kw_only=False") || strings.Contains(options, "kw_only=True") {
		p.Passed = header.ByName
	}
	return p, !isForOwnUse(p)
}

func showParams(params []header.Param) string {
	var items []string
	for i, p := range params {
		if p.Passed == header.ByName && (i == 0 || params[i-1].Passed != header.ByName) {
			items = append(items, "*")
		}
		if p.Default != "" {
			p.Name += "=" + p.Default
		}
		items = append(items, p.Name)
	}
	return strings.Join(items, ", ")
}
