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

var (
	cargoFields = fields(
		// Declared by readCargo. Newer Cargo spells out the targets that older Cargo inferred.
		`dependencies build-dependencies build_dependencies dev-dependencies dev_dependencies features bin
		target.*.dependencies target.*.build* target.*.dev* package.rust-version package.edition package.license*
		package.repository package.build package.auto* lib.name lib.path lib.proc* lib.crate*`,
		// About the package.
		`package.version package.authors package.description package.documentation package.homepage package.readme
		package.keywords package.categories package.metadata badges`,
		// They count only in the package's own project.
		`package.include package.exclude package.publish package.resolver package.default-run package.workspace
		example test bench
		lints profile workspace patch replace lib.doc* lib.test lib.bench lib.harness`,
	)
	cargoDependencyFields = fields(`version package git rev tag branch path registry-index optional
		features default-features default_features`)
	cargoProgramFields = fields("name path doc* test bench harness")
)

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
		e.When = otherSettings(bin, cargoProgramFields)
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
	readCargoLibrary(r, root)
	for name, items := range root.Get("features").Fields() {
		e := root.entry(items, Feature, name)
		e.Value = "[" + sortedItems(items) + "]"
		r.add(e)
	}
	r.addOtherFields(root, root.Node, "", cargoFields)
}

// readCargoLibrary declares the library's name and kinds, where they are not those that Cargo would infer.
func readCargoLibrary(r *reading, root Document) {
	usual := strings.ReplaceAll(root.Get("package", "name").Text, "-", "_")
	if name := root.Get("lib", "name"); name.Text != usual {
		r.add(root.entry(name, Field, "lib.name"))
	}
	for _, key := range []string{"crate-type", "crate_type"} {
		if kinds := root.Get("lib", key); kinds.String() != "lib" {
			r.add(root.entry(kinds, Field, "lib.crate-type"))
		}
	}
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
			e.When += wantedFeatures(spec) + otherSettings(spec, cargoDependencyFields)
			if alias != e.Name {
				e.Alias = alias
			}
			r.add(e)
		}
	}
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
