package archive

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"diffpress/content/document"
	"diffpress/content/ecosystem"
	"diffpress/content/tree"
)

// A descriptor is a file at a package's root that gives its name and version.
// One that cannot be parsed gives neither; its diff still shows.
type descriptor struct {
	path string
	eco  ecosystem.ID
	read func(text string) (name, version string)
}

// rootDescriptors go from those that a packing tool writes to those of any source folder.
var rootDescriptors = []descriptor{
	{"PKG-INFO", ecosystem.PyPI, readCoreMetadata},
	{"EGG-INFO/PKG-INFO", ecosystem.PyPI, readCoreMetadata},
	{"package.json", ecosystem.NPM, readPackageJSON},
	{"Cargo.toml", ecosystem.Cargo, identity(document.TOML, []string{"package"})},
	{"pyproject.toml", ecosystem.PyPI, identity(document.TOML, []string{"project"}, []string{"tool", "poetry"})},
	{"go.mod", ecosystem.Golang, readGoMod},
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
		return tree.Package{Ecosystem: ecosystem.Gem, Name: name}, version
	case s.root.goModule:
		name, version, _ := strings.Cut(strings.TrimSuffix(s.root.prefix, "/"), "@")
		return tree.Package{Ecosystem: ecosystem.Golang, Name: name}, version
	}
	candidates := s.ownNested(t)
	if !s.keepsTopFolder() || s.extension() == ".egg" {
		candidates = append(candidates, s.descriptors(s.root.prefix)...)
	}
	for _, d := range candidates {
		if file := t.File(d.path); file != nil {
			if name, version := d.read(descriptorText(file)); name != "" {
				return tree.Package{Ecosystem: d.eco, Name: name}, version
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
	fileName, _ := SplitFileName(s.name)
	for _, file := range t.Files {
		var d descriptor
		folder := path.Base(path.Dir(file.Path))
		switch {
		case isWheelMetadata(file.Path):
			d = descriptor{file.Path, ecosystem.PyPI, readCoreMetadata}
			folder, _, _ = strings.Cut(folder, "-")
		case isPomProperties(file.Path):
			d = descriptor{file.Path, ecosystem.Maven, readPomProperties}
		default:
			continue
		}
		all = append(all, d)
		if strings.EqualFold(folder, fileName) {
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

// identity reads a document, and gives the name and version in the first of the tables that has a name.
// A table is a path of keys, and the empty one is the document itself.
func identity(read func(string) (*document.Node, error), tables ...[]string) func(string) (name, version string) {
	return func(text string) (name, version string) {
		root, _ := read(text)
		for _, keys := range tables {
			if table := root.Get(keys...); table.Get("name").Kind == document.Text {
				return table.Get("name").Text, table.Get("version").Text
			}
		}
		return "", ""
	}
}

var (
	readCoreMetadata = identity(document.Headers, nil)
	readPackageJSON  = identity(document.JSON, nil)
)

func readPomProperties(text string) (name, version string) {
	fields := map[string]string{}
	for line := range strings.Lines(text) {
		key, value, _ := strings.Cut(line, "=")
		fields[strings.TrimSpace(key)] = strings.TrimSpace(value)
	}
	if fields["groupId"] == "" || fields["artifactId"] == "" {
		return "", ""
	}
	return fields["groupId"] + ":" + fields["artifactId"], fields["version"]
}

func readGoMod(text string) (name, version string) { return modfile.ModulePath([]byte(text)), "" }

func readGemSpec(text string) (name, version string) {
	// RubyGems writes both first, and YAML nodes can take 400 times the memory of their text.
	if len(text) > bufferSize {
		text = text[:strings.LastIndex(text[:bufferSize], "\n-")+1]
	}
	if documents, _ := document.YAML(text, true); len(documents.Children) > 0 {
		spec := documents.Children[0]
		return spec.Get("name").Text, spec.Get("version", "version").Text
	}
	return "", ""
}
