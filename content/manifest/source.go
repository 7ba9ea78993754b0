package manifest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"diffpress/content/lockfile"
	"diffpress/content/registry"
)

// A form is one way for an entry to name its pairs.
type form struct {
	marks []string // any of these keys selects the form
	takes []string // the other keys that go with it, beside the options
	read  func(*reader, fields) Source
}

// forms are tried in order.
var forms = []form{
	{[]string{"lockfile", "since", "until"}, nil, (*reader).lockfile},
	{[]string{"archives"}, []string{"range", "last", "prereleases", "name"}, (*reader).archives},
	{[]string{"from", "to"}, []string{"package", "artifact", "directory", "tags", "prereleases", "yanked", "name", "slug", "accept"},
		(*reader).pair},
	{[]string{"versions"}, []string{"package", "artifact", "directory", "tags", "name", "slug"}, (*reader).versions},
	{[]string{"range", "last"}, []string{"package", "artifact", "directory", "tags", "prereleases", "yanked", "name"}, (*reader).series},
}

// misfitHints explain why a key is confined to some forms.
var misfitHints = map[string]string{
	"accept": `a signal is accepted for one pair: give that pair an entry with "from" and "to", ` +
		`or record it with "diffpress review"`,
	"slug": `"slug" names one page: give that pair an entry with "from" and "to"`,
}

func (r *reader) source(f fields) Source {
	// A key that is there counts for more than one that may have been meant.
	for _, present := range []func(string) bool{func(name string) bool { return f.get(name).given() }, f.has} {
		for _, form := range forms {
			if at := slices.IndexFunc(form.marks, present); at >= 0 {
				r.rejectMisfits(f, form, form.marks[at])
				source := form.read(r, f)
				r.rejectUnusedChoice(f, source)
				return source
			}
		}
	}
	if f.has("package") {
		r.packageOf(f)
		r.fail(f.mapping, "this entry does not say which versions to compare",
			`add "from" and "to", or "versions", "range" or "last"`)
	} else {
		r.fail(f.mapping, "this entry does not say what to compare",
			`give it "from" and "to", or "package", "archives" or "lockfile"`)
	}
	return nil
}

func (r *reader) rejectMisfits(f fields, form form, mark string) {
	for name, v := range f.values {
		fitsAll := has(entryOptionKeys, name) && misfitHints[name] == ""
		if !fitsAll && !slices.Contains(form.marks, name) && !slices.Contains(form.takes, name) {
			r.fail(v.at, fmt.Sprintf("%q does not go with %q", name, mark),
				cmp.Or(misfitHints[name], `remove one of them, or start a new entry with "- "`))
		}
	}
}

func (r *reader) require(f fields, name, hint string) {
	if !f.has(name) {
		r.fail(f.mapping, fmt.Sprintf("this entry has no %q", name), hint)
	}
}

func (r *reader) choice(f fields) Choice {
	return Choice{
		Artifact:  r.glob(f.get("artifact"), r.text(f.get("artifact"))),
		Directory: r.text(f.get("directory")),
		Tags:      r.text(f.get("tags")),
	}
}

// rejectUnusedChoice reports a key that narrows down a kind of package which the entry does not have.
func (r *reader) rejectUnusedChoice(f fields, source Source) {
	name, why := r.choice(f).Unused(source.Sides())
	hint := `remove it, or add "package"`
	if name == "directory" {
		hint = `for a release's folder in its repository, write origin: {directory: ...}`
	}
	if name != "" && len(source.Sides()) > 0 {
		r.fail(f.get(name).at, fmt.Sprintf("%q %s", name, why), hint)
	}
}

// packageOf reads "package" with what narrows it down. The package has no name if there is none, or it is wrong.
func (r *reader) packageOf(f fields) Versioned {
	choice := r.choice(f)
	text := r.text(f.get("package"))
	if text == "" {
		return Release{}
	}
	pkg, err := ParsePackage(text, r.dir, choice)
	if err != nil {
		r.failWith(f.get("package").node, err, "write it as ECOSYSTEM:NAME, such as npm:express, or as git:ADDRESS_OR_PATH")
	}
	return pkg
}

// wholePackage is packageOf for the forms that choose several versions.
func (r *reader) wholePackage(f fields) Versioned {
	r.require(f, "package", "name the package, as in package: npm:express")
	pkg := r.packageOf(f)
	if pkg.Named().Version != "" {
		r.fail(f.get("package").node, "the package has a version, but the entry chooses its own",
			`remove the "@" and what follows it`)
	}
	return pkg
}

func (r *reader) selection(f fields) registry.Selection {
	return registry.Selection{
		Range:       r.text(f.get("range")),
		Prereleases: r.flag(f.get("prereleases"), false),
		Yanked:      r.flag(f.get("yanked"), false),
	}
}

func (r *reader) versions(f fields) Source {
	list := f.get("versions")
	source := Versions{Package: r.wholePackage(f)}
	items := r.items(list)
	if list.given() && len(items) < 2 {
		r.fail(list.node, `"versions" needs two versions or more`,
			"list them as [1.0.0, 1.1.0]; for one version against nothing, write from: none")
		return source
	}
	for i, item := range items {
		v := value{list.key, item, item}
		version := r.version(v, source.Package, r.text(v))
		if i > 0 && version != "" && version == source.Versions[i-1] {
			r.fail(item, fmt.Sprintf("%s would be compared with itself", quote(version)), "remove one of the two")
		}
		source.Versions = append(source.Versions, version)
	}
	return source
}

func (r *reader) series(f fields) Source {
	source := Series{r.wholePackage(f), r.selection(f), r.count(f.get("last"))}
	if ecosystem := source.Package.Named().Package.Ecosystem; ecosystem != "" && source.Selection.Range != "" {
		if _, err := source.Selection.Matcher(ecosystem); err != nil {
			r.failWith(f.get("range").node, err, `write it as the ecosystem does, such as ">=1.2"`)
		}
	}
	return source
}

func (r *reader) archives(f fields) Source {
	glob := r.text(f.get("archives"))
	if !strings.Contains(glob, "/") { // as typed on Windows; beside a slash, a backslash is an escape
		glob = strings.ReplaceAll(glob, `\`, "/")
	}
	base, glob := doublestar.SplitPattern(r.glob(f.get("archives"), glob))
	return Archives{joinPath(r.dir, base), glob, r.selection(f), r.count(f.get("last"))}
}

func (r *reader) lockfile(f fields) Source {
	r.require(f, "lockfile", `"since" and "until" go with a lock file; versions go under "from" and "to"`)
	if f.has("lockfile") {
		r.require(f, "since",
			"name the state to compare with: a git revision such as origin/main, or the path of an older copy")
	}
	text := r.text(f.get("lockfile"))
	path := joinPath(r.dir, text)
	if file := PinsFile(r.dir, path); file != "" {
		return Pins{[]string{file}, r.text(f.get("since")), r.text(f.get("until"))}
	}
	if err := lockfile.CheckName(path); err != nil && text != "" {
		r.failWith(f.get("lockfile").node, err, "")
	}
	return Lockfile{Path: path, Since: r.text(f.get("since")), Until: r.text(f.get("until"))}
}
