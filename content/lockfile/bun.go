package lockfile

import (
	"errors"
	"slices"
	"strings"

	"github.com/tidwall/jsonc"

	"diffpress/content/document"
)

const bunNeeds = "dependencies optionalDependencies peerDependencies "

var (
	bunFile = rulesOf(map[*rule]string{inert: "configVersion overrides catalog catalogs " +
		below("workspaces.*", bunNeeds+"devDependencies optionalPeers name version bin binDir")})
	bunEntry = rulesOf(map[*rule]string{
		inert:    "devDependencies optionalPeers os cpu libc",
		metadata: bunNeeds + "bin binDir",
	})
)

// parseBun reads bun.lock, which is JSON with comments and trailing commas.
func parseBun(text string, from state) ([]dependency, error) {
	if strings.HasPrefix(text, "#!/usr/bin/env bun") {
		return nil, errors.New(`it is Bun's binary form; "bun install --save-text-lockfile" writes a bun.lock`)
	}
	lock, err := decode(jsonWithComments, text)
	if err != nil {
		return nil, err
	}
	lock.major("lockfileVersion", 0, 3)
	if !lock.has("workspaces") {
		lock.fail(`it has no "workspaces"`)
	}
	packages := lock.table("packages")
	dependencies := append(patches(lock, from), trusted(lock, "trustedDependencies")...)
	for folder, entry := range lock.table("workspaces").tables() {
		place := ""
		if folder != "" {
			place = entry.text("name")
		}
		dependencies = append(dependencies, workspace(folder, entry, nearest(packages, place, ""))...)
	}
	for _, key := range packages.keys() {
		entry := packages.apart().at(packages.Get(key))
		dependencies = append(dependencies, entry.vetted(bunPackage(key, entry, packages), bunEntry))
	}
	return append(dependencies, lock.remarks(bunFile)...), *lock.fault
}

func jsonWithComments(text string) (*document.Node, error) {
	return document.JSON(string(jsonc.ToJSON([]byte(text))))
}

// bunPackage reads ["name@version", address, {what it needs}, integrity]. For a package that is not
// from a registry the version is an address and the second item is left out; a repository's commit follows the table.
func bunPackage(key string, entry, packages table) dependency {
	items := entry.typed(key, entry.Node, document.List, "a list").Children
	about := entry.at(&document.Node{})
	if at := slices.IndexFunc(items, func(n *document.Node) bool { return n.Kind == document.Table }); at >= 0 {
		about = entry.at(items[at])
		items = slices.Delete(slices.Clone(items), at, at+1)
	}
	next := func() string {
		if len(items) == 0 || items[0].Kind != document.Text {
			return ""
		}
		text := entry.at(items[0]).take().Text
		items = items[1:]
		return text
	}
	d := named(splitSpec(next()))
	switch protocol, target, elsewhere := strings.Cut(d.Version, ":"); {
	case d.Version == "":
		d = named(lastName(key), "")
		entry.fail("it has no name and version")
	case elsewhere && (protocol == "root" || protocol == "workspace" && isBelow(target)):
		d.isWorkspace()
	case elsewhere || !isVersion(d.Version):
		d.comesFromAddress(d.Version)
		if d.Source.Kind == Git {
			d.detail = next() // the commit, or the folder that Bun keeps it in
		}
		if d.Source.Kind != folder {
			d.allows(onlyFile, "", next())
		}
	default:
		d.resolvedAt(next(), next())
	}
	parent := lastName(strings.TrimSuffix(strings.TrimSuffix(key, lastName(key)), "/"))
	d.installedAt(key, parent)
	d.needs = needsUnder(about, runTimeKeys, nearest(packages, key, ""))
	d.demands = demandsUnder(about, "dependencies", nearest(packages, key, ""))
	if about.flag("bundled") && parent != "" {
		d.shipsInside(parent)
	}
	return d
}
