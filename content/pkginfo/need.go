package pkginfo

import (
	"slices"
	"strconv"
	"strings"

	"diffpress/content/ecosystem"
)

// A Need is which versions of its language a package says that it runs on.
type Need struct {
	Runtime string `json:"runtime"` // as people write it: "Node", "Python", "Rust", "Go", "Ruby" or "Java"
	Range   string `json:"range"`   // as it is declared, such as "^20.19 || >=22.12" or "1.70"
	Lowest  string `json:"lowest"`  // the first version that it allows, such as "20.19"; empty if there is no floor
	Path    string `json:"path,omitempty"`
	Line    int    `json:"line,omitempty"`
}

// A runtime is a language whose versions a Runtime entry can name.
type runtime struct {
	entry   string // the entry's name
	label   string
	syntax  ecosystem.ID // of its ranges
	isFloor bool         // the entry gives the lowest version, and no range
}

var runtimes = []runtime{
	{"node", "Node", ecosystem.NPM, false},
	{"python", "Python", ecosystem.PyPI, false},
	{"ruby", "Ruby", ecosystem.Gem, false},
	{"rust", "Rust", ecosystem.NPM, true},
	{"go", "Go", ecosystem.NPM, true},
	{"java", "Java", ecosystem.NPM, true},
}

// Needs returns one Need for each language whose versions the package limits. Of two that
// it states for one language, the higher counts. A range that cannot be read gives none.
func (i *Info) Needs() (needs []Need) {
	const mostRanges = 8 // for one language; a real package states one or two
	for _, known := range runtimes {
		var highest Need
		read := 0
		for _, e := range i.Declared().Entries {
			if e.Kind != Runtime || e.Name != known.entry || read == mostRanges {
				continue
			}
			read++
			need, isValid := known.need(e)
			if isValid && (highest.Runtime == "" || CompareRuntimeVersions(need.Lowest, highest.Lowest) > 0) {
				highest = need
			}
		}
		if highest.Runtime != "" {
			needs = append(needs, highest)
		}
	}
	return needs
}

// need finds the lowest version in a range. That is zero, a version that the range names,
// or the next after one that it names, so only those are tried.
func (r runtime) need(e Entry) (need Need, isValid bool) {
	const longest = 200 // which bounds the number of trials
	need = Need{Runtime: r.label, Range: e.Value, Path: e.Path, Line: e.Line}
	if len(e.Value) > longest {
		return Need{}, false
	}
	trials := [][3]int{{}}
	for _, v := range versionsIn(e.Value) {
		trials = append(trials, v, [3]int{v[0], v[1], v[2] + 1}, [3]int{v[0], v[1] + 1}, [3]int{v[0] + 1})
	}
	if r.isFloor {
		trials = append(trials, r.floor(e.Value))
	}
	slices.SortFunc(trials, func(a, b [3]int) int { return slices.Compare(a[:], b[:]) })
	allows := r.test(e.Value)
	if allows == nil {
		return Need{}, false
	}
	at := slices.IndexFunc(trials, func(v [3]int) bool { return allows(spelled(v)) })
	if at < 0 {
		return Need{}, false
	}
	if at > 0 {
		need.Lowest = strings.TrimSuffix(strings.TrimSuffix(spelled(trials[at]), ".0"), ".0")
	}
	return need, true
}

// test returns nil for a range that is not valid.
func (r runtime) test(declared string) func(version string) bool {
	if !r.isFloor {
		return r.syntax.Range(declared, false)
	}
	if versionsIn(declared) == nil {
		return nil
	}
	return r.syntax.Range(">="+spelled(r.floor(declared)), false)
}

func (r runtime) floor(declared string) (lowest [3]int) {
	if found := versionsIn(declared); found != nil {
		lowest = found[0]
	}
	if r.label == "Java" && lowest[0] == 1 { // 1.8 is Java 8
		return [3]int{lowest[1]}
	}
	return lowest
}

// Allows reports whether the package runs on a version such as "20" or "3.9", whose missing parts are zero.
func (n Need) Allows(version string) bool {
	for _, known := range runtimes {
		if allows := known.test(n.Range); known.label == n.Runtime && allows != nil {
			return allows(spelled(firstVersion(version)))
		}
	}
	return true
}

// CompareRuntimeVersions orders two values of Need.Lowest. The empty one is first.
func CompareRuntimeVersions(a, b string) int {
	first := firstVersion(a)
	second := firstVersion(b)
	return slices.Compare(first[:], second[:])
}

// versionsIn returns the dotted numbers in a text, in three parts each.
func versionsIn(text string) (versions [][3]int) {
	separates := func(c rune) bool { return c != '.' && (c < '0' || c > '9') }
	for word := range strings.FieldsFuncSeq(text, separates) {
		var version [3]int
		parts := strings.Split(word, ".")
		for i, part := range parts[:min(len(parts), len(version))] {
			version[i], _ = strconv.Atoi(part) // a wildcard leaves an empty part, which is zero
		}
		if parts[0] != "" {
			versions = append(versions, version)
		}
	}
	return versions
}

func firstVersion(text string) [3]int { return append(versionsIn(text), [3]int{})[0] }

func spelled(v [3]int) string {
	return strconv.Itoa(v[0]) + "." + strconv.Itoa(v[1]) + "." + strconv.Itoa(v[2])
}
