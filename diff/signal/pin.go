package signal

import "strings"

// A forge serves a fork's commits under the name of the repository itself, so an id alone does not say whose code it is.
var (
	untaggedPin = topic{id: PinMismatch, level: High,
		sentence: "The pin's comment names %s, but no tag is at the pinned commit, which may be a fork's or unreleased."}
	mislabelledPin = topic{id: PinMismatch, level: Notice, sentence: "The pin's comment names %s."}
	loosePin       = topic{id: PinMismatch, level: Notice,
		sentence: "No tag or branch is at the commit that %s pins, so it may be a fork's or unreleased."}
)

// pinClaims reports the pins by commit that the repository's refs do not bear out.
func (r *release) pinClaims() (findings []finding) {
	for _, claim := range r.New.Pin.Claims {
		says := quote(claim.Says) + " in " + quote(claim.Path)
		switch {
		case !claim.IsDoubtful():
		case claim.Says == "":
			findings = append(findings, finding{topic: loosePin, item: quote(claim.Path)})
		case len(claim.Tags) > 0:
			says += ", but the commit is tagged " + quote(claim.Tags[len(claim.Tags)-1])
			findings = append(findings, finding{topic: mislabelledPin, item: says})
		case strings.Count(claim.Says, ".") >= 2:
			findings = append(findings, finding{topic: untaggedPin, item: says})
		default:
			findings = append(findings, finding{topic: mislabelledPin, item: says + ", which is not at the pinned commit"})
		}
	}
	return findings
}
