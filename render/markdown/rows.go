package markdown

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
	"diffpress/diff/finding"
	"diffpress/diff/phrase"
	"diffpress/diff/report"
	"diffpress/diff/signal"
)

// A row is a pair, or several that moved together with like changes. Its Entry is the first of them.
type row struct {
	*Entry
	members []*Entry
}

// rows groups the entries, and puts those that need attention first.
func (d Summary) rows() (rows []*row) {
	groups := map[string]*row{}
	for i := range d.Pairs {
		pair := &Entry{d.Pairs[i], d.Abstracts[i]}
		key := likeness(pair)
		if groups[key] == nil || key == "" {
			groups[key] = &row{Entry: pair}
			rows = append(rows, groups[key])
		}
		groups[key].members = append(groups[key].members, pair)
	}
	slices.SortStableFunc(rows, func(a, b *row) int {
		return cmp.Or(a.urgency()-b.urgency(), b.AllLines().Logic()-a.AllLines().Logic())
	})
	return rows
}

// urgency is the first of these reasons that a row has.
func (r *row) urgency() int {
	settled := r.Review.Is(report.Reviewed)
	return slices.Index([]bool{
		r.Failure != nil && r.Failure.HashConflict,
		r.Review.Is(report.Rejected) || r.Review != nil && r.Review.Lifted != nil,
		r.Raised(signal.High) > 0,
		r.Failure != nil,
		!settled && r.Breaks.Used > 0,
		!settled && r.Breaks.Breaking > 0,
		r.Raised(signal.Notice) > 0,
		!settled,
		true,
	}, true)
}

// likeness is equal for the pairs that may share a row, and empty for one that must stand alone. They have one
// family and one step, and all that a row or its details say of them is the same, but for their binaries.
func likeness(pair *Entry) string {
	if pair.Failure != nil || pair.Abstract.Likeness == "" || pair.Breaks.Breaking > 0 {
		return ""
	}
	key := []any{pair.Package.Ecosystem, family(pair.Package), pair.From.Version, pair.To.Version, pair.Abstract.Likeness,
		pair.Use.Relation, pair.Use.Scope, findingsCell(pair), pair.Builds.Places, pair.Counts.NotCompared}
	for _, s := range pair.Signals {
		key = append(key, s.ID, s.Level, s.Accepted != "")
		if s.ID != signal.Binary {
			key = append(key, s.Message)
		}
	}
	return fmt.Sprintf("%#v", key)
}

// family is how the names of packages that are released together begin: a scope, a group, a repository or a first word.
func family(p tree.Package) string {
	if parts := strings.Split(p.Name, "/"); p.Ecosystem == ecosystem.Golang {
		return strings.Join(parts[:min(len(parts), 3)], "/")
	}
	if at := strings.IndexAny(p.Name, "/:"); at >= 0 {
		return p.Name[:at]
	}
	return p.Name[:strings.IndexAny(p.Name+"-", "-_")]
}

// label names a row's package, or its packages by what their names share.
func (d Summary) label(r *row, code func(string) string) string {
	name := r.Package.Name
	if len(r.members) > 1 {
		for _, member := range r.members {
			for !strings.HasPrefix(member.Package.Name, name) {
				name = name[:len(name)-1]
			}
		}
		name = name[:max(len(family(r.Package)), strings.LastIndexAny(name, "/:-_")+1)] + "*"
	}
	isOther := func(e finding.Pair) bool { return e.Package.Ecosystem != r.Package.Ecosystem }
	if r.Package.Ecosystem.Known() && (len(d.Pairs) == 1 || slices.ContainsFunc(d.Pairs, isOther)) {
		name = string(r.Package.Ecosystem) + ":" + name
	}
	label := code(clip(cmp.Or(name, "package"), 0))
	if len(r.members) > 1 {
		label += " × " + phrase.Number(len(r.members))
	}
	return label
}

// name is the label, as a link to the page if there is one.
func (d Summary) name(r *row, code func(string) string) string {
	return linkTo(d.label(r, code), d.link(r.Entry))
}

// link is the address of a pair's page, or "".
func (d Summary) link(pair *Entry) string {
	if d.BaseURL == "" || pair.Failure != nil {
		return ""
	}
	return d.BaseURL + pair.Page
}

func isNothing(r tree.Release) bool { return r.Version == "" && r.File == "" }

func step(pair *Entry, code func(string) string) string {
	version := func(r tree.Release) string { return code(clip(cmp.Or(r.Version, r.File), 0)) }
	switch {
	case isNothing(pair.To):
		return ""
	case isNothing(pair.From) && pair.Failure == nil:
		return version(pair.To) + " (new)"
	case isNothing(pair.From):
		return version(pair.To)
	}
	return version(pair.From) + " → " + version(pair.To)
}
