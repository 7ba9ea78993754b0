package uses

import (
	"slices"
	"strings"

	"diffpress/diff/outline"
)

// namesakes are the members that break or may be gone, by their last word. A member of an unknown value may be one
// of them. Others that only may break are left out, since one doubt upon another is not worth a reader's time.
type namesakes map[string][]*outline.Entry

// fewNamesakes is up to how many words a match is seldom by chance. A release that breaks hundreds
// of members has a namesake for most everyday words, so there a match needs a second sign.
const fewNamesakes = 20

func newNamesakes(i *outline.Interface) namesakes {
	n := namesakes{}
	for at := range i.Entries {
		e := &i.Entries[at]
		if e.IsMember() && (e.Change == outline.Removed || e.Change == outline.Changed && e.Breaking) {
			n[e.Word()] = append(n[e.Word()], e)
		}
	}
	return n
}

// at returns the entries that a site may mean, which could not be followed beyond its owner. The second
// sign is a name of several words, or that the file imports the member's type.
func (n namesakes) at(s *site, owner value, f *file, isImporter bool) []*outline.Entry {
	word := s.term.word
	isFromPackage := owner.kind == fromPackage
	switch {
	case n[word] == nil || s.term.step != memberStep || s.isInPath || f.commonWords[word]:
		return nil
	case !isFromPackage && (s.isKey || !isImporter || owner.kind != unknown && !f.hasTraits):
		return nil
	}
	// Where every result's type is written, one that is lost is seldom another package's.
	isTelling := len(n) <= fewNamesakes || isCompound(word) || isFromPackage && !f.isDynamic
	return slices.DeleteFunc(slices.Clone(n[word]), func(e *outline.Entry) bool {
		return !(isTelling && e.Breaking) && !f.walked().imported[ownerWord(e)]
	})
}

// isCompound reports whether a name is made of several words, as read_text and readText are.
func isCompound(name string) bool {
	inner := strings.Trim(name[1:], "_")
	return strings.Contains(inner, "_") || inner != strings.ToLower(inner)
}

// ownerWord returns the last word but one of an entry's name.
func ownerWord(e *outline.Entry) string {
	owner := strings.TrimRight(strings.TrimSuffix(e.Name, e.Word()), ".:")
	return owner[strings.LastIndexAny(owner, ".:")+1:]
}
