package origin

import (
	"cmp"
	"path"
	"slices"

	"diffpress/content/pkginfo"
	"diffpress/content/tree"
	"diffpress/diff"
)

// readImplied returns the release as the commit's own metadata would declare it. The other files stay,
// since tools infer some declarations from them, such as a crate's build script.
func (m *matcher) readImplied() *pkginfo.Info {
	projectFiles := pkginfo.ProjectFiles(m.pair.New.Package.Ecosystem)
	implied := &tree.Tree{Release: m.pair.New.Release}
	for _, file := range m.pair.New.Files {
		if !slices.Contains(projectFiles, file.Path) && !isPythonToolFile(file.Path) {
			implied.Files = append(implied.Files, file)
		}
	}
	for _, name := range projectFiles {
		if text := m.layout.text(path.Join(m.Directory, name)); text != "" {
			implied.Files = append(implied.Files, tree.NewFile(name, tree.Regular, text))
		}
	}
	implied.Sort()
	return pkginfo.Of(implied)
}

// A spelling gives a declaration in a form that the packaging tool's rewriting leaves alone.
// It gives "" for one that does not bear on what runs.
type spelling func(pkginfo.Entry) string

func (spell spelling) all(entries []pkginfo.Entry) map[string]bool {
	set := map[string]bool{"": true}
	for _, e := range entries {
		set[spell(e)] = true
	}
	return set
}

// lacksAny reports whether the release leaves out something that the commit declares.
func (m *matcher) lacksAny(implied []pkginfo.Entry, spell spelling) bool {
	published := spell.all(m.pair.Info[diff.New].Declared().Entries)
	return slices.ContainsFunc(implied, func(e pkginfo.Entry) bool { return !published[spell(e)] })
}

// judgeDeclarations holds what a rewritten metadata file declares against what the commit implies. If isStated
// is false for an entry, the commit leaves that to code or to a plug-in, and a difference shows nothing.
func (m *matcher) judgeDeclarations(file *candidate, implied []pkginfo.Entry, spell spelling, isStated func(pkginfo.Entry) bool) verdict {
	committed := spell.all(implied)
	before := spell.all(m.pair.Info[diff.Old].Declared().Entries)
	v := verdict{explanation: Written, bySetting: true}
	differs := false
	for _, e := range m.pair.Info[diff.New].Declared().Entries {
		switch {
		case e.Path != file.Path || committed[spell(e)]:
		case !isStated(e):
			v.explanation = Unverified
		case before[spell(e)]:
			differs = true
		default:
			differs = true
			v.settings = append(v.settings, Stray{
				Place: diff.Place{Path: e.Path, Line: e.Line, Column: e.Column}, LastLine: e.LastLine, Setting: settingOf(e),
				Runs: e.Kind == pkginfo.Build || e.Scope == pkginfo.ForBuild,
			})
		}
	}
	if differs {
		v.explanation = ""
	}
	slices.SortStableFunc(v.settings, func(a, b Stray) int { return cmp.Compare(a.Line, b.Line) })
	return v
}

func settingOf(e pkginfo.Entry) string {
	if e.Kind == pkginfo.Build || e.Kind == pkginfo.Field {
		return e.Name
	}
	return string(e.Kind) + " " + e.Name
}
