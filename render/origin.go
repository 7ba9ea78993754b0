package render

import (
	"fmt"
	"strings"

	"diffpress/diff/origin"
)

// OriginLine says in one sentence how a release stands to its commit. What is not ours is in “quotation marks”.
func OriginLine(o *origin.Summary) string {
	if o.Error != "" {
		return "Not compared with a commit: " + o.Error + "."
	}
	are := func(n int, one, many string) string {
		if n == 1 {
			return "1 " + one
		}
		return Number(n) + " " + many
	}
	found := "named by " + o.FoundBy
	if o.Tag != "" {
		found = "tag “" + o.Tag + "”"
	} else if ref, isRef := strings.CutPrefix(o.FoundBy, "ref "); isRef {
		found = "ref “" + ref + "”"
	}
	parts := []string{fmt.Sprintf("%s of %s as in commit “%.7s” (%s)", Number(o.Same), are(o.Files, "file is", "files are"), o.Commit, found)}
	for _, part := range []struct {
		n         int
		one, many string
	}{
		{o.Written, "is written by " + o.Tool, "are written by " + o.Tool},
		{o.Built, "is a build", "are builds"},
		{o.Unexplained(), "differs or is absent", "differ or are absent"},
	} {
		if part.n > 0 {
			parts = append(parts, are(part.n, part.one, part.many))
		}
	}
	return strings.Join(parts, "; ") + "."
}

// OriginVerdict says it in a few words, for a table or a badge.
func OriginVerdict(o *origin.Summary) string {
	switch {
	case o.Error != "":
		return "commit not checked"
	case o.Unexplained() > 0:
		return Number(o.Unexplained()) + " not in the commit"
	case o.Built > 0:
		return "as in the commit, with builds"
	}
	return "as in the commit"
}
