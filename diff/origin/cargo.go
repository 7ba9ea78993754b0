package origin

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"diffpress/content/document"
	"diffpress/content/pkginfo"
	"diffpress/diff"
)

// judgeCrate knows the files that Cargo adds. It builds by the Cargo.toml that it wrote, and not by the original
// beside it, so that one passes only if what it makes run is also in the commit's.
func judgeCrate(m *matcher, file *candidate) verdict {
	if file.Path != pkginfo.CargoTOML {
		return verdict{written: file.Path == pkginfo.CargoVCSInfo || file.Path == pkginfo.CargoLock}
	}
	published := m.pair.Info[diff.New].CargoTOML()
	if published.Err != nil {
		return verdict{}
	}
	original, _ := document.TOML(file.originalText())
	now := crateSettings(published.Node)
	was := crateSettings(original)
	before := crateSettings(m.pair.Info[diff.Old].CargoTOML().Node)
	v := verdict{written: file.original != nil, bySetting: true}
	byLine := func(a, b string) int { return cmp.Or(now[a].line-now[b].line, strings.Compare(a, b)) }
	for _, name := range slices.SortedFunc(maps.Keys(now), byLine) {
		setting := now[name]
		if setting.value == was[name].value || was[name].value == inherited {
			continue
		}
		v.written = false
		if setting.value != before[name].value {
			place := diff.Place{Path: file.Path, Line: setting.line}
			v.settings = append(v.settings, Stray{Place: place, Setting: name, Runs: setting.runs})
		}
	}
	return v
}

type crateSetting struct {
	value string
	line  int
	runs  bool // at build
}

// inherited stands for a dependency that the workspace describes.
const inherited = "workspace"

// crateSettings lists what a Cargo.toml makes run, in a form that Cargo's rewriting leaves alone.
func crateSettings(root *document.Node) map[string]crateSetting {
	settings := map[string]crateSetting{}
	file := func(name string, node *document.Node, usual string, runs bool) {
		if node.Kind == document.Text && path.Clean(node.Text) != usual {
			settings[name] = crateSetting{path.Clean(node.Text), node.Line, runs}
		}
	}
	file("package.build", root.Get("package", "build"), "build.rs", true)
	file("lib.path", root.Get("lib", "path"), "src/lib.rs", false)
	for _, key := range []string{"proc-macro", "proc_macro"} {
		if node := root.Get("lib", key); node.Is(true) {
			settings["lib.proc-macro"] = crateSetting{"true", node.Line, true}
		}
	}
	scopes := map[string]*document.Node{"": root}
	for target, scope := range root.Get("target").Fields() {
		scopes["target."+strings.ReplaceAll(target, " ", "")+"."] = scope
	}
	for prefix, scope := range scopes {
		for key, table := range scope.Fields() {
			key = strings.ReplaceAll(key, "_", "-")
			if key != "dependencies" && key != "build-dependencies" {
				continue
			}
			for name, wanted := range table.Fields() {
				value := cmp.Or(wanted.Get("package").Text, name) + " " + strings.ReplaceAll(wanted.Or("version").Text, " ", "")
				if wanted.Get("workspace").Is(true) {
					value = inherited
				}
				settings[prefix+key+"."+name] = crateSetting{value, wanted.Line, key != "dependencies"}
			}
		}
	}
	return settings
}
