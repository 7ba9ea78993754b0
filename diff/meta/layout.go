package meta

import (
	"cmp"
	"slices"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff/role"
	"diffpress/diff/token"
)

// Layout returns a tree with the files at which its declarations say that it starts to run.
func Layout(t *tree.Tree, entries []Entry) role.Package {
	p := role.Package{Tree: t}
	start := func(e Entry, files []string) {
		for _, file := range files {
			p.Starts = append(p.Starts, role.Start{Path: file, As: e.Runner()})
		}
	}
	for _, e := range entries {
		switch module, _, isModule := strings.Cut(e.Value, ":"); {
		case e.Kind == Repository:
			p.Module = cmp.Or(p.Module, e.Value)
		case e.Kind != Command && e.Kind != EntryPoint && e.Kind != Build:
		case isModule && e.Path != "package.json":
			start(e, p.PythonModule("", module))
		default:
			start(e, slices.DeleteFunc(p.Named("", e.Value), func(file string) bool {
				// Exports also list type declarations, styles and data.
				return strings.HasPrefix(e.Name, "exports") && role.Runs(t.File(file)) == nil &&
					(e.Name != "exports ." || token.HasAnySuffix(file, "ts", ".json", ".css"))
			}))
		}
	}
	for _, script := range InstallScripts(entries) {
		start(script, p.Named("", script.Value))
	}
	return p
}

// Runner returns the language of a file that the declaration names, whatever that is called.
func (e Entry) Runner() *token.Language {
	switch {
	case e.Path == "Cargo.toml":
		return token.Rust
	case e.Path != "package.json":
		return token.PlainText
	case e.Kind == Script && !strings.Contains(e.Value, "node"):
		return token.Shell
	}
	return token.JavaScript
}

// InstallScripts returns the scripts that npm runs for a dependency, and those that they call.
func InstallScripts(entries []Entry) []Entry {
	scripts := map[string]Entry{}
	for _, e := range entries {
		if e.Kind == Script {
			scripts[e.Name] = e
		}
	}
	var found []Entry
	for queue := []string{"preinstall", "install", "postinstall"}; len(queue) > 0; queue = queue[1:] {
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
