package meta

import (
	"cmp"
	"strings"
)

var npmScopes = map[string]Scope{
	"dependencies": ForRuntime, "optionalDependencies": ForOptional,
	"peerDependencies": ForPeer, "devDependencies": ForDev,
}

func readNPM(r *reading) {
	root := r.json("package.json")
	if root.value == nil {
		return
	}
	for field, scope := range npmScopes {
		for name, spec := range root.get(field).fields {
			e := spec.entry(Dependency, name)
			e.Scope, e.Value, e.Source = scope, cmp.Or(strings.TrimSpace(e.Value), "*"), npmSource(e.Value)
			e.Automatic = scope != ForDev && (scope != ForPeer || root.get("peerDependenciesMeta", name, "optional").value != true)
			r.add(e)
		}
	}
	readShrinkwrap(r)
	readBundledScripts(r)

	scripts := root.get("scripts")
	for name, script := range scripts.fields {
		r.add(script.entry(Script, name))
	}
	// npm builds a binding.gyp of its own accord, and install scripts mostly do the same.
	scripted := scripts.get("install").value != nil || scripts.get("preinstall").value != nil
	if r.tree.File("binding.gyp") != nil && (scripted || root.get("gypfile").value != false) {
		r.add(Entry{Kind: Build, Name: NativeAddon, Value: "binding.gyp", Path: "binding.gyp"})
	}

	if _, single := root.get("bin").value.(string); single {
		r.add(root.get("bin").entry(Command, baseName(root.get("name").String())))
	}
	for name, target := range root.get("bin").fields {
		r.add(target.entry(Command, name))
	}
	r.add(root.get("directories", "bin").entry(Command, "directories.bin"))

	for _, field := range []string{"main", "module", "browser", "type"} {
		r.add(root.get(field).entry(EntryPoint, field))
	}
	if _, table := root.get("exports").value.(map[string]any); !table {
		r.add(root.get("exports").entry(EntryPoint, "exports ."))
	}
	for name, target := range root.get("exports").fields {
		r.add(target.entry(EntryPoint, "exports "+name))
	}

	for name, versions := range root.get("engines").fields {
		r.add(versions.entry(Runtime, name))
	}
	for _, field := range []string{"os", "cpu", "libc"} {
		r.add(root.get(field).entry(Runtime, field))
	}
	for _, license := range append(root.get("license").items(), root.get("licenses").items()...) {
		r.add(license.or("type").entry(License, ""))
	}
	repository := root.get("repository").or("url").entry(Repository, "")
	repository.Value = strings.TrimSuffix(strings.TrimPrefix(repository.Value, "git+"), ".git") // npm adds these as it publishes
	r.add(repository)
}

// npmSource returns spec if it names git, a URL or a path. No range or tag holds a colon or a slash.
func npmSource(spec string) string {
	spec = strings.TrimSpace(spec)
	protocol, _, _ := strings.Cut(spec, ":")
	switch {
	case protocol == "npm", protocol == "workspace", protocol == "catalog":
		return ""
	case strings.ContainsAny(spec, `:/\`), strings.HasPrefix(spec, "."),
		strings.HasSuffix(spec, ".tgz"), strings.HasSuffix(spec, ".tar.gz"), strings.HasSuffix(spec, ".tar"):
		return spec
	}
	return ""
}

// readShrinkwrap finds what a published lock file, which npm obeys, takes from outside a registry.
func readShrinkwrap(r *reading) {
	for folder, locked := range r.json("npm-shrinkwrap.json").get("packages").fields {
		resolved := locked.get("resolved")
		if resolved.value == nil || locked.get("dev").value == true || strings.Contains(resolved.String(), "/-/") {
			continue
		}
		const parent = "node_modules/"
		if at := strings.LastIndex(folder, parent); at >= 0 {
			e := resolved.entry(Dependency, folder[at+len(parent):])
			e.Scope, e.Source = ForIndirect, e.Value
			r.add(e)
		}
	}
}

// readBundledScripts finds the install scripts of dependencies that come inside the package. npm runs those too.
func readBundledScripts(r *reading) {
	for _, file := range r.tree.Files {
		folder, name := cutLast(file.Path, "/")
		if name != "package.json" || !strings.HasPrefix(folder, "node_modules/") || !strings.Contains(file.Text, `install"`) {
			continue
		}
		// A fault in a dependency's manifest says nothing of the package's own.
		scripts := (&reading{tree: r.tree}).json(file.Path).get("scripts")
		for _, hook := range []string{"preinstall", "install", "postinstall"} {
			if e := scripts.get(hook).entry(Build, BundledScript); e.Value != "" {
				e.Value = folder + ": " + e.Value
				r.add(e)
			}
		}
	}
}
