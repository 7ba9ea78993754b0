package lockfile

import (
	"net/url"
	"path"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/registry"
	"diffpress/content/tree"
)

// resolvedAt takes an npm package's address and integrity, either of which may be
// empty. The address is what gets installed, so one that names another package or
// version than the entry does is not taken for a registry's.
func (d *dependency) resolvedAt(address, integrity string) {
	if address != "" {
		d.Registry = npmRegistryOf(address, d.Package.Name, d.Version)
	}
	if address != "" && d.Registry == "" {
		d.comesFromAddress(address)
	}
	// For a repository the commit counts. The hash is of what one machine packed from it, and is not checked.
	if d.Source.Kind == Git || d.Source.Kind == folder {
		return
	}
	hashes := strings.Fields(integrity)
	for i, hash := range hashes {
		hashes[i], _, _ = strings.Cut(hash, "?") // options
	}
	d.allows(onlyFile, "", hashes...)
}

// claimForRegistry takes back a skipped tarball that the package's own registry keeps at a path of its
// own choosing, as static ones do. The pinned hash ensures that the file compared is the one installed.
func (d *dependency) claimForRegistry(onRegistry func(tree.Package, string) bool) {
	if d.Package.Ecosystem != ecosystem.NPM || d.Source.Kind != URL || len(d.strongestHashes()) == 0 {
		return
	}
	address, err := url.Parse(d.Source.Address)
	file := path.Base(d.Package.Name) + "-" + d.Version + ".tgz"
	if err == nil && strings.HasSuffix(address.Path, file) && !inOtherScope(address.Path, d.Package.Name) &&
		onRegistry(d.Package, d.Source.Address) {
		d.Skip = ""
		d.Source = Source{}
		d.settle(ecosystem.NPM)
	}
}

// versionInTarball returns the version that a tarball is named for, or "".
func versionInTarball(address, name string) string {
	version, starts := strings.CutPrefix(path.Base(address), path.Base(name)+"-")
	version, ends := strings.CutSuffix(version, ".tgz")
	if !starts || !ends {
		return ""
	}
	return version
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
