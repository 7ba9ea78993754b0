package lockfile

import (
	"errors"
	"fmt"
	"go/version"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

// parseGoMod reads go.mod, with the hashes in the go.sum beside it.
func parseGoMod(text string, from state) ([]dependency, error) {
	file, err := modfile.Parse(from.name, []byte(text), nil)
	if faults, is := errors.AsType[modfile.ErrorList](err); is {
		return nil, failLine(faults[0].Pos.Line, faults[0].Err.Error())
	} else if err != nil {
		return nil, err
	}
	if file.Module == nil {
		return nil, errors.New(`it has no "module" line`)
	}
	sums, err := readGoSum(from)
	if err != nil {
		return nil, err
	}
	replacements := map[module.Version]module.Version{}
	for _, replace := range file.Replace {
		replacements[replace.Old] = replace.New
	}

	var dependencies []dependency
	for _, require := range file.Require {
		used := require.Mod
		if exact, found := replacements[used]; found {
			used = exact
		} else if all, found := replacements[module.Version{Path: used.Path}]; found {
			used = all
		}
		d := named(used.Path, used.Version)
		if used.Version == "" {
			d = named(require.Mod.Path, require.Mod.Version)
			d.comesFrom(fromFolder, used.Path)
		}
		// A module's next major version, or its replacement, is compared with it.
		d.slot, _, _ = module.SplitPathVersion(require.Mod.Path)
		for _, sum := range sums[used] {
			d.pin(onlyFile, sum)
		}
		delete(sums, used) // once is enough, however many modules it replaces
		dependencies = append(dependencies, d)
	}
	if file.Go == nil || version.Compare("go"+file.Go.Version, "go1.17") < 0 {
		caveat := newRemark(file.Module.Mod.Path, `before "go 1.17" a go.mod leaves out indirect dependencies, so their changes are not seen`, "")
		caveat.floating = true
		dependencies = append(dependencies, caveat)
	}
	return dependencies, nil
}

// readGoSum finds go.sum by go.mod's name, so that go.old.mod has go.old.sum. There need not be one.
func readGoSum(from state) (map[module.Version][]string, error) {
	at := strings.LastIndex(from.name, ".mod")
	if at < 0 {
		return nil, nil
	}
	name := from.name[:at] + ".sum" + from.name[at+len(".mod"):]
	text, err := from.text(name)
	if _, placed := err.(*fileError); placed {
		return nil, err
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w", path.Base(name), err)
	}
	sums := map[module.Version][]string{}
	for i, line := range strings.Split(text, "\n") {
		switch fields := strings.Fields(line); len(fields) {
		case 0:
		case 3:
			key := module.Version{Path: fields[0], Version: fields[1]}
			sums[key] = append(sums[key], fields[2])
		default:
			return nil, &fileError{name, failLine(i+1, "this is not a module, a version and a hash")}
		}
	}
	return sums, nil
}
