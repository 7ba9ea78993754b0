package uses

import (
	"slices"

	"diffpress/diff"
	"diffpress/diff/outline"
)

// An occurrence is a site, with what the search has made of it.
type occurrence struct {
	*site
	file *file
	use  outline.Use

	isReached bool // the name there is the entry's own, by a way that was followed to its end
	isCertain bool // nothing in the code casts doubt on that
}

// mark notes an occurrence in those of the entries that it concerns.
func (s *search) mark(u occurrence, entries []*outline.Entry) {
	for _, entry := range entries {
		if !s.wanted[entry] {
			continue
		}
		place := u.file.place(u.offset)
		switch effect := entry.Effect(u.use); {
		case !entry.Breaking && !entry.MayBreak: // it is only deprecated
			if u.isReached {
				entry.UsedAt = append(entry.UsedAt, place)
			}
		case effect == outline.Unaffected:
		case effect == outline.Sure && u.isCertain:
			entry.AddSureUse(place, u.use)
			markPassed(entry, u)
		case !u.isPassing || entry.Change == outline.Removed || u.use.OnValue || entry.ConcernsLoading(u.use):
			entry.AddPossibleUse(place, u.use)
		}
	}
}

// markPassed notes where a call passes a removed parameter by its name.
func markPassed(entry *outline.Entry, u occurrence) {
	for i, offset := range u.keywords {
		keyword := u.use.Named[i]
		isRemoved := func(r outline.Reason) bool { return r.Kind == outline.ParameterRemoved && r.Parameter == keyword }
		if !slices.ContainsFunc(entry.Reasons, isRemoved) {
			continue
		}
		if entry.PassedAt == nil {
			entry.PassedAt = map[string][]diff.Place{}
		}
		entry.PassedAt[keyword] = append(entry.PassedAt[keyword], u.file.place(offset))
	}
}
