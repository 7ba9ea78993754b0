package finding

import (
	"fmt"
	"strings"

	"diffpress/diff/origin"
	"diffpress/diff/phrase"
)

// againstCommit says how a release stands to its commit. What is amiss there is a signal besides.
func againstCommit(p *Pair) []Finding {
	o := p.Origin
	if o == nil && p.To.Commit != "" {
		return nil
	} else if o == nil {
		return []Finding{{ID: "origin", Level: Unasked, Text: "Not compared with the source repository."}}
	}
	found := Finding{ID: "origin", Level: Detail, Label: "as in the commit", Text: originText(o), Section: "origin"}
	switch {
	case o.Error != "":
		found.Label = "commit not checked"
	case o.Unexplained() > 0:
		found.Label = phrase.Number(o.Unexplained()) + " not in the commit"
	case o.Unverified > 0:
		found.Label = phrase.Number(o.Unverified) + " not verified"
	case o.Built > 0:
		found.Label += ", with builds"
	}
	return []Finding{found}
}

func originText(o *origin.Summary) string {
	if o.Error != "" {
		return "Not compared with a commit: " + o.Error + "."
	}
	foundBy := "named by " + o.FoundBy
	if o.Tag != "" {
		foundBy = "tag " + phrase.Quote(o.Tag)
	} else if ref, isRef := strings.CutPrefix(o.FoundBy, "ref "); isRef {
		foundBy = "ref " + phrase.Quote(ref)
	}
	files := phrase.CountOf(o.Files, "file is", "files are")
	parts := []string{fmt.Sprintf("%s of %s as in commit “%.7s” (%s)", phrase.Number(o.Same), files, o.Commit, foundBy)}
	for _, part := range []struct {
		n            int
		one, several string
	}{
		{o.Written, "is written by " + o.Tool, "are written by " + o.Tool},
		{o.Built, "is built from it", "are built from it"},
		{o.Unverified, "looks generated, and was not verified", "look generated, and were not verified"},
		{o.Unexplained(), "differs or is absent", "differ or are absent"},
	} {
		if part.n > 0 {
			parts = append(parts, phrase.CountOf(part.n, part.one, part.several))
		}
	}
	return strings.Join(parts, "; ") + "."
}
