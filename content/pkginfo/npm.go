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

var npmFields = fields(
	// Declared by readNPM.
	`dependencies optionalDependencies peerDependencies devDependencies peerDependenciesMeta.*.optional scripts
	bin main module browser type types typings exports imports engines os cpu libc license licenses repository directories`,
	// About the package, or stamped in as it is published.
	`version description keywords author authors contributors maintainers homepage bugs funding sponsor
	readme readmeFilename gitHead typesPublisherContentHash man _* $schema //*`,
	// They count only in the package's own project. What "files" does shows in the diff.
	`files private publishConfig packageManager devEngines workspaces overrides resolutions pnpm volta allowScripts
	trustedDependencies`,
	// Settings of the tools that its developers test, lint and release it with.
	`ava c8 jest mocha nyc tap tsd type-coverage typeCoverage size-limit eslintConfig eslintIgnore prettier xo standard
	remarkConfig commitlint husky lint-staged nano-staged simple-git-hooks pre-commit np release release-it
	auto-changelog clean-publish nx wireit tshy typedoc`,
)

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
	readBundled(r)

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

	for _, field := range []string{"main", "module", "browser", "type", "types", "typings"} {
		r.add(root.entry(root.Get(field), EntryPoint, field))
	}
	readExports(r, root)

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
	r.addOtherFields(root, root.Node, "", npmFields)
}

// readExports keeps the order of conditions, since Node takes the first that holds.
func readExports(r *reading, root Document) {
	add := func(name string, target *document.Node) {
		e := root.entry(target, EntryPoint, name)
		e.Value = cmp.Or(target.InOrder(), "null") // which shuts off a path that a wildcard offers
		r.add(e)
	}
	exports := root.Get("exports")
	if len(exports.Children) > 0 && strings.HasPrefix(exports.Children[0].Key, ".") {
		for name, target := range exports.Fields() {
			add("exports "+name, target)
		}
	} else if exports.Exists() {
		add("exports .", exports)
	}
	for name, target := range root.Get("imports").Fields() {
		add("imports "+name, target)
	}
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
