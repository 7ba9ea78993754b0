package report

import (
	"slices"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/fix"
	"diffpress/diff/outline"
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
}

// An Advisory is a known fault, and the changed lines that it points at.
type Advisory struct {
	tree.Advisory
	Places []fix.Place `json:"places,omitempty"`
}

// locateAdvisories returns nil if none were asked for.
func locateAdvisories(known *tree.Advisories, c *diff.Comparison, declarations [][]outline.Declaration) *Advisories {
	switch {
	case known == nil:
		return nil
	case known.NotAsked != "":
		return &Advisories{NotAsked: known.NotAsked}
	case known.Error != "":
		return &Advisories{Source: known.Source, Named: known.Named, Error: known.Error}
	}
	// Where a fault remains, whatever changed in the code that it names is not its fix.
	changing := slices.Concat(known.Fixed, known.Introduced)
	places := fix.Find(c, declarations, changing)
	return &Advisories{
		Fixed:      withPlaces(known.Fixed, places[:len(known.Fixed)]),
		Introduced: withPlaces(known.Introduced, places[len(known.Fixed):]),
		Remaining:  withPlaces(known.Remaining, make([][]fix.Place, len(known.Remaining))),
		Source:     known.Source, Named: known.Named, Notes: known.Notes,
	}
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
