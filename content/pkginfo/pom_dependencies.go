package pkginfo

import (
	"cmp"
	"slices"
	"strings"

	"diffpress/content/document"
)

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
	e.LastLine = d.LastLine()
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
			} else if p.POM[0].Get("packaging").Text == "pom" { // a BOM or a parent is there to set these
				e := p.dependency(file, d, d)
				e.Scope = ForIndirect
				e.Automatic = false
				r.add(e)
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
	e.LastLine = d.LastLine()
	e.When = cmp.Or(p.otherSettings(d), p.otherSettings(managed))
	e.Source = value("systemPath")
	e.Automatic = e.Scope == ForRuntime
	version := cmp.Or(strings.TrimSpace(value("version")+" "+e.Source), "managed")
	e.Value = strings.TrimSpace(version + " " + value("classifier"))
	return e
}

// otherSettings returns a dependency's type, its exclusions and the like.
func (p project) otherSettings(d *document.Node) string {
	if _, done := p.settings[d]; !done {
		p.settings[d] = p.expand(otherSettings(d, mavenDependencyFields))
	}
	return p.settings[d]
}
