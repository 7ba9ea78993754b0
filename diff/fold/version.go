package fold

import (
	"strings"

	"diffpress/diff"
	"diffpress/diff/role"
)

// A versionFolder folds lines on which only the package's own version changed.
type versionFolder struct {
	spellings []diff.Spelling
	owner     owner
}

func newVersionFolder(c *diff.Comparison) versionFolder {
	name := c.New.Package.Name
	at := strings.LastIndexByte(name, ':') + 1
	group, artifact := name[:at], name[at:]
	return versionFolder{diff.VersionSpellings(c.Old.Version, c.New.Version), owner{c.New.Package.Ecosystem, group, artifact}}
}

func (v versionFolder) fold(f *file) {
	if len(v.spellings) == 0 || role.IsVendored(f.Path()) {
		return
	}
	for _, pair := range f.Pairs() {
		old, new := f.Old.Lines.Line(int(pair.Old)), f.New.Lines.Line(int(pair.New))
		if !f.isOpen(pair) {
			continue
		}
		for _, spelling := range v.spellings {
			if strings.Contains(new, spelling.New) && v.replay(f.old(), int(pair.Old), old, spelling) == new {
				f.markPair(pair, byVersion)
			}
		}
	}
}

// replay returns the old line with the package's own version replaced.
func (v versionFolder) replay(s *side, line int, text string, spelling diff.Spelling) string {
	var replayed strings.Builder
	for at := 0; ; {
		length := strings.Index(text[at:], spelling.Old)
		if length < 0 {
			return replayed.String() + text[at:]
		}
		start, end := at+length, at+length+len(spelling.Old)
		replayed.WriteString(text[at:start])
		if isWholeVersion(text[:start], text[end:]) && v.owner.owns(s, line, text[max(0, start-shortText):start]) {
			replayed.WriteString(spelling.New)
		} else {
			replayed.WriteString(spelling.Old)
		}
		at = end
	}
}

func isWholeVersion(before, after string) bool {
	const digits = "0123456789"
	after = strings.TrimPrefix(after, ".")
	return strings.TrimRight(before, digits+".") == before && strings.TrimLeft(after, digits) == after
}
