package markdown

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
	"diffpress/diff/finding"
	"diffpress/diff/phrase"
	"diffpress/diff/signal"
)

// A row is a pair, or several that moved together with like changes. It speaks of the first of them.
type row struct {
	*finding.Pair
	abstract *Abstract
	findings []finding.Finding
	actions  []string
	members  []*finding.Pair
	label    string // the package's name, or what the members' names share
}

// rows groups the pairs, and puts those that need attention first.
func (s Summary) rows(headlines []finding.Finding) (rows []*row) {
	needsNewer := map[finding.Subject]bool{}
	for _, found := range headlines {
		for _, subject := range found.Subjects {
			needsNewer[subject] = needsNewer[subject] || found.ID == finding.Runtime
		}
	}
	groups := map[string]*row{}
	ecosystems := map[ecosystem.ID]bool{}
	for i := range s.Pairs {
		r := &row{Pair: &s.Pairs[i], abstract: s.Abstracts[i]}
		r.findings = slices.DeleteFunc(finding.Run{Pairs: s.Pairs[i : i+1], Removed: s.Removed}.Findings(), func(f finding.Finding) bool {
			// Compilers leave differences in most builds, and those that matter raise a signal.
			// A runtime is no news if another package needs a newer one.
			return f.ID == finding.Builds || f.ID == finding.Runtime && !needsNewer[r.Subject()]
		})
		ecosystems[r.Package.Ecosystem] = true
		key := r.likeness()
		if groups[key] == nil || key == "" {
			groups[key] = r
			rows = append(rows, r)
		}
		groups[key].members = append(groups[key].members, r.Pair)
	}
	for _, r := range rows {
		r.findings = s.WithIndirect(r.Pair, r.findings)
		r.actions = s.Actions(r.Pair, r.findings, headlines)
		r.label = r.sharedName()
		if len(ecosystems) > 1 && r.Package.Ecosystem.Known() {
			r.label = string(r.Package.Ecosystem) + ":" + r.label
		}
	}
	slices.SortStableFunc(rows, func(a, b *row) int { return a.Urgency(a.findings) - b.Urgency(b.findings) })
	return rows
}

// divide parts the rows of the table from the indirect dependencies of which there is nothing to say.
func divide(rows []*row, headlines []finding.Finding) (tabled, quiet []*row) {
	named := map[finding.Subject]bool{}
	for _, found := range headlines {
		for _, subject := range found.Subjects {
			named[subject] = true
		}
	}
	for _, r := range rows {
		if r.Use.Relation != tree.Transitive || named[r.Subject()] {
			tabled = append(tabled, r)
		} else {
			quiet = append(quiet, r)
		}
	}
	return tabled, quiet
}

// likeness is equal for the pairs that may share a row, and empty for one that must stand alone. They have one
// family, one step and like changes, and their findings are the same but for the names of their binaries.
func (r *row) likeness() string {
	if r.abstract == nil || r.abstract.Likeness == "" {
		return ""
	}
	key := []any{
		r.Package.Ecosystem, family(r.Package), r.From.Version, r.To.Version, r.abstract.Likeness,
		r.Use.Relation, r.Use.Scope,
	}
	for _, found := range r.findings {
		key = append(key, found.ID, found.Class(), found.Label)
		if found.Level != finding.Detail && found.ID != signal.Binary {
			key = append(key, found.Text)
		}
	}
	return fmt.Sprintf("%q", key)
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

func (r *row) sharedName() string {
	name := r.Package.Name
	if len(r.members) == 1 {
		return cmp.Or(name, "package")
	}
	for _, member := range r.members {
		for !strings.HasPrefix(member.Package.Name, name) {
			name = name[:len(name)-1]
		}
	}
	return name[:max(len(family(r.Package)), strings.LastIndexAny(name, "/:-_")+1)] + "*"
}

// title names the row with one of the ways to write code.
func (r *row) title(code func(string) string) string {
	if len(r.members) > 1 {
		return code(clip(r.label)) + " × " + phrase.Number(len(r.members))
	}
	return code(clip(r.label))
}

// name is the title, as a link to the page if there is one.
func (s Summary) name(r *row, code func(string) string) string {
	return linkTo(r.title(code), s.link(r.Page))
}

// marks are what a reader should know of a step, beside its versions.
func (s Summary) marks(r *row) string {
	marks := []string{r.Step()}
	// Harmful releases are mostly withdrawn within days, so a young one is worth waiting on.
	const young = 48 * time.Hour
	latest := slices.MaxFunc(r.members, func(a, b *finding.Pair) int { return a.To.Uploaded().Compare(b.To.Uploaded()) })
	if age := s.Now.Sub(latest.To.Uploaded()); !s.Now.IsZero() && !latest.To.Uploaded().IsZero() && age < young {
		marks = append(marks, "**"+phrase.Count(max(0, int(age.Hours())), "hour")+" old**")
	}
	if r.Use.Scope == tree.Development {
		marks = append(marks, "dev")
	}
	return commas(marks...)
}
