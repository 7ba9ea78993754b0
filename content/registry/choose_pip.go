package registry

import (
	"slices"
	"strconv"
	"strings"
)

// What pip makes of a file on x86-64 Linux with glibc and a common CPython, the most wanted first.
const (
	platformWheel = iota
	pureWheel
	sourceArchive
)

// sortAsPip puts first the file that pip would install on x86-64 Linux, for the newest CPython that has a wheel.
// Files that rank alike keep their order.
func sortAsPip(files []file) {
	ranks := make(map[string][]int, len(files))
	for _, f := range files {
		ranks[f.Name] = pipRank(f)
	}
	slices.SortStableFunc(files, func(a, b file) int { return slices.Compare(ranks[a.Name], ranks[b.Name]) })
}

// pipRank follows the order of pip's supported tags: the interpreter, then its interface, then the newest glibc.
func pipRank(f file) []int {
	w := wheelOf(f)
	if w == nil {
		return []int{0, cost(f.Facts.Yanked), sourceArchive}
	}
	minor, isCPython := w.newestPython3()
	abi := slices.IndexFunc([]string{"cp3" + strconv.Itoa(minor), "cp3" + strconv.Itoa(minor) + "m", "abi3", "none"},
		func(tag string) bool { return slices.Contains(w.abi, tag) })
	glibc := w.newestGlibc()
	if minor < 0 || abi < 0 || glibc < 0 && !w.pure() {
		return []int{1} // after all that can be installed there
	}
	kind := platformWheel
	if w.pure() {
		kind = pureWheel
	}
	return []int{0, cost(f.Facts.Yanked), kind, cost(!isCPython), -minor, abi, -glibc}
}

// newestPython3 returns the 12 of "cp312" or "py312", 0 for "py3", or -1 if the wheel is for no CPython 3.
func (w *wheel) newestPython3() (minor int, isCPython bool) {
	minor = -1
	for _, tag := range w.python {
		if strings.HasPrefix(tag, "cp3") || strings.HasPrefix(tag, "py3") {
			number, _ := strconv.Atoi(tag[len("cp3"):])
			minor = max(minor, number)
			isCPython = isCPython || tag[0] == 'c'
		}
	}
	return minor, isCPython
}

// namedPlatforms are the tags of x86-64 Linux that do not spell out their glibc, with its minor version.
var namedPlatforms = map[string]int{
	"linux_x86_64": 0, "manylinux1_x86_64": 5, "manylinux2010_x86_64": 12, "manylinux2014_x86_64": 17,
}

// newestGlibc returns the 28 of "manylinux_2_28_x86_64", or -1 if the wheel is not for x86-64 Linux with glibc.
func (w *wheel) newestGlibc() int {
	newest := -1
	for _, tag := range w.platform {
		number := strings.TrimSuffix(strings.TrimPrefix(tag, "manylinux_2_"), "_x86_64")
		if minor, isNamed := namedPlatforms[tag]; isNamed {
			newest = max(newest, minor)
		} else if minor, err := strconv.Atoi(number); err == nil {
			newest = max(newest, minor)
		}
	}
	return newest
}
