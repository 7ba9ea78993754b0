package signal

import (
	"path"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/token"
)

var (
	pythonStartup = topic{StartupFile, High,
		"%s is new or has changed, and runs whenever Python starts, whether or not the package is imported.",
		"%s are new or have changed, and run whenever Python starts, whether or not the package is imported."}
	gemPlugin = topic{id: StartupFile, level: High,
		sentence: "%s is new or has changed, and RubyGems runs it with every gem command."}
)

func (r *release) startupFiles() []finding {
	var findings []finding
	for _, change := range r.Changes {
		if change.New == nil || change.SameContent() && startsPython(change.Old.Path) {
			continue
		}
		file := change.New
		at := firstEdit(change)
		switch {
		case r.New.Package.Ecosystem == ecosystem.Gem:
			if name := strings.TrimPrefix(file.Path, "lib/"); name == "rubygems_plugin.rb" {
				findings = append(findings, finding{gemPlugin, file.Path, at})
			}
			continue
		case !r.Info[diff.New].MayBe(ecosystem.PyPI), !startsPython(file.Path):
			continue
		case path.Ext(file.Path) == ".pth":
			line, runs := importLine(file)
			if !runs {
				continue
			}
			if isAdded(change, line) {
				at = r.place(file.Path, line+1)
			}
		}
		findings = append(findings, finding{pythonStartup, file.Path, at})
	}
	return findings
}

// startsPython reports whether a file lands directly in site-packages under a name that Python looks for.
func startsPython(file string) bool {
	if top, rest, _ := strings.Cut(file, "/"); strings.HasSuffix(top, ".data") {
		_, file, _ = strings.Cut(rest, "/")
		if _, inside, found := strings.Cut(rest, "site-packages/"); found {
			file = inside
		} else if strings.HasPrefix(rest, "scripts/") || strings.HasPrefix(rest, "headers/") {
			return false
		}
	}
	file = strings.TrimPrefix(file, "src/")
	module, _, _ := strings.Cut(strings.Replace(file, "/__init__", "", 1), ".")
	if module == "sitecustomize" || module == "usercustomize" {
		return token.HasAnySuffix(file, ".py", ".pyc", ".so", ".pyd")
	}
	return !strings.Contains(file, "/") && token.HasAnySuffix(file, ".pth", ".start")
}

// importLine finds the first line of a .pth file that Python executes. The others only name folders.
func importLine(file *diff.Source) (line int, found bool) {
	text := file.Text
	if !file.IsText() {
		text = file.Data
	}
	for whole := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		for part := range strings.SplitSeq(whole, "\r") {
			if strings.HasPrefix(part, "import ") || strings.HasPrefix(part, "import\t") {
				return line, true
			}
		}
		line++
	}
	return 0, file.Kind == tree.LargeText
}
