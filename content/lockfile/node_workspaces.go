package lockfile

import (
	"path"
	"strings"

	"diffpress/content/document"
	"diffpress/content/ecosystem"
	"diffpress/content/tree"
)

// This file reads the project's own packages, for the formats that do not name them.

// packageJSONIn returns an empty document for a folder that has none, as that of a lock file's copy may.
func packageJSONIn(folder string, from state) *document.Node {
	data, _ := from.loadOwn(path.Join(folder, "package.json"))
	about, _ := document.JSON(document.PlainText(data))
	return about
}

// ownPackage returns the entry of a workspace, if it has a name.
func ownPackage(about *document.Node) []dependency {
	if about.Get("name").Text == "" {
		return nil
	}
	d := named(about.Get("name").Text, about.Get("version").Text)
	d.isWorkspace()
	return []dependency{d}
}

// withYarnProject adds the project and its workspaces to the entries of Yarn 1. A workspace answers each need whose
// range has its version.
func withYarnProject(entries []dependency, from state) []dependency {
	demands := map[string][]string{}
	for _, d := range entries {
		for _, wanted := range d.demands {
			demands[wanted.name] = append(demands[wanted.name], wanted.node)
		}
	}
	root := packageJSONIn(".", from)
	entries = append(entries, yarnNeeds(".", root)...)
	for _, folder := range workspaceFolders(root, from) {
		about := packageJSONIn(folder, from)
		entries = append(entries, yarnNeeds(folder, about)...)
		for _, d := range ownPackage(about) {
			for _, node := range demands[d.Package.Name] {
				_, versions := splitSpec(node)
				if inRange := ecosystem.NPM.Range(versions, false); inRange != nil && inRange(d.Version) {
					d.nodes = append(d.nodes, node)
				}
			}
			delete(demands, d.Package.Name)
			entries = append(entries, d)
		}
	}
	return entries
}

func yarnNeeds(folder string, about *document.Node) []dependency {
	resolve := func(name string, wanted table) string { return name + "@" + wanted.Text }
	runTime := needsUnder(newTable(about), runTimeKeys[:2], resolve) // Yarn installs no peers
	development := needsUnder(newTable(about), developmentKeys, resolve)
	if len(runTime)+len(development) == 0 {
		return nil
	}
	return []dependency{newProject(folder, tree.RunTime, runTime), newProject(folder, tree.Development, development)}
}

// workspaceFolders returns what the globs in package.json match. It looks two levels down for a "**".
func workspaceFolders(project *document.Node, from state) (folders []string) {
	for _, glob := range project.Get("workspaces").Or("packages").Children {
		if len(folders) < mostModules {
			folders = append(folders, matchingPaths(from, strings.Replace(glob.Text, "**", "*", 1))...)
		}
		if len(folders) < mostModules && strings.Contains(glob.Text, "**") {
			folders = append(folders, matchingPaths(from, strings.Replace(glob.Text, "**", "*/*", 1))...)
		}
	}
	return folders
}

func matchingPaths(from state, glob string) []string {
	paths := []string{"."}
	for part := range strings.SplitSeq(path.Clean(glob), "/") {
		var next []string
		for _, folder := range paths {
			for _, name := range from.list(folder) {
				if matched, _ := path.Match(part, name); matched && name != "node_modules" && len(next) < mostModules {
					next = append(next, path.Join(folder, name))
				}
			}
		}
		paths = next
	}
	return paths
}
