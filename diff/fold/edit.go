package fold

import (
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
		files[i] = rule.File{Change: f.Change, Open: pairs, Neighbours: f.old().neighbourKey}
	}
	for _, found := range rule.Find(files) {
		fold := Fold{Kind: Edit, Recurring: true, Before: found.Before, After: found.After}
		fold.Summary = summarise(found.Before, found.After)
		for which, line := range [...]int32{found.Example.Old, found.Example.New} {
			shown := lines.Range{Start: int(line), End: int(line) + 1}
			fold.Example[which] = d.ordered[found.Example.File].sides[which].passage(shown)
		}
		for _, site := range found.Sites {
			fold.Sites = append(fold.Sites, d.ordered[site.File].Place(diff.New, int(site.New)))
		}
		m := d.addFold(fold)
		for _, site := range found.Counted {
			d.ordered[site.File].markPair(site.Pair, m)
		}
		for _, site := range found.NearMisses {
			f := d.ordered[site.File]
			f.nearMisses = append(f.nearMisses, NearMiss{int(site.New), int(m)})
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
