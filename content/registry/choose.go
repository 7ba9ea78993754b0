package registry

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Variants with a meaning of their own. A wheel's is wheelPrefix and its three tags.
const (
	wheelPrefix    = "wheel:"
	sdistVariant   = "sdist"
	plainGem       = "ruby"
	sourcesVariant = "-sources.jar"
	jarVariant     = ".jar"
	pomVariant     = ".pom"
)

// mostCandidates bounds the comparison of all pairs. Real releases have up to a few
// hundred files, and the preferred ones come first.
const mostCandidates = 300

// A wheel is a wheel's tags. Each is a set.
type wheel struct {
	python, abi, platform []string
}

func wheelOf(f file) *wheel {
	tags, isWheel := strings.CutPrefix(f.Variant, wheelPrefix)
	parts := strings.Split(tags, "-")
	if !isWheel || len(parts) != 3 {
		return nil
	}
	return &wheel{strings.Split(parts[0], "."), strings.Split(parts[1], "."), strings.Split(parts[2], ".")}
}

func (w *wheel) pure() bool { return w.platform[0] == "any" }

// machine names the system and processor, without the system's version.
func (w *wheel) machine() string {
	platform := w.platform[0]
	system := platform[:len(platform)-len(strings.TrimLeft(platform, "abcdefghijklmnopqrstuvwxyz"))]
	return system + " " + strings.TrimLeft(platform[len(system):], "0123456789_")
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(tag string) bool { return slices.Contains(b, tag) })
}

func cost(bad bool) int {
	if bad {
		return 1
	}
	return 0
}

// preference ranks a file among those of its release, lowest first. It depends on nothing
// of the machine that builds: what most servers would install wins.
func preference(f file) []int {
	yanked := cost(f.Facts.Yanked)
	w := wheelOf(f)
	if w == nil {
		plain := slices.Index([]string{jarVariant, sdistVariant, plainGem, sourcesVariant}, f.Variant)
		return []int{yanked, 2, -plain,
			cost(!strings.Contains(f.Variant, "x86_64-linux")), cost(!strings.HasSuffix(f.Name, ".tar.gz"))}
	}
	python := slices.Max(w.python)
	release, _ := strconv.Atoi(strings.TrimLeft(python, "abcdefghijklmnopqrstuvwxyz"))
	return []int{
		yanked, cost(!w.pure()),
		cost(!strings.HasPrefix(w.platform[0], "manylinux")), cost(!strings.HasSuffix(w.platform[0], "x86_64")),
		cost(!w.pure() && !strings.HasPrefix(python, "cp")), cost(strings.HasSuffix(w.abi[0], "t")), -release,
	}
}

// sortByPreference breaks ties by the higher build tag, then by name.
func sortByPreference(files []file) {
	ranks := make(map[string][]int, len(files))
	for _, f := range files {
		ranks[f.Name] = preference(f)
	}
	slices.SortStableFunc(files, func(a, b file) int {
		return cmp.Or(slices.Compare(ranks[a.Name], ranks[b.Name]),
			cmp.Compare(buildNumber(b), buildNumber(a)), strings.Compare(a.Name, b.Name))
	})
}

// buildNumber returns the number in a wheel's build tag, or -1.
func buildNumber(f file) int {
	fields := strings.Split(f.Name, "-")
	if len(fields) != 6 || !strings.HasPrefix(f.Variant, wheelPrefix) {
		return -1
	}
	digits := len(fields[2]) - len(strings.TrimLeft(fields[2], "0123456789"))
	number, _ := strconv.Atoi(fields[2][:digits])
	return number
}

// How unlike two files are, the least first.
const (
	bothPure = iota
	matchingTags
	sameVariant // sdists, gems of one platform, jars of one kind
	sameInterpreterAndMachine
	sameMachine
	bothWheels
	unlike
)

func unlikeness(a, b file, x, y *wheel) int {
	switch {
	case x == nil && y == nil && a.Variant == b.Variant:
		return sameVariant
	case x == nil || y == nil:
		return unlike
	case x.pure() && y.pure():
		return bothPure
	}
	interpreter := overlap(x.python, y.python) && overlap(x.abi, y.abi)
	switch {
	case interpreter && overlap(x.platform, y.platform):
		return matchingTags
	case interpreter && x.machine() == y.machine():
		return sameInterpreterAndMachine
	case x.machine() == y.machine():
		return sameMachine
	}
	return bothWheels
}

// likeFiles returns the two most alike files, and of equally alike pairs the most
// preferred. Both lists must be sorted by preference and not empty.
func likeFiles(olds, news []file) (old, new file) {
	olds, news = shortlist(olds), shortlist(news)
	oldWheels := make([]*wheel, len(olds))
	for i, f := range olds {
		oldWheels[i] = wheelOf(f)
	}
	best := unlike + 1
	for _, b := range news {
		y := wheelOf(b)
		for i, a := range olds {
			if distance := unlikeness(a, b, oldWheels[i], y); distance < best {
				best = distance
				old = a
				new = b
			}
		}
	}
	return old, new
}

// shortlist keeps the last file too: where there are many wheels, that is the sdist.
func shortlist(files []file) []file {
	if len(files) <= mostCandidates {
		return files
	}
	return append(slices.Clone(files[:mostCandidates]), files[len(files)-1])
}
