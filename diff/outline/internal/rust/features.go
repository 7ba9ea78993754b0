package rust

import (
	"maps"
	"slices"
	"strings"

	"diffpress/content/document"
	"diffpress/content/pkginfo"
	"diffpress/diff"
	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/header"
)

// features are those of Cargo.toml, by name.
type features map[string]feature

type feature struct {
	enables []string // directly
	line    int
	access  decl.Access
}

// readFeatures includes those that an optional dependency makes. Such a one is not meant
// for users if another feature turns it on, nor is one whose name says so.
func readFeatures(r *decl.Release) features {
	about := r.Info.CargoTOML()
	all := features{"default": {access: decl.Public}}
	mentioned := map[string]bool{}
	for name, value := range about.Get("features").Fields() {
		isInternal := strings.HasPrefix(name, "_") || strings.Contains(name, "unstable") || name == "nightly"
		f := feature{line: value.Line, access: decl.PublicIf(!isInternal, decl.Hidden)}
		for _, enabled := range value.Items() {
			first, _, _ := strings.Cut(enabled.Text, "/")
			mentioned[first] = true
			f.enables = append(f.enables, first)
		}
		all[name] = f
	}
	tables := []*document.Node{about.Get("dependencies")}
	for _, target := range about.Get("target").Fields() {
		tables = append(tables, target.Get("dependencies"))
	}
	for _, table := range tables {
		for name, dependency := range table.Fields() {
			if _, isTaken := all[name]; !isTaken && dependency.Get("optional").Is(true) && !mentioned["dep:"+name] {
				all[name] = feature{line: dependency.Line, access: decl.PublicIf(!mentioned[name], decl.Hidden)}
			}
		}
	}
	return all
}

func (all features) equal(others features) bool {
	return maps.EqualFunc(all, others, func(a, b feature) bool { return slices.Equal(a.enables, b.enables) })
}

// turnedOnBy returns the features that are on if one is asked for.
func (c *crate) turnedOnBy(asked string) map[string]bool {
	if on := c.closures[asked]; on != nil {
		return on
	}
	on := map[string]bool{}
	for queue := []string{asked}; len(queue) > 0 && c.Spend(1); queue = queue[1:] {
		if name := queue[0]; !on[name] {
			on[name] = true
			queue = append(queue, c.features[name].enables...)
		}
	}
	c.closures[asked] = on
	return on
}

// attachFeatures makes each feature a name of the crate.
func (c *crate) attachFeatures() {
	about := c.ModuleAt(pkginfo.CargoTOML)
	if about == nil || about.File.Text == "" {
		return
	}
	text := about.File.Text
	starts := []int{0, 0} // of each line, from 1
	for line := range strings.Lines(text) {
		starts = append(starts, starts[len(starts)-1]+len(line))
	}
	for name, f := range c.features {
		at := min(starts[min(f.line, len(starts)-1)], len(text)-1)
		c.Attached[c.root] = append(c.Attached[c.root], &decl.Decl{
			Name: `<feature "` + name + `">`, Kind: decl.Feature, Access: f.access, Parent: about, File: about.File,
			Start: at, At: at, End: at + 1, Detail: name, Implied: true,
		})
	}
}

// enables starts the name of the mark for each feature that another turns on.
const enables = "the feature "

func featureHeader(in *header.Context) *header.Header {
	name := in.Decl.Detail
	c := crateOf(in.Release)
	h := &header.Header{Role: header.Value, Shown: name + " = [" + strings.Join(c.features[name].enables, ", ") + "]"}
	for _, other := range slices.Sorted(maps.Keys(c.turnedOnBy(name))) {
		if other != name && c.features[other].access == decl.Public {
			h.Marks = append(h.Marks, header.Mark{Name: enables + other, Text: enables + other, InText: true})
		}
	}
	return h
}

// explainFeature judges a feature that no longer turns on another. If that one is gone, it has an entry of its own.
func explainFeature(c *header.Case, d header.Difference) header.Verdict {
	other := crateOf(c.Releases[diff.New]).features[strings.TrimPrefix(d.Mark.Name, enables)]
	if d.Kind == header.ModifierAdded || other.access < decl.Public {
		return header.Harmless
	}
	return header.BreaksIf(c.Old.Decl.Detail == "default", header.MayBreak)
}
