package pins

import (
	"regexp"
	"strings"

	"diffpress/content/git"
)

// versionWord matches "v4", "4.2.1" and "name-v1.2.3-rc.1", and no date or other number.
var versionWord = regexp.MustCompile(`^([\w./-]*[/-])?(v\d+|v?\d+(\.\d+)+)([-+.]?[a-zA-Z][\w.-]*)?$`)

// Claimed returns the version that the pin's comment names or, if that is one word, the ref that it may be.
// It reads what Dependabot, Renovate, ratchet and pre-commit write, such as "v1.2.3", "tag=v1" and "frozen: v1.2".
func (p Pin) Claimed() (name string, isVersion bool) {
	words := strings.FieldsFunc(p.Comment, func(c rune) bool { return strings.ContainsRune(" #@=:(),;", c) })
	for _, word := range words {
		if versionWord.MatchString(word) {
			return word, true
		}
	}
	if len(words) == 1 {
		return words[0], false
	}
	return "", false
}

// version is what the pin is ordered by.
func (p Pin) version() string {
	if claimed, isVersion := p.Claimed(); isVersion && git.IsFullID(p.Revision) {
		return claimed
	}
	return p.Revision
}
