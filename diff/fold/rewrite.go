package fold

import (
	"path"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"diffpress/diff"
	"diffpress/diff/lines"
	"diffpress/diff/parallel"
	"diffpress/diff/token"
)

// changeLimit is the most changes that one line may have and still be explained by rules.
const changeLimit = 24

// A standing says how much an edit's place weighs. Edits vouch only for edits of the
// same or a lighter standing: three changed comments, or three bundles, make no rule for a source.
type standing uint8

const (
	inCode standing = iota
	inBuild
	inTest
	inProse
)

// A rewrite is an old and a new line, without their indentation, and all the sites
// at which the one became the other. Generated code has few rewrites for many sites.
type rewrite struct {
	rewriteKey
	language *token.Language
	sites    []site
	// places counts the sites that are surely not copies of each other, as those in a source and
	// its bundles are: the sites of one file, or those between different neighbours.
	places, inLastFile int32
	settings           []uint64

	changes   []lines.Edit // bytes
	standings []standing   // by change
	proposals []proposal
	chosen    []proposal // that explain the rewrite; none if it stays to read
}

type rewriteKey struct {
	old, new string
	// family numbers the files of one build and one extension. Only within a family are
	// different lines surely different places, since a compiler rewrites what it copies.
	family  int32
	role    diff.Role
	carried token.Kind
}

type site struct {
	file *file
	pair diff.Pair
}

// collectRewrites groups the open pairs of lines, in the order of their first sites.
func (d *Draft) collectRewrites() (rewrites []*rewrite) {
	known, families := map[rewriteKey]*rewrite{}, map[string]int32{}
	for _, f := range d.precedence {
		name := f.build + path.Ext(f.Path())
		if _, seen := families[name]; !seen {
			families[name] = int32(len(families))
		}
		family := families[name]
		for _, pair := range f.Pairs() {
			key, ok := f.rewriteKey(pair)
			if !ok {
				continue
			}
			key.family = family
			r := known[key]
			if r == nil {
				r = &rewrite{rewriteKey: key, language: f.New.Language}
				known[key], rewrites = r, append(rewrites, r)
			}
			r.addSite(site{f, pair})
		}
	}
	parallel.EachWith(len(rewrites), func(words *diff.WordDiffer, i int) { rewrites[i].findChanges(words) })
	return rewrites
}

func (f *file) rewriteKey(pair diff.Pair) (key rewriteKey, ok bool) {
	if !f.isOpen(pair) {
		return key, false
	}
	old, new := f.texts(pair)
	indent, carried := token.IndentSize(old), f.Old.CarriedInto(int(pair.Old))
	if old[:indent] != new[:token.IndentSize(new)] || carried != f.New.CarriedInto(int(pair.New)) || token.Bare(old) == token.Bare(new) {
		return key, false
	}
	return rewriteKey{old: old[indent:], new: new[indent:], role: f.role, carried: carried}, true
}

func (r *rewrite) addSite(s site) {
	if len(r.sites) > 0 && r.sites[len(r.sites)-1].file != s.file {
		r.inLastFile = 0
	}
	r.inLastFile++
	r.sites = append(r.sites, s)
	if len(r.settings) < leastRecurrence {
		if setting := s.file.old().settingKey(int(s.pair.Old)); !slices.Contains(r.settings, setting) {
			r.settings = append(r.settings, setting)
		}
	}
	r.places = max(r.places, r.inLastFile, int32(len(r.settings)))
}

func (r *rewrite) findChanges(words *diff.WordDiffer) {
	if changes := words.Diff(r.old, r.new); len(changes) <= changeLimit && !strings.ContainsAny(r.old, wildcards) && !strings.ContainsAny(r.new, wildcards) {
		r.changes = slices.Clone(changes)
		r.takeWholeOperators()
	}
}

// takeWholeOperators widens the changes, since "<" becoming "<=" is not the edit that made "==" into "===".
func (r *rewrite) takeWholeOperators() {
	isOperator := func(text string, at int) bool {
		return at >= 0 && at < len(text) && strings.IndexByte(operators, text[at]) >= 0
	}
	for i := range r.changes {
		c, low, high := &r.changes[i], 0, len(r.old)
		if i > 0 {
			low = r.changes[i-1].Old.End
		}
		if i+1 < len(r.changes) {
			high = r.changes[i+1].Old.Start
		}
		for c.Old.Start > low && isOperator(r.old, c.Old.Start-1) && (isOperator(r.old, c.Old.Start) || isOperator(r.new, c.New.Start)) {
			c.Old.Start, c.New.Start = c.Old.Start-1, c.New.Start-1
		}
		for c.Old.End < high && isOperator(r.old, c.Old.End) && (isOperator(r.old, c.Old.End-1) || isOperator(r.new, c.New.End-1)) {
			c.Old.End, c.New.End = c.Old.End+1, c.New.End+1
		}
	}
}

// changesWithin reports whether a change touches these bytes of the old line.
func (r *rewrite) changesWithin(start, end int) bool {
	return slices.ContainsFunc(r.changes, func(change lines.Edit) bool {
		return change.Old.Start <= end && start <= change.Old.End
	})
}

func (r *rewrite) findStandings() {
	s := r.sites[0]
	isProse := func(source *diff.Source, line int32, text string, change lines.Range) bool {
		start := source.Lines.Offset(int(line)+1) - len(text)
		spans := token.Within(source.Spans(), start+change.Start-1, start+change.End)
		return len(spans) > 0 && spans[len(spans)-1].Kind.IsProse() &&
			int(spans[len(spans)-1].Start) <= start+change.Start && int(spans[len(spans)-1].End) >= start+change.End
	}
	r.standings = make([]standing, len(r.changes))
	for i, change := range r.changes {
		switch {
		case r.role == diff.Doc, isProse(s.file.Old, s.pair.Old, r.old, change.Old) && isProse(s.file.New, s.pair.New, r.new, change.New):
			r.standings[i] = inProse
		case r.role == diff.Test:
			r.standings[i] = inTest
		case s.file.build != "":
			r.standings[i] = inBuild
		}
	}
}

// withCommonChanges returns the rewrites in which every change is made often enough
// to be part of a rule. It is a quick sieve: most hand-written lines fail it.
func withCommonChanges(rewrites []*rewrite) (kept []*rewrite) {
	keyOf := func(r *rewrite, change lines.Edit) uint64 {
		return xxhash.Sum64String(slice(r.old, change.Old))*31 + xxhash.Sum64String(slice(r.new, change.New))
	}
	made := make(map[uint64]int32, len(rewrites))
	for _, r := range rewrites {
		for _, change := range r.changes {
			made[keyOf(r, change)] += r.places
		}
	}
	for _, r := range rewrites {
		isRare := func(change lines.Edit) bool { return made[keyOf(r, change)] < leastRecurrence }
		if len(r.changes) > 0 && !slices.ContainsFunc(r.changes, isRare) {
			kept = append(kept, r)
		}
	}
	return kept
}
