package meta

import (
	"cmp"
	"path"
	"strings"

	"diffpress/content/document"
)

var mavenScopes = map[string]Scope{"test": ForDev, "provided": ForPeer}

func readJar(r *reading) {
	// A jar that bundles others has their poms too.
	own := "META-INF/maven/" + strings.Replace(r.tree.Package.Name, ":", "/", 1) + "/pom.xml"
	poms := []string{"pom.xml"}
	for _, file := range r.tree.Files {
		if strings.HasPrefix(file.Path, "META-INF/maven/") && path.Base(file.Path) == "pom.xml" {
			poms = append(poms, file.Path)
		}
		if service, found := strings.CutPrefix(file.Path, "META-INF/services/"); found {
			readService(r, file.Path, service)
		}
	}
	if r.tree.File(own) == nil && len(poms) <= 2 {
		own = poms[len(poms)-1]
	}
	readPom(r, own)
	r.supplement(readJarManifest)
}

func readService(r *reading, path, service string) {
	r.sections(path, func(_ string, e Entry) {
		e.Kind, e.Name = EntryPoint, service
		if service == "javax.annotation.processing.Processor" {
			e.Kind, e.Name = Build, AnnotationProcessor
		}
		e.Value, _, _ = strings.Cut(e.Value, "#")
		r.add(e)
	})
}

// readPom reads a Maven project. What it inherits is not in the jar.
func readPom(r *reading, path string) {
	pom := r.parse(path, document.XML)
	properties := map[string]string{"${project.version}": cmp.Or(pom.Get("version").Text, pom.Get("parent", "version").Text)}
	for name, property := range pom.Get("properties").Fields() {
		properties["${"+name+"}"] = property.Text
	}
	resolve := func(n *document.Node, key string) string { return cmp.Or(properties[n.Get(key).Text], n.Get(key).Text) }

	for _, d := range pom.Get("dependencies").Fields() {
		e := pom.entry(d.Get("artifactId"), Dependency, resolve(d, "groupId")+":"+d.Get("artifactId").Text)
		if e.Scope = cmp.Or(mavenScopes[resolve(d, "scope")], ForRuntime); e.Scope == ForRuntime && resolve(d, "optional") == "true" {
			e.Scope = ForOptional
		}
		e.Source, e.Automatic = resolve(d, "systemPath"), e.Scope == ForRuntime
		e.Value = cmp.Or(strings.TrimSpace(resolve(d, "version")+" "+e.Source), "managed")
		r.add(e)
	}
	for _, name := range []string{"maven.compiler.release", "maven.compiler.target"} {
		e := pom.entry(pom.Get("properties", name), Runtime, "java")
		e.Value = resolve(pom.Get("properties"), name)
		r.add(e)
	}
	for _, license := range pom.Get("licenses").Fields() {
		r.add(pom.entry(license.Get("name"), License, ""))
	}
	r.add(pom.entry(pom.Get("scm", "url"), Repository, ""))
}

func readJarManifest(r *reading) {
	manifest := r.parse("META-INF/MANIFEST.MF", document.Headers)
	for name, field := range manifest.Fields() {
		e := Entry{Name: name, Value: strings.ReplaceAll(field.Text, "\n ", ""), Path: manifest.path, Line: field.Line}
		switch name {
		case "main-class":
			e.Kind = Command
		case "premain-class", "agent-class", "launcher-agent-class", "automatic-module-name":
			e.Kind = EntryPoint
		case "bundle-requiredexecutionenvironment":
			e.Kind, e.Name = Runtime, "java"
		case "bundle-license":
			e.Kind, e.Name = License, ""
		default:
			continue
		}
		r.add(e)
	}
}
