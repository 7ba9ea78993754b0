package pkginfo

import (
	"slices"
	"strings"

	"diffpress/content/document"
)

// features say what turns each of a crate's optional dependencies on.
type features struct {
	namedBy map[string][]string // the features that name a feature or a dependency
	steps   int
}

func readFeatures(table *document.Node) *features {
	f := &features{namedBy: map[string][]string{}}
	for feature, items := range table.Fields() {
		feature = Abridged(feature)
		for _, item := range items.Items() {
			name, _, _ := strings.Cut(strings.TrimPrefix(item.Text, "dep:"), "/") // "name?/feature" turns nothing on
			f.namedBy[name] = append(f.namedBy[name], feature)
		}
	}
	return f
}

// turnOn reports whether a dependency is on by default, and says by which features it is otherwise, however
// indirectly. Past a number of steps that no real crate needs, every dependency is taken to be on.
func (f *features) turnOn(dependency string) (byDefault bool, when string) {
	const mostSteps = 200_000
	found := []string{dependency}
	seen := map[string]bool{dependency: true}
	for i := 0; i < len(found); i++ {
		for _, feature := range f.namedBy[found[i]] {
			f.steps++
			if feature == "default" || f.steps > mostSteps {
				return true, " (by default)"
			} else if !seen[feature] {
				found = append(found, feature)
				seen[feature] = true
			}
		}
	}
	slices.Sort(found[1:])
	if len(found) == 1 {
		return false, ""
	}
	return false, " (with " + Abridged(strings.Join(found[1:], ", ")) + ")"
}

// wantedFeatures says which of a dependency's features the crate turns on.
func wantedFeatures(spec *document.Node) (when string) {
	if spec.Get("default-features").Is(false) || spec.Get("default_features").Is(false) {
		when = " (no default features)"
	}
	if features := sortedItems(spec.Get("features")); features != "" {
		when += " (features: " + Abridged(features) + ")"
	}
	return when
}

func sortedItems(list *document.Node) string {
	var items []string
	for _, item := range list.Items() {
		items = append(items, item.String())
	}
	slices.Sort(items)
	return strings.Join(slices.Compact(items), ", ")
}
