package site

import (
	"encoding/json"
	"slices"

	"diffpress/cmd/internal/outdir"
	"diffpress/render"
)

// earlierPages finds the pages that stay because their pairs failed in this build.
type earlierPages struct {
	present   map[string]bool          // by address
	unclaimed map[string][]earlierPage // by origin: those at an address that no pair of this build has
}

type earlierPage struct {
	address string
	entry   render.Entry
}

func findEarlierPages(folder *outdir.Folder, outcomes []outcome) earlierPages {
	found := earlierPages{present: map[string]bool{}, unclaimed: map[string][]earlierPage{}}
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
	for _, bundle := range folder.Bundles() {
		var facts pageFacts
		if json.Unmarshal(bundle.Data, &facts) != nil || !folder.Holds(bundle.Name+"/"+pageFile) {
			continue
		}
		found.present[bundle.Name] = true
		if !claimed[bundle.Name] {
			found.unclaimed[facts.Origin] = append(found.unclaimed[facts.Origin], earlierPage{bundle.Name, facts.Entry})
		}
	}
	return found
}

// of returns the address of the failed pair's own earlier page, or "". Where it is not known which
// pairs failed, as when a registry cannot list a range, it returns all that the entry had instead.
func (e earlierPages) of(f *failure) (own string, others []earlierPage) {
	if e.present[f.Address] {
		return f.Address, nil
	}
	others = e.unclaimed[f.Origin]
	delete(e.unclaimed, f.Origin)
	if len(others) == 1 && f.From.Version+f.From.File != "" {
		return others[0].address, nil
	}
	return "", others
}
