package pkginfo

import (
	"strings"

	"diffpress/content/document"
)

const modulesFolder = "node_modules/"

// installedName returns the name of the package that lies in a folder, if npm would install one there.
func installedName(folder string) (name string, found bool) {
	at := strings.LastIndex(folder, modulesFolder)
	if at < 0 {
		return "", false
	}
	name = folder[at+len(modulesFolder):]
	slashes := 0
	if strings.HasPrefix(name, "@") {
		slashes = 1
	}
	return name, strings.Count(name, "/") == slashes
}

// readShrinkwrap reads the versions that a published lock file fixes, since npm obeys it.
func readShrinkwrap(r *reading) {
	root := r.parse(Shrinkwrap, document.JSON)
	if root.Exists() && !root.Get("packages").Exists() {
		r.unread = append(r.unread, Shrinkwrap+", which is in the format of npm 6")
	}
	for folder, locked := range root.Get("packages").Fields() {
		name, found := installedName(folder)
		if !found || locked.Get("dev").Is(true) {
			continue
		}
		e := root.entry(locked.Get("version"), Dependency, name)
		if resolved := locked.Get("resolved"); resolved.Exists() && !strings.Contains(resolved.String(), "/-/") {
			e = root.entry(resolved, Dependency, name)
			e.Source = e.Value
		}
		e.Scope = ForIndirect
		r.add(e)
	}
}

// readBundled finds the dependencies that come inside the package, and their install scripts, which npm runs too.
func readBundled(r *reading) {
	for _, file := range r.tree.Files {
		folder, base := cutLast(file.Path, "/")
		if base != PackageJSON || !strings.HasPrefix(folder, modulesFolder) {
			continue
		}
		// A fault in a dependency's package.json says nothing of the package's own.
		root := r.document(file.Path, document.JSON)
		if name, found := installedName(folder); found {
			e := root.entry(root.Get("version"), Dependency, name)
			e.Scope = ForBundled
			r.add(e)
		}
		for _, hook := range InstallEvents {
			if e := root.entry(root.Get("scripts", hook), Build, BundledScript); e.Value != "" {
				e.Value = folder + ": " + e.Value
				r.add(e)
			}
		}
	}
}
