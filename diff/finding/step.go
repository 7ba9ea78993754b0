package finding

import (
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
)

// Step says what kind of step the versions make, where that is worth a word: "major" or "downgrade".
// As with npm's and cargo's ^, the first number that is not zero is the major one.
func (p *Pair) Step() string {
	eco := p.Package.Ecosystem
	if eco == ecosystem.Git && isNumbered(p.From.Version) && isNumbered(p.To.Version) {
		eco = ecosystem.NPM // in whose order tags are taken
	}
	if p.From.Version == "" || p.To.Version == "" || p.From.Package != p.To.Package || !eco.Known() {
		return ""
	}
	if eco.CompareVersions(p.From.Version, p.To.Version) > 0 {
		return "downgrade"
	}
	old := strings.Split(ecosystem.WithoutV(p.From.Version), ".")
	new := strings.Split(ecosystem.WithoutV(p.To.Version), ".")
	const yearDigits = 4 // a date is no promise
	for i := range min(len(old), len(new), 2) {
		if old[i] != new[i] && len(old[0]) < yearDigits {
			return "major"
		} else if old[i] != "0" {
			break
		}
	}
	return ""
}

// isNumbered tells a tag such as "v1.2" from a branch or a commit.
func isNumbered(revision string) bool {
	return ecosystem.StartsWithNumber(revision) && strings.Contains(revision, ".")
}

// Urgency orders pairs by failure, then by their gravest findings, and then the direct dependencies first. The lowest is first.
func (p *Pair) Urgency(findings []Finding) int {
	if p.Failure != nil {
		return -1
	}
	urgency := 2 * Finding{Level: Detail}.rank()
	if at := slices.IndexFunc(findings, Finding.NeedsAttention); at >= 0 {
		urgency = 2 * findings[at].rank()
	}
	if p.Use.Relation == tree.Transitive {
		urgency++
	}
	return urgency
}
