package origin

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"diffpress/content/ecosystem"
	"diffpress/content/pkginfo"
	"diffpress/content/tree"
	"diffpress/diff"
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
	explanation Explanation
	bySetting   bool    // it was compared setting by setting, so no line of it is a stray
	settings    []Stray // those that bear on what runs, and that the tool would not have changed
}

var packagers = map[ecosystem.ID]packager{
	ecosystem.NPM:  {tool: "npm", source: npmSource, judge: judgePackageJSON},
	ecosystem.PyPI: {gathers: true, sourceOf: outsideDataFolder, judge: judgePython},
	ecosystem.Cargo: {
		tool: "Cargo", source: cargoSource, judge: judgeCrate,
		sourceOf: func(name string) string { return strings.Replace(name, pkginfo.CargoOriginal, pkginfo.CargoTOML, 1) },
	},
	ecosystem.Gem:    {tool: "RubyGems"},
	ecosystem.Golang: {tool: "Go", source: goSource},
	ecosystem.Maven: {
		tool: "Maven", gathers: true, source: mavenSource,
		judge: judgeJar,
	},
}

func writtenIf(holds bool) verdict {
	if holds {
		return verdict{explanation: Written}
	}
	return verdict{}
}

// judgeJar knows the files that Maven adds. What makes code run, and a POM that is not the commit's,
// come from plug-ins' settings, which are not read.
func judgeJar(m *matcher, file *candidate) verdict {
	if !doublestar.MatchUnvalidated(pkginfo.MavenToolFiles, file.Path) {
		return verdict{}
	}
	startsCode := slices.ContainsFunc(m.pair.Info[diff.New].Declared().Entries, func(e pkginfo.Entry) bool {
		return e.Path == file.Path && (strings.HasSuffix(e.Name, "-class") || e.Name == "class-path")
	})
	isOtherPOM := path.Base(file.Path) == pkginfo.POMFile &&
		withoutCRs(file.Text) != withoutCRs(m.layout.text(path.Join(m.Directory, pkginfo.POMFile)))
	if startsCode || isOtherPOM {
		return verdict{explanation: Unverified}
	}
	return verdict{explanation: Written}
}
