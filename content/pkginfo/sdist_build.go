package pkginfo

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"diffpress/content/document"
	"diffpress/content/ecosystem"
)

// readBuildSteps finds the code of its own that an sdist's back end runs.
func readBuildSteps(r *reading, project Document) {
	system := project.Get("build-system")
	tool := project.Get("tool")
	backend := system.Get("build-backend")
	r.add(project.entry(backend, Build, Backend))
	for _, folder := range system.Get("backend-path").Items() {
		r.add(project.entry(folder, Build, BackendPath))
	}

	// hook adds the file that a setting names, or else the usual one.
	hook := func(in Document, setting *document.Node, usual string) {
		for _, file := range []string{path.Clean(setting.Or("path").Or("script").String()), usual} {
			if setting.Exists() && r.tree.File(file) != nil {
				r.add(Entry{Kind: Build, Name: BuildHook, Value: file, Path: in.Path, Line: setting.Line})
				return
			}
		}
	}
	for _, hatch := range []Document{{Node: tool.Get("hatch"), Path: project.Path}, r.parse("hatch.toml", document.TOML)} {
		for _, table := range [][]string{{"build"}, {"build", "targets", "wheel"}, {"metadata"}} {
			hook(hatch, hatch.Get(table...).Get("hooks", "custom"), "hatch_build.py")
		}
		if hatch.Get("version", "source").Text == "code" {
			hook(hatch, hatch.Get("version"), "")
		}
	}
	hook(project, tool.Get("poetry", "build"), "build.py")
	if strings.HasPrefix(backend.Text, "pdm.") {
		hook(project, backend, cmp.Or(tool.Get("pdm", "build", "custom-hook").Text, "pdm_build.py"))
	}
	for _, class := range tool.Get("setuptools", "cmdclass").Fields() {
		r.add(project.entry(class, Build, BuildHook))
	}

	if r.BuildsWith("maturin", "setuptools-rust", "setuptools_rust") {
		for _, file := range r.tree.Files {
			if folder, name := path.Split(file.Path); name == CargoTOML {
				readCargoBuild(r, r.parse(file.Path, document.TOML), folder)
			}
		}
	}
}

// BuildsWith reports whether the build system in pyproject.toml names any of the tools.
func (i *Info) BuildsWith(tools ...string) bool {
	system := i.Pyproject().Get("build-system")
	named := system.Get("build-backend").Text + " " + system.Get("requires").String()
	return slices.ContainsFunc(tools, func(tool string) bool { return strings.Contains(named, tool) })
}

// buildSystemWords returns the names under which a build system's tools may keep their settings: each
// package's own, its first word and its first two, as with "poetry" and "scikit-build", and Hatchling's "hatch".
func buildSystemWords(system *document.Node) map[string]bool {
	named := map[string]bool{}
	for _, item := range append(slices.Clone(system.Get("requires").Items()), system.Get("build-backend")) {
		name := ecosystem.PyPI.Normalize(item.Text[:strings.IndexAny(item.Text+" ", " \t\n[(<>=!~@;:")])
		words := strings.SplitN(name, "-", 3)
		named[name] = true
		named[strings.TrimSuffix(words[0], "ling")] = true
		named[strings.Join(words[:min(len(words), 2)], "-")] = true
	}
	return named
}
