package pkginfo

import (
	"slices"
	"strings"
)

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
