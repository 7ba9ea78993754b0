package meta

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
	"diffpress/diff"
)

// Compare reads both versions and lists what differs. It never fails: a file that cannot
// be parsed becomes a note, and nothing that it would declare is compared.
func Compare(c *diff.Comparison) Comparison {
	result := Comparison{
		OldSize: sizeOf(c.Old), NewSize: sizeOf(c.New), Changelog: gainedChangelog(c), Unreadable: map[string]bool{},
	}
	result.Old, result.New = result.read(c.Old, diff.Old), result.read(c.New, diff.New)
	result.Changes = result.changes(diff.VersionSpellings(c.Old.Version, c.New.Version))
	result.Layout = layout(c, result.New)
	return result
}

// readers has the reader of each ecosystem. One that does not find its files adds nothing.
var readers = []struct {
	eco  ecosystem.ID
	read func(*reading)
}{
	{ecosystem.NPM, readNPM}, {ecosystem.PyPI, readPython}, {ecosystem.Cargo, readCargo},
	{ecosystem.Gem, readGem}, {ecosystem.Golang, readGoModule}, {ecosystem.Maven, readJar},
}

// A reading collects the declarations of one tree.
type reading struct {
	tree    *tree.Tree
	entries []Entry
	fail    func(path string, err error)
}

func (c *Comparison) read(t *tree.Tree, side diff.Side) []Entry {
	r := &reading{tree: t, fail: func(path string, err error) {
		cause, _, _ := strings.Cut(err.Error(), "\n")
		c.Unreadable[baseName(path)] = true
		c.Notes = append(c.Notes, fmt.Sprintf("The %s %s could not be read (%s), so what it declares is not compared.",
			side, cmp.Or(path, "gem specification"), cause))
	}}
	c.Notes = append(c.Notes, t.Lacks...)
	eco := cmp.Or(t.Package.Ecosystem, ecosystem.Local)
	for _, reader := range readers {
		if eco == reader.eco || eco == ecosystem.Local {
			reader.read(r)
		}
	}
	readLicenseFiles(r)
	// Some readers walk maps, and the result must not depend on that.
	slices.SortFunc(r.entries, func(a, b Entry) int {
		return cmp.Or(a.key().compare(b.key()),
			cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Value, b.Value))
	})
	return r.entries
}

// add records the declarations that have a value.
func (r *reading) add(entries ...Entry) {
	for _, e := range entries {
		e.Value = strings.TrimSpace(e.Value)
		if e.Kind == Dependency {
			e.Value = abridged(e.Value)
		}
		if e.Value != "" {
			r.entries = append(r.entries, e)
		}
	}
}

// abridged cuts a very long text short, and ends it in a digest, so that two still differ.
// Text that stands once in a file and applies to many declarations must be abridged before it is copied to each.
func abridged(text string) string {
	const longest, kept = 400, 300
	if len(text) <= longest {
		return text
	}
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%s… (%d bytes, SHA-256 %x)", strings.ToValidUTF8(text[:kept], ""), len(text), sum[:16])
}

// text returns a file's content without a byte order mark, and whether there is any to parse.
func (r *reading) text(path string) (string, bool) {
	file := r.tree.File(path)
	if file == nil {
		return "", false
	}
	if !file.IsText() {
		r.fail(path, errors.New("it is binary or too large"))
	}
	return strings.TrimPrefix(file.Text, "\ufeff"), file.IsText()
}

func baseName(path string) string { return path[strings.LastIndexByte(path, '/')+1:] }

func sizeOf(t *tree.Tree) Size {
	size := Size{Files: len(t.Files)}
	for _, file := range t.Files {
		size.Bytes += file.Size
	}
	return size
}

// A key is what makes two entries the same declaration.
type key struct {
	kind  Kind
	scope Scope
	name  string
}

func (e Entry) key() key { return key{e.Kind, e.Scope, e.Name} }

// keyOrder puts first what can stop an upgrade, and last what only the package's own developers meet.
var keyOrder = []key{
	{kind: Runtime}, {kind: License}, {kind: Build}, {kind: Script, scope: ForBuild},
	{kind: Dependency, scope: ForRuntime}, {kind: Dependency, scope: ForPeer}, {kind: Dependency, scope: ForOptional},
	{kind: Command}, {kind: EntryPoint}, {kind: Repository},
	{kind: Dependency, scope: ForBuild}, {kind: Dependency, scope: ForIndirect},
	{kind: Script}, {kind: Dependency, scope: ForDev},
}

func (k key) rank() int {
	if k.kind == Script && slices.Contains(InstallEvents, k.name) {
		k.scope = ForBuild
	}
	return slices.Index(keyOrder, key{kind: k.kind, scope: k.scope})
}

func (k key) compare(other key) int {
	return cmp.Or(k.rank()-other.rank(), cmp.Compare(k.name, other.name))
}

// merged joins the entries that share a key, such as one dependency under two markers.
func merged(entries []Entry, unreadable map[string]bool) map[key]Entry {
	first := map[key]Entry{}
	values := map[key][]string{}
	conditions := map[key][]string{}
	for _, e := range entries {
		if unreadable[baseName(e.Path)] {
			continue
		}
		if values[e.key()] == nil {
			first[e.key()] = e
		}
		values[e.key()] = append(values[e.key()], e.Value)
		conditions[e.key()] = append(conditions[e.key()], e.when)
	}
	for k, e := range first {
		slices.Sort(values[k])
		slices.Sort(conditions[k])
		e.Value = strings.Join(slices.Compact(values[k]), listed)
		e.when = strings.Join(slices.Compact(conditions[k]), "")
		first[k] = e
	}
	return first
}

func (c Comparison) changes(versions []diff.Spelling) (found []Change) {
	old, new := merged(c.Old, c.Unreadable), merged(c.New, c.Unreadable)
	all := maps.Clone(old)
	maps.Copy(all, new)
	for _, k := range slices.SortedFunc(maps.Keys(all), key.compare) {
		change := Change{k.kind, k.scope, k.name, old[k].Value, new[k].Value, all[k].Path, all[k].Line}
		if old[k].when != new[k].when {
			change.Old, change.New = change.Old+old[k].when, change.New+new[k].when
		}
		differs := change.Old != change.New
		switch k {
		case key{kind: License, name: LicenseText}:
			change, differs = compareLicenseTexts(change, c.Old, c.New)
		case key{kind: Repository}: // an address may lead to the release's own tag
			differs = differs && !slices.ContainsFunc(versions, func(v diff.Spelling) bool {
				before, isTag := strings.CutSuffix(change.Old, v.Old)
				return isTag && strings.Contains(before, "/tree/") && before+v.New == change.New
			})
		case key{kind: License, name: licenseClassifier}: // one that comes or goes only restates the field
			differs = differs && change.Old != "" && change.New != ""
		}
		if differs {
			found = append(found, change)
		}
	}
	return found
}
