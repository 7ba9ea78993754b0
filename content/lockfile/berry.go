package lockfile

import (
	"cmp"
	"errors"
	"net/url"
	"slices"
	"strings"
)

const berryInert = "version languageName linkType conditions peerDependencies peerDependenciesMeta dependenciesMeta "

var (
	berryFile      = rulesOf(map[*rule]string{inert: "__metadata.version __metadata.cacheKey"})
	berryEntry     = rulesOf(map[*rule]string{inert: berryInert + "dependencies", metadata: "bin"})
	berryWorkspace = rulesOf(map[*rule]string{inert: berryInert + "dependencies bin"})
)

// yarnChecksum starts the algorithm of a checksum of Yarn's repacked zip. That cannot check a download, but
// within one cache format it must not change.
const yarnChecksum = "yarn "

// parseBerry reads the YAML of Yarn 2 and later.
func parseBerry(text string, from state) ([]dependency, error) {
	documents, err := decodeYAML(text)
	if err != nil {
		return nil, err
	}
	if len(documents) > 1 {
		return nil, errors.New("it holds more than one YAML document")
	}
	lock := documents[0]
	cacheKey := lock.Get("__metadata", "cacheKey").Text
	var dependencies []dependency
	for key, entry := range lock.entries() {
		if entry.Node == lock.Children[len(lock.Children)-1] { // the file may be cut off in it
			entry.fault = lock.fault
		}
		if key != "__metadata" {
			dependencies = append(dependencies, berryPackage(key, entry, cacheKey, from)...)
		}
	}
	return append(dependencies, lock.remarks(berryFile)...), *lock.fault
}

// berryPackage returns what an entry installs, after a remark on each patch of that.
func berryPackage(key string, entry table, cacheKey string, from state) (found []dependency) {
	specName, _ := splitSpec(key)
	name, reference := splitSpec(entry.required("resolution", specName))
	file := onlyFile
	for patch, isPatched := strings.CutPrefix(reference, "patch:"); isPatched && len(found) < mostFolders; {
		locator, paths, _ := strings.Cut(patch, "#")
		found = append(found, berryPatches(name, paths, from)...)
		file = "patched " + patch
		locator, _ = url.PathUnescape(locator)
		name, reference = splitSpec(locator)
		patch, isPatched = strings.CutPrefix(reference, "patch:")
	}
	d := named(name, entry.Get("version").Text)
	d.dialect = " 2"
	d.link = berryLink(key, entry)
	switch protocol, rest, _ := strings.Cut(reference, ":"); protocol {
	case "workspace":
		project := newProject(rest, "", d.needs)
		project.demands = d.demands
		d.link = link{nodes: d.nodes}
		d.isWorkspace()
		return append(found, project, entry.vetted(d, berryWorkspace))
	case "npm":
		var bindings string
		d.Version, bindings, _ = strings.Cut(rest, "::")
		parameters, _ := url.ParseQuery(bindings)
		d.resolvedAt(parameters.Get("__archiveUrl"), "")
		parameters.Del("__archiveUrl")
		if len(parameters) > 0 {
			d.fields = append(d.fields, field{"resolution", parameters.Encode(), unknown})
		}
	case "file", "link", "portal":
		name, bindings, _ := strings.Cut(rest, "::")
		name, _, _ = strings.Cut(name, "#")
		d.comesFromPath(berryPath(name, bindings))
	default:
		d.comesFromAddress(reference)
	}
	d.files = nil
	first := len(d.Pins)
	if checksum := entry.text("checksum"); checksum != "" && d.Source.Kind != folder && d.Source.Kind != Archive {
		cache := checksum[:max(strings.IndexByte(checksum, '/'), 0)]
		d.Pins = append(d.Pins, pin{file, yarnChecksum + cmp.Or(cache, cacheKey), checksum})
	}
	// Yarn keeps no checksum of a package for some platforms only, and checks a patched one before it patches.
	if file == onlyFile && !entry.has("conditions") {
		d.allowsPinned(file, "", d.Pins[first:])
	}
	return append(found, entry.vetted(d, berryEntry))
}

// berryLink goes by names for what is demanded, since "resolutions" and catalogues replace ranges.
func berryLink(key string, entry table) link {
	found := link{nodes: splitSpecs(key), needs: needsUnder(entry, runTimeKeys[:1], berryDescriptor)}
	for _, spec := range slices.Clone(found.nodes) {
		name, _ := splitSpec(spec)
		found.nodes = append(found.nodes, name)
	}
	found.demands = demandsUnder(entry, "dependencies", func(name string, _ table) string { return name })
	return found
}

// berryDescriptor returns the form that a need has in a header. Before Yarn 4 it leaves out "npm:".
func berryDescriptor(name string, wanted table) string {
	if strings.Contains(wanted.Text, ":") {
		return name + "@" + wanted.Text
	}
	return name + "@npm:" + wanted.Text
}

// berryPatches reads "PATH&PATH::BINDINGS". Yarn's own patches, as for TypeScript, are left out.
func berryPatches(name, selector string, from state) (remarks []dependency) {
	paths, bindings, _ := strings.Cut(selector, "::")
	parameters, _ := url.ParseQuery(bindings)
	for file := range strings.SplitSeq(paths, "&") {
		file = strings.TrimPrefix(file, "optional!")
		if !strings.HasPrefix(strings.TrimPrefix(file, "~"), "builtin<") {
			remarks = append(remarks, newPatch(name, berryPath(file, bindings), file+parameters.Get("hash"), from))
		}
	}
	return remarks
}

// berryPath returns a path from the lock file's folder. As written, it starts from the workspace that
// the bindings name, or after "~/" from the project.
func berryPath(name, bindings string) string {
	if below, isFromProject := strings.CutPrefix(name, "~/"); isFromProject {
		return below
	}
	parameters, _ := url.ParseQuery(bindings)
	if _, workspace, found := strings.Cut(parameters.Get("locator"), "@workspace:"); found && isRelative(name) {
		return workspace + "/" + name
	}
	return name
}
