package tree

import "slices"

// A Lock is what a project's lock file says of the packages that its upgrades may bring in. Names are normalised.
type Lock struct {
	Before []string // the names that it held before, sorted

	// Arrivals has each name that it did not hold. Of several packages that need one, only one is
	// given here, so that the arrival is told once. It is empty where the file does not say.
	Arrivals map[string]string

	Copy *Copy `json:",omitempty"` // of the one upgrade that this is given with, if the project has vendored it
}

// Held reports whether the older state had a package of this name.
func (l *Lock) Held(name string) bool {
	_, found := slices.BinarySearch(l.Before, name)
	return found
}
