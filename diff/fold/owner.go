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

// An owner is the package's name, squashed. It judges whose version a number is: a dependency
// can share it, so the line must say that it is the package's, or stand where only that can.
type owner string

// squash drops what differs between the spellings of one name: "@acme/left-pad" is "acmeleftpad".
func squash(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("@/-_. ", r) {
			return -1
		}
		return r
	}, strings.ToLower(name))
}

func (o owner) is(name string) bool { return squash(name) == string(o) }

// namesIn lists the names in text, without the words that only declare one.
func namesIn(text string) (names []string, declares bool) {
	for name := range strings.FieldsFuncSeq(text, func(r rune) bool {
		return !token.IsWordRune(r) && !strings.ContainsRune("@/-", r)
	}) {
		switch strings.ToLower(name) {
		case "var", "let", "const", "val", "final", "static", "define", "export", "pub", "public", "private", "str", "string":
			declares = true
		default:
			if squash(name) != "" {
				names = append(names, name)
			}
		}
	}
	return names, declares
}

// owns judges a number by the text before it on its line.
func (o owner) owns(s *side, line int, before string) bool {
	names, declares := namesIn(strings.TrimRight(before, "vV"))
	if len(names) == 0 {
		return slices.Contains([]string{"version", "versiontxt"}, squash(path.Base(s.Path)))
	}
	last := names[len(names)-1]
	folder, base := path.Split(strings.TrimSuffix(last, "/"))
	switch {
	case o.is(last), o.is(base) && !strings.Contains(folder, "@") && strings.ContainsAny(last[len(last)-1:], "/@"):
		return true
	case strings.HasSuffix(before, " v") && s.IsProse(line):
		return slices.ContainsFunc(names, o.is) // a banner
	}

	whose, form, isVersion := strings.Cut(squash(last), "version")
	if !isVersion || !slices.Contains([]string{"", "info", "tuple", "string", "str"}, form) || !assigns(before, last) {
		return false
	}
	rest := names[:len(names)-1]
	switch {
	case o.is(whose), slices.ContainsFunc(rest, o.is):
		return true
	case whose != "":
		return len(rest) == 0 && declares && slices.Contains([]string{"package", "pkg", "sdk", "lib", "current"}, whose) ||
			strings.HasSuffix(s.Path, "MANIFEST.MF") && (whose == "bundle" || whose == "implementation")
	case len(rest) > 0:
		return rest[len(rest)-1] == "exports" || strings.HasPrefix(rest[0], "__version") ||
			len(rest) == 1 && strings.HasSuffix(s.Path, ".gemspec") && strings.Contains(before, "."+last)
	}
	return o.ownsKey(s, line, declares || last != "version" && !strings.Contains(before, ":"))
}

// assigns reports whether the number after the name is its value, and not one that it is compared with.
func assigns(before, name string) bool {
	between := before[strings.LastIndex(before, name)+len(name):]
	return !strings.ContainsAny(between, "<!") && !strings.Contains(between, "==") &&
		(!strings.Contains(between, ">") || strings.HasSuffix(before, "<"+name+">"))
}

// ownsKey judges a line that says no more than "version".
func (o owner) ownsKey(s *side, line int, isConstant bool) bool {
	if name, named := nameBeside(s, line); named {
		// A plug-in's own manifest may give the short name: "kubernetes" in pulumi-kubernetes.
		return o.is(name) || strings.HasSuffix(string(o), name) && s.Language == token.JSON && !isNested(s, line)
	}
	indent := token.IndentSize(s.Lines.Line(line))
	switch s.Language {
	case token.JSON:
		return !isNested(s, line)
	case token.XML:
		return strings.HasPrefix(lineAbove(s, line, func(text string) bool { return token.IndentSize(text) < indent }), "<project")
	case token.TOML, token.Hashed:
		table := lineAbove(s, line, func(text string) bool { return text[0] == '[' })
		return slices.Contains([]string{"[package]", "[project]", "[tool.poetry]", "[workspace.package]", "[metadata]"}, table) ||
			strings.HasSuffix(s.Path, "pom.properties")
	}
	return indent == 0 || isConstant && !strings.HasSuffix(token.Bare(s.Lines.Line(line)), ",")
}

// nameBeside returns the value, squashed, of a "name" key on the line above or below.
func nameBeside(s *side, line int) (name string, found bool) {
	for _, beside := range []int{line - 1, line + 1} {
		if s.has(beside) && len(s.Lines.Line(beside)) <= shortText {
			value, isName := strings.CutPrefix(squash(strings.Trim(token.Bare(s.Lines.Line(beside)), `"',`)), "name")
			if isName && value != "" && strings.ContainsAny(value[:1], `"':=`) {
				return strings.TrimLeft(value, `"':=`), true
			}
		}
	}
	return "", false
}

// lineAbove returns the nearest filled line above that is wanted, or "".
func lineAbove(s *side, line int, wanted func(string) bool) string {
	for above := line - 1; above >= max(0, line-ownerLookLimit); above-- {
		if text := s.Lines.Line(above); token.Bare(text) != "" && wanted(text) {
			return token.Bare(text)
		}
	}
	return ""
}

// isNested reports whether a line of JSON may lie deeper than the outermost object.
func isNested(s *side, line int) bool {
	if line > ownerLookLimit || s.Lines.Offset(line) > 32*diff.LongLine {
		return true
	}
	depth := 0
	for piece := range token.NewCursor(s.Text, s.Spans).Pieces(0, s.Lines.Offset(line)) {
		depth += piece.Nesting()
	}
	return depth != 1
}
