package lockfile

import (
	"errors"
	"strings"

	"github.com/tidwall/jsonc"

	"diffpress/content/document"
)

// parseBun reads bun.lock, which is JSON with comments and trailing commas.
func parseBun(text string, _ state) ([]dependency, error) {
	if strings.HasPrefix(text, "#!/usr/bin/env bun") {
		return nil, errors.New(`it is Bun's binary form; "bun install --save-text-lockfile" writes a bun.lock`)
	}
	lock, err := decode(document.JSON, string(jsonc.ToJSON([]byte(text))))
	if err != nil {
		return nil, err
	}
	lock.major("lockfileVersion", 0, 3)
	if !lock.has("workspaces") {
		lock.fail(`it has no "workspaces"`)
	}
	packages := lock.table("packages")
	dependencies := patches(lock)
	for folder, entry := range lock.table("workspaces").tables() {
		place := ""
		if folder != "" {
			place = entry.text("name")
		}
		dependencies = append(dependencies, workspace(folder, entry, nearest(packages, place, ""))...)
	}
	for _, key := range packages.keys() {
		entry := table{packages.Get(key), new(error)}
		if d, isProject := bunPackage(key, entry, packages); !isProject {
			dependencies = append(dependencies, entry.vetted(d))
		}
	}
	return dependencies, *lock.fault
}

// bunPackage reads ["name@version", address, {what it needs}, integrity]. For a package that
// is not from a registry the version is an address, and the second item is left out.
func bunPackage(key string, entry, packages table) (d dependency, isProject bool) {
	var texts []string
	about := table{&document.Node{}, entry.fault}
	for _, item := range entry.typed(key, entry.Node, document.List, "a list").Children {
		if item.Kind == document.Table {
			about.Node = item
		} else {
			texts = append(texts, item.Text)
		}
	}
	texts = append(texts, "", "", "")
	d = named(splitSpec(texts[0]))
	switch protocol, _, elsewhere := strings.Cut(d.Version, ":"); {
	case d.Version == "":
		d = named(lastName(key), "")
		entry.fail("it has no name and version")
	case elsewhere && (protocol == "workspace" || protocol == "root"):
		return d, true
	case about.flag("bundled"):
		d.Skip = bundled
	case elsewhere || !isVersion(d.Version):
		d.comesFromAddress(d.Version)
		d.origin += " " + texts[1] // a tarball's hash, or a repository's commit
	default:
		d.resolvedAt(texts[1], texts[2])
	}
	parent := strings.TrimSuffix(strings.TrimSuffix(key, lastName(key)), "/")
	d.installedAt(key, lastName(parent))
	d.needs = needsUnder(about, runTimeKeys, nearest(packages, key, ""))
	return d, false
}
