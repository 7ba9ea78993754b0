package meta

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

var cargoScopes = map[string]Scope{
	"dependencies": ForRuntime, "build-dependencies": ForBuild, "build_dependencies": ForBuild,
	"dev-dependencies": ForDev, "dev_dependencies": ForDev,
}

func readCargo(r *reading) {
	root := r.toml("Cargo.toml")
	if r.tree.File("Cargo.toml") == nil {
		return
	}
	byDefault := defaultFeatures(root.get("features"))
	readCargoDependencies(r, root, "", byDefault)
	for target, tables := range root.get("target").fields {
		readCargoDependencies(r, tables, target, byDefault)
	}

	about, lib := root.get("package"), root.get("lib")
	if build := about.get("build"); build.value != nil && build.value != true && build.value != false {
		for _, script := range build.items() {
			r.add(Entry{Kind: Build, Name: BuildScript, Value: path.Clean(script.String()), Path: script.path, Line: script.line})
		}
	} else if build.value != false && r.tree.File("build.rs") != nil {
		r.add(Entry{Kind: Build, Name: BuildScript, Value: "build.rs", Path: "build.rs"})
	}
	for _, key := range []string{"proc-macro", "proc_macro", "crate-type", "crate_type"} {
		if n := lib.get(key); n.value == true || strings.Contains(n.String(), "proc-macro") {
			r.add(Entry{Kind: Build, Name: ProcMacro, Value: cmp.Or(lib.get("path").String(), "src/lib.rs"), Path: n.path, Line: n.line})
			break
		}
	}

	for _, bin := range root.get("bin").items() {
		e := bin.entry(Command, bin.get("name").String())
		e.Value = "program" // newer Cargo spells out the paths that older Cargo inferred
		r.add(e)
	}
	if about.get("autobins").value != false {
		r.supplement(func(r *reading) { inferCargoCommands(r, about.get("name").String()) })
	}
	r.add(about.get("rust-version").entry(Runtime, "rust"))
	r.add(about.get("edition").entry(Runtime, "edition"))
	r.add(about.get("license").entry(License, ""))
	r.add(about.get("repository").entry(Repository, ""))
}

func readCargoDependencies(r *reading, tables node, target string, byDefault map[string]bool) {
	for table, scope := range cargoScopes {
		for alias, spec := range tables.get(table).fields {
			e := spec.entry(Dependency, cmp.Or(spec.get("package").String(), alias))
			e.Scope, e.Automatic = scope, scope != ForDev
			if _, isTable := spec.value.(map[string]any); isTable {
				e.Value = spec.get("version").String()
				e.Source = cmp.Or(spec.get("git").String(), spec.get("registry-index").String())
				if e.Value == "" { // beside a version, a path is only for the author's own builds
					e.Source = cmp.Or(e.Source, spec.get("path").String())
				}
			}
			revision := cmp.Or(spec.get("rev").String(), spec.get("tag").String(), spec.get("branch").String())
			if e.Source != "" && revision != "" {
				e.Source += "#" + revision
			}
			e.Value = cmp.Or(strings.TrimSpace(e.Value+" "+e.Source), "*")
			if target != "" {
				e.Value += "; " + target
			}
			if spec.get("optional").value == true {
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
func defaultFeatures(features node) map[string]bool {
	on := map[string]bool{}
	for queue := []string{"default"}; len(queue) > 0; queue = queue[1:] {
		for _, item := range features.get(queue[0]).items() {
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
