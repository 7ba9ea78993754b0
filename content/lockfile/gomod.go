package lockfile

import (
	"cmp"
	"errors"
	"go/version"
	"io/fs"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"diffpress/content/tree"
)

// parseGoMod reads go.mod, with the hashes in the go.sum beside it.
func parseGoMod(text string, from state) ([]dependency, error) {
	build := newGoBuild()
	file, err := build.readModule(from, from.name, text)
	if err != nil {
		return nil, err
	}
	var dependencies []dependency
	for _, require := range file.Require {
		dependencies = append(dependencies, build.dependency(require.Mod, require.Indirect))
	}
	return append(dependencies, goCaveats(file)...), nil
}

// A goBuild is what the main modules say of the others.
type goBuild struct {
	replacements map[module.Version]module.Version
	sums         map[module.Version][]string
}

func newGoBuild() goBuild {
	return goBuild{map[module.Version]module.Version{}, map[module.Version][]string{}}
}

// readModule finds go.sum by go.mod's name, so that go.old.mod has go.old.sum.
func (b goBuild) readModule(from state, name, text string) (*modfile.File, error) {
	file, err := modfile.Parse(name, []byte(text), nil)
	if err != nil {
		return nil, placedGo(err)
	} else if file.Module == nil {
		return nil, errors.New(`it has no "module" line`)
	}
	b.replace(file.Replace)
	if at := strings.LastIndex(name, ".mod"); at >= 0 {
		err = b.readSums(from, name[:at]+".sum"+name[at+len(".mod"):])
	}
	return file, err
}

func placedGo(err error) error {
	if faults, is := errors.AsType[modfile.ErrorList](err); is {
		return failLine(faults[0].Pos.Line, faults[0].Err.Error())
	}
	return err
}

func (b goBuild) replace(replacements []*modfile.Replace) {
	for _, replace := range replacements {
		b.replacements[replace.Old] = replace.New
	}
}

// readSums adds the hashes in a go.sum. There need not be one.
func (b goBuild) readSums(from state, name string) error {
	text, err := from.text(name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return inFile(name, err)
	}
	for i, line := range strings.Split(text, "\n") {
		switch fields := strings.Fields(line); len(fields) {
		case 0:
		case 3:
			key := module.Version{Path: fields[0], Version: fields[1]}
			b.sums[key] = append(b.sums[key], fields[2])
		default:
			return inFile(name, failLine(i+1, "this is not a module, a version and a hash"))
		}
	}
	return nil
}

func (b goBuild) dependency(required module.Version, indirect bool) dependency {
	used := cmp.Or(b.replacements[required], b.replacements[module.Version{Path: required.Path}], required)
	d := named(used.Path, used.Version)
	if used.Version == "" {
		d = named(required.Path, required.Version)
		d.comesFrom(fromFolder, used.Path)
	}
	// A module's next major version, or its replacement, is compared with it.
	d.slot, _, _ = module.SplitPathVersion(required.Path)
	for _, sum := range b.sums[used] {
		d.pin(onlyFile, sum)
	}
	delete(b.sums, used) // once is enough, however many modules it replaces
	d.use.Relation = tree.Direct
	if indirect {
		d.use.Relation = tree.Transitive
	}
	return d
}

func goCaveats(file *modfile.File) []dependency {
	if file.Go != nil && version.Compare("go"+file.Go.Version, "go1.17") >= 0 {
		return nil
	}
	const reason = `before "go 1.17" a go.mod leaves out indirect dependencies, so their changes are not seen`
	return []dependency{newCaveat(file.Module.Mod.Path, reason)}
}
