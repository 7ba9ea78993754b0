package pkginfo

import (
	"slices"
	"strings"

	"diffpress/content/document"
)

// InWorkspace returns the metadata of a crate as Cargo rewrites it when it packs the crate: with what it
// inherits filled in from its [workspace] table, and without the dependencies for development that have no version.
func (i *Info) InWorkspace(workspace *document.Node) *Info {
	own := i.CargoTOML()
	heir := heir{workspace: workspace, room: mostInherited}
	own.Node = heir.inherit(own.Node, "")
	own.Node = withoutTestFeatures(own.Node)
	member := Of(i.tree)
	member.documents[CargoTOML] = own
	return member
}

// mostInherited bounds the bytes that a crate takes from its workspace, which it can name many times over.
const mostInherited = 4 << 20

type heir struct {
	workspace *document.Node
	room      int
}

// inherit copies a table, and replaces each value below it that says "workspace = true". table is the key of its parent.
func (h *heir) inherit(node *document.Node, table string) *document.Node {
	if node.Kind != document.Table {
		return node
	}
	if node.Get("workspace").Is(true) && h.room > 0 {
		if table == "package" {
			return withPlaceOf(node, h.take("package", node.Key))
		}
		return inheritedDependency(node, h.take("dependencies", node.Key))
	}
	copied := document.NewTable(node)
	for _, child := range node.Children {
		copied.Add(h.inherit(child, node.Key))
	}
	return copied
}

func (h *heir) take(table, key string) *document.Node {
	value := h.workspace.Get(table, key)
	h.room -= len(value.InOrder())
	return value
}

// withoutTestFeatures takes out of each feature what it turns on in a dependency that Cargo drops.
func withoutTestFeatures(root *document.Node) *document.Node {
	dropped := map[string]bool{}
	scopes := append([]*document.Node{root}, root.Get("target").Children...)
	for _, scope := range scopes {
		for name, spec := range scope.Get("dev-dependencies").Fields() {
			dropped[name] = spec.Kind == document.Table && !spec.Get("version").Exists()
		}
	}
	for _, scope := range scopes {
		for name := range scope.Get("dependencies").Fields() {
			delete(dropped, name)
		}
	}
	copied := document.NewTable(root)
	features := document.NewTable(root.Get("features"))
	for _, feature := range root.Get("features").Children {
		kept := *feature
		kept.Children = slices.DeleteFunc(slices.Clone(feature.Children), func(item *document.Node) bool {
			name, _, isOfDependency := strings.Cut(item.Text, "/")
			return isOfDependency && dropped[strings.TrimSuffix(name, "?")]
		})
		features.Add(&kept)
	}
	for key, value := range root.Fields() {
		if key == "features" {
			value = features
		}
		copied.Add(value)
	}
	return copied
}

func withPlaceOf(node, value *document.Node) *document.Node {
	placed := *value
	placed.Key = node.Key
	placed.Line = node.Line
	return &placed
}

// inheritedDependency joins the features of both. Otherwise the member's word counts, but that it cannot
// turn off the default features which the workspace leaves on.
func inheritedDependency(own, shared *document.Node) *document.Node {
	joined := document.NewTable(own)
	features := slices.Concat(shared.Get("features").Items(), own.Get("features").Items())
	joined.Add(&document.Node{Kind: document.List, Key: "features", Children: features})
	if shared.Kind == document.Text {
		joined.Add(&document.Node{Kind: document.Text, Key: "version", Text: shared.Text})
	}
	for key, value := range own.Fields() {
		isDefaults := key == "default-features" || key == "default_features"
		if key != "workspace" && key != "features" && !isDefaults {
			joined.Add(value)
		}
	}
	wantsDefaults := own.Get("default-features").Is(true) || own.Get("default_features").Is(true)
	for key, value := range shared.Fields() {
		isDefaults := key == "default-features" || key == "default_features"
		if !joined.Get(key).Exists() && !(isDefaults && wantsDefaults) {
			joined.Add(value)
		}
	}
	return joined
}
