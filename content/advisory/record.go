package advisory

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"diffpress/content/tree"
)

// A record is the part of an OSV record that we use. See https://ossf.github.io/osv-schema/.
type record struct {
	ID         string      `json:"id"`
	Aliases    []string    `json:"aliases,omitempty"`
	Withdrawn  string      `json:"withdrawn,omitempty"`
	Summary    string      `json:"summary,omitempty"`
	Details    string      `json:"details,omitempty"`
	Severity   []vector    `json:"severity,omitempty"`
	Affected   []entry     `json:"affected,omitempty"`
	References []reference `json:"references,omitempty"`
	Database   extras      `json:"database_specific,omitzero"`
}

// An entry says which versions of one package a record is about.
type entry struct {
	Package   Package  `json:"package"`
	Severity  []vector `json:"severity,omitempty"`
	Ranges    []span   `json:"ranges,omitempty"`
	Versions  []string `json:"versions,omitempty"`
	Database  extras   `json:"database_specific,omitzero"`
	Ecosystem extras   `json:"ecosystem_specific,omitzero"`
}

type reference struct {
	Type string `json:"type"`
	URL  string `json:"url"`
}

// extras are the fields that single databases and ecosystems define.
type extras struct {
	Severity      string   `json:"severity,omitempty"`      // GitHub's word
	Weaknesses    []string `json:"cwe_ids,omitempty"`       // GitHub's
	Informational string   `json:"informational,omitempty"` // RustSec's
	URL           string   `json:"url,omitempty"`           // Go's

	// The declarations that are affected, as Go, RustSec and GitHub list them.
	Imports []struct {
		Path    string   `json:"path"`
		Symbols []string `json:"symbols,omitempty"`
	} `json:"imports,omitempty"`
	Affects struct {
		Functions []string `json:"functions,omitempty"`
	} `json:"affects,omitzero"`
	Functions []string `json:"affected_functions,omitempty"`
}

// UnmarshalJSON skips what has another shape, since any database may use these names in a way of its own.
func (e *extras) UnmarshalJSON(data []byte) error {
	type plain extras
	_ = json.Unmarshal(data, (*plain)(e))
	return nil
}

func withoutMark(data []byte) []byte { return bytes.TrimPrefix(data, []byte("\ufeff")) }

// add reads a record into the holding, with only its entries for the package.
func (h *holding) add(data []byte, p Package) {
	r := &record{}
	if json.Unmarshal(withoutMark(data), r) != nil || !isID(r.ID) {
		h.Damaged++
		return
	}
	r.Aliases = slices.DeleteFunc(r.Aliases, func(alias string) bool { return !isID(alias) })
	r.Affected = slices.DeleteFunc(r.Affected, func(e entry) bool { return e.Package.key() != p.key() })
	if r.Withdrawn == "" && len(r.Affected) > 0 {
		h.Records = append(h.Records, r)
	}
}

// isID reports whether text can be a record's id. An id is inert in a page, a reviews file and a terminal.
func isID(text string) bool {
	const longest = 100
	return text != "" && len(text) <= longest && !strings.ContainsFunc(text, func(r rune) bool {
		return !('a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || strings.ContainsRune("-_.:", r))
	})
}

func (r *record) isMalware() bool {
	const embeddedMaliciousCode = "CWE-506"
	isMalwareID := func(id string) bool { return strings.HasPrefix(id, "MAL-") }
	return isMalwareID(r.ID) || slices.ContainsFunc(r.Aliases, isMalwareID) ||
		slices.Contains(r.Database.Weaknesses, embeddedMaliciousCode)
}

// informational returns the record's word for why it tells of no vulnerability, or "".
func (r *record) informational() (word string) {
	for _, e := range r.Affected {
		if e.Database.Informational == "" {
			return r.Database.Informational
		}
		word = e.Database.Informational
	}
	return word
}

func (r *record) symbols() (symbols []tree.Symbol) {
	for _, e := range r.Affected {
		for _, imported := range e.Ecosystem.Imports {
			for _, name := range imported.Symbols {
				symbols = append(symbols, tree.Symbol{Import: imported.Path, Name: name})
			}
		}
		for _, name := range slices.Concat(e.Ecosystem.Affects.Functions, e.Ecosystem.Functions) {
			symbols = append(symbols, tree.Symbol{Name: name})
		}
	}
	return symbols
}
