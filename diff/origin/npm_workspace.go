package origin

import (
	"cmp"
	"path"
	"strings"

	"diffpress/content/document"
	"diffpress/content/pkginfo"
)

// isResolved reports whether a dependency is what a workspace's own spelling becomes when it is published.
func (m *matcher) isResolved(name, was, now string) bool {
	if catalogue, isListed := strings.CutPrefix(was, "catalog:"); isListed {
		if listed := m.catalogued(catalogue, name); listed != "" {
			return now == listed || strings.HasPrefix(listed, "workspace:") && m.isResolved(name, listed, now)
		}
		return isPlainRange(now)
	}
	sibling, isSibling := strings.CutPrefix(was, "workspace:")
	if !isSibling {
		return false
	}
	// A sibling that is asked for under another name, or by its folder, becomes an alias.
	target := name
	if strings.HasPrefix(sibling, ".") {
		target = cmp.Or(m.nameIn(path.Join(m.Directory, sibling)), name)
	} else if at := strings.LastIndexByte(sibling, '@'); at > 0 {
		target = sibling[:at]
	}
	versions, isAlias := strings.CutPrefix(now, "npm:"+target+"@")
	return isPlainRange(versions) && (isAlias || target == name)
}

// nameIn returns the name of the package in a folder of the commit, or "".
func (m *matcher) nameIn(folder string) string {
	if _, known := m.siblings[folder]; !known {
		about, _ := document.JSON(m.layout.text(path.Join(folder, pkginfo.PackageJSON)))
		m.siblings[folder] = about.Get("name").Text
	}
	return m.siblings[folder]
}

// isPlainRange reports whether text asks the registry for versions, and is no address or alias.
func isPlainRange(text string) bool { return text != "" && !strings.ContainsAny(text, ":/") }

// catalogued returns what a workspace's catalogue gives for a dependency, or "" if the commit does not say.
func (m *matcher) catalogued(catalogue, name string) string {
	for _, settings := range m.workspaceSettings() {
		listed := settings.Get("catalogs", cmp.Or(catalogue, "default"), name)
		if !listed.Exists() && (catalogue == "" || catalogue == "default") {
			listed = settings.Get("catalog", name)
		}
		if listed.Exists() {
			return listed.Text
		}
	}
	return ""
}

// readWorkspaceSettings returns the tables in which pnpm, Yarn and Bun keep catalogues, the nearest first.
func (m *matcher) readWorkspaceSettings() (tables []*document.Node) {
	for folder := range upwards(m.Directory) {
		for _, name := range []string{"pnpm-workspace.yaml", ".yarnrc.yml"} {
			documents, _ := document.YAML(m.layout.text(path.Join(folder, name)), false)
			tables = append(tables, documents.Children...)
		}
		root, _ := document.JSON(m.layout.text(path.Join(folder, pkginfo.PackageJSON)))
		tables = append(tables, root.Get("workspaces"), root)
	}
	return tables
}
