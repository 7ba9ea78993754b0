package lockfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"diffpress/content/document"
)

var npmNested = rulesOf(map[*rule]string{inert: "dev devOptional optional peer extraneous from requires"})

// appendNested reads format 1 of package-lock.json, in which a version may also be an alias or an address.
// Above are the folders that enclose parent's own, the outermost first.
func appendNested(dependencies []dependency, parent table, carrier string, above []table) []dependency {
	folders := append(slices.Clip(above[max(0, len(above)-mostFolders):]), parent.table("dependencies"))
	for name, entry := range parent.table("dependencies").entries() {
		if isLeftOut(entry) {
			dependencies = append(dependencies, entry.remarks(npmNested)...)
			continue
		}
		d := named(name, entry.required("version", name))
		if alias, is := strings.CutPrefix(d.Version, "npm:"); is {
			d = named(splitSpec(alias))
		}
		switch {
		case entry.flag("bundled") && carrier != "" && !entry.has("resolved"):
			d.shipsInside(carrier)
			entry.text("integrity") // of no download
		case strings.Contains(d.Version, ":") && !entry.has("resolved"):
			address := d.Version
			d.Version = versionInTarball(address, name)
			d.resolvedAt(address, entry.text("integrity"))
		case entry.Get("resolved").Is(false): // npm 5 wrote that for none
			entry.flag("resolved")
			d.resolvedAt("", entry.text("integrity"))
		default:
			d.resolvedAt(entry.text("resolved"), entry.text("integrity"))
		}
		d.installedAt(name, parent.Key)
		d.nodes = []string{nodeOf(entry.Node)}
		d.dialect = " 1"
		d.use.Scope = npmScope(entry)
		inside := append(slices.Clip(folders), entry.table("dependencies"))
		for need := range entry.Get("requires").Fields() {
			node := need
			for _, folder := range inside {
				if folder.has(need) {
					node = nodeOf(folder.Get(need))
				}
			}
			d.needs = append(d.needs, node)
			d.demands = append(d.demands, demand{need, node})
		}
		if d.carrier != "" || entry.Get("optional").Is(true) {
			d.demands = nil
		}
		dependencies = appendNested(dependencies, entry, cmp.Or(d.carrier, d.Package.Name), folders)
		dependencies = append(dependencies, entry.vetted(d, npmNested))
	}
	return dependencies
}

func nodeOf(entry *document.Node) string { return entry.Key + "@" + entry.Get("version").Text }

// disagreeing returns the nested entries that say something else than the others do. Format 2 has each
// package in both forms, and npm 6 installs from the nested one.
func disagreeing(nested, others []dependency) []dependency {
	gist := func(d dependency) string {
		if d.Skip != "" {
			d.Version = ""
		}
		return fmt.Sprint(d.Package.Name, " ", d.Version, " ", d.Registry, d.Source.spell(), d.Pins)
	}
	known := map[string]bool{}
	workspaces := map[string]bool{}
	for _, d := range others {
		known[gist(d)] = true
		if d.Source == (Source{Kind: folder}) {
			workspaces[d.Package.Name] = true
		}
	}
	var kept []dependency
	for _, d := range nested {
		isOwn := d.Source.Kind == folder && workspaces[d.Package.Name] && isBelow(d.Source.Address)
		if len(d.fields) > 0 || !known[gist(d)] && d.carrier == "" && !isOwn {
			d.link = link{}
			d.dialect = ""
			kept = append(kept, d)
		}
	}
	return kept
}
