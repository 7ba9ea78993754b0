package meta

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"diffpress/content/document"
)

var cargoScopes = map[string]Scope{
	"dependencies": ForRuntime, "build-dependencies": ForBuild, "build_dependencies": ForBuild,
	"dev-dependencies": ForDev, "dev_dependencies": ForDev,
}

func readCargo(r *reading) {
	root := r.parse("Cargo.toml", document.TOML)
	if r.tree.File("Cargo.toml") == nil {
		return
	}
	features := readFeatures(root.Get("features"))
	readCargoDependencies(r, root, root.Node, "", features)
	for target, tables := range root.Get("target").Fields() {
		readCargoDependencies(r, root, tables, abridged(target), features)
	}
	readCargoBuild(r, root, "")

	about := root.Get("package")
	for _, bin := range root.Get("bin").Items() {
		e := root.entry(bin, Command, bin.Get("name").String())
		e.File = bin.Get("path").Text
		e.Value = "program" // newer Cargo spells out the paths that older Cargo inferred
		r.add(e)
	}
	if !about.Get("autobins").Is(false) {
		r.supplement(func(r *reading) { inferCargoCommands(r, about.Get("name").String()) })
	}
	if file := root.Get("lib", "path"); path.Clean(file.Text) != "src/lib.rs" {
		r.add(root.entry(file, EntryPoint, "lib"))
	}
	r.add(root.entry(about.Get("rust-version"), Runtime, "rust"))
	r.add(root.entry(about.Get("edition"), Runtime, "edition"))
	r.add(root.entry(about.Get("license"), License, ""))
	if file := root.entry(about.Get("license-file"), License, ""); file.Value != "" && !about.Get("license").Exists() {
		file.Value = "See license in " + file.Value
		r.add(file)
	}
	r.add(root.entry(about.Get("repository"), Repository, ""))
}

// readCargoBuild finds what the compiler runs of the crate in a folder.
func readCargoBuild(r *reading, root source, folder string) {
	add := func(name, file string, at *document.Node) {
		r.add(Entry{Kind: Build, Name: name, Value: path.Join(folder, file), Path: root.path, Line: at.Line})
	}
	if build := root.Get("package", "build"); build.Exists() && build.Kind != document.Bool {
		for _, script := range build.Items() {
			add(BuildScript, script.String(), script)
		}
	} else if usual := folder + "build.rs"; !build.Is(false) && r.tree.File(usual) != nil {
		r.add(Entry{Kind: Build, Name: BuildScript, Value: usual, Path: usual})
	}
	for _, key := range []string{"proc-macro", "proc_macro", "crate-type", "crate_type"} {
		if n := root.Get("lib", key); n.Is(true) || strings.Contains(n.String(), "proc-macro") {
			add(ProcMacro, cmp.Or(root.Get("lib", "path").Text, "src/lib.rs"), n)
			break
		}
	}
}

func readCargoDependencies(r *reading, root source, tables *document.Node, target string, on features) {
	for table, scope := range cargoScopes {
		for alias, spec := range tables.Get(table).Fields() {
			e := root.entry(spec, Dependency, cmp.Or(spec.Get("package").String(), alias))
			e.Scope, e.Automatic = scope, scope != ForDev
			if spec.Kind == document.Table {
				e.Value = spec.Get("version").String()
				e.Source = cmp.Or(spec.Get("git").String(), spec.Get("registry-index").String())
				if e.Value == "" { // beside a version, a path is only for the author's own builds
					e.Source = cmp.Or(e.Source, spec.Get("path").String())
				}
			}
			revision := cmp.Or(spec.Get("rev").String(), spec.Get("tag").String(), spec.Get("branch").String())
			if e.Source != "" && revision != "" {
				e.Source += "#" + revision
			}
			e.Value = cmp.Or(strings.TrimSpace(e.Value+" "+e.Source), "*")
			if target != "" {
				e.Value += "; " + target
			}
			if spec.Get("optional").Is(true) {
				e.Automatic, e.condition = on.byDefault[alias], on.condition(alias)
				if scope == ForRuntime {
					e.Scope = ForOptional
				}
			}
			r.add(e)
		}
	}
}

// features say what turns a crate's optional dependencies on.
type features struct {
	byDefault map[string]bool   // the features and dependencies that "default" turns on, however indirectly
	namedBy   map[string]string // the other features that name each
}

func readFeatures(table *document.Node) features {
	f, namedBy := features{map[string]bool{}, map[string]string{}}, map[string][]string{}
	nameOf := func(item *document.Node) string {
		name, _, _ := strings.Cut(strings.TrimPrefix(item.Text, "dep:"), "/") // "name?/feature" turns nothing on
		return name
	}
	for feature, items := range table.Fields() {
		short := abridged(feature)
		for _, item := range items.Items() {
			if name := nameOf(item); name != feature && feature != "default" {
				namedBy[name] = append(namedBy[name], short)
			}
		}
	}
	for name, by := range namedBy {
		slices.Sort(by)
		f.namedBy[name] = abridged(strings.Join(slices.Compact(by), ", "))
	}
	for queue := []string{"default"}; len(queue) > 0; queue = queue[1:] {
		for _, item := range table.Get(queue[0]).Items() {
			if name := nameOf(item); !f.byDefault[name] {
				f.byDefault[name] = true
				queue = append(queue, name)
			}
		}
	}
	return f
}

func (f features) condition(dependency string) string {
	if f.byDefault[dependency] {
		return " (by default)"
	} else if by := f.namedBy[dependency]; by != "" {
		return " (with " + by + ")"
	}
	return ""
}

func inferCargoCommands(r *reading, crate string) {
	declared := slices.ContainsFunc(r.entries, func(e Entry) bool { return e.Kind == Command })
	for _, file := range r.tree.Files {
		name, inBin := strings.CutPrefix(file.Path, "src/bin/")
		name = strings.TrimSuffix(strings.TrimSuffix(name, "/main.rs"), ".rs")
		if file.Path == "src/main.rs" && !declared {
			name, inBin = crate, true
		}
		if inBin && strings.HasSuffix(file.Path, ".rs") && !strings.Contains(name, "/") {
			r.add(Entry{Kind: Command, Name: name, Value: "program", Path: file.Path})
		}
	}
}
