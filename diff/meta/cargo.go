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
	byDefault := defaultFeatures(root.Get("features"))
	readCargoDependencies(r, root, root.Node, "", byDefault)
	for target, tables := range root.Get("target").Fields() {
		readCargoDependencies(r, root, tables, target, byDefault)
	}

	about, lib := root.Get("package"), root.Get("lib")
	if build := about.Get("build"); build.Exists() && !build.Is(true) && !build.Is(false) {
		for _, script := range build.Items() {
			r.add(Entry{Kind: Build, Name: BuildScript, Value: path.Clean(script.String()), Path: root.path, Line: script.Line})
		}
	} else if !build.Is(false) && r.tree.File("build.rs") != nil {
		r.add(Entry{Kind: Build, Name: BuildScript, Value: "build.rs", Path: "build.rs"})
	}
	for _, key := range []string{"proc-macro", "proc_macro", "crate-type", "crate_type"} {
		if n := lib.Get(key); n.Is(true) || strings.Contains(n.String(), "proc-macro") {
			r.add(Entry{Kind: Build, Name: ProcMacro, Value: cmp.Or(lib.Get("path").String(), "src/lib.rs"), Path: root.path, Line: n.Line})
			break
		}
	}

	for _, bin := range root.Get("bin").Items() {
		e := root.entry(bin, Command, bin.Get("name").String())
		e.Value = "program" // newer Cargo spells out the paths that older Cargo inferred
		r.add(e)
	}
	if !about.Get("autobins").Is(false) {
		r.supplement(func(r *reading) { inferCargoCommands(r, about.Get("name").String()) })
	}
	r.add(root.entry(about.Get("rust-version"), Runtime, "rust"))
	r.add(root.entry(about.Get("edition"), Runtime, "edition"))
	r.add(root.entry(about.Get("license"), License, ""))
	r.add(root.entry(about.Get("repository"), Repository, ""))
}

func readCargoDependencies(r *reading, root source, tables *document.Node, target string, byDefault map[string]bool) {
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
				e.Automatic = byDefault[alias]
				if scope == ForRuntime {
					e.Scope = ForOptional
				}
			}
			r.add(e)
		}
	}
}

// defaultFeatures returns the features and optional dependencies that "default" turns on.
func defaultFeatures(features *document.Node) map[string]bool {
	on := map[string]bool{}
	for queue := []string{"default"}; len(queue) > 0; queue = queue[1:] {
		for _, item := range features.Get(queue[0]).Items() {
			if name, _, _ := strings.Cut(strings.TrimPrefix(item.String(), "dep:"), "/"); !on[name] {
				on[name] = true
				queue = append(queue, name)
			}
		}
	}
	return on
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
