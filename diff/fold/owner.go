package fold

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"diffpress/content/ecosystem"
	"diffpress/content/pkginfo"
	"diffpress/diff"
	"diffpress/diff/token"
)

// ownerLookLimit is how many lines up we look for whom a "version" key belongs to.
const ownerLookLimit = 400

// An owner is the package's name. It judges whose version a number is: a dependency can
// share it, so the line must say that it is the package's, or stand where only that can.
type owner struct {
	ecosystem ecosystem.ID
	group     string // Maven's, with its colon
	name      string
}

// squash drops the case and the punctuation of a word such as __VERSION_INFO__.
func squash(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("@/-_. ", r) {
			return -1
		}
		return r
	}, strings.ToLower(name))
}

// is reports whether the registry would take name for this package. To npm, leftpad is not left-pad.
func (o owner) is(name string) bool {
	if o.ecosystem == ecosystem.Cargo {
		return strings.EqualFold(strings.ReplaceAll(name, "_", "-"), strings.ReplaceAll(o.name, "_", "-"))
	}
	return o.ecosystem.Normalize(name) == o.ecosystem.Normalize(o.name)
}

// isCalled reports whether an identifier or a title has the words of the package's name, as LEFT_PAD and leftPad do.
func (o owner) isCalled(name string) bool {
	own := wordsOf(o.name, false)
	return wordsOf(name, false) == own || wordsOf(name, true) == own
}

// wordsOf returns the words of a name in lower case, with a blank between them. A capital can start one.
func wordsOf(name string, atCapitals bool) string {
	var words []rune
	previous := ' '
	for _, r := range name {
		if atCapitals && unicode.IsUpper(r) && unicode.IsLower(previous) {
			words = append(words, ' ')
		}
		previous = r
		if strings.ContainsRune("@/-_.", r) {
			r = ' '
		}
		words = append(words, unicode.ToLower(r))
	}
	return strings.Join(strings.Fields(string(words)), " ")
}

// isNamedBy reports whether the text before a number ends with the package's name, as a requirement or an address.
func (o owner) isNamedBy(before string) bool {
	isNamePart := func(r rune) bool { return token.IsWordRune(r) || strings.ContainsRune("@/-.", r) }
	text := strings.TrimRightFunc(before, func(r rune) bool { return !isNamePart(r) })
	lead := strings.TrimRightFunc(text, isNamePart)
	name := strings.TrimRight(text[len(lead):], "@/-_.")
	if o.group != "" && strings.HasSuffix(lead, ":") && !strings.HasSuffix(lead, o.group) {
		return false
	}
	folder, base := path.Split(name)
	return o.is(name) || o.is(base) && !strings.Contains(folder, "@") && strings.ContainsAny(text[len(text)-1:], "/@")
}

// namesIn lists the names in text, without the words that only declare one.
func namesIn(text string) (names []string, declares bool) {
	for name := range strings.FieldsFuncSeq(text, func(r rune) bool {
		return !token.IsWordRune(r) && !strings.ContainsRune("@/-", r)
	}) {
		switch strings.ToLower(name) {
		case "var", "let", "const", "val", "final", "static", "define",
			"export", "pub", "public", "private", "str", "string":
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
	switch {
	case o.isNamedBy(strings.TrimRight(before, "vV")):
		return true
	case s.IsProse(line) && (o.isCalled(last) || strings.HasSuffix(before, " v")):
		return slices.ContainsFunc(names, o.isCalled) // a banner
	}

	whose, form, isVersion := strings.Cut(squash(last), "version")
	if !isVersion || !slices.Contains([]string{"", "info", "tuple", "string", "str"}, form) || !assigns(before, last) {
		return false
	}
	rest := names[:len(names)-1]
	prefix, _, _ := strings.Cut(strings.NewReplacer("Version", "version", "VERSION", "version").Replace(last), "version")
	isMember := len(rest) > 0 && o.isCalled(rest[len(rest)-1]) && strings.Contains(before, "."+last)
	switch {
	case o.isCalled(prefix), isMember, slices.ContainsFunc(rest, o.is):
		return true
	case whose != "":
		isOwn := slices.Contains([]string{"package", "pkg", "sdk", "lib", "current"}, whose)
		return len(rest) == 0 && declares && isOwn ||
			strings.HasSuffix(s.Path, path.Base(pkginfo.JarManifest)) && (whose == "bundle" || whose == "implementation")
	case len(rest) > 0:
		return rest[len(rest)-1] == "exports" || strings.HasPrefix(rest[0], "__version") ||
			len(rest) == 1 && strings.HasSuffix(s.Path, pkginfo.GemspecSuffix) && strings.Contains(before, "."+last)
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
		// A plug-in's own metadata may give the short name: "kubernetes" in pulumi-kubernetes.
		isShort := strings.HasSuffix(wordsOf(o.name, false), " "+strings.ToLower(name))
		return o.is(name) || isShort && s.Language == token.JSON && !isNested(s, line)
	}
	indent := token.IndentSize(s.Lines.Line(line))
	switch s.Language {
	case token.JSON:
		return !isNested(s, line)
	case token.XML:
		parent := lineAbove(s, line, func(text string) bool { return token.IndentSize(text) < indent })
		return strings.HasPrefix(parent, "<project")
	case token.TOML, token.Hashed:
		table := lineAbove(s, line, func(text string) bool { return text[0] == '[' })
		own := []string{"[package]", "[project]", "[tool.poetry]", "[workspace.package]", "[metadata]"}
		return slices.Contains(own, table) || strings.HasSuffix(s.Path, pkginfo.POMProperties)
	}
	return indent == 0 || isConstant && !strings.HasSuffix(token.Bare(s.Lines.Line(line)), ",")
}

// nameBeside returns the value of a "name" key on the line above or below.
func nameBeside(s *side, line int) (name string, found bool) {
	for _, beside := range []int{line - 1, line + 1} {
		if s.has(beside) && len(s.Lines.Line(beside)) <= shortText {
			key, value, _ := strings.Cut(strings.Replace(token.Bare(s.Lines.Line(beside)), "=", ":", 1), ":")
			if squash(strings.Trim(key, `"' `)) == "name" {
				return strings.Trim(value, `"', `), true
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
