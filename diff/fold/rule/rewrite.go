package rule

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"diffpress/content/parallel"
	"diffpress/diff"
	"diffpress/diff/lines"
	"diffpress/diff/role"
	"diffpress/diff/token"
)

// changeLimit is the most changes that one line may have and still be explained by rules.
const changeLimit = 24

// spreadLimit is how many bytes those changes may be spread over. Lines of generated data
// differ from end to end, and cost the word differ more than all other lines together.
const spreadLimit = diff.LongLine

// A rewrite is an old and a new line, without their indentation, and all the sites
// at which the one became the other. Generated code has few rewrites for many sites.
type rewrite struct {
	rewriteKey
	first *File // that of the first site
	sites []Site
	// places counts the sites that are surely not copies of each other, as those in a source and
	// its bundles are: the sites of one file, or those between different neighbours.
	places, inLastFile int32
	neighbours         []uint64

	changes    []lines.Edit // bytes
	classes    []class      // by change: how much what it changes may matter
	voices     []class      // by change: how little
	candidates []candidate
	chosen     []candidate // that explain the rewrite; none if it stays to read
}

type rewriteKey struct {
	old, new string
	// family numbers the files of one build, one extension and one kin. Only within a family are
	// different lines surely different places, since a compiler rewrites what it copies.
	family            int32
	role              role.Role
	runs              bool
	language          *token.Language
	carried           token.Kind
	verbatim, inDoubt bool
}

// collectRewrites groups the open pairs of lines, in the order of their first sites.
func collectRewrites(files []File) (rewrites []*rewrite) {
	known := map[rewriteKey]*rewrite{}
	families := map[string]int32{}
	for i := range files {
		f := &files[i]
		name := fmt.Sprint(role.BuildOf(f.Path()), path.Ext(f.Path()), f.Built, f.Runs, f.Kin)
		fileRole := f.Role()
		if _, seen := families[name]; !seen {
			families[name] = int32(len(families))
		}
		family := families[name]
		for _, pair := range f.Open {
			key, ok := f.rewriteKey(pair)
			if !ok {
				continue
			}
			key.family = family
			key.role = fileRole
			key.runs = f.Runs
			r := known[key]
			if r == nil {
				r = &rewrite{rewriteKey: key, first: f}
				known[key] = r
				rewrites = append(rewrites, r)
			}
			r.addSite(Site{i, pair}, f)
		}
	}
	parallel.EachWith(len(rewrites), func(words *diff.WordDiffer, i int) { rewrites[i].findChanges(words) })
	return rewrites
}

// rewriteKey refuses a pair whose indentation or lexical state changed, since no rule would show that.
func (f *File) rewriteKey(pair diff.Pair) (key rewriteKey, ok bool) {
	old, new := f.Old.Lines.Line(int(pair.Old)), f.New.Lines.Line(int(pair.New))
	indent := token.IndentSize(old)
	carried := f.Old.CarriedInto(int(pair.Old))
	ok = old[:indent] == new[:token.IndentSize(new)] && carried == f.New.CarriedInto(int(pair.New))
	if !ok || token.Bare(old) == token.Bare(new) {
		return key, false
	}
	return rewriteKey{
		old: old[indent:], new: new[indent:], language: f.New.Language, carried: carried,
		verbatim: f.Old.IsVerbatim(int(pair.Old)) || f.New.IsVerbatim(int(pair.New)),
		inDoubt:  f.Old.InDoubt(int(pair.Old)) || f.New.InDoubt(int(pair.New)),
	}, true
}

func (r *rewrite) addSite(s Site, f *File) {
	if len(r.sites) > 0 && r.sites[len(r.sites)-1].File != s.File {
		r.inLastFile = 0
	}
	r.inLastFile++
	r.sites = append(r.sites, s)
	if len(r.neighbours) < LeastPlaces {
		if around := f.Neighbours(int(s.Old)); !slices.Contains(r.neighbours, around) {
			r.neighbours = append(r.neighbours, around)
		}
	}
	r.places = max(r.places, r.inLastFile, int32(len(r.neighbours)))
}

func (r *rewrite) findChanges(words *diff.WordDiffer) {
	prefix, suffix := lines.SharedEnds(r.old, r.new)
	if max(len(r.old), len(r.new))-prefix-suffix > spreadLimit {
		return
	}
	changes := words.Diff(r.old, r.new)
	if len(changes) <= changeLimit && !strings.ContainsAny(r.old, wildcards) && !strings.ContainsAny(r.new, wildcards) {
		r.changes = slices.Clone(changes)
		r.takeWholeOperators()
	}
}

// takeWholeOperators widens the changes, since "<" becoming "<=" is not the edit that made "==" into "===".
func (r *rewrite) takeWholeOperators() {
	isOperator := func(text string, at int) bool {
		return at >= 0 && at < len(text) && strings.IndexByte(operators, text[at]) >= 0
	}
	splits := func(kept, old, new int) bool {
		return isOperator(r.old, kept) && (isOperator(r.old, old) || isOperator(r.new, new))
	}
	for i := range r.changes {
		c := &r.changes[i]
		low := 0
		high := len(r.old)
		if i > 0 {
			low = r.changes[i-1].Old.End
		}
		if i+1 < len(r.changes) {
			high = r.changes[i+1].Old.Start
		}
		for c.Old.Start > low && splits(c.Old.Start-1, c.Old.Start, c.New.Start) {
			c.Old.Start, c.New.Start = c.Old.Start-1, c.New.Start-1
		}
		for c.Old.End < high && splits(c.Old.End, c.Old.End-1, c.New.End-1) {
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
		isRare := func(change lines.Edit) bool { return made[keyOf(r, change)] < LeastPlaces }
		if len(r.changes) > 0 && !slices.ContainsFunc(r.changes, isRare) {
			kept = append(kept, r)
		}
	}
	return kept
}
