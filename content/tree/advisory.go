package tree

import "slices"

// An Advisory is one known fault of a package: all the records that are aliases of each other.
// Its text is a stranger's, and not yet made visible.
type Advisory struct {
	ID            string   `json:"id"`
	Aliases       []string `json:"aliases,omitempty"`
	Summary       string   `json:"summary,omitempty"` // one line
	Severity      Severity `json:"severity,omitempty"`
	FixedIn       string   `json:"fixed_in,omitempty"` // the lowest version above the affected one that is free of it
	Malware       bool     `json:"malware,omitempty"`
	Informational string   `json:"informational,omitempty"` // why it is no vulnerability, such as "unmaintained"
	URL           string   `json:"url,omitempty"`           // its page, on http or https

	Details string   `json:"details,omitempty"` // Markdown
	Fixes   []string `json:"fixes,omitempty"`   // pages of the commits that fix it, on http or https
	Symbols []Symbol `json:"symbols,omitempty"`
}

// IDs returns the advisory's id, and then its aliases.
func (a Advisory) IDs() []string { return append([]string{a.ID}, a.Aliases...) }

// A Symbol is a declaration that a record lists as affected.
type Symbol struct {
	Import string `json:"import,omitempty"` // the path of its package, in Go
	Name   string `json:"name"`             // such as "Reader.Parse" or "demo::Reader::parse"
}

// A Severity is how bad an advisory is said to be. It is empty if no record says.
type Severity string

// The severities.
const (
	Low      Severity = "low"
	Moderate Severity = "moderate"
	High     Severity = "high"
	Critical Severity = "critical"
)

// Rank orders severities from 1 for Low. Any other word has 0.
func (s Severity) Rank() int { return slices.Index([]Severity{Low, Moderate, High, Critical}, s) + 1 }

// Advisories are what a source knows against the two releases of a pair. Each list has the most severe first.
// If NotAsked or Error is set, empty lists mean nothing.
type Advisories struct {
	Fixed      []Advisory // affect only the old release
	Introduced []Advisory // affect only the new one
	Remaining  []Advisory // affect both

	Source   string   // a host, or the name of a file or a folder
	Named    bool     // the user chose the source; else it is the public service
	Notes    []string // a sentence for each way in which the answer may be incomplete
	NotAsked string   // the reason
	Error    string   // why the source could not be read
}
