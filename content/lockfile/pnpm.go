package lockfile

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"diffpress/content/document"
)

const (
	pnpmSnapshot = "dependencies optionalDependencies optional transitivePeerDependencies id patched "
	pnpmNeed     = "* *.specifier *.version"
)

var (
	pnpmImporter = "specifiers dependenciesMeta publishDirectory linkDirectory " +
		"configDependencies packageManagerDependencies " +
		below("dependencies", pnpmNeed) + below("optionalDependencies", pnpmNeed) + below("devDependencies", pnpmNeed)
	pnpmFile = rulesOf(map[*rule]string{
		inert: `overrides catalogs time packageExtensionsChecksum ignoredOptionalDependencies settings.autoInstallPeers
			settings.excludeLinksFromLockfile settings.peersSuffixMaxLength settings.injectWorkspacePackages
			settings.dedupePeers ` +
			pnpmImporter + below("importers.*", pnpmImporter) + below("snapshots.*", pnpmSnapshot),
		guard:    "neverBuiltDependencies",
		ordinary: "pnpmfileChecksum",
	})
	pnpmEntry = rulesOf(map[*rule]string{
		inert: pnpmSnapshot + `dev engines os cpu libc deprecated hasBin peerDependencies peerDependenciesMeta
			resolution.gitHosted`,
		metadata: "bundledDependencies requiresBuild prepare",
	})
)

// parsePnpm reads pnpm-lock.yaml, formats 5 to 9. Of several documents the last is the project's.
func parsePnpm(text string, from state) ([]dependency, error) {
	documents, err := decodeYAML(text)
	if err != nil {
		return nil, err
	}
	var dependencies []dependency
	var unfinished error
	for i, lock := range documents {
		format := lock.major("lockfileVersion", 5, 9)
		if i < len(documents)-1 {
			dependencies = append(dependencies, pnpmTooling(lock, format)...)
		} else {
			dependencies = append(dependencies, pnpmProject(lock, format)...)
			dependencies = append(dependencies, pnpmWorkspaces(lock, from)...)
			unfinished = pnpmEnd(lock, format)
		}
		dependencies = append(dependencies, patches(lock, from)...)
		dependencies = append(dependencies, trusted(lock, "onlyBuiltDependencies")...)
		dependencies = append(dependencies, lock.remarks(pnpmFile)...)
		if *lock.fault != nil {
			return nil, *lock.fault
		}
	}
	return dependencies, unfinished
}

func pnpmTooling(lock table, format int) (dependencies []dependency) {
	for key, entry := range lock.table("packages").entries() {
		d := entry.vetted(pnpmPackage(key, entry, format), pnpmEntry)
		if d.Skip == "" && d.Registry == "" && d.alias == "" {
			d.skip(Notice, "it is part of pnpm's own tooling", "")
		}
		d.slot = "tooling " + d.Package.Name
		dependencies = append(dependencies, d)
	}
	return dependencies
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

// pnpmWorkspaces names the project's own packages, so that one which was there is known when it is first linked.
func pnpmWorkspaces(lock table, from state) (workspaces []dependency) {
	for _, importer := range importers(lock) {
		workspaces = append(workspaces, ownPackage(packageJSONIn(importer.Key, from))...)
	}
	return workspaces
}

func pnpmProject(lock table, format int) (dependencies []dependency) {
	base := "." // what a link starts from
	resolve := func(name string, beside table) string {
		version := beside.Or("version").Text
		target, isLink := strings.CutPrefix(version, "link:")
		if !isLink {
			return pnpmKey(name, version, format)
		}
		d := named(name, "")
		target = path.Join(base, target)
		if target == "." || lock.Get("importers", target).Exists() {
			d.isWorkspace()
		} else if isRelative(strings.TrimPrefix(version, "link:")) {
			d.comesFromPath(target)
		} else {
			d.comesFromPath(version)
		}
		d.nodes = []string{"link " + target}
		dependencies = append(dependencies, d)
		return d.nodes[0]
	}
	for _, importer := range importers(lock) {
		base = importer.Key
		projects := workspace(importer.Key, importer, resolve)
		dependencies = append(dependencies, projects...)
	}
	base = "."
	links := map[string]link{}
	for _, section := range []string{"packages", "snapshots"} {
		for key, entry := range lock.table(section).entries() {
			joined := links[withoutPeers(key)]
			needs := needsUnder(entry, runTimeKeys[:2], resolve) // its peers are only ranges
			joined.needs = append(joined.needs, needs...)
			joined.demands = append(joined.demands, demandsUnder(entry, "dependencies", resolve)...)
			links[withoutPeers(key)] = joined
		}
	}
	for key, entry := range lock.table("packages").entries() {
		d := pnpmPackage(key, entry, format)
		node := withoutPeers(key)
		d.link = links[node]
		d.nodes = []string{node}
		delete(links, node) // once is enough, however many peers it has
		dependencies = append(dependencies, entry.vetted(d, pnpmEntry))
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
	d.dialect = fmt.Sprint(format)
	if entry.Get("name").Text == name { // otherwise they stay as fields, since pnpm may go by them
		entry.text("name")
	}
	if entry.Get("version").Text == version {
		entry.text("version")
	}
	resolution := entry.table("resolution")
	switch kind := resolution.text("type"); {
	case resolution.has("repo") && kind == "git":
		d.comesFromGit(resolution.text("repo"), resolution.text("commit"), resolution.text("path"))
	case resolution.has("directory") && kind == "directory":
		d.comesFromPath(resolution.text("directory"))
	case kind != "":
		d.skip(High, "it comes from a source of pnpm's own", spellNode(resolution.take().Node))
	case !resolution.has("integrity") && !resolution.has("tarball"):
		entry.fail("%.80q has no resolution", name)
	default:
		d.alias = alias
		d.resolvedAt(resolution.text("tarball"), resolution.text("integrity"))
		if d.Source.Kind == Git {
			d.comesFromGit(d.Source.Address, d.Source.Revision, resolution.text("path"))
		}
	}
	return d
}
