package pkginfo

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"diffpress/content/document"
	"diffpress/content/ecosystem"
)

var cargoScopes = map[string]Scope{
	"dependencies": ForRuntime, "build-dependencies": ForBuild, "build_dependencies": ForBuild,
	"dev-dependencies": ForDev, "dev_dependencies": ForDev,
}

var identifyCrate = identity(document.TOML, []string{"package"})

// CargoTOML returns the Cargo.toml at the package's root.
func (i *Info) CargoTOML() Document { return i.document(CargoTOML, document.TOML) }

// CargoVCSInfo returns Cargo's note of the commit from which it packed the crate.
func (i *Info) CargoVCSInfo() Document { return i.document(CargoVCSInfo, document.JSON) }

func readCargo(r *reading) {
	root := r.checked(r.CargoTOML())
	if r.tree.File(CargoTOML) == nil {
		return
	}
	features := readFeatures(root.Get("features"))
	readCargoDependencies(r, root, root.Node, "", features)
	for target, tables := range root.Get("target").Fields() {
		readCargoDependencies(r, root, tables, Abridged(target), features)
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
func readCargoBuild(r *reading, root Document, folder string) {
	add := func(name, file string, at *document.Node) {
		e := root.entry(at, Build, name)
		e.Value = path.Join(folder, file)
		e.Ecosystem = ecosystem.Cargo
		r.add(e)
	}
	if build := root.Get("package", "build"); build.Exists() && build.Kind != document.Bool {
		for _, script := range build.Items() {
			add(BuildScript, script.String(), script)
		}
	} else if usual := folder + "build.rs"; !build.Is(false) && r.tree.File(usual) != nil {
		r.add(Entry{Kind: Build, Name: BuildScript, Value: usual, Path: usual, Ecosystem: ecosystem.Cargo})
	}
	for _, key := range []string{"proc-macro", "proc_macro", "crate-type", "crate_type"} {
		if n := root.Get("lib", key); n.Is(true) || strings.Contains(n.String(), "proc-macro") {
			add(ProcMacro, cmp.Or(root.Get("lib", "path").Text, "src/lib.rs"), n)
			break
		}
	}
}

func readCargoDependencies(r *reading, root Document, tables *document.Node, target string, features *features) {
	for table, scope := range cargoScopes {
		for alias, spec := range tables.Get(table).Fields() {
			e := root.entry(spec, Dependency, cmp.Or(spec.Get("package").String(), alias))
			e.Scope = scope
			e.Automatic = scope != ForDev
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
				e.Automatic, e.When = features.turnOn(alias)
				if scope == ForRuntime {
					e.Scope = ForOptional
				}
			}
			r.add(e)
		}
	}
}

// features say what turns each of a crate's optional dependencies on.
type features struct {
	namedBy map[string][]string // the features that name a feature or a dependency
	steps   int
}

func readFeatures(table *document.Node) *features {
	f := &features{namedBy: map[string][]string{}}
	for feature, items := range table.Fields() {
		feature = Abridged(feature)
		for _, item := range items.Items() {
			name, _, _ := strings.Cut(strings.TrimPrefix(item.Text, "dep:"), "/") // "name?/feature" turns nothing on
			f.namedBy[name] = append(f.namedBy[name], feature)
		}
	}
	return f
}

// turnOn reports whether a dependency is on by default, and says by which features it is otherwise, however
// indirectly. Past a number of steps that no real crate needs, every dependency is taken to be on.
func (f *features) turnOn(dependency string) (byDefault bool, when string) {
	const mostSteps = 200_000
	found := []string{dependency}
	seen := map[string]bool{dependency: true}
	for i := 0; i < len(found); i++ {
		for _, feature := range f.namedBy[found[i]] {
			f.steps++
			if feature == "default" || f.steps > mostSteps {
				return true, " (by default)"
			} else if !seen[feature] {
				found = append(found, feature)
				seen[feature] = true
			}
		}
	}
	slices.Sort(found[1:])
	if len(found) == 1 {
		return false, ""
	}
	return false, " (with " + Abridged(strings.Join(found[1:], ", ")) + ")"
}

func inferCargoCommands(r *reading, crate string) {
	declared := slices.ContainsFunc(r.entries, func(e Entry) bool { return e.Kind == Command })
	for _, file := range r.tree.Files {
		name, inBin := strings.CutPrefix(file.Path, "src/bin/")
		name = strings.TrimSuffix(strings.TrimSuffix(name, "/main.rs"), ".rs")
		if file.Path == "src/main.rs" && !declared {
			name = crate
			inBin = true
		}
		if inBin && strings.HasSuffix(file.Path, ".rs") && !strings.Contains(name, "/") {
			r.add(Entry{Kind: Command, Name: name, Value: "program", Path: file.Path})
		}
	}
}
