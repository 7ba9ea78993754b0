package document

import (
	"cmp"
	"slices"
	"strings"
)

// A POM is a Maven project's root element, followed by those of its parents, the nearest first.
type POM []*Node

// MostPOMs bounds a project with its parents.
const MostPOMs = 16

// Get returns the nearest project's value, and the index of that project.
func (p POM) Get(keys ...string) (*Node, int) {
	for i, project := range p {
		if value := project.Get(keys...); value.Text != "" || len(value.Children) > 0 {
			return value, i
		}
	}
	return missing, 0
}

// IsParent reports whether project is the one that a <parent> element names.
func IsParent(parent, project *Node) bool {
	same := func(key string) bool {
		want := parent.Get(key).Text
		got := cmp.Or(project.Get(key).Text, project.Get("parent", key).Text)
		return want == got || want == "" || key == "version" && strings.ContainsAny(want+got, "$[(")
	}
	return same("groupId") && same("artifactId") && same("version")
}

// longestExpansion leaves ample room for a coordinate or an address.
const longestExpansion = 1024

// Expander returns a function that replaces each ${name} as Maven does: by a property of the given profiles or
// of the nearest project, or by a field of the project. Properties may nest. A name that is unknown, circular,
// or would make the text longer than longestExpansion stays as it is, and each is worked out once, so
// the cost is linear in the POM's size.
func (p POM) Expander(profiles ...*Node) func(string) string {
	e := expander{p, slices.Concat(profiles, p), map[string]string{}}
	return func(text string) string { return e.expand(text, 0) }
}

type expander struct {
	pom    POM
	scopes POM
	known  map[string]string
}

func (e expander) expand(text string, depth int) string {
	const deepest = 32
	var out strings.Builder
	for {
		before, rest, opened := strings.Cut(text, "${")
		name, after, closed := strings.Cut(rest, "}")
		if !opened || !closed || depth > deepest {
			return out.String() + text
		}
		written := "${" + name + "}"
		if _, done := e.known[name]; !done {
			e.known[name] = written // what a circle comes back to
			if value := e.lookUp(name); value.Kind == Text {
				e.known[name] = e.expand(value.Text, depth+1)
			}
		}
		out.WriteString(before)
		if out.Len()+len(e.known[name]) <= longestExpansion {
			written = e.known[name]
		}
		out.WriteString(written)
		text = after
	}
}

func (e expander) lookUp(name string) *Node {
	field, isField := strings.CutPrefix(name, "project.")
	if !isField {
		field, isField = strings.CutPrefix(name, "pom.")
	}
	value := e.pom[0].Get(strings.Split(field, ".")...)
	if !value.Exists() && (field == "groupId" || field == "version") {
		value = e.pom[0].Get("parent", field)
	}
	if isField && value.Exists() {
		return value
	}
	for _, scope := range e.scopes {
		if property := scope.Get("properties", name); property.Exists() {
			return property
		}
	}
	return value
}
