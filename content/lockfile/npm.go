package lockfile

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"

	"diffpress/content/document"
	"diffpress/content/ecosystem"
	"diffpress/content/registry"
	"diffpress/content/tree"
)

const bundled = "it ships inside another package, whose report shows it"

// parsePackageLock reads package-lock.json and npm-shrinkwrap.json, formats 1 to 4.
func parsePackageLock(text string, _ state) ([]dependency, error) {
	lock, err := decode(document.JSON, text)
	if err != nil {
		return nil, err
	}
	if lock.major("lockfileVersion", 1, 4) == 1 && !lock.has("packages") {
		return appendNested(nil, lock, "", nil), *lock.fault
	}
	if !lock.has("packages") {
		lock.fail(`it has no "packages"`)
	}
	var dependencies []dependency
	packages := lock.table("packages")
	for place, entry := range packages.entries() {
		resolve := nearest(packages, place, nodeModules)
		at := strings.LastIndex("/"+place, "/"+nodeModules)
		if at < 0 {
			dependencies = append(dependencies, workspace(place, entry, resolve)...)
			continue
		}
		// npm writes only flags for an optional peer that it did not install.
		isData := func(n *document.Node) bool { return n.Kind != document.Bool }
		if entry.Exists() && !slices.ContainsFunc(entry.Children, isData) {
			continue
		}
		d := named(cmp.Or(entry.text("name"), place[at+len(nodeModules):]), entry.text("version"))
		switch {
		case entry.flag("link"):
			d.comesFrom(fromFolder, entry.text("resolved"))
		case entry.flag("inBundle") && at > 0 && !entry.has("resolved"): // the project's own bundle is downloaded
			d.Skip = bundled
		case !entry.has("resolved"):
			entry.required("version", d.Package.Name)
			fallthrough
		default:
			d.resolvedAt(entry.text("resolved"), entry.text("integrity"))
		}
		d.installedAt(place, lastName(place[:max(at-1, 0)]))
		d.needs = needsUnder(entry, runTimeKeys, resolve)
		d.use.Scope = npmScope(entry)
		dependencies = append(append(dependencies, entry.vetted(d)), alterations(d.Package.Name, entry)...)
	}
	return dependencies, *lock.fault
}

const nodeModules = "node_modules/"

func npmScope(entry table) tree.Scope {
	if entry.flag("dev") {
		return tree.Development
	}
	return tree.RunTime
}

// alterations returns remarks on what format 4 lets a project change in a package.
func alterations(name string, entry table) (remarks []dependency) {
	const extended = "the project changes its package.json, as by packageExtensions"
	for _, change := range [][2]string{
		{"patched", patched}, {"packageExtensionsApplied", extended}, {"npmExtensionApplied", extended},
	} {
		if how := entry.Get(change[0]); how.Exists() {
			remarks = append(remarks, newRemark(name, change[1], how.String()))
		}
	}
	return remarks
}

// appendNested reads format 1, in which a version may also be an alias or an address.
// Above are the folders that enclose parent's own, the outermost first.
func appendNested(dependencies []dependency, parent table, place string, above []table) []dependency {
	folders := append(slices.Clip(above[max(0, len(above)-mostFolders):]), parent.table("dependencies"))
	for name, entry := range parent.table("dependencies").entries() {
		d := named(name, entry.required("version", name))
		if alias, is := strings.CutPrefix(d.Version, "npm:"); is {
			d = named(splitSpec(alias))
		}
		switch {
		case entry.flag("bundled"):
			d.Skip = bundled
		case strings.Contains(d.Version, ":"):
			d.comesFromAddress(d.Version)
			d.resolvedAt("", entry.text("integrity"))
		case entry.Get("resolved").Is(false): // npm 5 wrote that for none
			d.resolvedAt("", entry.text("integrity"))
		default:
			d.resolvedAt(entry.text("resolved"), entry.text("integrity"))
		}
		d.installedAt(name, place)
		d.nodes = []string{nodeOf(entry.Node)}
		d.use.Scope = npmScope(entry)
		inside := append(slices.Clip(folders), entry.table("dependencies"))
		for need := range entry.Get("requires").Fields() {
			for _, folder := range slices.Backward(inside) {
				if folder.has(need) {
					d.needs = append(d.needs, nodeOf(folder.Get(need)))
					break
				}
			}
		}
		dependencies = appendNested(append(dependencies, entry.vetted(d)), entry, name, folders)
	}
	return dependencies
}

func nodeOf(entry *document.Node) string { return entry.Key + "@" + entry.Get("version").Text }

// resolvedAt takes an npm package's address and integrity, either of which may be
// empty. The address is what gets installed, so one that names another package or
// version than the entry does is not taken for a registry's.
func (d *dependency) resolvedAt(address, integrity string) {
	for hash := range strings.FieldsSeq(integrity) {
		hash, _, _ = strings.Cut(hash, "?") // options
		d.pin(onlyFile, hash)
	}
	if address == "" {
		return
	}
	d.Registry = npmRegistryOf(address, d.Package.Name, d.Version)
	if d.Registry == "" {
		d.comesFromAddress(address)
	}
}

// claimForRegistry takes back a skipped tarball that the package's own registry keeps at a path of its
// own choosing, as static ones do. The pinned hash ensures that the file compared is the one installed.
func (d *dependency) claimForRegistry(onRegistry func(tree.Package, string) bool) {
	if d.Package.Ecosystem != ecosystem.NPM || !registry.IsURL(d.origin) || len(d.ref().Hashes) == 0 {
		return
	}
	address, err := url.Parse(d.origin)
	file := path.Base(d.Package.Name) + "-" + d.Version + ".tgz"
	if err == nil && strings.HasSuffix(address.Path, file) && !inOtherScope(address.Path, d.Package.Name) &&
		onRegistry(d.Package, d.origin) {
		d.Skip = ""
		d.origin = ""
		d.settle(ecosystem.NPM)
	}
}

// inOtherScope spots the path of "@fork/left" where that of "left" is wanted: the two end alike.
func inOtherScope(tarball, name string) bool {
	before, _, found := strings.Cut(tarball, "/"+name+"/-/")
	return found && !strings.HasPrefix(name, "@") && strings.HasPrefix(path.Base(before), "@")
}

// npmRegistryOf returns the registry in which address is that version's tarball, or "".
func npmRegistryOf(address, name, version string) string {
	parsed, err := url.Parse(address)
	if err != nil || !registry.IsURL(address) || parsed.Path != path.Clean(parsed.Path) ||
		inOtherScope(parsed.Path, name) {
		return ""
	}
	for _, tail := range []string{
		"/" + name + "/-/" + path.Base(name) + "-" + version + ".tgz",
		"/" + name + "/-/" + name + "-" + version + ".tgz",                 // Artifactory and GitLab repeat the scope
		"/download/" + name + "/" + version + "/" + path.Base(parsed.Path), // GitHub ends with a hash
	} {
		if base, found := strings.CutSuffix(parsed.Path, tail); found {
			return (&url.URL{Scheme: parsed.Scheme, User: parsed.User, Host: parsed.Host, Path: base + "/"}).String()
		}
	}
	return ""
}
