package lockfile

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"diffpress/content/document"
	"diffpress/content/tree"
)

const nodeModules = "node_modules/"

const npmInert = `dev devOptional optional peer extraneous engines os cpu libc license funding deprecated
	peerDependenciesMeta devDependencies workspaces `

var (
	npmFile  = rulesOf(map[*rule]string{inert: "name version requires packageExtensionsHash npmExtensionHash"})
	npmEntry = rulesOf(map[*rule]string{
		inert: npmInert,
		metadata: `dependencies optionalDependencies peerDependencies acceptDependencies bundleDependencies
			hasShrinkwrap bin`,
		scripts: "hasInstallScript",
	})
	npmWorkspace = rulesOf(map[*rule]string{
		inert: npmInert + `name version dependencies optionalDependencies peerDependencies acceptDependencies
			bundleDependencies bin hasInstallScript packageExtensionsHash npmExtensionHash`,
	})
)

// parsePackageLock reads package-lock.json and npm-shrinkwrap.json, formats 1 to 4.
func parsePackageLock(text string, from state) ([]dependency, error) {
	lock, err := decode(document.JSON, text)
	if err != nil {
		return nil, err
	}
	var dependencies []dependency
	switch format := lock.major("lockfileVersion", 1, 4); {
	case lock.has("packages"):
		dependencies = npmPackages(lock.table("packages"), from)
		dependencies = append(dependencies, disagreeing(appendNested(nil, lock, "", nil), dependencies)...)
	case format == 1:
		dependencies = appendNested(nil, lock, "", nil)
	default:
		lock.fail(`it has no "packages"`)
	}
	return append(dependencies, lock.remarks(npmFile)...), *lock.fault
}

func npmPackages(packages table, from state) (dependencies []dependency) {
	for place, entry := range packages.entries() {
		resolve := nearestOfItsKind(packages, place)
		at := strings.LastIndex("/"+place, "/"+nodeModules)
		if at < 0 {
			projects := workspace(place, entry, resolve)
			if place != "" && !isNpmWorkspace(packages, place) || entry.Get("extraneous").Is(true) {
				projects[0].demands = nil // npm installs nothing for it
				projects[1].demands = nil
			}
			dependencies = append(dependencies, projects...)
			dependencies = append(dependencies, entry.remarks(npmWorkspace)...)
			continue
		}
		if isLeftOut(entry) {
			dependencies = append(dependencies, entry.remarks(npmEntry)...)
			continue
		}
		d := named(cmp.Or(entry.text("name"), place[at+len(nodeModules):]), entry.text("version"))
		carrier := npmCarrier(packages, place)
		switch {
		case entry.flag("link") && isNpmWorkspace(packages, entry.text("resolved")):
			d.isWorkspace()
		case entry.flag("link"):
			d.comesFromPath(entry.text("resolved"))
		case entry.flag("inBundle") && carrier != "" && !entry.has("resolved"): // the project's own bundle is downloaded
			d.shipsInside(carrier)
			entry.text("integrity") // of no download
		case !entry.has("resolved"):
			entry.required("version", d.Package.Name)
			fallthrough
		default:
			d.resolvedAt(entry.text("resolved"), entry.text("integrity"))
		}
		d.installedAt(place, lastName(place[:max(at-1, 0)]))
		d.needs = needsUnder(entry, runTimeKeys, resolve)
		if !entry.has("bundleDependencies") && d.carrier == "" && !entry.Get("extraneous").Is(true) {
			d.demands = demandsUnder(entry, "dependencies", resolve)
		}
		d.use.Scope = npmScope(entry)
		dependencies = append(dependencies, alterations(d.Package.Name, entry, from)...)
		dependencies = append(dependencies, entry.vetted(d, npmEntry))
	}
	return dependencies
}

// isLeftOut spots an optional peer that npm did not install, for which it writes only flags.
func isLeftOut(entry table) bool {
	isData := func(n *document.Node) bool { return n.Kind != document.Bool }
	return entry.Kind == document.Table && !slices.ContainsFunc(entry.Children, isData) && !entry.has("link")
}

// nearestOfItsKind is nearest, but a registry's release does not answer a need for a repository or a URL.
func nearestOfItsKind(packages table, place string) resolver {
	resolve := nearest(packages, place, nodeModules)
	return func(name string, wanted table) string {
		node := resolve(name, wanted)
		isAddress := strings.Contains(wanted.Text, "/") && !strings.HasPrefix(wanted.Text, "npm:")
		resolved := packages.Get(node, "resolved").Text
		if isAddress && resolved != wanted.Text && (resolved == "" || strings.Contains(resolved, "/-/")) {
			return wanted.Text
		}
		return node
	}
}

func isNpmWorkspace(packages table, place string) bool {
	return slices.ContainsFunc(packages.Get("", "workspaces").Or("packages").Children, func(glob *document.Node) bool {
		matched, _ := doublestar.Match(path.Clean(glob.Text), place)
		return matched && isBelow(place)
	})
}

// npmCarrier returns the name of the nearest package above a place that is not itself part of another.
func npmCarrier(packages table, place string) string {
	for range mostFolders {
		at := strings.LastIndex(place, "/"+nodeModules)
		if at < 0 {
			break
		}
		place = place[:at]
		if above := packages.Get(place); !above.Get("inBundle").Is(true) {
			return cmp.Or(above.Get("name").Text, lastName(place))
		}
	}
	return ""
}

func npmScope(entry table) tree.Scope {
	if entry.flag("dev") {
		return tree.Development
	}
	return tree.RunTime
}

// alterations returns remarks on what format 4 lets a project change in a package.
func alterations(name string, entry table, from state) (remarks []dependency) {
	if patch := entry.Get("patched"); patch.Exists() {
		remarks = append(remarks, newPatch(name, patch.Get("path").Text, spellNode(entry.at(patch).take().Node), from))
	}
	for _, key := range []string{"packageExtensionsApplied", "npmExtensionApplied"} {
		if how := entry.Get(key); how.Exists() {
			const reason = "the project changes its package.json in another way, as by packageExtensions"
			remarks = append(remarks, newRemark(name, ordinary, reason, spellNode(entry.at(how).take().Node)))
		}
	}
	return remarks
}
