package advisory

import (
	"cmp"
	"slices"
	"strings"

	cvss20 "github.com/pandatix/go-cvss/20"
	cvss30 "github.com/pandatix/go-cvss/30"
	cvss31 "github.com/pandatix/go-cvss/31"
	cvss40 "github.com/pandatix/go-cvss/40"

	"diffpress/content/tree"
)

// A vector is a rating in some version of CVSS.
type vector struct {
	Type  string `json:"type"`
	Score string `json:"score"`
}

// severity returns the record's own word or, failing that, what its vector of the newest CVSS comes to.
func (r *record) severity() tree.Severity {
	word := severityNamed(r.Database.Severity)
	vectors := slices.Clone(r.Severity)
	for _, e := range r.Affected {
		word = cmp.Or(word, severityNamed(e.Database.Severity), severityNamed(e.Ecosystem.Severity))
		vectors = append(vectors, e.Severity...)
	}
	slices.SortStableFunc(vectors, func(a, b vector) int { return strings.Compare(b.Type, a.Type) })
	for _, v := range vectors {
		word = cmp.Or(word, v.severity())
	}
	return word
}

func severityNamed(word string) tree.Severity {
	severity := tree.Severity(strings.Replace(strings.ToLower(word), "medium", "moderate", 1))
	if severity.Rank() == 0 {
		return ""
	}
	return severity
}

// severity applies the bands of the CVSS specification, in which version 2 has no "critical".
// It returns "" for what is no vector.
func (v vector) severity() tree.Severity {
	score, valid := v.baseScore()
	switch {
	case !valid:
		return ""
	case score >= 9 && v.Type != "CVSS_V2":
		return tree.Critical
	case score >= 7:
		return tree.High
	case score >= 4:
		return tree.Moderate
	}
	return tree.Low
}

func (v vector) baseScore() (score float64, valid bool) {
	if parsed, err := cvss40.ParseVector(v.Score); err == nil {
		return parsed.Score(), true
	}
	if parsed, err := cvss31.ParseVector(v.Score); err == nil {
		return parsed.BaseScore(), true
	}
	if parsed, err := cvss30.ParseVector(v.Score); err == nil {
		return parsed.BaseScore(), true
	}
	if parsed, err := cvss20.ParseVector(v.Score); err == nil {
		return parsed.BaseScore(), true
	}
	return 0, false
}
