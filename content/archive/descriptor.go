package archive

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
	"go.yaml.in/yaml/v3"
	"golang.org/x/mod/modfile"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"diffpress/content/tree"
)

// A descriptor is a file at a package's root that gives its name and version.
// One that cannot be parsed gives neither; its diff still shows.
type descriptor struct {
	path      string
	ecosystem tree.Ecosystem
	read      func(text string) (name, version string)
}

// rootDescriptors go from those that a packing tool writes to those of any source folder.
var rootDescriptors = []descriptor{
	{"PKG-INFO", tree.PyPI, readCoreMetadata},
	{"EGG-INFO/PKG-INFO", tree.PyPI, readCoreMetadata},
	{"package.json", tree.NPM, readPackageJSON},
	{"Cargo.toml", tree.Cargo, readCargoTOML},
	{"pyproject.toml", tree.PyPI, readPyProject},
	{"go.mod", tree.Golang, readGoMod},
}

// descriptors puts first the ecosystem that the archive is packed for, since
// packages carry other ecosystems' files: an sdist may hold a package.json.
func (s *source) descriptors(wrapper string) []descriptor {
	likely := ""
	switch {
	case s.extension() == ".crate":
		likely = "Cargo.toml"
	case wrapper == "package/" || s.extension() == ".tgz":
		likely = "package.json"
	default:
		return rootDescriptors
	}
	at := slices.IndexFunc(rootDescriptors, func(d descriptor) bool { return d.path == likely })
	return slices.Concat(rootDescriptors[at:at+1], rootDescriptors[:at], rootDescriptors[at+1:])
}

// mayNamePackage reports whether describe may read the entry of that name.
func mayNamePackage(name string) bool {
	_, unwrapped, _ := strings.Cut(name, "/")
	return isWheelMetadata(name) || isPomProperties(name) || isWheelMetadata(unwrapped) || isPomProperties(unwrapped) ||
		slices.ContainsFunc(rootDescriptors, func(d descriptor) bool { return d.path == name || d.path == unwrapped })
}

// describe returns what the package says it is. The name is empty if it does not say.
func (s *source) describe(t *tree.Tree) (tree.Package, string) {
	switch {
	case s.format == gemFormat:
		name, version := readGemSpec(t.GemSpec)
		return tree.Package{Ecosystem: tree.Gem, Name: name}, version
	case s.root.goModule:
		name, version, _ := strings.Cut(strings.TrimSuffix(s.root.prefix, "/"), "@")
		return tree.Package{Ecosystem: tree.Golang, Name: name}, version
	}
	candidates := s.ownNested(t)
	if !s.keepsTopFolder() || s.extension() == ".egg" {
		candidates = append(candidates, s.descriptors(s.root.prefix)...)
	}
	for _, d := range candidates {
		if file := t.File(d.path); file != nil {
			if name, version := d.read(descriptorText(file)); name != "" {
				return tree.Package{Ecosystem: d.ecosystem, Name: name}, version
			}
		}
	}
	return tree.Package{}, ""
}

// descriptorText decodes a file by its byte order mark, if it has one.
func descriptorText(file *tree.File) (text string) {
	if file.IsText() {
		text, _, _ = transform.String(unicode.BOMOverride(transform.Nop), file.Data)
	}
	return text
}

// ownNested finds a wheel's or jar's descriptor, which stands in a folder named
// after the package. A shaded jar holds its dependencies' too, so among several
// the file's name decides.
func (s *source) ownNested(t *tree.Tree) []descriptor {
	var all, named []descriptor
	fileName, _ := splitFileName(s.name)
	for _, file := range t.Files {
		var d descriptor
		folder := path.Base(path.Dir(file.Path))
		switch {
		case isWheelMetadata(file.Path):
			d = descriptor{file.Path, tree.PyPI, readCoreMetadata}
			folder, _, _ = strings.Cut(folder, "-")
		case isPomProperties(file.Path):
			d = descriptor{file.Path, tree.Maven, readPomProperties}
		default:
			continue
		}
		if all = append(all, d); strings.EqualFold(folder, fileName) {
			named = append(named, d)
		}
	}
	if len(all) == 1 {
		return all
	}
	return named
}

func isPomProperties(name string) bool {
	return strings.HasPrefix(name, "META-INF/maven/") && strings.HasSuffix(name, "/pom.properties")
}

// field returns the first value of key among lines of "key<separator>value".
func field(text, key, separator string) string {
	for line := range strings.Lines(text) {
		if found, value, _ := strings.Cut(line, separator); strings.EqualFold(strings.TrimRight(found, " "), key) {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

func readCoreMetadata(text string) (name, version string) {
	return field(text, "Name", ":"), field(text, "Version", ":")
}

func readPomProperties(text string) (name, version string) {
	group, artifact := field(text, "groupId", "="), field(text, "artifactId", "=")
	if group == "" || artifact == "" {
		return "", ""
	}
	return group + ":" + artifact, field(text, "version", "=")
}

func readPackageJSON(text string) (name, version string) {
	var fields map[string]json.RawMessage // a struct would also match "NAME", which npm ignores
	if json.Unmarshal([]byte(text), &fields) == nil {
		json.Unmarshal(fields["name"], &name)
		json.Unmarshal(fields["version"], &version)
	}
	return name, version
}

// readTOMLIdentity returns the name and version in a table. It walks the
// expressions, since decoding is quadratic in the keys of one table.
func readTOMLIdentity(text, table string) (name, version string) {
	dotted := func(expression *unstable.Node) string {
		var parts []string
		for key := expression.Key(); key.Next(); {
			parts = append(parts, string(key.Node().Data))
		}
		return strings.Join(parts, ".")
	}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	for inside := false; parser.NextExpression(); {
		switch e := parser.Expression(); {
		case e.Kind != unstable.KeyValue:
			inside = dotted(e) == table
		case inside && e.Value().Kind == unstable.String && dotted(e) == "name":
			name = string(e.Value().Data)
		case inside && e.Value().Kind == unstable.String && dotted(e) == "version":
			version = string(e.Value().Data)
		}
	}
	return name, version
}

func readCargoTOML(text string) (name, version string) { return readTOMLIdentity(text, "package") }

func readPyProject(text string) (name, version string) {
	if name, version = readTOMLIdentity(text, "project"); name != "" {
		return name, version
	}
	return readTOMLIdentity(text, "tool.poetry")
}

func readGoMod(text string) (name, version string) { return modfile.ModulePath([]byte(text)), "" }

func readGemSpec(text string) (name, version string) {
	// RubyGems writes both first, and YAML nodes can take 400 times the memory of their text.
	if len(text) > bufferSize {
		text = text[:strings.LastIndex(text[:bufferSize], "\n-")+1]
	}
	var document yaml.Node
	if yaml.Unmarshal([]byte(text), &document) != nil || len(document.Content) == 0 {
		return "", ""
	}
	spec := document.Content[0]
	return yamlField(spec, "name").Value, yamlField(yamlField(spec, "version"), "version").Value
}

// yamlField walks nodes, which spares it the Ruby tags. A missing field is an empty node.
func yamlField(mapping *yaml.Node, key string) *yaml.Node {
	for i := 0; i+1 < len(mapping.Content); i += 2 {
		if value := mapping.Content[i+1]; mapping.Content[i].Value == key {
			if value.Alias != nil {
				return value.Alias
			}
			return value
		}
	}
	return &yaml.Node{}
}
