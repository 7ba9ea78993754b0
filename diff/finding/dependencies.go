package finding

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"diffpress/content/ecosystem"
	"diffpress/content/pkginfo"
	"diffpress/content/tree"
	"diffpress/diff/phrase"
	"diffpress/diff/report"
)

// Dropped is the id of a dependency that leaves the lock file because a package has made it optional.
const Dropped = "dropped-dependency"

// A Drop is a dependency that the old version installed, and the new one does not.
type Drop struct {
	Name       string
	IsOptional bool     `json:",omitempty"` // some part of the package still uses it
	Extras     []string `json:",omitempty"` // which install it, in Python
	Imported   string   `json:",omitempty"` // a module that the reader imports, and that is named as one of those is
}

func normalName(p tree.Package) string { return p.Ecosystem.Normalize(p.Name) }

// installedBy names what installing a version brings in, in order.
func installedBy(declared []pkginfo.Entry, eco ecosystem.ID) (names []string) {
	for _, e := range declared {
		if e.Kind == pkginfo.Dependency && e.Scope != pkginfo.ForDev && e.Automatic {
			names = append(names, eco.Normalize(e.Name))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func addsAndDrops(r *report.Report) (adds []string, drops []Drop) {
	eco := r.Package.Ecosystem
	old := installedBy(r.Metadata.Old, eco)
	new := installedBy(r.Metadata.New, eco)
	for _, name := range new {
		if _, found := slices.BinarySearch(old, name); !found {
			adds = append(adds, name)
		}
	}
	optional := map[string][]string{}
	for _, e := range r.Metadata.New {
		if e.Kind == pkginfo.Dependency && e.Scope != pkginfo.ForDev {
			name := eco.Normalize(e.Name)
			optional[name] = append(optional[name], extrasOf(e)...)
		}
	}
	for _, name := range old {
		if _, found := slices.BinarySearch(new, name); !found {
			extras, isOptional := optional[name]
			drops = append(drops, Drop{name, isOptional, extras, moduleNamedAs(extras, r.Interface.Imported)})
		}
	}
	return adds, drops
}

// moduleNamedAs relies on a custom: an extra has the name of the module that needs it.
func moduleNamedAs(extras, imported []string) string {
	for _, name := range imported {
		parts := strings.Split(name, ".")
		if at := slices.IndexFunc(parts[1:], func(part string) bool { return slices.Contains(extras, part) }); at >= 0 {
			return strings.Join(parts[:at+2], ".")
		}
	}
	return ""
}

func extrasOf(e pkginfo.Entry) (extras []string) {
	for _, match := range extraMarker().FindAllStringSubmatch(e.Value+e.When, -1) {
		extras = append(extras, match[1])
	}
	return extras
}

var extraMarker = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`extra *== *["']([^"']+)`) })

// Droppers has, for each removed package, the pairs whose old version installed it and whose new one does not.
func (run Run) Droppers() map[Removed][]*Pair {
	byName := map[tree.Package][]*Pair{}
	for i := range run.Pairs {
		for _, drop := range run.Pairs[i].Drops {
			key := tree.Package{Ecosystem: run.Pairs[i].Package.Ecosystem, Name: drop.Name}
			byName[key] = append(byName[key], &run.Pairs[i])
		}
	}
	droppers := map[Removed][]*Pair{}
	for _, removed := range run.Removed {
		droppers[removed] = byName[tree.Package{Ecosystem: removed.Package.Ecosystem, Name: normalName(removed.Package)}]
	}
	return droppers
}

// dropped tells of a direct dependency that still uses a package, but has stopped installing it. That fails only when
// the part that needs it runs. A crate's optional code is not compiled without its dependency, so the build tells.
func dropped(run Run) []Finding {
	return EachCompared(func(p *Pair) (all []Finding) {
		if p.Use.Relation == tree.Transitive || p.Package.Ecosystem == ecosystem.Cargo {
			return nil
		}
		for _, drop := range p.Drops {
			isIt := func(r Removed) bool {
				return r.Package.Ecosystem == p.Package.Ecosystem && normalName(r.Package) == drop.Name
			}
			if drop.IsOptional && slices.ContainsFunc(run.Removed, isIt) {
				all = append(all, drop.finding(p.Package))
			}
		}
		return all
	})(run)
}

func (d Drop) finding(by tree.Package) Finding {
	const namedExtras = 4
	wanted := []string{d.Name}
	if d.Extras != nil {
		wanted = nil
	}
	for _, extra := range d.Extras[:min(len(d.Extras), namedExtras)] {
		wanted = append(wanted, by.Name+"["+extra+"]")
	}
	text := "No longer installs " + phrase.Quote(d.Name) + ", so your lock file loses it. An optional part still needs it, and "
	action := "Add " + phrase.Quote(wanted[0]) + " if needed"
	switch {
	case d.Imported != "":
		extra := phrase.Quote(by.Name + "[" + path.Ext(d.Imported)[1:] + "]")
		text += "your code imports " + phrase.Quote(d.Imported) + ", which has the name of the extra " + extra + "."
		action = "Add " + extra
	case d.Extras == nil:
		text += "if you use that part you must add it yourself."
	default:
		text += "if you use that part you must ask for its extra: " + phrase.QuotedSeries(wanted, len(d.Extras)) + "."
	}
	return Finding{ID: Dropped, Level: Notice, Label: "drops a dependency", Text: text, Action: action}
}
