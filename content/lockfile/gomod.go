package lockfile

import (
	"cmp"
	"errors"
	"go/version"
	"io/fs"
	"slices"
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
	return slices.Concat(dependencies, build.remarks(file), build.idleReplacements()), nil
}

// A goBuild is what the main modules say of the others.
type goBuild struct {
	replacements map[module.Version]module.Version
	applied      map[module.Version]bool // the replacements that a requirement met
	sums         map[module.Version][]string
}

func newGoBuild() goBuild {
	return goBuild{map[module.Version]module.Version{}, map[module.Version]bool{}, map[module.Version][]string{}}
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
	b.applied[required] = true
	b.applied[module.Version{Path: required.Path}] = true
	d := named(used.Path, used.Version)
	if used.Version == "" {
		d = named(required.Path, required.Version)
		d.comesFromPath(used.Path)
	}
	// A module's next major version, or its replacement, is compared with it.
	d.slot, _, _ = module.SplitPathVersion(required.Path)
	// Its hashes are added once, however many modules it replaces or require it.
	if sums := b.sums[used]; len(sums) > 0 {
		d.allows(onlyFile, "", sums...)
	}
	ofGoMod := module.Version{Path: used.Path, Version: used.Version + "/go.mod"}
	for _, sum := range b.sums[ofGoMod] {
		d.Pins = append(d.Pins, pin{"go.mod", "h1 of go.mod", sum})
	}
	delete(b.sums, used)
	delete(b.sums, ofGoMod)
	d.use.Relation = tree.Direct
	if indirect {
		d.use.Relation = tree.Transitive
	}
	return d
}

// remarks accounts for the lines of a go.mod that are no requirements or replacements. It must be called
// after each dependency has taken its hashes.
func (b goBuild) remarks(file *modfile.File) []dependency {
	remarks := toolchainRemarks(file.Toolchain)
	for _, excluded := range file.Exclude {
		remarks = append(remarks, field{"exclude", excluded.Mod.String(), ordinary}.remark())
	}
	if file.Go != nil && version.Compare("go"+file.Go.Version, "go1.17") >= 0 {
		return remarks
	}
	remarks = append(remarks, newRemark("", addition, `before "go 1.17" a go.mod leaves out indirect dependencies`, ""))
	const reason = `go.sum has further modules, which a go.mod from before "go 1.17" may build without naming them`
	for other, sums := range b.sums {
		if !strings.HasSuffix(other.Version, "/go.mod") {
			remarks = append(remarks, newRemark("", addition, reason, other.String()+strings.Join(sums, " ")))
		}
	}
	clear(b.sums)
	return remarks
}

func toolchainRemarks(toolchain *modfile.Toolchain) []dependency {
	if toolchain == nil {
		return nil
	}
	const reason = "it names another Go toolchain, which the go command downloads"
	return []dependency{newRemark("", addition, reason, toolchain.Name)}
}

// idleReplacements returns a remark for each replacement of what is not required. It may still change which
// versions are chosen.
func (b goBuild) idleReplacements() (remarks []dependency) {
	for old, new := range b.replacements {
		if !b.applied[old] && (new.Version != "" || !isRelative(new.Path)) {
			const reason = "it is replaced in another way, though no requirement names that version"
			remarks = append(remarks, newRemark(old.Path, addition, reason, old.String()+" "+new.String()))
		}
	}
	return remarks
}
