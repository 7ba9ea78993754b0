// Package ecosystem is the one table of package ecosystems: what each is called, how it spells
// names, how it orders versions, and which archives are its own.
package ecosystem

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"deps.dev/util/semver"
	"golang.org/x/mod/module"
)

// An ID names an ecosystem in manifests and page addresses. It is also its type in a package URL.
// The zero ID behaves as Local.
type ID string

// The ecosystems. Local stands for a package that belongs to none that we know, and Git for a
// repository. Neither has a registry, and so neither has a row.
const (
	PyPI   ID = "pypi"
	NPM    ID = "npm"
	Cargo  ID = "cargo"
	Gem    ID = "gem"
	Golang ID = "golang"
	Maven  ID = "maven"
	Local  ID = "local"
	Git    ID = "git"
)

type row struct {
	id      ID
	aliases []string
	order   semver.System
	// padded says that a version equals itself with zeros added. Elsewhere "4.18" is a range, not 4.18.0.
	padded bool
	// suffixes end the names of archives that are this ecosystem's alone, and that carry the package's whole name.
	suffixes  []string
	example   string
	validName func(string) bool
}

const npmWord = `[\w~!*'()-][\w.~!*'()-]*`

var table = []row{
	{PyPI, []string{"pip", "python"}, semver.PyPI, true, []string{".whl", ".egg"}, "requests", matches(`[a-z0-9-]+`)},
	{NPM, nil, semver.NPM, false, nil, "@babel/core", matches(`(@` + npmWord + `/\.?)?` + npmWord)},
	{Cargo, []string{"crate", "crates"}, semver.Cargo, false, []string{".crate"}, "serde", matches(`[\w-]+`)},
	{Gem, []string{"rubygems"}, semver.RubyGems, true, []string{".gem"}, "rails", matches(`[\w-][\w.-]*`)},
	// Go has npm's order, and no ranges of its own.
	{Golang, []string{"go"}, semver.NPM, false, nil, "golang.org/x/text", isModulePath},
	{Maven, []string{"mvn"}, semver.Maven, false, nil, "org.slf4j:slf4j-api", matches(`[\w-]+(\.[\w-]+)*:\w[\w.-]*`)},
}

func matches(pattern string) func(string) bool {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("^" + pattern + "$") })
	return func(text string) bool { return compiled().MatchString(text) }
}

func isModulePath(name string) bool { return module.CheckPath(name) == nil }

// find returns the first row that passes the test, or one for Local.
func find(test func(row) bool) row {
	if at := slices.IndexFunc(table, test); at >= 0 {
		return table[at]
	}
	return row{id: Local}
}

func (id ID) row() row { return find(func(r row) bool { return r.id == id }) }

// All returns the ecosystems that have registries.
func All() (ids []ID) {
	for _, r := range table {
		ids = append(ids, r.id)
	}
	return ids
}

// Known reports whether id is one of All.
func (id ID) Known() bool { return id.row().id != Local }

// Named reads an ecosystem's name in any case, and the usual other names for it. Anything else is Local.
func Named(name string) ID {
	name = strings.ToLower(strings.TrimSpace(name))
	return find(func(r row) bool { return string(r.id) == name || slices.Contains(r.aliases, name) }).id
}

// OfExtension returns the ecosystem whose archives alone have this lower-case extension, or Local.
func OfExtension(extension string) ID {
	return find(func(r row) bool { return slices.Contains(r.suffixes, extension) }).id
}

// Normalize returns the spelling of a name that addresses use. Only PyPI has
// several spellings for one name that can be told without asking the registry.
func (id ID) Normalize(name string) string {
	name = strings.TrimSpace(name)
	if id != PyPI {
		return name
	}
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '_' || r == '.' })
	return strings.ToLower(strings.Join(words, "-"))
}

// ValidName reports whether a registry could hold a package of this normalised name. No such name can
// change the meaning of an address that it is put into.
func (id ID) ValidName(name string) bool { return id.Known() && id.row().validName(name) }

// ExampleName returns a well-known package's name, for hints.
func (id ID) ExampleName() string { return id.row().example }
