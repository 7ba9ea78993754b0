package plan

import (
	"cmp"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/registry"
	"diffpress/content/tree"
)

// linkNeighbours links each package's pairs. One that could not be planned stays
// in the line, so that nobody steps over a version unawares; its address leads to the cause.
func (p *Plan) linkNeighbours() {
	taken := map[string]bool{}
	for _, pair := range p.Pairs {
		taken[strings.ToLower(pair.Address)] = taken[strings.ToLower(pair.Address)] || pair.Err == nil
	}
	lines := map[tree.Package][]*Pair{}
	for _, pair := range p.Pairs {
		folded := strings.ToLower(pair.Address)
		if pair.Err == nil || !taken[folded] && folded != "" && pair.To.Package.Name != "" {
			taken[folded] = true
			lines[pair.To.Package] = append(lines[pair.To.Package], pair)
		}
	}
	for pkg, pairs := range lines {
		for _, line := range byVariant(pairs) {
			sortByVersions(pkg, line)
			for i, pair := range line[1:] {
				line[i].Next = &Neighbour{pair.Address, pair.Versions()}
				pair.Previous = &Neighbour{line[i].Address, line[i].Versions()}
			}
		}
	}
}

// byVariant gives each kind of file a line of its own where a step is there more than once, as for the wheels of
// two platforms. Otherwise there is one line, since a file's name may well change from one release to the next.
func byVariant(pairs []*Pair) map[string][]*Pair {
	steps := map[string]bool{}
	variants := map[string][]*Pair{}
	for _, pair := range pairs {
		steps[pair.Versions()] = true
		variant := pair.To.source.sibling(pair.To, "").File
		variants[variant] = append(variants[variant], pair)
	}
	if len(steps) == len(pairs) {
		return map[string][]*Pair{"": pairs}
	}
	return variants
}

// sortByVersions orders pairs by their newer sides, then by their older ones. If one side's version is not
// known, the other's stands in. If neither is, there is no order but the manifest's, and that stays.
func sortByVersions(pkg tree.Package, pairs []*Pair) {
	if len(pairs) < 2 {
		return
	}
	version := func(side Side) string {
		if _, valid := pkg.Ecosystem.Canonical(side.Version); !valid || side.Version == registry.Latest {
			return ""
		}
		return side.Version
	}
	keys := map[*Pair][2]string{}
	for _, pair := range pairs {
		from, to := version(pair.From), version(pair.To)
		keys[pair] = [2]string{cmp.Or(to, from), cmp.Or(from, to)}
		if from+to == "" {
			return
		}
	}
	for _, side := range []int{1, 0} { // each sort is stable
		ecosystem.SortByVersion(pkg.Ecosystem, pairs, func(pair *Pair) string { return keys[pair][side] })
	}
}
