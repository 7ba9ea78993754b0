package lockfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"diffpress/content/document"
)

// parsePnpm reads pnpm-lock.yaml, formats 5 to 9. Of several documents the last is the project's.
func parsePnpm(text string, _ state) ([]dependency, error) {
	documents, err := decodeYAML(text)
	if err != nil {
		return nil, err
	}
	var dependencies []dependency
	var unfinished error
	for i, lock := range documents {
		format := lock.major("lockfileVersion", 5, 9)
		packages := lock.table("packages")
		if i < len(documents)-1 {
			for key, entry := range packages.entries() {
				name := pnpmPackage(key, entry, format).Package.Name
				remark := newRemark(name, "it is part of pnpm's own tooling", key+entry.String())
				dependencies = append(dependencies, remark)
			}
		} else {
			dependencies = append(dependencies, pnpmProject(lock, format)...)
			unfinished = pnpmEnd(lock, format)
		}
		dependencies = append(dependencies, patches(lock)...)
		if *lock.fault != nil {
			return nil, *lock.fault
		}
	}
	return dependencies, unfinished
}

// importers returns the project and its workspaces. Before format 9 a lone project stands at the top.
func importers(lock table) (all []table) {
	for _, importer := range lock.table("importers").tables() {
		all = append(all, importer)
	}
	if len(all) == 0 {
		return []table{lock}
	}
	return all
}

func pnpmProject(lock table, format int) (dependencies []dependency) {
	resolve := func(name string, beside table) string { return pnpmKey(name, beside.Or("version").Text, format) }
	for _, importer := range importers(lock) {
		dependencies = append(dependencies, workspace(importer.Key, importer, resolve)...)
	}
	needs := map[string][]string{}
	for _, section := range []string{"packages", "snapshots"} {
		for key, entry := range lock.table(section).entries() {
			key = withoutPeers(key)
			needs[key] = append(needs[key], needsUnder(entry, runTimeKeys[:2], resolve)...) // its peers are only ranges
		}
	}
	for key, entry := range lock.table("packages").entries() {
		d := pnpmPackage(key, entry, format)
		node := withoutPeers(key)
		d.nodes, d.needs, needs[node] = []string{node}, needs[node], nil
		dependencies = append(dependencies, entry.vetted(d))
	}
	return dependencies
}

func withoutPeers(key string) string {
	key, _, _ = strings.Cut(key, "(")
	return key
}

// pnpmKey returns the key under "packages" that a name and its resolved version mean.
// An alias has a whole key as its version.
func pnpmKey(name, version string, format int) string {
	version = withoutPeers(version)
	switch before, _, _ := strings.Cut(version, ":"); {
	case format == 9 && strings.Contains(before, "@"),
		format < 9 && (strings.Contains(version, "/") || before != version):
		return version
	case format == 9:
		return name + "@" + version
	case format == 5:
		return "/" + name + "/" + version
	}
	return "/" + name + "@" + version
}

// pnpmEnd tells whether the file stops short. Its sections are "importers", "packages" and, from format 9, "snapshots".
func pnpmEnd(lock table, format int) error {
	switch {
	case format == 9 && lock.has("packages") && !lock.has("snapshots"):
		return missingEnd(`"snapshots"`)
	case format == 9 && lock.has("packages"):
		return nil
	case format == 9 && !lock.has("importers"):
		return missingEnd(`"importers"`)
	}
	locked := map[string]bool{}
	for key, entry := range lock.table("packages").Fields() {
		locked[withoutPeers(key)] = entry.Exists()
	}
	var unfinished error
	check := func(name string, beside table) string {
		version := beside.Or("version").Text
		if !strings.HasPrefix(version, "link:") && !locked[pnpmKey(name, version, format)] {
			unfinished = missingEnd(fmt.Sprintf(`entry under "packages" for %.80q`, name))
		}
		return ""
	}
	for _, importer := range importers(lock) {
		found := workspace("", importer, check)
		isNull := func(n *document.Node) bool { return !n.Exists() }
		if isNull(importer.Node) || slices.ContainsFunc(importer.Children, isNull) {
			unfinished = missingEnd("value after its last key")
		} else if len(found[0].needs)+len(found[1].needs) < len(importer.Get("specifiers").Children) {
			unfinished = missingEnd(`version for each of its "specifiers"`)
		}
	}
	for _, entry := range lock.table("packages").entries() {
		needsUnder(entry, runTimeKeys[:2], check)
	}
	return unfinished
}

func pnpmPackage(key string, entry table, format int) dependency {
	spec := withoutPeers(strings.TrimPrefix(key, "/"))
	name, version := splitSpec(spec)
	if at := strings.LastIndexByte(spec, '/'); format == 5 && at >= 0 {
		name = spec[:at]
		version, _, _ = strings.Cut(spec[at+1:], "_")
	}
	alias, rest, _ := strings.Cut(version, ":") // "name@work:1.0.0" is from the registry that the settings call "work"
	if isVersion(rest) && !slices.Contains([]string{"file", "link", "runtime", "workspace"}, alias) {
		version = rest
	} else {
		alias = ""
	}
	// Only an entry whose key is an address has its name and version beside it.
	if !isVersion(version) || format < 9 && !strings.HasPrefix(key, "/") {
		name = cmp.Or(entry.text("name"), name)
		version = cmp.Or(entry.text("version"), version)
	}
	d := named(name, version)
	resolution := entry.table("resolution")
	switch {
	case resolution.has("repo"):
		d.comesFrom(fromGit, resolution.text("repo")+"#"+resolution.text("commit"))
	case resolution.has("directory"):
		d.comesFrom(fromFolder, resolution.text("directory"))
	case resolution.has("type"):
		d.comesFrom("a source of pnpm's own", resolution.String())
	case !resolution.has("integrity") && !resolution.has("tarball"):
		entry.fail("%.80q has no resolution", name)
	default:
		d.alias = alias
		d.resolvedAt(resolution.text("tarball"), resolution.text("integrity"))
	}
	return d
}
