package meta

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/diff"
	"diffpress/diff/role"
	"diffpress/diff/token"
)

// layout returns the new version with the files at which its declarations say that it starts to run.
func layout(c *diff.Comparison, entries []Entry) role.Package {
	p := role.Package{Tree: c.New, Gone: c.Gone()}
	hasMain := false
	for _, e := range entries {
		switch e.Kind {
		case Repository:
			p.Module = cmp.Or(p.Module, e.Value)
		case Command, EntryPoint, Build:
			p.Starts = append(p.Starts, e.Starts(p)...)
			hasMain = hasMain || e.Kind == EntryPoint && (e.Name == "main" || strings.HasPrefix(e.Name, "exports"))
		}
	}
	if !hasMain && p.File("package.json") != nil {
		p.Starts = append(p.Starts, p.Resolve("index.js", token.JavaScript)...)
	}
	for _, script := range InstallScripts(entries) {
		p.Starts = append(p.Starts, script.Starts(p)...)
	}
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
func (e Entry) Starts(p role.Package) []role.Reference {
	target := cmp.Or(e.File, e.Value)
	var found []role.Reference
	switch base := baseName(e.Path); {
	case e.Kind == Script:
		return p.Named("", e.Value)
	case e.Name == BundledScript:
		folder, command, _ := strings.Cut(e.Value, ": ")
		return p.Named(folder, command)
	case e.Name == BuildProgram:
		return p.Named(path.Dir(e.Path), e.Value)
	case e.Name == BackendPath, e.Name == "type":
	case e.Name == "directories.bin", e.Name == requirePath:
		return []role.Reference{{Path: target, As: token.PlainText, Pattern: "**"}}
	case base == "package.json":
		found = p.Resolve(target, token.JavaScript, role.ScriptEndings...)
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
	case base == "Cargo.toml", e.Name == BuildScript:
		found = p.Resolve(target, token.Rust)
	case p.Package.Ecosystem == ecosystem.Gem:
		found = p.Resolve(target, token.Ruby)
	default:
		found = p.Resolve(target, token.Python)
		if found == nil {
			module, _, _ := strings.Cut(target, ":")
			return p.PythonModule("", strings.TrimSpace(module))
		}
	}
	for i, r := range found {
		if e.Kind == Command || e.Name == Extension { // the system starts it, by its "#!" line
			found[i].As = cmp.Or(p.Program(r.Path), r.As)
		}
	}
	return found
}

// InstallEvents are the scripts that npm runs for a dependency.
var InstallEvents = []string{"preinstall", "install", "postinstall"}

// InstallScripts returns the scripts that npm runs for a dependency, and those that they call.
func InstallScripts(entries []Entry) []Entry {
	scripts := map[string]Entry{}
	for _, e := range entries {
		if e.Kind == Script {
			scripts[e.Name] = e
		}
	}
	var found []Entry
	for queue := slices.Clone(InstallEvents); len(queue) > 0; queue = queue[1:] {
		script, exists := scripts[queue[0]]
		if !exists {
			continue
		}
		delete(scripts, script.Name)
		found = append(found, script)
		words := strings.FieldsFunc(script.Value, func(c rune) bool { return strings.ContainsRune(" \t;&|()\"'", c) })
		if first := slices.IndexFunc(words, func(word string) bool {
			return slices.Contains([]string{"npm", "yarn", "pnpm", "run-s", "run-p", "npm-run-all"}, word)
		}); first >= 0 {
			for _, name := range words[first+1:] {
				queue = append(queue, name, "pre"+name, "post"+name)
			}
		}
	}
	return found
}
