package lockfile

import (
	"cmp"
	"slices"
	"strings"

	"diffpress/content/document"
)

// parseDeno reads deno.lock, formats 2 to 5. Only its npm packages can be compared.
func parseDeno(text string, _ state) ([]dependency, error) {
	lock, err := decode(document.JSON, text)
	if err != nil {
		return nil, err
	}
	sections := lock
	npm := lock.table("npm")
	switch lock.major("version", 2, 5) {
	case 2:
		npm = npm.table("packages")
	case 3:
		sections = lock.table("packages")
		npm = sections.table("npm")
	}
	var dependencies []dependency
	for key, entry := range npm.entries() {
		d := denoPackage("npm:", key)
		d.resolvedAt(entry.text("tarball"), entry.text("integrity"))
		for _, key := range []string{"dependencies", "optionalDependencies"} {
			for _, need := range entry.Get(key).Children { // a list, or before format 4 a table
				_, aliased, _ := strings.Cut(need.Text, "@npm:")
				d.needs = append(d.needs, "npm:"+cmp.Or(aliased, need.Text))
			}
		}
		dependencies = append(dependencies, entry.vetted(d))
	}
	dependencies = append(dependencies, unmetNeeds(dependencies)...)
	specifiers := sections.table("specifiers")
	for key, entry := range sections.table("jsr").entries() {
		d := denoPackage("jsr:", key)
		d.Skip = "it comes from JSR, which diffpress does not ask"
		d.slot = "jsr:" + d.Package.Name
		d.pin(onlyFile, "sha256:"+entry.text("integrity"))
		d.needs = denoNeeds(entry, specifiers)
		dependencies = append(dependencies, entry.vetted(d))
	}
	const byURL = "modules are imported from it by URL"
	for address, sum := range lock.table("remote").Fields() {
		d := newRemark(cmp.Or(hostOf(address), "unnamed"), byURL, address)
		d.pin(onlyFile, "sha256:"+sum.Text)
		dependencies = append(dependencies, d)
	}
	for address, target := range lock.table("redirects").Fields() {
		name := cmp.Or(hostOf(address), "unnamed")
		dependencies = append(dependencies, newRemark(name, byURL, address+" "+target.Text))
	}
	root := lock.table("workspace")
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
	return dependencies, *lock.fault
}

// unmetNeeds returns a remark for each package that needs one which has no entry.
func unmetNeeds(dependencies []dependency) (remarks []dependency) {
	locked := map[string]bool{}
	for _, d := range dependencies {
		for _, node := range d.nodes {
			locked[node] = true
		}
	}
	for _, d := range dependencies {
		if at := slices.IndexFunc(d.needs, func(node string) bool { return !locked[node] }); at >= 0 {
			const reason = "it needs a package that the file does not hold"
			remarks = append(remarks, newRemark(d.Package.Name, reason, d.needs[at]))
		}
	}
	return remarks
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
