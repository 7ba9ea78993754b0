package pkginfo

import (
	"cmp"
	"errors"
	"path"
	"strings"

	"diffpress/content/document"
)

var gemFields = fields(
	// Declared by readGem.
	`dependencies bindir executables extensions require_paths licenses required_ruby_version required_rubygems_version platform`,
	// About the package, or written as it is packed. What "files" does shows in the diff.
	`version authors email date summary description homepage rubyforge_project rubygems_version specification_version
	files test_files extra_rdoc_files rdoc_options has_rdoc cert_chain signing_key original_platform`,
	`metadata.homepage* metadata.source_code_uri metadata.changelog_uri metadata.documentation_uri metadata.bug_tracker_uri
	metadata.mailing_list_uri metadata.wiki_uri metadata.funding_uri metadata.allowed_push_host`,
)

// IdentifyGem returns the name and version in a gem's specification.
func IdentifyGem(text string) (name, version string) {
	// RubyGems writes both first, and YAML nodes can take 400 times the memory of their text.
	const head = 64 << 10
	if len(text) > head {
		text = text[:strings.LastIndex(text[:head], "\n-")+1]
	}
	if documents, _ := document.YAML(text, true); len(documents.Children) > 0 {
		spec := documents.Children[0]
		return spec.Get("name").Text, spec.Get("version", "version").Text
	}
	return "", ""
}

// readGem reads a Gem::Specification, which is stored beside the gem's files and so has no path.
func readGem(r *reading) {
	text := ""
	for _, attached := range r.tree.Attached {
		if attached.File == GemSpec {
			text = attached.Text
		}
	}
	// Parsing takes hundreds of bytes for each item.
	const mostItems = 200_000
	if strings.Count(text, ",")+strings.Count(text, "-") > mostItems {
		r.fail("", errors.New("it has too many items"))
		return
	}
	documents, err := document.YAML(text, true)
	if err != nil {
		r.fail("", err)
	}
	if len(documents.Children) == 0 {
		return
	}
	spec := documents.Children[0]
	for _, d := range spec.Get("dependencies").Items() {
		e := Entry{Kind: Dependency, Scope: ForRuntime, Name: d.Get("name").Text, Automatic: true}
		e.Value = cmp.Or(gemRequirement(d.Get("requirement")), "*")
		if strings.HasSuffix(d.Get("type").Text, "development") {
			e.Scope = ForDev
			e.Automatic = false
		}
		r.add(e)
	}
	folder := Abridged(cmp.Or(spec.Get("bindir").Text, "bin"))
	for _, name := range spec.Get("executables").Items() {
		file := path.Join(folder, name.Text)
		r.add(Entry{Kind: Command, Name: name.Text, Value: file, Path: file})
	}
	for _, file := range spec.Get("extensions").Items() {
		r.add(Entry{Kind: Build, Name: Extension, Value: path.Clean(file.Text), Path: path.Clean(file.Text)})
	}
	for _, folder := range spec.Get("require_paths").Items() {
		if path.Clean(folder.Text) != "lib" {
			r.add(Entry{Kind: EntryPoint, Name: RequirePath, Value: folder.Text})
		}
	}
	for _, license := range spec.Get("licenses").Items() {
		r.add(Entry{Kind: License, Value: license.Text})
	}
	r.add(Entry{Kind: Runtime, Name: "ruby", Value: gemRequirement(spec.Get("required_ruby_version"))})
	r.add(Entry{Kind: Runtime, Name: "rubygems", Value: gemRequirement(spec.Get("required_rubygems_version"))})
	r.add(Entry{Kind: Runtime, Name: "platform", Value: spec.Get("platform").Text})
	source := cmp.Or(spec.Get("metadata", "source_code_uri").Text, spec.Get("homepage").Text)
	r.add(Entry{Kind: Repository, Value: source})
	r.offerNotesPage(spec.Get("metadata", "changelog_uri").Text)

	first := len(r.entries)
	r.addOtherFields(Document{}, spec, "", gemFields)
	for i := first; i < len(r.entries); i++ {
		r.entries[i].Line, r.entries[i].LastLine = 0, 0
	}
}

// gemRequirement writes out a list of pairs, each an operator and a Gem::Version.
func gemRequirement(requirement *document.Node) string {
	var parts []string
	for _, pair := range requirement.Get("requirements").Items() {
		if pair := pair.Items(); len(pair) == 2 {
			parts = append(parts, pair[0].Text+" "+pair[1].Get("version").Text)
		}
	}
	return strings.Join(parts, ", ")
}
