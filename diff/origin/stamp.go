package origin

import (
	"path"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/forge"
	"diffpress/content/pkginfo"
	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/token"
)

// isStamped reports whether a file is the commit's but for the release's version, put in place of a placeholder.
// In code the version must stand in a string or a comment, so that "1.0" cannot replace a name or a limit.
func (m *matcher) isStamped(file *candidate) bool {
	version := strings.TrimPrefix(m.pair.New.Version, "v")
	if file.original == nil || file.Kind != tree.Text || version == "" || !strings.Contains(file.Text, version) {
		return false
	}
	now, was := diff.NewSource(file.File), diff.NewSource(file.original)
	if now.Lines.Len() != was.Lines.Len() {
		return false
	}
	for i := range now.Lines.Len() {
		line := withoutCRs(now.Lines.Line(i))
		template := withoutCRs(was.Lines.Line(i))
		if line == template {
			continue
		}
		before, after, found := strings.Cut(line, version)
		placeholder, starts := strings.CutPrefix(template, before)
		placeholder, ends := strings.CutSuffix(placeholder, after)
		kind := token.KindAt(now.Spans(), now.Lines.Offset(i)+len(before))
		about := strings.ToLower(template)
		if !found || !starts || !ends || !m.isPlaceholder(placeholder) ||
			!strings.Contains(about, "version") && !kind.IsProse() ||
			!now.Language.Rough && kind != token.String && !kind.IsProse() && now.Language != token.XML {
			return false
		}
	}
	return true
}

// isPlaceholder reports whether text stands for the package's version. A real number does so
// only if it is the version that the commit itself states: any other is of something else.
func (m *matcher) isPlaceholder(text string) bool {
	isZero := strings.HasPrefix(text, "0.0.0") || strings.Trim(text, "0.") == ""
	isNumber := ecosystem.StartsWithNumber(text) && !isZero
	return forge.IsPlain(text, "._-+@${}%") && (!isNumber || text == m.committedVersion())
}

func (m *matcher) readCommittedVersion() string {
	for _, descriptor := range pkginfo.RootDescriptors(m.pair.New.Package.Ecosystem) {
		file := tree.NewFile(descriptor.Path, tree.Regular, m.layout.text(path.Join(m.Directory, descriptor.Path)))
		if _, version := descriptor.Read(file); version != "" {
			return version
		}
	}
	return ""
}

// isVersionModule recognises the _version.py that setuptools-scm, hatch-vcs, versioneer and their like write.
// The name is not enough, or it would be a hiding place: the file must use no name but those of their templates.
func isVersionModule(file *tree.File, version string) bool {
	name := path.Base(file.Path)
	if path.Ext(name) != ".py" || !strings.Contains(name, "version") || !strings.Contains(file.Text, version) {
		return false
	}
	harmless := strings.Fields("all annotations future typing type checking tuple union optional int str object " +
		"json loads get commit id git revision full short release")
	source := diff.NewSource(file)
	for piece := range token.NewCursor(file.Text, source.Spans).Pieces(0, len(file.Text)) {
		if piece.IsQuoted() && strings.Contains(piece.Text, "{") && !strings.Contains(piece.Text, `"version":`) {
			return false // it may be an f-string
		}
		if !piece.IsWord() || piece.Kind != token.Plain {
			continue
		}
		for word := range strings.SplitSeq(strings.ToLower(piece.Text), "_") {
			if word != "" && strings.TrimSuffix(word, "s") != "version" && !slices.Contains(harmless, word) {
				return false
			}
		}
	}
	return true
}
