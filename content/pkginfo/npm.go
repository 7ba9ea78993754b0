package pkginfo

import (
	"cmp"
	"slices"
	"strings"

	"diffpress/content/document"
)

var npmScopes = map[string]Scope{
	"dependencies": ForRuntime, "optionalDependencies": ForOptional,
	"peerDependencies": ForPeer, "devDependencies": ForDev,
}

var identifyNPM = identity(document.JSON, nil)

// PackageJSON returns the package.json at the package's root.
func (i *Info) PackageJSON() Document { return i.document(PackageJSON, document.JSON) }

func readNPM(r *reading) {
	root := r.checked(r.PackageJSON())
	if !root.Exists() {
		return
	}
	for field, scope := range npmScopes {
		for name, spec := range root.Get(field).Fields() {
			e := root.entry(spec, Dependency, name)
			e.Scope = scope
			e.Source = npmSource(e.Value)
			e.Value = cmp.Or(strings.TrimSpace(e.Value), "*")
			e.Automatic = scope != ForDev
			if scope == ForPeer && root.Get("peerDependenciesMeta", name, "optional").Is(true) {
				e.Automatic = false
				e.When = " (optional)"
			}
			r.add(e)
		}
	}
	readShrinkwrap(r)
	readBundledScripts(r)

	scripts := root.Get("scripts")
	for name, script := range scripts.Fields() {
		r.add(root.entry(script, Script, name))
	}
	// npm builds a binding.gyp of its own accord, and install scripts mostly do the same.
	scripted := scripts.Get("install").Exists() || scripts.Get("preinstall").Exists()
	if r.tree.File(BindingGyp) != nil && (scripted || !root.Get("gypfile").Is(false)) {
		r.add(Entry{Kind: Build, Name: NativeAddon, Value: BindingGyp, Path: BindingGyp})
	}

	if root.Get("bin").Kind == document.Text {
		_, unscoped := cutLast(root.Get("name").String(), "/")
		r.add(root.entry(root.Get("bin"), Command, unscoped))
	}
	for name, target := range root.Get("bin").Fields() {
		r.add(root.entry(target, Command, name))
	}
	r.add(root.entry(root.Get("directories", "bin"), Command, CommandFolder))

	for _, field := range []string{"main", "module", "browser", "type"} {
		r.add(root.entry(root.Get(field), EntryPoint, field))
	}
	if root.Get("exports").Kind != document.Table {
		r.add(root.entry(root.Get("exports"), EntryPoint, "exports ."))
	}
	for name, target := range root.Get("exports").Fields() {
		r.add(root.entry(target, EntryPoint, "exports "+name))
	}
	for name, target := range root.Get("imports").Fields() {
		r.add(root.entry(target, EntryPoint, "imports "+name))
	}

	for name, versions := range root.Get("engines").Fields() {
		r.add(root.entry(versions, Runtime, name))
	}
	for _, field := range []string{"os", "cpu", "libc"} {
		r.add(root.entry(root.Get(field), Runtime, field))
	}
	for _, license := range slices.Concat(root.Get("license").Items(), root.Get("licenses").Items()) {
		r.add(root.entry(license.Or("type"), License, ""))
	}
	repository := root.entry(root.Get("repository").Or("url"), Repository, "")
	// npm adds these as it publishes.
	repository.Value = strings.TrimSuffix(strings.TrimPrefix(repository.Value, "git+"), ".git")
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
	root := r.parse(Shrinkwrap, document.JSON)
	for folder, locked := range root.Get("packages").Fields() {
		resolved := locked.Get("resolved")
		if !resolved.Exists() || locked.Get("dev").Is(true) || strings.Contains(resolved.String(), "/-/") {
			continue
		}
		const parent = "node_modules/"
		if at := strings.LastIndex(folder, parent); at >= 0 {
			e := root.entry(resolved, Dependency, folder[at+len(parent):])
			e.Scope = ForIndirect
			e.Source = e.Value
			r.add(e)
		}
	}
}

// readBundledScripts finds the install scripts of dependencies that come inside the package. npm runs those too.
func readBundledScripts(r *reading) {
	for _, file := range r.tree.Files {
		folder, name := cutLast(file.Path, "/")
		if name != PackageJSON || !strings.HasPrefix(folder, "node_modules/") {
			continue
		}
		// A fault in a dependency's package.json says nothing of the package's own.
		root := r.document(file.Path, document.JSON)
		for _, hook := range InstallEvents {
			if n := root.Get("scripts", hook); n.String() != "" {
				r.add(Entry{Kind: Build, Name: BundledScript, Value: folder + ": " + n.String(), Path: file.Path, Line: n.Line})
			}
		}
	}
}
