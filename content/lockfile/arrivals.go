package lockfile

import (
	"slices"

	"diffpress/content/tree"
)

// arrivals tells the names that the new state gains from those that the old one held. An arrival is put down to
// one of the packages that need it: the first that was upgraded, or else the first that is new itself.
func arrivals(old, new []dependency, upgrades []Upgrade) *tree.Lock {
	lock := &tree.Lock{Arrivals: map[string]string{}}
	for _, d := range old {
		if d.remark == nil {
			lock.Before = append(lock.Before, d.Package.Name)
		}
	}
	slices.Sort(lock.Before)
	lock.Before = slices.Compact(lock.Before)

	const isNew, isUpgraded = 1, 2
	rank := map[string]int{} // of the packages that get a report
	for _, upgrade := range upgrades {
		name := upgrade.To.Package.Name
		rank[name] = max(rank[name], isNew)
		if upgrade.From.Package.Name != "" {
			rank[name] = isUpgraded
		}
	}
	for _, d := range new {
		if d.remark != nil || lock.Held(d.Package.Name) {
			continue
		}
		best := lock.Arrivals[d.Package.Name]
		for _, name := range d.dependents {
			if rank[name] > rank[best] || rank[name] == rank[best] && name < best {
				best = name
			}
		}
		lock.Arrivals[d.Package.Name] = best
	}
	return lock
}
