package lockfile

import (
	"cmp"
	"net/url"
	"path"
	"strings"

	"diffpress/content/document"
	"diffpress/content/ecosystem"
	"diffpress/content/registry"
	"diffpress/content/tree"
)

const bundled = "it ships inside another package, whose report shows it"

// parsePackageLock reads package-lock.json and npm-shrinkwrap.json, formats 1 to 3.
func parsePackageLock(text string, _ state) ([]dependency, error) {
	lock, err := decode(document.JSON, text)
	if err != nil {
		return nil, err
	}
	if lock.major("lockfileVersion", 1, 3) == 1 && !lock.has("packages") {
		return appendNested(nil, lock), *lock.fault
	}
	if !lock.has("packages") {
		lock.fail(`it has no "packages"`)
	}
	var dependencies []dependency
	for place, entry := range lock.table("packages").tables() {
		const folder = "/node_modules/"
		at := strings.LastIndex("/"+place, folder)
		if at < 0 { // the project, or one of its workspaces
			continue
		}
		d := named(cmp.Or(entry.text("name"), place[at+len(folder)-1:]), entry.text("version"))
		switch {
		case entry.flag("link"):
			d.comesFrom(fromFolder, entry.text("resolved"))
		case entry.flag("inBundle") && at > 0 && !entry.has("resolved"): // what the project itself bundles is downloaded as usual
			d.Skip = bundled
		case !entry.has("resolved"):
			entry.required("version", place)
			fallthrough
		default:
			d.resolvedAt(entry.text("resolved"), entry.text("integrity"))
		}
		dependencies = append(dependencies, d)
	}
	return dependencies, *lock.fault
}

// appendNested reads format 1, in which a version may also be an alias or an address.
func appendNested(dependencies []dependency, parent table) []dependency {
	for name, entry := range parent.table("dependencies").tables() {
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
		dependencies = appendNested(append(dependencies, d), entry)
	}
	return dependencies
}

// splitSpec cuts "name@rest" at the first @ that does not start a scope.
func splitSpec(spec string) (name, rest string) {
	if at := strings.IndexByte(spec[min(1, len(spec)):], '@'); at >= 0 {
		return spec[:at+1], spec[at+2:]
	}
	return spec, ""
}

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
	if d.Registry = npmRegistryOf(address, d.Package.Name, d.Version); d.Registry == "" {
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
	if err == nil && strings.HasSuffix(address.Path, path.Base(d.Package.Name)+"-"+d.Version+".tgz") && onRegistry(d.Package, d.origin) {
		d.Skip, d.origin = "", ""
		d.settle(ecosystem.NPM)
	}
}

// npmRegistryOf returns the registry in which address is that version's tarball, or "".
func npmRegistryOf(address, name, version string) string {
	parsed, err := url.Parse(address)
	if err != nil || !registry.IsURL(address) || parsed.Path != path.Clean(parsed.Path) {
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
