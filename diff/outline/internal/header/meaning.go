package header

import (
	"path"
	"slices"
	"strings"

	"diffpress/diff"
	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/syntax"
)

// A Comparer compares the headers of two releases.
type Comparer struct {
	*Rules
	Releases [2]*decl.Release

	twins      map[*decl.Decl]*decl.Decl // by a type of the old release, the one that its public name now stands for
	expansions map[sided]*Type
	ancestries map[sided][]*Type
	steps      int // that are left for the types at hand
	depth      int
	assumed    map[[2]sided]bool // the pairs of types that are being compared by their members
}

// A sided declaration is one in a given release, since an unchanged file serves both.
type sided struct {
	release *decl.Release
	decl    *decl.Decl
}

// NewComparer returns a comparer that knows no twins yet.
func NewComparer(rules *Rules, releases [2]*decl.Release) *Comparer {
	return &Comparer{
		Rules: rules, Releases: releases,
		twins: map[*decl.Decl]*decl.Decl{}, expansions: map[sided]*Type{}, ancestries: map[sided][]*Type{},
		assumed: map[[2]sided]bool{},
	}
}

// Pair records that a public name stands for one type in the old release and for another in the new.
func (c *Comparer) Pair(old, new *decl.Decl) {
	if old.Kind.IsType() && old != new && c.twins[old] == nil {
		c.twins[old] = new
	}
}

// Read returns the header of a declaration.
func (c *Comparer) Read(r *decl.Release, d *decl.Decl) *Header {
	const mostParameters = 255 // the JVM's limit, which keeps the comparison of two lists quick
	switch d.Kind {
	case decl.Module:
		return &Header{Decl: d, Role: Namespace}
	case decl.Imported:
		h := &Header{Decl: d, Role: Foreign}
		if d.Target != nil {
			h.Shown = strings.ReplaceAll(d.Target.String(), ".", c.Separator)
		}
		return h
	}
	in := &Context{Release: r, Decl: d}
	h := c.Header(in)
	h.in = in
	h.Decl = d
	h.Params = h.Params[:min(len(h.Params), mostParameters)]
	return h
}

// A meaning is what a type's name stands for: a declaration, a name outside the package, or a type parameter.
type meaning struct {
	own         *decl.Decl
	outside     string
	isParameter bool
	hasVariants bool // for other platforms, of which the one that is meant may be any
}

func (c *Comparer) meaningOf(t *Type) meaning {
	if t.meaning == nil {
		found := c.lookUp(t)
		t.meaning = &found
	}
	return *t.meaning
}

func (c *Comparer) lookUp(t *Type) meaning {
	switch {
	case t.Ref == nil:
		return meaning{outside: t.Name}
	case t.Parameter() >= 0:
		return meaning{isParameter: true}
	}
	own, outside := t.In.Release.Locate(t.In.Decl, *t.Ref)
	if own == nil {
		return c.outsideMeaning(outside)
	}
	// A value or a module may share the name of the type.
	at := slices.IndexFunc(own, func(d *decl.Decl) bool { return d.Kind.IsType() })
	return meaning{own: own[max(0, at)], hasVariants: c.StarsMerge && len(own) > 1}
}

func (c *Comparer) outsideMeaning(name string) meaning {
	if c.Canonical != nil {
		name = c.Canonical(name)
	}
	return meaning{outside: name}
}

// Declaration returns the package's own declaration that a type names, or nil.
func (c *Comparer) Declaration(t *Type) *decl.Decl {
	if t == nil || t.Shape != Named {
		return nil
	}
	return c.meaningOf(t).own
}

// Outside returns the full name of a type that the package does not declare, or "".
func (c *Comparer) Outside(t *Type) string {
	if t == nil || t.Shape != Named {
		return ""
	}
	return c.meaningOf(t).outside
}

