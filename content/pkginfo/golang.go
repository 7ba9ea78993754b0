package pkginfo

import (
	"path"
	"strings"

	"golang.org/x/mod/modfile"
)

func identifyGoModule(text string) (name, version string) {
	return modfile.ModulePath([]byte(text)), ""
}

func (i *Info) readGoMod() (*modfile.File, error) {
	stored := i.tree.File(GoMod)
	if stored == nil {
		return nil, nil
	}
	if !stored.IsText() {
		return nil, errNotText
	}
	text := []byte(strings.TrimPrefix(stored.Text, "\ufeff"))
	if file, err := modfile.Parse(GoMod, text, nil); err == nil {
		return file, nil
	}
	// The lax parser, which the go command uses for dependencies, skips "replace" and "toolchain".
	return modfile.ParseLax(GoMod, text, nil)
}

// GoModule returns the path that go.mod gives the module, or "".
func (i *Info) GoModule() string {
	file, _ := i.goMod()
	if file == nil || file.Module == nil {
		return ""
	}
	return file.Module.Mod.Path
}

func readGoModule(r *reading) {
	file, err := r.goMod()
	if err != nil {
		r.fail(GoMod, err)
	}
	if file == nil {
		return
	}
	entry := func(kind Kind, key, value string, at *modfile.Line) Entry {
		return Entry{Kind: kind, Name: key, Value: value, Path: GoMod, Line: at.Start.Line}
	}
	replaced := map[string]*modfile.Replace{}
	for _, written := range file.Replace {
		replace := new(*written)
		replace.New.Path = Abridged(replace.New.Path)
		replace.New.Version = Abridged(replace.New.Version)
		replaced[replace.Old.Path] = replace
	}
	for _, require := range file.Require {
		e := entry(Dependency, require.Mod.Path, require.Mod.Version, require.Syntax)
		e.Scope = ForRuntime
		e.Automatic = !require.Indirect
		if require.Indirect {
			e.Scope = ForIndirect
		}
		if replace := replaced[e.Name]; replace != nil {
			e.Value += " => " + replace.New.String()
			if replace.New.Path != e.Name {
				e.Source = replace.New.Path
				e.Line = replace.Syntax.Start.Line
			}
		}
		r.add(e)
	}
	if file.Go != nil {
		r.add(entry(Runtime, "go", file.Go.Version, file.Go.Syntax))
	}
	if file.Toolchain != nil {
		r.add(entry(Runtime, "toolchain", file.Toolchain.Name, file.Toolchain.Syntax))
	}
	if file.Module != nil {
		r.add(entry(Repository, "", file.Module.Mod.Path, file.Module.Syntax))
	}
	readGoDirectives(r, file)
	readGoCommands(r)
}

// goDirectives are declared by readGoModule, or count only in the module's own project.
var goDirectives = fields("module go toolchain require replace exclude tool ignore")

// readGoDirectives declares what else go.mod says, such as the versions that it retracts.
func readGoDirectives(r *reading, file *modfile.File) {
	add := func(words []string, line *modfile.Line) {
		if goDirectives.below(words[0]) == nil {
			r.add(Entry{Kind: Field, Name: Abridged(words[0]), Value: strings.Join(words[1:], " "), Path: GoMod, Line: line.Start.Line})
		}
	}
	for _, statement := range file.Syntax.Stmt {
		switch statement := statement.(type) {
		case *modfile.Line:
			add(statement.Token, statement)
		case *modfile.LineBlock:
			for _, line := range statement.Line {
				add(append([]string{statement.Token[0]}, line.Token...), line)
			}
		}
	}
	if module := file.Module; module != nil {
		r.add(Entry{Kind: Field, Name: "deprecated", Value: module.Deprecated, Path: GoMod, Line: module.Syntax.Start.Line})
	}
}

// readGoCommands lists the main packages in the usual places, the root and cmd/NAME.
func readGoCommands(r *reading) {
	for _, file := range r.tree.Files {
		folder := path.Dir(file.Path)
		isCompiled := strings.HasSuffix(file.Path, ".go") && !strings.HasSuffix(file.Path, "_test.go")
		if folder != "." && path.Dir(folder) != "cmd" || !isCompiled {
			continue
		}
		for line := range strings.Lines(file.Text) {
			if strings.HasPrefix(line, "//go:build") && !strings.Contains(line, "!") {
				break // a generator, or only for some builds
			}
			if name, found := strings.CutPrefix(line, "package "); found {
				if strings.HasPrefix(strings.TrimSpace(name)+" ", "main ") {
					r.add(Entry{Kind: Command, Name: folder, Value: "program", Path: file.Path})
				}
				break
			}
		}
	}
}
