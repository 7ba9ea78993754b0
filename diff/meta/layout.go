package meta

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/pkginfo"
	"diffpress/diff"
	"diffpress/diff/imports"
	"diffpress/diff/role"
	"diffpress/diff/token"
)

// layout returns the new version with the files at which its declarations say that it starts to run.
func layout(c *diff.Matching, entries []pkginfo.Entry) role.Package {
	p := role.Package{Tree: c.New, Gone: c.Gone()}
	hasMain := false
	for _, e := range entries {
		switch e.Kind {
		case pkginfo.Repository:
			p.Module = cmp.Or(p.Module, e.Value)
		case pkginfo.Command, pkginfo.EntryPoint, pkginfo.Build:
			p.Starts = append(p.Starts, Starts(e, p)...)
			hasMain = hasMain || e.Kind == pkginfo.EntryPoint && (e.Name == "main" || strings.HasPrefix(e.Name, "exports"))
		}
	}
	if !hasMain && p.File(pkginfo.PackageJSON) != nil {
		p.Starts = append(p.Starts, p.Resolve("index.js", token.JavaScript)...)
	}
	for _, script := range pkginfo.InstallScripts(entries) {
		p.Starts = append(p.Starts, Starts(script, p)...)
	}
	p.Starts = append(p.Starts, offeredByWildcard(c.Info[diff.New].PackageJSON().Get("exports"), p)...)
	p.Starts = append(p.Starts, actionStarts(c.Info[diff.New], p)...)
	if p.Package.Ecosystem == ecosystem.Maven { // a jar offers every class, however it is called
		for _, file := range p.Files {
			if token.HasAnySuffix(file.Path, ".java", ".kt") && !role.IsDormant(file.Path) {
				p.Starts = append(p.Starts, role.Reference{Path: file.Path, As: token.Java})
			}
		}
	}
	return p
}

// Starts returns the files of p that a script, a command, an entry point or a build step runs.
func Starts(e pkginfo.Entry, p role.Package) []role.Reference {
	target := cmp.Or(e.File, e.Value)
	var found []role.Reference
	switch {
	case e.Kind == pkginfo.Script:
		return p.Named("", e.Value)
	case e.Name == pkginfo.BundledScript:
		folder, command, _ := strings.Cut(e.Value, ": ")
		return p.Named(folder, command)
	case e.Name == pkginfo.BuildProgram:
		return p.Named(path.Dir(e.Path), e.Value)
	case e.Name == pkginfo.BackendPath, e.Name == "type", e.Name == "types", e.Name == "typings":
	case e.Name == pkginfo.CommandFolder, e.Name == pkginfo.RequirePath:
		return []role.Reference{{Path: target, As: token.PlainText, Pattern: "**"}}
	case e.Name == pkginfo.NativeAddon: // gyp has the syntax of Python
		return p.Resolve(target, token.Python)
	case e.Ecosystem == ecosystem.NPM:
		found = p.Resolve(target, token.JavaScript, imports.ScriptEndings...)
		if found == nil {
			for _, r := range p.Named("", target) { // a table of conditions
				found = append(found, role.Reference{Path: r.Path, As: token.JavaScript})
			}
		}
		// Exports also list type declarations, styles and data, which only a dependent may load.
		found = slices.DeleteFunc(found, func(r role.Reference) bool {
			isOffered := e.Name != "exports ." && !role.IsDormant(r.Path) || token.HasAnySuffix(r.Path, "ts", ".json", ".css")
			return strings.HasPrefix(e.Name, "exports") && p.Program(r.Path) == nil && isOffered
		})
	case e.Ecosystem == ecosystem.Cargo:
		found = p.Resolve(target, token.Rust)
	case e.Ecosystem == ecosystem.Gem:
		found = p.Resolve(target, token.Ruby)
	case e.Ecosystem == ecosystem.PyPI:
		found = p.Resolve(target, token.Python)
		if found == nil {
			module, _, _ := strings.Cut(target, ":")
			return p.PythonModule("", strings.TrimSpace(module))
		}
	}
	for i, r := range found {
		if e.Kind == pkginfo.Command || e.Name == pkginfo.Extension { // the system starts it, by its "#!" line
			found[i].As = cmp.Or(p.Program(r.Path), r.As)
		}
	}
	return found
}