// sameName tells whether two names, each of either release, stand for the same type.
func (c *Comparer) sameName(a, b *Type) Answer {
	if a.In != nil && a.In.Release.Side == diff.New || b.In != nil && b.In.Release.Side == diff.Old {
		a, b = b, a
	}
	old, new := c.meaningOf(a), c.meaningOf(b)
	if old.isParameter || new.isParameter {
		isRenamed := a.Parameter() == b.Parameter() && !slices.Contains(b.In.Generics, a.Name)
		return yesOr(old.isParameter && new.isParameter && (a.Name == b.Name || isRenamed), Unknown)
	}
	twin := c.twins[old.own]
	if twin != nil && twin == new.own {
		return Yes
	}
	if twin != nil && twin.Target != nil && new.own == nil { // it has moved to another package
		_, outside := c.Releases[diff.New].Locate(twin, *twin.Target)
		old = c.outsideMeaning(outside)
	}
	switch {
	case old == new || (old.hasVariants || new.hasVariants) && old.word() == new.word():
		return Yes
	case old.own != nil && new.own != nil:
		return c.sameDeclaration(old.own, new.own)
	case old.word() != new.word():
		return No
	case old.own != nil || new.own != nil: // where stars merge, one that we could not follow may have brought it
		return yesOr(c.StarsMerge && old.outside+new.outside == old.word(), Unknown)
	case old.outside == old.word() || new.outside == new.word(): // a star import may have brought it
		return Yes
	case c.AreDistinct != nil && c.AreDistinct(old.outside, new.outside):
		return No
	}
	return Unknown // one package may pass on the type of another
}

func (m meaning) word() string {
	if m.own != nil {
		return m.own.Name
	}
	return m.outside[strings.LastIndexByte(m.outside, '.')+1:]
}

// sameDeclaration goes by the name, so that a type may move to another file.
func (c *Comparer) sameDeclaration(old, new *decl.Decl) Answer {
	switch {
	case unnumbered(old.Name) != unnumbered(new.Name):
		return No
	case old.File == nil || new.File == nil || old.File.Path == new.File.Path:
		return Yes
	case c.ByFolder:
		return yesOr(path.Dir(old.File.Path) == path.Dir(new.File.Path), Unknown)
	}
	return yesOr(!Survives(old, c.Releases[diff.New]), Unknown)
}

// unnumbered drops what a bundler adds to keep two names apart.
func unnumbered(name string) string {
	stem := strings.TrimRight(name, "0123456789")
	if stem != name && (strings.HasSuffix(stem, "$") || strings.HasSuffix(stem, "_")) {
		return stem[:len(stem)-1]
	}
	return name
}

// Survives reports whether a file's declaration is still in that file in another release.
func Survives(d *decl.Decl, r *decl.Release) bool {
	if d.File == nil {
		return false
	}
	m := r.ModuleAt(d.File.Path)
	if m == nil || d.Parent == nil {
		return m != nil
	}
	return slices.ContainsFunc(r.ScopeOf(m).Names[d.Name].Decls, func(other *decl.Decl) bool { return other.Kind == d.Kind })
}

// Expanded returns what a name stands for, if that is another type written out, or else nil.
// A type parameter of the new release stands for its default or its bound, which is what an old use gets.
// Likewise, where types go by their names, an old type whose name is now an alias stands for what that does.
func (c *Comparer) Expanded(t *Type) *Type {
	if t.Parameter() >= 0 && t.isNew() {
		return t.In.Limits[t.Name]
	}
	d := c.Declaration(t)
	if d == nil && c.Evaluate != nil && t != nil && c.depth <= syntax.Deepest {
		c.depth++
		defer func() { c.depth-- }()
		return c.Evaluate(c, t)
	}
	if d == nil || c.Expand == nil || d.Kind == decl.Module {
		return nil
	}
	expansion := c.expansionOf(sided{t.In.Release, d})
	if twin := c.twins[d]; expansion == nil && twin != nil && twin.Kind == decl.Alias && t.isOld() && c.Subtypes == nil {
		expansion = c.expansionOf(sided{c.Releases[diff.New], twin})
	}
	return expansion.With(t.Parts)
}

func (c *Comparer) expansionOf(name sided) *Type {
	expansion, isKnown := c.expansions[name]
	if !isKnown {
		expansion = c.Expand(&Context{Release: name.release, Decl: name.decl})
		c.expansions[name] = expansion
	}
	return expansion
}

// Ancestors returns the bases of a declaration, and theirs in turn.
func (c *Comparer) Ancestors(r *decl.Release, d *decl.Decl) []*Type {
	const most = 200
	key := sided{r, d}
	if known, isKnown := c.ancestries[key]; isKnown || !d.Kind.IsType() || c.depth > syntax.Deepest {
		return known
	}
	c.ancestries[key] = nil // which ends a ring
	c.depth++
	all := slices.Clip(c.Read(r, d).Bases)
	for _, base := range all {
		if parent := c.Declaration(base); parent != nil && len(all) < most {
			all = append(all, c.Ancestors(r, parent)...)
		}
	}
	c.depth--
	c.ancestries[key] = all
	return all
}
