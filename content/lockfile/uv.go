package lockfile

import (
	"net/url"
	"slices"
	"strings"

	"diffpress/content/document"
	"diffpress/content/tree"
)

const distributionInert = "size upload-time upload_time"

var (
	uvFile = rulesOf(map[*rule]string{
		inert: `revision requires-python resolution-markers supported-markers required-markers conflicts options
			requires-preview-features ` +
			below("manifest", "requirements constraints overrides excludes dependency-groups dependency-metadata"),
		ordinary: "manifest.build-constraints", // what builds a package is not locked
	})
	uvEntry = rulesOf(map[*rule]string{
		inert: "dependencies optional-dependencies dev-dependencies metadata resolution-markers " +
			below("wheels", distributionInert) + below("sdist", distributionInert),
	})
)

// parseUV reads uv.lock.
func parseUV(text string, _ state) ([]dependency, error) {
	lock, err := decode(document.TOML, text)
	if err != nil {
		return nil, err
	}
	lock.major("version", 1, 1)
	if lock.has("distribution") {
		lock.fail("it is from a preview of uv before 0.3")
	}
	members := map[string]bool{}
	for _, name := range lock.table("manifest").texts("members") {
		members[name] = true
	}
	var dependencies []dependency
	if root := lock.table("manifest"); root.has("requirements") || root.has("dependency-groups") {
		// A script, or a workspace whose root is no package.
		dependencies = uvProject("", uvNeeds(root.Get("requirements")), root.Get("dependency-groups"))
	}
	markers := uvMarkers(lock.Get("package"))
	for _, entry := range lock.listedEntries("package") {
		d := tomlPackage(entry)
		d.markers = markers[d.Package.Name]
		source := entry.table("source")
		d.nodes = []string{d.Package.Name, d.Package.Name + " " + d.Version}
		d.needs = append(uvNeeds(entry.Get("dependencies")), uvNeeds(entry.Get("optional-dependencies").Children...)...)
		switch local := source.first("editable", "virtual", "directory", "path"); {
		case local == "." || members[d.Package.Name] && isBelow(local):
			dependencies = append(dependencies, uvProject(d.Package.Name, d.needs, entry.Get("dev-dependencies"))...)
			d.link = link{}
			d.isWorkspace()
		case local != "":
			d.comesFromPath(local)
		case source.has("git"):
			d.comesFromQuery(source.text("git"))
		case source.has("url"):
			d.comesFromPlace(source.text("url"), source.text("subdirectory"))
		default:
			entry.required("version", d.Package.Name)
			d.comesFromIndex(source.required("registry", d.Package.Name))
		}
		for _, file := range append(entry.list("wheels"), entry.table("sdist")) {
			d.allowsDistribution(file)
		}
		dependencies = append(dependencies, entry.vetted(d, uvEntry))
	}
	return append(dependencies, lock.remarks(uvFile)...), *lock.fault
}

// comesFromQuery reads "REPOSITORY?OPTIONS#COMMIT", as uv and Cargo write it.
func (d *dependency) comesFromQuery(address string) {
	address, commit, _ := strings.Cut(address, "#")
	address, query, _ := strings.Cut(address, "?")
	options, _ := url.ParseQuery(query)
	for _, key := range []string{"rev", "tag", "branch"} { // what was asked for; the commit is what is installed
		if commit == "" {
			commit = options.Get(key)
		}
		options.Del(key)
	}
	d.comesFromGit(address, commit, options.Get("subdirectory"))
	if len(options["subdirectory"]) == 1 {
		options.Del("subdirectory")
	}
	if len(options) > 0 {
		d.skip(High, d.Skip+", with options that diffpress does not know", options.Encode())
	}
}

func uvProject(name string, needs []string, groups *document.Node) []dependency {
	return []dependency{
		newProject(name, tree.RunTime, needs),
		newProject(name, tree.Development, uvNeeds(groups.Children...)),
	}
}

// uvMarkers returns, by a package's name, the markers of the references to it.
func uvMarkers(packages *document.Node) map[string][]string {
	markers := map[string][]string{}
	for _, entry := range packages.Children {
		groups := slices.Concat(entry.Get("optional-dependencies").Children, entry.Get("dev-dependencies").Children)
		for _, list := range append(groups, entry.Get("dependencies")) {
			for _, need := range list.Children {
				name := need.Get("name").Text
				markers[name] = append(markers[name], need.Get("marker").Text)
			}
		}
	}
	for name := range markers { // each version of a name gets them all
		markers[name] = slices.Compact(slices.Sorted(slices.Values(markers[name])))
	}
	return markers
}

// uvNeeds reads lists of references, which have a version only where a name has several.
func uvNeeds(lists ...*document.Node) (needs []string) {
	for _, list := range lists {
		for _, need := range list.Children {
			needs = append(needs, strings.TrimSpace(need.Get("name").Text+" "+need.Get("version").Text))
		}
	}
	return needs
}
