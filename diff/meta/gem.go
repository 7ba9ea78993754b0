package meta

import (
	"cmp"
	"errors"
	"path"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A gemSpec is the part of Gem::Specification that matters here. Decoding ignores Ruby's tags.
type gemSpec struct {
	Dependencies []struct {
		Name, Type  string
		Requirement gemRequirement
	}
	Executables, Extensions, Licenses []string
	Bindir, Homepage                  string
	Platform                          yaml.Node // a string, or an object in old gems
	Metadata                          map[string]string
	Ruby                              gemRequirement `yaml:"required_ruby_version"`
	RubyGems                          gemRequirement `yaml:"required_rubygems_version"`
}

// A gemRequirement is a list of pairs: an operator and a Gem::Version.
type gemRequirement struct{ Requirements [][]yaml.Node }

func (g gemRequirement) String() string {
	var parts []string
	for _, pair := range g.Requirements {
		var operator string
		var bound struct{ Version string }
		if len(pair) == 2 && pair[0].Decode(&operator) == nil && pair[1].Decode(&bound) == nil {
			parts = append(parts, operator+" "+bound.Version)
		}
	}
	return strings.Join(parts, ", ")
}

func readGem(r *reading) {
	// Parsing takes hundreds of bytes for each item, and is quadratic in a mapping's keys.
	const mostItems, mostKeys = 200_000, 15_000
	text := r.tree.GemSpec
	if strings.Count(text, ",")+strings.Count(text, "-") > mostItems || strings.Count(text, ":") > mostKeys {
		r.fail("", errors.New("it has too many items"))
		return
	}
	var spec gemSpec
	if err := yaml.Unmarshal([]byte(text), &spec); err != nil {
		r.fail("", err)
		return
	}
	for _, d := range spec.Dependencies {
		e := Entry{Kind: Dependency, Scope: ForRuntime, Name: d.Name, Value: cmp.Or(d.Requirement.String(), "*"), Automatic: true}
		if strings.HasSuffix(d.Type, "development") {
			e.Scope, e.Automatic = ForDev, false
		}
		r.add(e)
	}
	for _, name := range spec.Executables {
		file := path.Join(cmp.Or(spec.Bindir, "bin"), name)
		r.add(Entry{Kind: Command, Name: name, Value: file, Path: file})
	}
	for _, file := range spec.Extensions {
		r.add(Entry{Kind: Build, Name: Extension, Value: path.Clean(file), Path: path.Clean(file)})
	}
	for _, license := range spec.Licenses {
		r.add(Entry{Kind: License, Value: license})
	}
	r.add(Entry{Kind: Runtime, Name: "ruby", Value: spec.Ruby.String()})
	r.add(Entry{Kind: Runtime, Name: "rubygems", Value: spec.RubyGems.String()})
	r.add(Entry{Kind: Runtime, Name: "platform", Value: spec.Platform.Value})
	r.add(Entry{Kind: Repository, Value: cmp.Or(spec.Metadata["source_code_uri"], spec.Homepage)})
}
