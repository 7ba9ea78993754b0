package manifest

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A key is one that a manifest may hold. The reader and the JSON Schema both go by these tables.
type key struct {
	name  string
	shape shape
	about string
}

var manifestKeys = slices.Concat([]key{
	{"title", textShape, "The site's title."},
	{"base_url", textShape, "The address at which the site is published. Only the feed and the 404 page need it."},
	{"content", textShape, "A folder of Markdown: index.md introduces the index, and the other files become pages."},
	{"theme", textShape, "A folder of files that replace the built-in templates and styles."},
	{"reviews", textShape, "The file of reviews, if not " + ReviewsFile + " beside the manifest."},
	{"registries", registriesShape,
		"A registry's address for each ecosystem, in place of the ecosystem's own settings."},
	{"mirrors", mirrorsShape, "From the start of a git repository's address to the address or folder that is asked instead."},
	{"limits", limitsShape, "How large a package may be."},
}, siteOptionKeys, []key{
	{"pairs", entriesShape, "What to compare."},
	{"$schema", textShape, "This schema's place, for editors."},
})

var entryKeys = slices.Concat([]key{
	{"package", textShape, "ECOSYSTEM:NAME with pypi, npm, cargo, gem, golang or maven, a pkg: URL, or git:ADDRESS_OR_PATH."},
	{"from", textShape, "The older side: a version, an archive, a folder, a URL, PACKAGE@VERSION, none, or reviewed."},
	{"to", textShape, "The newer side: a version, latest, an archive, a folder, a URL or PACKAGE@VERSION."},
	{"versions", listShape, "Versions to compare, each against the one before."},
	{"range", textShape, "Compare all versions in this range, written in the ecosystem's own syntax."},
	{"last", countShape, "Keep only this many of the newest pairs."},
	{"prereleases", flagShape, "Whether range, last, archives and latest take pre-releases. False unless set."},
	{"yanked", flagShape, "Whether range, last and latest take yanked versions. False unless set."},
	{"artifact", textShape, "A glob that chooses among a release's files."},
	{"directory", textShape, "The folder of a git repository that is compared. The whole repository unless set."},
	{"tags", textShape, "The pattern of a git repository's tags, with * for the version, such as demo@*."},
	{"archives", textShape, "A glob of archives on disk, to compare in version order."},
	{"lockfile", textShape, "A lock file. Each upgrade and each new dependency in it gets a page."},
	{"since", textShape, "The lock file's older state: a git revision, REV... for the merge base, or a copy's path."},
	{"until", textShape, "The lock file's newer state, if not the file as it is on disk."},
	{"name", textShape, "The package's name on the page and in its address."},
	{"slug", textShape, "The page's folder, in place of the usual one."},
}, entryOptionKeys)

var acceptKeys = []key{
	{"signal", signalShape, "The signal's id."},
	{"path", textShape, "A glob of the files in which it is accepted. All files unless set."},
	{"advisory", textShape, "For the signal advisory, the id of the one that is accepted. All of them unless set."},
	{"reason", textShape, "Why it is accepted. The page shows this."},
}

var limitKeys = []key{
	{"unpacked", textShape, "The unpacked size of one archive, such as 16GiB."},
	{"entries", textShape, "The number of entries in one archive."},
	{"text", textShape, "The size of all text in one pair."},
	{"text_file", textShape, "The size past which a text file is not compared by line."},
	{"download", textShape, "The size of one download."},
	{"listing", textShape, "The size of a registry's list of a package's versions."},
}

// extensionPrefix starts top-level keys that are ignored, as a home for YAML anchors.
const extensionPrefix = "x-"

// synonyms are what people write for a key when they guess.
var synonyms = map[string]string{
	"old": "from", "before": "from", "new": "to", "after": "to", "version": "versions",
	"packages": "pairs", "diffs": "pairs", "reports": "pairs", "entries": "pairs",
	"ignore": "exclude", "registry": "registries", "url": "base_url", "lock": "lockfile",
	"description": "notes", "comment": "notes", "purl": "package", "ecosystem": "package",
	"mirror": "mirrors", "tag": "tags", "folder": "directory", "id": "signal", "file": "path", "why": "reason",
}

// keyHints say more than a key's name can.
var keyHints = map[string]string{
	"from":    `the older version goes under "from"`,
	"to":      `the newer version goes under "to"`,
	"package": `the ecosystem and the name go under "package", as in package: npm:express`,
}

func names(keys []key) []string {
	all := make([]string, len(keys))
	for i, k := range keys {
		all[i] = k.name
	}
	return all
}

func has(keys []key, name string) bool {
	return slices.ContainsFunc(keys, func(k key) bool { return k.name == name })
}

// fields are a mapping's known keys.
type fields struct {
	values  map[string]value
	meant   map[string]bool // misspelt: reported already, and so not reported as missing
	mapping *yaml.Node
}

func (f fields) get(name string) value { return f.values[name] }

func (f fields) has(name string) bool { return f.values[name].given() || f.meant[name] }

// fields sorts a mapping's values by key, and reports the unknown keys. Where says whose they are.
func (r *reader) fields(mapping *yaml.Node, values []value, keys []key, where string) fields {
	f := fields{map[string]value{}, map[string]bool{}, mapping}
	for _, v := range values {
		if has(keys, v.key) {
			f.values[v.key] = v
			continue
		}
		meant, hint := guessKey(v.key, keys)
		f.meant[meant] = true
		name, _, joined := strings.Cut(v.key, ":")
		if joined {
			name += ":..." // what follows may be an address with a password
		}
		r.fail(v.at, fmt.Sprintf("unknown key %s in %s", quote(name), where), hint)
	}
	return f
}

func guessKey(name string, keys []key) (meant, hint string) {
	if start, _, joined := strings.Cut(name, ":"); joined && has(keys, start) {
		return start, `put a space after the key's ":"`
	}
	switch {
	case has(entryKeys, name) && has(keys, "pairs"):
		return "", fmt.Sprintf(`%q belongs to an entry under "pairs": indent it as far as the entry's other keys`, name)
	case has(manifestKeys, name) && has(keys, "package"):
		return "", fmt.Sprintf("%q belongs at the top of the manifest, not indented", name)
	}
	meant = synonyms[strings.ToLower(name)]
	if !has(keys, meant) {
		meant = nearest(name, names(keys))
	}
	switch {
	case meant == "":
		return "", "the keys here are " + strings.Join(names(keys), ", ")
	case keyHints[meant] != "":
		return meant, keyHints[meant]
	}
	return meant, fmt.Sprintf("did you mean %q?", meant)
}
