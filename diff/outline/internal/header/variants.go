package header

import (
	"cmp"
	"slices"

	"diffpress/diff"
	"diffpress/diff/outline/internal/decl"
)

// Compare says what has changed between the declarations that a name stood for and those that it stands for now.
// isSealed says that users could not implement the name's owner.
//
// A name may have several declarations: overloads, variants for platforms, or a type and a value. They are
// compared role by role. Each old header is held against the new one that suits it best.
func (c *Comparer) Compare(old, new []*decl.Decl, isSealed bool) *Outcome {
	before, after := c.readAll(diff.Old, old), c.readAll(diff.New, new)
	o := &Outcome{}
	if len(before) == 0 || len(after) == 0 {
		return o
	}
	sharesRole := slices.ContainsFunc(before, func(h *Header) bool { return len(inRole(after, h.Role)) > 0 })
	for role := Called; role <= Foreign; role++ {
		olds, news := inRole(before, role), inRole(after, role)
		switch {
		case len(olds) == 0:
		case len(news) > 0 && role == Foreign:
			c.compareForeign(olds[0], news[0], o)
		case len(news) > 0:
			c.compareVariants(olds, news, isSealed, o)
		case !sharesRole && !o.Differs || c.Merges && role < Namespace:
			nearest := slices.MinFunc(after, func(a, b *Header) int { return cmp.Compare(a.Role, b.Role) })
			for _, old := range olds {
				change := Case{Comparer: c, Old: old, New: nearest, IsSealed: isSealed}
				change.compareKinds()
				o.merge(&change.outcome)
			}
			o.Old = append(o.Old, olds...)
			o.New = append(o.New, nearest)
		}
	}
	for side, headers := range [...][]*Header{before, after} {
		for _, h := range inRole(headers, Called) {
			o.Calls[side] = append(o.Calls[side], slices.Concat(h.Params, h.Forwarded))
		}
	}
	return o
}

// readAll leaves out the aliases whose targets are there too, and the names of which nothing is known.
func (c *Comparer) readAll(side diff.Side, decls []*decl.Decl) (headers []*Header) {
	isPublic := func(d *decl.Decl) bool { return d.Access == decl.Public }
	hasPublic := side == diff.Old && c.AttachesFar && slices.ContainsFunc(decls, isPublic)
	for i, d := range decls {
		if hasPublic && !isPublic(d) { // such as a trait's method beside a field
			continue
		}
		isAlias := d.Target != nil && d.Kind != decl.Imported && i > 0
		if isAlias || d.Kind == decl.Imported && d.Target == nil {
			continue
		}
		if h := c.Read(c.Releases[side], d); h.Role != NoRole {
			headers = append(headers, h)
		}
	}
	return headers
}

func inRole(headers []*Header, role Role) (found []*Header) {
	for _, h := range headers {
		if h.Role == role {
			found = append(found, h)
		}
	}
	return found
}

// compareForeign compares two names that the package passes on from others.
func (c *Comparer) compareForeign(old, new *Header, o *Outcome) {
	_, before := c.Releases[diff.Old].Locate(old.Decl, *old.Decl.Target)
	_, after := c.Releases[diff.New].Locate(new.Decl, *new.Decl.Target)
	if c.outsideMeaning(before) != c.outsideMeaning(after) && old.Decl.Target.Module != "" && new.Decl.Target.Module != "" {
		o.Add(MayBreak, Reason{Kind: OtherKind, Detail: foreign})
		o.Old = append(o.Old, old)
		o.New = append(o.New, new)
	}
}

func (c *Comparer) compareVariants(olds, news []*Header, isSealed bool, o *Outcome) {
	if !c.Releases[diff.Old].Spend(len(olds) * len(news) / 8) {
		return
	}
	isKept := map[*Header]bool{}
	var changes []*Case
	for _, old := range olds {
		if old.Decl.Access < decl.Public && c.Overrides != nil { // a bridge, which no source names
			continue
		}
		best := c.bestFor(old, rivals(old, news), isSealed)
		if best.outcome.Differs {
			changes = append(changes, best)
		} else {
			isKept[best.New] = true
		}
	}
	come := slices.DeleteFunc(slices.Clone(news), func(h *Header) bool {
		return isKept[h] || h.Decl.Access < decl.Public && c.Overrides != nil
	})
	isOverloaded := c.Overloads && olds[0].Role == Called && len(olds)+len(news) > 2
	for _, change := range changes {
		if isOverloaded && change.losesCalls() && len(changes) == 1 && len(come) == 1 {
			change = c.bestFor(change.Old, come, isSealed)
		} else if isOverloaded && change.losesCalls() {
			change.outcome = Outcome{}
			change.outcome.Add(Breaks, Reason{Kind: OverloadRemoved})
		}
		o.merge(&change.outcome)
		o.Old = append(o.Old, change.Old)
		if len(come) == 0 && !isOverloaded {
			o.New = append(o.New, change.New)
		}
	}
	if len(changes) > 0 || isOverloaded && len(come) > 0 {
		o.Differs = true
		o.New = append(o.New, come...)
	}
}

// rivals returns the headers that may have taken the place of one: those for its platforms or, failing that, all.
func rivals(old *Header, news []*Header) []*Header {
	for _, isRival := range []func(*Header) bool{
		func(h *Header) bool { return h.Platforms != 0 && h.Decl.File.Path == old.Decl.File.Path },
		func(h *Header) bool { return h.Platforms&old.Platforms != 0 },
	} {
		if len(news) > 1 && slices.ContainsFunc(news, isRival) {
			return slices.DeleteFunc(slices.Clone(news), func(h *Header) bool { return !isRival(h) })
		}
	}
	return news
}

func (c *Comparer) bestFor(old *Header, news []*Header, isSealed bool) (best *Case) {
	// Most overloads have not changed, so the one with the same text goes first.
	signature := ""
	if len(news) > 1 {
		signature = old.Signature()
	}
	at := slices.IndexFunc(news, func(h *Header) bool { return signature != "" && h.Signature() == signature })
	if at > 0 {
		news = slices.Concat(news[at:], news[:at])
	}
	for _, new := range news {
		change := &Case{Comparer: c, Old: old, New: new, IsSealed: isSealed}
		change.compare()
		if best == nil || change.weight() < best.weight() {
			best = change
		}
		if !best.outcome.Differs {
			break
		}
	}
	return best
}

// weight puts a header that takes the same calls before any that does not.
func (c *Case) weight() int {
	const lost = 1 << 24
	if c.losesCalls() {
		return lost + c.outcome.weight()
	}
	return c.outcome.weight()
}

// losesCalls reports whether the new header refuses arguments that the old one took.
func (c *Case) losesCalls() bool {
	return c.refuses || slices.ContainsFunc(c.outcome.Reasons, func(r Reason) bool { return r.Parameter != "" })
}
