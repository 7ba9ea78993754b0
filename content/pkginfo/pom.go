package pkginfo

import (
	"cmp"
	"slices"
	"strings"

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
	expand func(string) string
}

// readPOM reads a Maven project as Maven does: with what it inherits, its properties and its managed versions.
// An imported BOM is not read, so a version that it sets shows as "managed", beside the BOM's own.
func readPOM(r *reading, parsed Project) {
	p := project{parsed, parsed.POM.Expander()}
	files := p.files
	p.dependencies(r)

	for _, name := range []string{"maven.compiler.release", "maven.compiler.target"} {
		value, at := p.POM.Get("properties", name)
		r.add(p.entry(files[at], value, Runtime, "java"))
	}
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
	}
}

func (p project) entry(file Document, value *document.Node, kind Kind, name string) Entry {
	e := file.entry(value, kind, name)
	e.Value = p.expand(e.Value)
	return e
}

func (p project) value(n *document.Node, key string) string { return p.expand(n.Get(key).Text) }

func (p project) name(d *document.Node) string {
	return p.value(d, "groupId") + ":" + p.value(d, "artifactId")
}

// key is what Maven tells two dependencies apart by.
func (p project) key(d *document.Node) string {
	return p.name(d) + ":" + cmp.Or(p.value(d, "type"), "jar") + ":" + p.value(d, "classifier")
}

// managing returns the entry for a parent or a BOM. One that is released with the project is no news.
func (p project) managing(file Document, d *document.Node, role string) Entry {
	e := file.entry(d.Get("artifactId"), Dependency, p.name(d))
	version := p.value(d, "version")
	if version == p.expand("${project.version}") {
		version = "this version"
	}
	e.Scope = ForBuild
	e.Value = version + " (" + role + ")"
	return e
}

func (p project) dependencies(r *reading) {
	managed := map[string]*document.Node{}
	for _, file := range slices.Backward(p.files) {
		for _, d := range file.Get("dependencyManagement", "dependencies").Children {
			managed[p.key(d)] = d
			if p.value(d, "scope") == "import" {
				r.add(p.managing(file, d, "BOM"))
			}
		}
	}
	declared := map[string]int{} // the nearest file that has each key
	for at, file := range p.files {
		// Of a dependency's profiles, only those that switch themselves on can count.
		sections := slices.DeleteFunc(slices.Clone(file.Get("profiles").Children), func(profile *document.Node) bool {
			return !profile.Get("activation").Exists()
		})
		for _, section := range append(sections, file.Node) {
			for _, d := range section.Get("dependencies").Children {
				key := p.key(d)
				if nearest, overridden := declared[key]; overridden && nearest < at {
					continue
				}
				e := p.dependency(file, d, cmp.Or(managed[key], d))
				if section == file.Node {
					declared[key] = at
				} else {
					e.Value += " (profile " + Abridged(section.Get("id").Text) + ")"
				}
				r.add(e)
			}
		}
	}
}

func (p project) dependency(file Document, d, managed *document.Node) Entry {
	value := func(key string) string { return cmp.Or(p.value(d, key), p.value(managed, key)) }
	e := file.entry(d.Get("artifactId"), Dependency, p.name(d))
	e.Scope = cmp.Or(mavenScopes[value("scope")], ForRuntime)
	if e.Scope == ForRuntime && p.value(d, "optional") == "true" {
		e.Scope = ForOptional
	}
	e.Source = value("systemPath")
	e.Automatic = e.Scope == ForRuntime
	version := cmp.Or(strings.TrimSpace(value("version")+" "+e.Source), "managed")
	e.Value = strings.TrimSpace(version + " " + value("classifier"))
	return e
}
