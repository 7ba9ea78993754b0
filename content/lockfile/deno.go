package lockfile

import (
	"cmp"
	"fmt"
	"strings"

	"diffpress/content/document"
)

const denoMember = "dependencies overrides packageJson.dependencies packageJson.overrides "

var (
	denoFile = rulesOf(map[*rule]string{
		inert: "specifiers packages.specifiers npm.specifiers " +
			below("workspace", denoMember) + below("workspace.members.*", denoMember),
	})
	denoEntry = rulesOf(map[*rule]string{
		inert:    "dependencies optionalDependencies optionalPeers os cpu deprecated bin",
		metadata: "scripts",
	})
)

// parseDeno reads deno.lock, formats 2 to 5. Only its npm packages can be compared.
func parseDeno(text string, _ state) ([]dependency, error) {
	lock, err := decode(document.JSON, text)
	if err != nil {
		return nil, err
	}
	sections := lock
	npm := lock.table("npm")
	format := lock.major("version", 2, 5)
	switch format {
	case 2:
		npm = npm.table("packages")
	case 3:
		sections = lock.table("packages")
		npm = sections.table("npm")
	}
	root := lock.table("workspace")
	links := root.table("links")
	var dependencies []dependency
	for key, entry := range npm.entries() {
		d := denoPackage("npm:", key)
		d.dialect = fmt.Sprint(format)
		if !links.has("npm:" + d.Package.Name + "@" + d.Version) {
			d.resolvedAt(entry.text("tarball"), entry.text("integrity"))
		} else {
			d.comesFromPath("")
		}
		for _, key := range []string{"dependencies", "optionalDependencies"} {
			for _, need := range entry.Get(key).Children { // a list, or before format 4 a table
				_, aliased, _ := strings.Cut(need.Text, "@npm:")
				node := "npm:" + cmp.Or(aliased, need.Text)
				d.needs = append(d.needs, node)
				d.demands = append(d.demands, demand{need.Text, node})
			}
		}
		dependencies = append(dependencies, entry.vetted(d, denoEntry))
	}
	specifiers := sections.table("specifiers")
	for key, entry := range sections.table("jsr").entries() {
		d := denoPackage("jsr:", key)
		d.skip(Notice, "it comes from JSR, which diffpress does not ask", "")
		d.slot = "jsr:" + d.Package.Name
		d.allowsSHA256(entry.text("integrity"))
		d.needs = denoNeeds(entry, specifiers)
		dependencies = append(dependencies, entry.vetted(d, denoEntry))
	}
	for key := range links.take().Fields() {
		_, spec, _ := strings.Cut(key, ":")
		if !strings.HasPrefix(key, "npm:") || !npm.has(spec) { // else its entry tells
			name, _ := splitSpec(spec)
			dependencies = append(dependencies, newRemark(name, alteration, "a local folder stands in for it", ""))
		}
	}
	project := func(folder string, member table) {
		needs := append(denoNeeds(member, specifiers), denoNeeds(member.table("packageJson"), specifiers)...)
		dependencies = append(dependencies, newProject(folder, "", needs))
	}
	if root.Exists() {
		project("", root)
	}
	for folder, member := range root.table("members").tables() {
		project(folder, member)
	}
	dependencies = append(dependencies, denoModules(lock)...)
	return append(dependencies, lock.remarks(denoFile)...), *lock.fault
}

// denoModules returns the modules that are imported by URL, each under its host's name.
func denoModules(lock table) (modules []dependency) {
	module := func(address, detail string) dependency {
		d := named(cmp.Or(hostOf(address), "unnamed"), "")
		d.skip(High, "modules are imported from it by URL", detail)
		d.routine = true
		d.slot = "url " + d.Package.Name
		return d
	}
	remote := lock.table("remote")
	for address := range remote.Fields() {
		d := module(address, address)
		// As a pin it could never be reviewed, and an address with no version in it may well serve new code.
		d.fields = []field{{"hash", remote.text(address), content}}
		modules = append(modules, d)
	}
	redirects := lock.table("redirects")
	for address := range redirects.Fields() {
		target := redirects.text(address)
		modules = append(modules, module(target, address+" "+target))
	}
	return modules
}

// denoPackage reads "name@version", which may go on with "_" and the peers that it was resolved with.
func denoPackage(scheme, key string) dependency {
	name, rest := splitSpec(key)
	version, _, _ := strings.Cut(rest, "_")
	d := named(name, version)
	d.nodes = []string{scheme + key, scheme + name} // a name with one version goes without it
	return d
}

// denoNeeds resolves a list of specifiers, such as "npm:name@^1".
func denoNeeds(entry, specifiers table) (needs []string) {
	for _, specifier := range entry.Get("dependencies").Children {
		scheme, spec, _ := strings.Cut(specifier.Text, ":")
		name, _ := splitSpec(spec)
		name = scheme + ":" + name
		switch resolved := specifiers.Get(specifier.Text).Text; {
		case resolved == "":
			needs = append(needs, name)
		case strings.Contains(resolved, ":"): // format 3 repeats the scheme and the name
			needs = append(needs, resolved)
		default:
			needs = append(needs, name+"@"+resolved)
		}
	}
	return needs
}
