package lockfile

import (
	"cmp"
	"errors"
	"strings"

	"diffpress/content/document"
	"diffpress/content/tree"
)

// parseGradleLock reads gradle.lockfile: a line "group:artifact:version=configurations" for each module.
// The files of Gradle 6, one for each configuration, have no "=".
func parseGradleLock(text string, _ state) ([]dependency, error) {
	var dependencies []dependency
	hasConfigurations := false
	ended := false
	for i, line := range strings.Split(text, "\n") {
		module, configurations, assigned := strings.Cut(strings.TrimSpace(line), "=")
		parts := strings.Split(strings.TrimSpace(module), ":")
		switch {
		case module == "" && !assigned || strings.HasPrefix(module, "#"):
		case parts[0] == "empty" && len(parts) == 1 && assigned:
			ended = true
		case len(parts) != 3 || strings.ContainsAny(parts[0]+parts[1], " \t\"<>{}"):
			return nil, failLine(i+1, `this is not "group:artifact:version=configurations"`)
		default:
			d := named(parts[0]+":"+parts[1], parts[2])
			if assigned {
				d.dependents = strings.Fields(strings.ReplaceAll(configurations, ",", " "))
				d.use.Scope = scopeOfConfigurations(d.dependents)
				hasConfigurations = true
			}
			dependencies = append(dependencies, d)
		}
	}
	if !ended && (hasConfigurations || len(dependencies) == 0) {
		return dependencies, missingEnd(`last line, "empty="`)
	}
	return dependencies, nil
}

// scopeOfConfigurations goes by Gradle's own names: a run-time class path that is not for tests is what ships.
func scopeOfConfigurations(names []string) tree.Scope {
	scope := tree.Development
	for _, name := range names {
		switch lower := strings.ToLower(name); {
		case strings.HasPrefix(name, "test") || strings.Contains(name, "Test"):
		case strings.HasSuffix(lower, "runtimeclasspath"):
			return tree.RunTime
		case !strings.HasSuffix(lower, "annotationprocessor") && name != "classpath":
			scope = ""
		}
	}
	return scope
}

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
	for alias, version := range catalog.table("versions").Fields() {
		versions[catalogAlias(alias)] = version
	}
	used := map[string]bool{}
	versionOf := func(entry table) string {
		version := entry.Get("version")
		if ref := version.Get("ref"); ref.Exists() {
			version, used[catalogAlias(ref.Text)] = versions[catalogAlias(ref.Text)], true
			if version == nil {
				entry.fail("the version %.80q is not under [versions]", ref.Text)
				return ""
			}
		}
		return richVersion(version)
	}

	var dependencies []dependency
	for _, section := range []string{"libraries", "plugins"} {
		for alias, value := range catalog.table(section).Fields() {
			entry := table{value, new(error)}
			d := catalogEntry(entry, section == "plugins", versionOf(entry))
			d.Package.Name = cmp.Or(d.Package.Name, alias)
			d.dependents = []string{catalogAlias(alias)}
			dependencies = append(dependencies, entry.vetted(d))
		}
	}
	for _, alias := range sortedKeys(versions) {
		if !used[alias] {
			const reason = "no library in the catalogue has this version, but a build script may read it"
			dependencies = append(dependencies, newRemark(versions[alias].Key, reason, versions[alias].String()))
		}
	}
	return dependencies, *catalog.fault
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
func catalogEntry(entry table, isPlugin bool, version string) dependency {
	name := cmp.Or(entry.text("module"), entry.text("id"))
	if entry.has("group") {
		name = entry.text("group") + ":" + entry.text("name")
	}
	if cut := strings.LastIndexByte(entry.Text, ':'); isPlugin && cut >= 0 || strings.Count(entry.Text, ":") == 2 {
		name = entry.Text[:cut]
		version = richVersion(&document.Node{Text: entry.Text[cut+1:]})
	}
	name = cmp.Or(name, entry.Text)
	if name == "" {
		entry.fail("it names no module")
	}
	d := declared(name, version)
	if isPlugin {
		d.Skip = "it is a Gradle plugin, which Gradle finds by an id of its own"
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
		d.Skip = "its version is set elsewhere, as by a parent or a BOM"
	case strings.Contains(version, "${"):
		d.Skip = "its version is a property that is set elsewhere"
		d.origin = version
	case isDynamic(version):
		d.floats("its version is a range, or the latest")
	}
	return d
}

func isDynamic(version string) bool {
	return strings.ContainsAny(version, "[](),") || strings.HasSuffix(version, "+") ||
		strings.HasPrefix(version, "latest.") || version == "LATEST" || version == "RELEASE"
}
