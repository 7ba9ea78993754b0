package fold

import (
	"path"
	"slices"
	"strings"

	"diffpress/diff"
	"diffpress/diff/token"
)

// ownerLookLimit is how many lines up we look for whom a "version" key belongs to.
const ownerLookLimit = 400

// A versionFolder folds lines on which only the package's own version changed.
// A dependency can share the number, so the line must also say whose version it is.
type versionFolder struct {
	spellings []diff.Spelling
	name      string // squashed
}

func newVersionFolder(c *diff.Comparison) versionFolder {
	name := c.New.Package.Name
	return versionFolder{diff.VersionSpellings(c.Old.Version, c.New.Version), squash(name[strings.LastIndexByte(name, ':')+1:])}
}

// squash drops what differs between the spellings of one name: "@acme/left-pad" is "acmeleftpad".
func squash(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("@/-_. ", r) {
			return -1
		}
		return r
	}, strings.ToLower(name))
}

func (v versionFolder) fold(f *file) {
	for _, pair := range f.Pairs() {
		old, new := f.texts(pair)
		for _, spelling := range v.spellings {
			if strings.Contains(new, spelling.New) && f.isOpen(pair) && v.replay(f.old(), int(pair.Old), old, spelling) == new {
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
		if isWholeVersion(text[:start], text[end:]) && v.isOwn(s, line, text[max(0, start-sideLimit):start]) {
			replayed.WriteString(spelling.New)
		} else {
			replayed.WriteString(spelling.Old)
		}
		at = end
	}
}

func isWholeVersion(before, after string) bool {
	const digits = "0123456789"
	if before != "" && strings.ContainsRune(digits+".", rune(before[len(before)-1])) {
		return false
	}
	after = strings.TrimPrefix(after, ".")
	return after == "" || !strings.ContainsRune(digits, rune(after[0]))
}

// isOwn judges by the last name before the number: the package's, or a plain word for its version.
func (v versionFolder) isOwn(s *side, line int, before string) bool {
	names := strings.FieldsFunc(strings.TrimRight(before, "vV"), func(r rune) bool {
		return r < 0x80 && !token.IsWordByte(byte(r)) && !strings.ContainsRune("@/-", r)
	})
	names = slices.DeleteFunc(names, func(name string) bool {
		return slices.Contains([]string{"", "str", "string", "final"}, squash(name)) // types, in declarations
	})
	if len(names) == 0 {
		return false
	}
	name := names[len(names)-1]
	last := squash(name)
	isOwnName := func(name string) bool { return squash(name) == v.name }
	if isOwnName(name) || strings.HasSuffix(name, "/") && isOwnName(path.Base(name)) {
		return true
	}
	if strings.HasSuffix(before, " v") && s.IsProse(line) && slices.ContainsFunc(names, isOwnName) {
		return true // a banner
	}
	owner, isVersion := strings.CutSuffix(last, "version")
	if isVersion && owner == "" && strings.Contains(before, "."+name) && len(names) > 1 {
		owner = squash(names[len(names)-2])
	}
	if isVersion && owner == "" {
		return !strings.ContainsAny(before, "{,") && v.ownsKey(s, line)
	}
	return isVersion && slices.Contains([]string{v.name, "exports", "package", "pkg", "sdk", "lib", "current", "bundle", "implementation"}, owner)
}

// namesAnother reports whether the line above or below is a "name" key with another package's name.
func (v versionFolder) namesAnother(s *side, line int) bool {
	return slices.ContainsFunc([]int{line - 1, line + 1}, func(beside int) bool {
		if !s.has(beside) {
			return false
		}
		value, isName := strings.CutPrefix(squash(strings.Trim(token.Bare(s.Lines.Line(beside)), `"',`)), "name")
		return isName && value != "" && !token.IsWordByte(value[0]) && strings.TrimLeft(value, `"':=`) != v.name
	})
}

// ownsKey reports whether a plain "version" on this line is the package's, and not a
// key in the table of some dependency.
func (v versionFolder) ownsKey(s *side, line int) bool {
	switch s.Language {
	case token.TOML:
		return v.ownsTable(s, line)
	case token.JSON:
		return !isNested(s, line)
	case token.YAML:
		return token.IndentSize(s.Lines.Line(line)) == 0
	}
	enclosing, found := enclosingLine(s, line)
	if s.Language == token.XML {
		return found && strings.HasPrefix(enclosing, "<project")
	}
	return found && !strings.HasSuffix(enclosing, ": {") && !v.namesAnother(s, line)
}

func (v versionFolder) ownsTable(s *side, line int) bool {
	for above := line - 1; above >= max(0, line-ownerLookLimit); above-- {
		text := token.Bare(s.Lines.Line(above))
		if name, isName := strings.CutPrefix(text, "name = "); isName && squash(strings.Trim(name, `"'`)) == v.name {
			return true
		}
		if strings.HasPrefix(text, "[") {
			return slices.Contains([]string{"[package]", "[project]", "[tool.poetry]", "[workspace.package]"}, text)
		}
	}
	return false
}

// isNested reports whether a line of JSON may lie deeper than the outermost object.
func isNested(s *side, line int) bool {
	if line > ownerLookLimit || s.Lines.Offset(line) > ownerLookLimit*diff.LongLine {
		return true
	}
	depth := 0
	for at, b := range []byte(s.Lines.Slice(0, line)) {
		if step := bracketStep(b); step != 0 && token.KindAt(s.Spans(), at) == token.Plain {
			depth += step
		}
	}
	return depth != 1
}

// enclosingLine returns the nearest line above that is indented less: "" at the top level.
func enclosingLine(s *side, line int) (text string, found bool) {
	indent := token.IndentSize(s.Lines.Line(line))
	for above := line - 1; indent > 0 && above >= max(0, line-ownerLookLimit); above-- {
		if text := s.Lines.Line(above); token.IndentSize(text) < indent && token.Bare(text) != "" {
			return token.Bare(text), true
		}
	}
	return "", indent == 0 || line <= ownerLookLimit
}

// bracketStep returns 1 for an opening bracket, -1 for a closing one, and else 0.
func bracketStep(b byte) int {
	switch b {
	case '(', '[', '{':
		return 1
	case ')', ']', '}':
		return -1
	}
	return 0
}
