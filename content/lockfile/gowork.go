package lockfile

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
)

// parseGoWork reads go.work with the go.mod and go.sum of each module that it uses. As for the go command,
// the highest version that any of them requires is the one that is built, and go.work's replacements win.
func parseGoWork(text string, from state) ([]dependency, error) {
	work, err := modfile.ParseWork(from.name, []byte(text), nil)
	if err != nil {
		return nil, placedGo(err)
	} else if work.Go == nil && len(work.Use) == 0 {
		return nil, errors.New(`it has neither a "go" nor a "use" line`)
	} else if len(work.Use) > mostModules {
		return nil, fmt.Errorf("it has more than %d modules", mostModules)
	}
	build := newGoBuild()
	if err := build.readSums(from, from.name+".sum"); err != nil {
		return nil, err
	}
	dependencies := toolchainRemarks(work.Toolchain)
	var files []*modfile.File
	var requires []*modfile.Require
	own := map[string]bool{}
	for _, use := range work.Use {
		if path.IsAbs(use.Path) || filepath.IsAbs(use.Path) {
			const reason = "go.work names this module by an absolute path, so its changes are not seen"
			dependencies = append(dependencies, newRemark(path.Base(filepath.ToSlash(use.Path)), risk, reason, use.Path))
			continue
		}
		name := goModOf(use)
		text, err := from.text(name)
		var file *modfile.File
		if err == nil {
			file, err = build.readModule(from, name, text)
		}
		if err != nil {
			return nil, inFile(name, err)
		}
		own[file.Module.Mod.Path] = true
		member := named(file.Module.Mod.Path, "")
		member.isWorkspace()
		member.slot, _, _ = module.SplitPathVersion(member.Package.Name)
		dependencies = append(dependencies, member)
		requires = append(requires, file.Require...)
		files = append(files, file)
	}
	overrides := map[string]bool{}
	for _, replace := range work.Replace {
		overrides[replace.Old.Path] = overrides[replace.Old.Path] || replace.Old.Version == ""
	}
	maps.DeleteFunc(build.replacements, func(old, _ module.Version) bool { return overrides[old.Path] })
	build.replace(work.Replace)

	highest := map[string]string{}
	for _, require := range requires {
		if semver.Compare(require.Mod.Version, highest[require.Mod.Path]) > 0 {
			highest[require.Mod.Path] = require.Mod.Version
		}
	}
	for _, require := range requires {
		if own[require.Mod.Path] {
			continue
		}
		selected := module.Version{Path: require.Mod.Path, Version: highest[require.Mod.Path]}
		const reason = "a module requires this version, but the workspace builds with a higher one"
		alone := newRemark(selected.Path, addition, reason, require.Mod.Version)
		alone.Version = require.Mod.Version
		alone.quiet = require.Mod == selected
		dependencies = append(dependencies, build.dependency(selected, require.Indirect), alone)
	}
	for _, file := range files {
		dependencies = append(dependencies, build.remarks(file)...)
	}
	return append(dependencies, build.idleReplacements()...), nil
}

func goModOf(use *modfile.Use) string {
	return path.Join(strings.ReplaceAll(use.Path, `\`, "/"), "go.mod")
}

// parseModulesApart reads the modules of a go.work as each is built without it.
func parseModulesApart(text string, from state) (dependencies []dependency, err error) {
	work, err := modfile.ParseWork(from.name, []byte(text), nil)
	if err != nil {
		return nil, err
	}
	for _, use := range work.Use {
		module := stateOf(from.store, goModOf(use))
		if text, err := module.text(module.name); err == nil {
			required, _ := parseGoMod(text, module) // a fault is reported for that file
			dependencies = append(dependencies, required...)
		}
	}
	return dependencies, nil
}
