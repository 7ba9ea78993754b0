package lockfile

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"diffpress/content/document"
	"diffpress/content/tree"
)

var catalogFile = rulesOf(map[*rule]string{inert: "bundles metadata"})

// parseCatalog reads a Gradle version catalogue, such as libs.versions.toml.
func parseCatalog(text string, _ state) ([]dependency, error) {
	catalog, err := decode(document.TOML, text)
	if err != nil {
		return nil, err
	}
	if len(catalog.Children) == 0 {
		return nil, errors.New("it is empty")
	}
	for _, key := range catalog.keys() {
		if !strings.Contains(" versions libraries bundles plugins metadata ", " "+key+" ") {
			catalog.fail("%.80q is not a section of a version catalogue", key)
		}
	}
	versions := map[string]*document.Node{}
	for alias, version := range catalog.table("versions").take().Fields() {
		versions[catalogAlias(alias)] = version
	}
	used := map[string]bool{}
	versionOf := func(entry table) *document.Node {
		version := entry.Get("version")
		if version.Get("ref").Exists() {
			ref := entry.table("version").text("ref")
			used[catalogAlias(ref)] = true
			version = versions[catalogAlias(ref)]
			if version == nil {
				entry.fail("the version %.80q is not under [versions]", ref)
				return &document.Node{}
			}
		} else {
			entry.at(version).take()
		}
		return version
	}

	var dependencies []dependency
	for _, section := range []string{"libraries", "plugins"} {
		for alias, value := range catalog.table(section).Fields() {
			entry := catalog.apart().at(value)
			d := catalogEntry(entry, section == "plugins", versionOf(entry))
			d.Package.Name = cmp.Or(d.Package.Name, alias)
			d.dependents = []string{catalogAlias(alias)}
			dependencies = append(dependencies, entry.vetted(d, noRules))
		}
	}
	for _, alias := range sortedKeys(versions) {
		if !used[alias] {
			const reason = "no library in the catalogue has this version, but a build script may read it"
			version := versions[alias]
			dependencies = append(dependencies, newRemark(version.Key, addition, reason, spellNode(version)))
		}
	}
	return append(dependencies, catalog.remarks(catalogFile)...), *catalog.fault
}

// catalogAlias returns the form in which Gradle looks a name up.
func catalogAlias(alias string) string { return strings.NewReplacer("-", ".", "_", ".").Replace(alias) }

// richVersion returns the one version that a constraint settles on, else its range. "[1,2)!!1.5" is short
// for strictly the range, and preferably 1.5.
func richVersion(constraint *document.Node) string {
	strictly, prefer, _ := strings.Cut(constraint.Text, "!!")
	wanted := cmp.Or(strictly, constraint.Get("strictly").Text, constraint.Get("require").Text)
	if wanted != "" && !isDynamic(wanted) {
		return wanted
	}
	return cmp.Or(prefer, constraint.Get("prefer").Text, wanted)
}

// catalogEntry reads a library or a plugin, written as one text or as a table.
func catalogEntry(entry table, isPlugin bool, constraint *document.Node) dependency {
	name := entry.first("module", "id")
	if name == "" && entry.has("group") {
		name = entry.text("group") + ":" + entry.text("name")
	}
	if cut := strings.LastIndexByte(entry.Text, ':'); isPlugin && cut >= 0 || strings.Count(entry.Text, ":") == 2 {
		name = entry.Text[:cut]
		constraint = &document.Node{Text: entry.Text[cut+1:]}
	}
	name = cmp.Or(name, entry.Text)
	if name == "" {
		entry.fail("it names no module")
	}
	if entry.Kind == document.Text {
		entry.take()
	}
	version := richVersion(constraint)
	d := declared(name, version)
	for key, value := range constraint.Fields() {
		if !slices.Contains([]string{"strictly", "require", "prefer", "reject", "rejectAll"}, key) {
			d.fields = append(d.fields, field{key, key + spellNode(value), unknown})
		} else if value.Text != version {
			d.fields = append(d.fields, field{key, key + spellNode(value), metadata})
		}
	}
	if strictly, _, isRich := strings.Cut(constraint.Text, "!!"); isRich && strictly != version {
		d.fields = append(d.fields, field{"strictly", strictly, metadata})
	}
	if isPlugin && !d.floating {
		d.skip(Notice, "it is a Gradle plugin, which Gradle finds by an id of its own", version)
		d.use.Scope = tree.Development
	}
	return d
}

// declared returns a dependency that a Maven or Gradle project asks for itself.
func declared(name, version string) dependency {
	d := named(name, version)
	d.use.Relation = tree.Direct
	switch {
	case version == "":
		d.skip(Notice, "its version is set elsewhere, as by a parent or a BOM", "")
	case strings.Contains(version, "${"):
		d.skip(Notice, "its version is a property that is set elsewhere", version)
	case isDynamic(version):
		d.floats("its version is a range, or the latest", version)
	}
	return d
}

func isDynamic(version string) bool {
	return strings.ContainsAny(version, "[](),") || strings.HasSuffix(version, "+") ||
		strings.HasPrefix(version, "latest.") || version == "LATEST" || version == "RELEASE"
}
