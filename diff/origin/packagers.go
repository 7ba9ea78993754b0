package origin

import (
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"diffpress/content/ecosystem"
	"diffpress/content/pkginfo"
	"diffpress/content/tree"
)

// A packager is what we know of how an ecosystem's tools turn a commit into a release.
type packager struct {
	tool    string
	gathers bool // the files may come from several folders
	// source reads the part of the claim that only this ecosystem's files have.
	source func(*pkginfo.Info) tree.Source
	// sourceOf gives the path under which the repository has a file that the tool renames.
	sourceOf func(string) string
	// judge looks at a file that is not as in the commit.
	judge func(*matcher, *candidate) verdict
}

// A verdict is what a packager makes of a file. The zero verdict leaves it to the general rules.
type verdict struct {
	written   bool
	bySetting bool    // it was compared setting by setting, so no line of it is a stray
	settings  []Stray // those that bear on what runs, and that the tool would not have changed
}

var packagers = map[ecosystem.ID]packager{
	ecosystem.NPM: {tool: "npm", source: npmSource, judge: judgePackageJSON},
	ecosystem.PyPI: {
		gathers: true, sourceOf: outsideDataFolder,
		judge: judgePython,
	},
	ecosystem.Cargo: {
		tool: "Cargo", source: cargoSource, judge: judgeCrate,
		sourceOf: func(name string) string { return strings.Replace(name, pkginfo.CargoOriginal, pkginfo.CargoTOML, 1) },
	},
	ecosystem.Gem:    {tool: "RubyGems"},
	ecosystem.Golang: {tool: "Go", source: goSource},
	ecosystem.Maven: {
		tool: "Maven", gathers: true, source: mavenSource,
		judge: func(_ *matcher, file *candidate) verdict {
			return verdict{written: doublestar.MatchUnvalidated(pkginfo.MavenToolFiles, file.Path)}
		},
	},
}

// outsideDataFolder drops "demo-1.0.data/scripts/", under which a wheel keeps what is installed elsewhere.
func outsideDataFolder(name string) string {
	if parts := strings.SplitN(name, "/", 3); len(parts) == 3 && path.Ext(parts[0]) == ".data" {
		return parts[2]
	}
	return name
}

func judgePython(m *matcher, file *candidate) verdict {
	return verdict{written: doublestar.MatchUnvalidated(pkginfo.PythonToolFiles, file.Path) ||
		file.Path == pkginfo.SetupConfig && isRewrittenSetupConfig(file) || isVersionModule(file.File, m.pair.New.Version)}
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
