package pkginfo

import (
	"slices"

	"diffpress/content/document"
)

var mavenScopes = map[string]Scope{"test": ForDev, "provided": ForPeer}

// A Project is a Maven release's POM with its parents, the nearest first.
type Project struct {
	POM   document.POM
	files []Document
}

// Project returns the POMs that lie beside the tree, or else the one inside it.
func (i *Info) Project() Project { return i.project() }

func (i *Info) readProject() (p Project) {
	for _, pom := range i.tree.Attached {
		if pom.File == GemSpec {
			continue
		}
		root, _ := document.XML(pom.Text) // it was read before it was kept
		p.files = append(p.files, Document{Node: root, Path: pom.File})
	}
	if len(p.files) == 0 { // a copy in the jar is optional, and has nothing of what the project inherits
		p.files = []Document{i.document(packedPOM(i.tree), document.XML)}
	}
	for _, file := range p.files {
		p.POM = append(p.POM, file.Node)
	}
	return p
}

// A project is a Project whose properties are being expanded.
type project struct {
	Project
	expand   func(string) string
	settings map[*document.Node]string // of each dependency, since many can share one that is managed
}

func newProject(parsed Project) project {
	return project{parsed, parsed.POM.Expander(), map[*document.Node]string{}}
}

// readPOM reads a Maven project as Maven does: with what it inherits, its properties and its managed versions.
// An imported BOM is not read, so a version that it sets shows as "managed", beside the BOM's own.
func readPOM(r *reading, parsed Project) {
	p := newProject(parsed)
	files := p.files
	p.dependencies(r)

	licenses, at := p.POM.Get("licenses")
	for _, license := range licenses.Children {
		name, _ := document.POM{license}.Get("name")
		if name.Text == "" {
			name = license.Get("url")
		}
		r.add(p.entry(files[at], name, License, ""))
	}
	address, at := p.POM.Get("scm", "url")
	r.add(files[at].entry(address, Repository, "")) // as written, since ${project.version} would make it news each time
	for _, file := range files {
		// Maven asks these for the project's dependencies, in its users' builds too.
		for _, repository := range file.Get("repositories").Children {
			r.add(p.entry(file, repository.Get("url"), Repository, "for dependencies: "+repository.Get("id").Text))
		}
	}
	if parent := files[0].Get("parent"); parent.Exists() {
		r.add(p.managing(files[0], parent, "parent"))
		// A parent of another version is a row of its own. One that is released with the project can change unseen.
		if len(r.tree.Attached) == 0 && p.value(parent, "version") == p.expand("${project.version}") {
			r.unread = append(r.unread, "what the POM inherits, since its parent is not at hand")
		}
	}
	if packaging := files[0].Get("packaging"); packaging.Text != "jar" {
		r.add(p.entry(files[0], packaging, Field, "packaging"))
	}
	r.addOtherFields(files[0], files[0].Node, "", pomFields)
}

var (
	pomFields = fields(
		// Declared by readPOM. Properties count where they are used.
		`dependencies dependencyManagement profiles properties parent licenses scm repositories packaging`,
		// About the project.
		`modelVersion groupId artifactId version name description url inceptionYear organization developers contributors
		mailingLists issueManagement ciManagement`,
		// They count only in the project's own build.
		`build reporting modules pluginRepositories prerequisites distributionManagement.repository
		distributionManagement.snapshotRepository distributionManagement.site distributionManagement.downloadUrl`,
	)
	mavenDependencyFields = fields("groupId artifactId version scope optional systemPath classifier")
)

// readCompilerTarget finds the Java release that the POM compiles for. The plug-in's own
// setting goes before the property, and "release" before "target".
func readCompilerTarget(r *reading, parsed Project) {
	p := newProject(parsed)
	add := func(file Document, setting *document.Node) bool {
		e := p.entry(file, setting, Runtime, "java")
		e.Value = javaRelease(e.Value)
		r.add(e)
		return e.Value != ""
	}
	for _, name := range []string{"release", "target"} {
		for _, file := range p.files {
			plugins := slices.Concat(file.Get("build", "plugins").Children, file.Get("build", "pluginManagement", "plugins").Children)
			for _, plugin := range plugins {
				if plugin.Get("artifactId").Text == "maven-compiler-plugin" && add(file, plugin.Get("configuration", name)) {
					return
				}
			}
		}
		if property, at := p.POM.Get("properties", "maven.compiler."+name); add(p.files[at], property) {
			return
		}
	}
}

func (p project) entry(file Document, value *document.Node, kind Kind, name string) Entry {
	e := file.entry(value, kind, name)
	e.Value = p.expand(e.Value)
	return e
}

func (p project) value(n *document.Node, key string) string { return p.expand(n.Get(key).Text) }
