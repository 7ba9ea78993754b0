package fold

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/tidwall/gjson"

	"diffpress/diff"
	"diffpress/diff/role"
)

// setAsideWhole sets the file aside if it is excluded or a source map, and reports whether it did.
func (f *file) setAsideWhole(exclude []string) bool {
	var m mark
	switch {
	case slices.ContainsFunc(exclude, func(glob string) bool { return doublestar.MatchUnvalidated(glob, f.Path()) }):
		m = asExcluded
	case f.New != nil && !f.Loaded && isSourceMap(f.New):
		m = asSourceMap
	default:
		return false
	}
	f.old().foldOpen(m)
	f.new().foldOpen(m)
	f.setAside = true
	return true
}

// isSourceMap asks for the name and the content: settings with a "mappings" key are
// no source map, and neither is a script that is called one.
func isSourceMap(source *diff.Source) bool {
	if !strings.HasSuffix(source.Path, ".map") {
		return false
	}
	has := func(key string) bool { return gjson.Get(source.Text, key).Exists() }
	return isJSON(source.Text) && gjson.Get(source.Text, "version").Raw == "3" && (has("mappings") || has("sections"))
}

// isJSON leaves to the slower encoding/json what could be nested deep enough to use up gjson's stack.
func isJSON(text string) bool {
	const deepest = 100_000
	if strings.Count(text, "[")+strings.Count(text, "{") > deepest {
		return json.Valid([]byte(text))
	}
	return gjson.Valid(text)
}

// setAsideDeleted takes what is left of deleted files once their moved lines are known.
// Where code still names one, something else runs in its place or nothing does, and it stays to read.
// Much code is found without a name, so of any other program the first line of code stays too.
func (d *Draft) setAsideDeleted() {
	for _, f := range d.ordered {
		if f.Status != diff.Deleted || f.Loaded {
			continue
		}
		old := f.old()
		first := old.firstOpenCode()
		old.foldOpen(asDeletedFile)
		if first >= 0 && f.role == role.Code && role.Runs(old.File) != nil {
			old.marks[first] = open
		}
	}
}

// firstOpenCode returns the first open line that is no comment and has a word, or -1.
func (s *side) firstOpenCode() int {
	for line, m := range s.marks {
		if m == open && s.hasWord(line) && !s.IsProse(line) {
			return line
		}
	}
	return -1
}
