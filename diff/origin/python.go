package origin

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"diffpress/content/document"
	"diffpress/content/pkginfo"
	"diffpress/content/tree"
)

// outsideDataFolder drops "demo-1.0.data/scripts/", under which a wheel keeps what is installed elsewhere.
func outsideDataFolder(name string) string {
	if parts := strings.SplitN(name, "/", 3); len(parts) == 3 && path.Ext(parts[0]) == ".data" {
		return parts[2]
	}
	return name
}

func isPythonToolFile(name string) bool {
	return doublestar.MatchUnvalidated(pkginfo.PythonToolFiles, name)
}

func judgePython(m *matcher, file *candidate) verdict {
	switch {
	case isPythonToolFile(file.Path):
		return judgePythonMetadata(m, file)
	case file.Path == pkginfo.SetupConfig:
		return writtenIf(isRewrittenSetupConfig(file))
	}
	// Most tools add the version module. Versioneer alone replaces one that is in the commit.
	mayBeWritten := file.original == nil || strings.Contains(file.original.Text, "versioneer")
	return writtenIf(mayBeWritten && isVersionModule(file.File, m.pair.New.Version))
}

func judgePythonMetadata(m *matcher, file *candidate) verdict {
	project := m.implied().Pyproject().Get("project")
	implied := m.implied().Declared().Entries
	v := m.judgeDeclarations(file, implied, spellPython, func(e pkginfo.Entry) bool { return isStatic(project, e) })
	// Back ends expand an extra that names another, so only the rest must all be there.
	required := slices.DeleteFunc(slices.Clone(implied), func(e pkginfo.Entry) bool {
		return e.Scope == pkginfo.ForOptional || e.Path != pkginfo.Pyproject
	})
	if pkginfo.IsWheelFile(file.Path, pkginfo.WheelMetadata) && m.lacksAny(required, spellPython) {
		v.explanation = ""
	}
	return v
}

// spellPython leaves out a requirement's marker, which each back end rewrites in its own way.
func spellPython(e pkginfo.Entry) string {
	if e.Kind != pkginfo.Dependency && e.Kind != pkginfo.Command && e.Kind != pkginfo.EntryPoint || e.Scope == pkginfo.ForBuild {
		return ""
	}
	value, _, _ := strings.Cut(e.Value, ";")
	return fmt.Sprint(e.Key(), strings.ToLower(strings.ReplaceAll(value, " ", "")))
}

// isStatic reports whether pyproject.toml settles the declarations of this kind, so that no back end may add one.
func isStatic(project *document.Node, e pkginfo.Entry) bool {
	fields := []string{"scripts", "gui-scripts", "entry-points"}
	switch e.Scope {
	case pkginfo.ForRuntime:
		fields = []string{"dependencies"}
	case pkginfo.ForOptional:
		fields = []string{"optional-dependencies", "dependencies"} // an extra may take in the package's own
	}
	isDynamic := func(field *document.Node) bool { return slices.Contains(fields, field.Text) }
	return project.Exists() && !slices.ContainsFunc(project.Get("dynamic").Items(), isDynamic)
}

// isRewrittenSetupConfig knows that setuptools lays the file out anew, without comments, and adds a section.
func isRewrittenSetupConfig(file *candidate) bool {
	squeeze := func(f *tree.File) string {
		var kept []string
		own := false
		for line := range strings.Lines(f.Text) {
			line = strings.Join(strings.Fields(line), "")
			if strings.HasPrefix(line, "[") {
				own = line == "[egg_info]"
			}
			if !own && !strings.HasPrefix(line, "#") && !strings.HasPrefix(line, ";") {
				kept = append(kept, line)
			}
		}
		return strings.Join(kept, "")
	}
	if file.original == nil {
		return squeeze(file.File) == ""
	}
	return squeeze(file.File) == squeeze(file.original)
}
