package report

import (
	"path"
	"slices"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/fix"
	"diffpress/diff/origin"
)

// Advisories are the known faults of a pair's two releases, as tree.Advisories has them, with their changed lines.
type Advisories struct {
	Fixed      []Advisory `json:"fixed,omitzero"` // the three are nil just if NotAsked or Error is set
	Introduced []Advisory `json:"introduced,omitzero"`
	Remaining  []Advisory `json:"remaining,omitzero"`

	Source   string   `json:"source,omitempty"`
	Named    bool     `json:"named,omitempty"`
	Notes    []string `json:"notes,omitempty"`
	NotAsked string   `json:"not_asked,omitempty"`
	Error    string   `json:"error,omitempty"`

	CommitError string `json:"commit_error,omitempty"` // why the fixing commits could not be read
}

// An Advisory is a known fault, and the changed lines that it points at.
type Advisory struct {
	tree.Advisory
	Places []fix.Place `json:"places,omitempty"`
}

// locateAdvisories returns nil if none were asked for. The history may be nil.
func locateAdvisories(known *tree.Advisories, a analysis, history *origin.History) *Advisories {
	switch {
	case known == nil:
		return nil
	case known.NotAsked != "":
		return &Advisories{NotAsked: known.NotAsked}
	case known.Error != "":
		return &Advisories{Source: known.Source, Named: known.Named, Error: known.Error}
	}
	var repository *fix.Repository
	if history != nil {
		_, name := path.Split(origin.ClaimOf(a.comparison.Info[diff.New]).Address.Path())
		repository = &fix.Repository{Name: name, Added: history.Added}
	}
	// The fix of a fault that is brought in is not in this pair. Where one remains, whatever changed is not its fix either.
	fixing, err := fix.Find(a.comparison, a.outlined.Declarations, repository, known.Fixed)
	causing, _ := fix.Find(a.comparison, a.outlined.Declarations, nil, known.Introduced)
	located := &Advisories{
		Fixed:      withPlaces(known.Fixed, fixing),
		Introduced: withPlaces(known.Introduced, causing),
		Remaining:  withPlaces(known.Remaining, make([][]fix.Place, len(known.Remaining))),
		Source:     known.Source, Named: known.Named, Notes: known.Notes,
	}
	if err != nil {
		located.CommitError = err.Error()
	}
	return located
}

func withPlaces(list []tree.Advisory, places [][]fix.Place) []Advisory {
	located := make([]Advisory, len(list))
	for i, advisory := range list {
		advisory.Symbols = nil
		located[i] = Advisory{advisory, places[i]}
	}
	return located
}

// brief leaves out the long texts, which only a page shows, since a summary is stored and repeated in the index.
func (a *Advisories) brief() *Advisories {
	if a == nil {
		return nil
	}
	short := *a
	for _, list := range []*[]Advisory{&short.Fixed, &short.Introduced, &short.Remaining} {
		*list = slices.Clone(*list)
		for i := range *list {
			(*list)[i].Details = ""
		}
	}
	return &short
}
