// Package fix finds the changed lines that an advisory points at, so that a reader can go from a fault to its fix.
//
// The best evidence is a line that the record's fixing commit adds too (commit.go). Failing that, it is a changed
// declaration that the record names (names.go, line.go), which may also have changed for another reason.
// Added lines that name the advisory, as a changelog's entry or a comment does, come after either.
package fix

import (
	"slices"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/outline"
	"diffpress/diff/role"
)

// mostPlaces bounds each kind of evidence for one advisory.
const mostPlaces = 20

// A Place is a changed line.
type Place struct {
	diff.Place
	// At most one of these is set. With neither, the line names the advisory.
	Commit      string `json:"commit,omitempty"`      // that fixes it, and adds this line
	Declaration string `json:"declaration,omitempty"` // that the record names

	// Edits counts the places where the declaration changed, if nothing tells which is meant. The line is then the first.
	Edits int `json:"edits,omitempty"`
}

// Find returns the places of each advisory, the most telling first. The declarations are those that differ, for each of
// the comparison's changes. The repository may be nil. The error says why a commit could not be read, and spoils no place.
func Find(
	c *diff.Comparison, declarations [][]outline.Declaration, repository *Repository, advisories []tree.Advisory,
) ([][]Place, error) {
	places := make([][]Place, len(advisories))
	if len(advisories) == 0 || len(c.Old.Files) == 0 { // in a new dependency every line is new, and none a fix
		return places, nil
	}
	commits := commitReader{repository: repository, changes: c.Changes}
	changed := indexDeclarations(c, declarations)
	mentions := findMentions(c, advisories)
	for i, advisory := range advisories {
		code := commits.placesOf(advisory)
		if len(code) == 0 {
			code = changed.namedBy(advisory)
		}
		places[i] = append(code, mentions[i]...)
	}
	return places, commits.failure
}

// findMentions returns the added lines that have one of an advisory's ids. It searches the added
// text once for each prefix such as "CVE-", of which there are a few however many the ids are.
func findMentions(c *diff.Comparison, advisories []tree.Advisory) [][]Place {
	owners := map[string]int{}
	var prefixes []string
	for i, advisory := range advisories {
		for _, id := range advisory.IDs() {
			owners[id] = i
			if database, _, found := strings.Cut(id, "-"); found && !slices.Contains(prefixes, database+"-") {
				prefixes = append(prefixes, database+"-")
			}
		}
	}
	mentions := make([][]Place, len(advisories))
	for _, change := range codeFirst(c.Changes) {
		for _, edit := range change.Edits {
			for line := edit.New.Start; line < edit.New.End && !change.Minified; line++ {
				place := Place{Place: change.Place(diff.New, line)}
				for _, id := range idsIn(change.New.Lines.Line(line), prefixes) {
					i, known := owners[id]
					if known && len(mentions[i]) < mostPlaces && !slices.Contains(mentions[i], place) {
						mentions[i] = append(mentions[i], place)
					}
				}
			}
		}
	}
	return mentions
}

func codeFirst(changes []*diff.Change) []*diff.Change {
	var code, others []*diff.Change
	for _, change := range changes {
		if change.Role() == role.Code {
			code = append(code, change)
		} else {
			others = append(others, change)
		}
	}
	return append(code, others...)
}

// idsIn returns the words of a line that start with one of the prefixes.
func idsIn(line string, prefixes []string) (ids []string) {
	for _, prefix := range prefixes {
		for rest := line; ; {
			at := strings.Index(rest, prefix)
			if at < 0 {
				break
			}
			after := strings.TrimLeftFunc(rest[at:], func(r rune) bool { return r == '-' || r != '_' && isNamePart(r) })
			ids = append(ids, strings.TrimRight(rest[at:len(rest)-len(after)], "-"))
			rest = rest[max(at+len(prefix), len(rest)-len(after)):]
		}
	}
	return ids
}
