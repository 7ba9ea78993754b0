package fold

import (
	"maps"
	"slices"

	"diffpress/diff"
	"diffpress/diff/fold/rule"
	"diffpress/diff/lines"
)

// foldEdits folds the open pairs of lines that rules explain, and notes the near misses.
func (d *Draft) foldEdits() {
	files := make([]rule.File, len(d.ordered))
	for i, f := range d.ordered {
		pairs := slices.DeleteFunc(slices.Clone(f.Pairs()), func(pair diff.Pair) bool { return !f.isOpen(pair) })
		files[i] = rule.File{Change: f.Change, Built: f.isBuilt, Open: pairs, Neighbours: f.old().neighbourKey}
		files[i].Runs = f.old().standing.runs && f.new().standing.runs
		files[i].Kin = f.new().standing.kin
	}
	d.ruleSites = map[mark][]rule.Site{}
	for _, found := range rule.Find(files) {
		fold := Fold{Kind: Edit, Recurring: true, Before: found.Before, After: found.After, Wildcards: found.Wildcards}
		fold.Summary = summarise(found.Before, found.After)
		for which, line := range [...]int32{found.Example.Old, found.Example.New} {
			shown := lines.Range{Start: int(line), End: int(line) + 1}
			fold.Example[which] = d.ordered[found.Example.File].sides[which].passage(shown)
		}
		fold.Sites = d.placesOf(found.Sites)
		m := d.addFold(fold)
		d.ruleSites[m] = found.Sites
		for _, site := range found.Counted {
			d.ordered[site.File].markPair(site.Pair, m)
		}
		for _, site := range found.NearMisses {
			f := d.ordered[site.File]
			f.nearMisses = append(f.nearMisses, NearMiss{int(site.New), int(m)})
		}
	}
}

// placesOf sorts the sites as numbers, since a rule can have a hundred thousand.
func (d *Draft) placesOf(sites []rule.Site) []diff.Place {
	numbers := make([]uint64, len(sites))
	for i, site := range sites {
		numbers[i] = uint64(d.ordered[site.File].index)<<32 | uint64(site.New)
	}
	slices.Sort(numbers)
	places := make([]diff.Place, len(sites))
	for i, number := range numbers {
		places[i] = d.files[number>>32].Place(diff.New, int(uint32(number)))
	}
	return places
}

// shareLines sees to it that no rule is needed and yet folds nothing. One whose lines are all counted under
// rarer rules takes a site from one that can spare it. If none can, its sites are quicker to read than
// their rules, and are opened again. That may empty other rules, but each is emptied only once.
func (d *Draft) shareLines() {
	for again := true; again; {
		again = false
		for _, m := range slices.Sorted(maps.Keys(d.ruleSites)) {
			if d.folds[m].Lines > 0 {
				continue
			}
			markOf := func(site rule.Site) mark { return d.ordered[site.File].new().marks[site.New] }
			sites := slices.DeleteFunc(slices.Clone(d.ruleSites[m]), func(site rule.Site) bool { return markOf(site) == open })
			taker := open
			if at := slices.IndexFunc(sites, func(site rule.Site) bool { return d.folds[markOf(site)].Lines > 2 }); at >= 0 {
				sites = sites[at : at+1]
				taker = m
			}
			for _, site := range sites {
				d.folds[markOf(site)].Lines -= 2
				d.folds[taker].Lines += 2
				d.ordered[site.File].markPair(site.Pair, taker)
				again = true
			}
		}
	}
}

func summarise(before, after string) string {
	switch {
	case after == "":
		return "removed: " + before
	case before == "":
		return "added: " + after
	}
	return before + " → " + after
}
