package site

import (
	"encoding/json"
	"slices"

	"diffpress/cmd/internal/outdir"
	"diffpress/cmd/internal/plan"
	"diffpress/content/registry"
	"diffpress/content/review"
	"diffpress/content/tree"
	"diffpress/diff/finding"
)

// earlierPages finds the pages that stay because their pairs failed in this build.
type earlierPages struct {
	present   map[string]earlierPage   // by address
	unclaimed map[string][]earlierPage // by entry key: those at an address that no pair of this build has
}

type earlierPage struct {
	outdir.FileSet
	entry finding.Pair
}

// entryBy is the page's line in the index, with the status that the reviews now give it.
func (p earlierPage) entryBy(reviews *review.File) finding.Pair {
	entry := p.entry
	if now := plan.Rejudge(reviews, entry.From, entry.To); !entry.Review.Is(now.Status) {
		entry.Review = now
	}
	return entry
}

func findEarlierPages(folder *outdir.Folder, outcomes []outcome) earlierPages {
	found := earlierPages{present: map[string]earlierPage{}, unclaimed: map[string][]earlierPage{}}
	if !slices.ContainsFunc(outcomes, func(o outcome) bool { return o.Failure != nil }) {
		return found
	}
	claimed := map[string]bool{}
	for _, o := range outcomes {
		if o.Page != nil {
			claimed[o.Page.Name] = true
		} else {
			claimed[o.Failure.Address] = true
		}
	}
	for _, set := range folder.FileSets() {
		var facts pageFacts
		if json.Unmarshal(set.Data, &facts) != nil || !folder.Holds(set.Name+"/"+pageFile) {
			continue
		}
		page := earlierPage{set, facts.Entry}
		found.present[set.Name] = page
		if !claimed[set.Name] {
			found.unclaimed[facts.EntryKey] = append(found.unclaimed[facts.EntryKey], page)
		}
	}
	return found
}

// take returns the failed pair's own earlier page, or the zero one. Where it is not known which
// pairs failed, as when a registry cannot list a range or one file of a glob cannot be read,
// it returns the entry's pages that may have been among them. No page is returned twice.
func (e earlierPages) take(f *failure) (own earlierPage, others []earlierPage) {
	if page, present := e.present[f.Address]; present {
		return page, nil
	}
	e.unclaimed[f.EntryKey] = slices.DeleteFunc(e.unclaimed[f.EntryKey], func(page earlierPage) bool {
		from, to := page.entry.From, page.entry.To
		switch {
		case own.Name == "" && mayBe(f.From, from) && mayBe(f.To, to) && named(f.To):
			own = page
		case !named(f.From) && (!named(f.To) || f.To.File != "" && (f.To.File == from.File || f.To.File == to.File)):
			others = append(others, page)
		default:
			return false
		}
		return true
	})
	return own, others
}

func named(side tree.Release) bool { return side.Version != "" || side.File != "" }

// mayBe reports whether a side, as far as it was planned, could have turned out as found.
func mayBe(side, found tree.Release) bool {
	if side.File != "" || !named(side) {
		return side.File == found.File
	}
	return side.Package == found.Package &&
		(side.Version == registry.Latest || side.Package.Ecosystem.CompareVersions(side.Version, found.Version) == 0)
}
