package meta

import (
	"cmp"
	"encoding/xml"
	"io"
	"path"
	"strings"
)

// A pom is the part of a Maven project that matters here. What it inherits is not in the jar.
type pom struct {
	Version       string `xml:"version"`
	ParentVersion string `xml:"parent>version"`
	Properties    struct {
		All []pomText `xml:",any"`
	} `xml:"properties"`
	Dependencies []struct {
		Group      string  `xml:"groupId"`
		Artifact   pomText `xml:"artifactId"`
		Version    string  `xml:"version"`
		Scope      string  `xml:"scope"`
		Optional   string  `xml:"optional"`
		SystemPath string  `xml:"systemPath"`
	} `xml:"dependencies>dependency"`
	Licenses []pomText `xml:"licenses>license>name"`
	Source   pomText   `xml:"scm>url"`
}

// A pomText is an element's text, with its name and line.
type pomText struct {
	name, text string
	line       int
}

func (t *pomText) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	t.name = start.Name.Local
	t.line, _ = d.InputPos()
	err := d.DecodeElement(&t.text, &start)
	t.text = strings.TrimSpace(t.text)
	return err
}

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

func readPom(r *reading, path string) {
	text, found := r.text(path)
	if !found {
		return
	}
	// All that is read here is ASCII, whatever encoding the file declares.
	decoder := xml.NewDecoder(strings.NewReader(strings.ToValidUTF8(text, "\ufffd")))
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	decoder.Entity = xml.HTMLEntity
	var project pom
	if err := decoder.Decode(&project); err != nil {
		r.fail(path, err)
		return
	}
	properties := map[string]string{"${project.version}": cmp.Or(project.Version, project.ParentVersion)}
	for _, property := range project.Properties.All {
		properties["${"+property.name+"}"] = property.text
	}
	resolve := func(value string) string {
		return cmp.Or(properties[strings.TrimSpace(value)], strings.TrimSpace(value))
	}

	for _, d := range project.Dependencies {
		scope := cmp.Or(mavenScopes[resolve(d.Scope)], ForRuntime)
		if scope == ForRuntime && resolve(d.Optional) == "true" {
			scope = ForOptional
		}
		r.add(Entry{
			Kind: Dependency, Scope: scope, Name: resolve(d.Group) + ":" + d.Artifact.text,
			Value:  cmp.Or(strings.TrimSpace(resolve(d.Version)+" "+resolve(d.SystemPath)), "managed"),
			Source: resolve(d.SystemPath), Automatic: scope == ForRuntime, Path: path, Line: d.Artifact.line,
		})
	}
	for _, property := range project.Properties.All {
		if property.name == "maven.compiler.release" || property.name == "maven.compiler.target" {
			r.add(Entry{Kind: Runtime, Name: "java", Value: resolve(property.text), Path: path, Line: property.line})
		}
	}
	for _, license := range project.Licenses {
		r.add(Entry{Kind: License, Value: license.text, Path: path, Line: license.line})
	}
	r.add(Entry{Kind: Repository, Value: project.Source.text, Path: path, Line: project.Source.line})
}

func readJarManifest(r *reading) {
	const path = "META-INF/MANIFEST.MF"
	text, _ := r.text(path)
	fields, err := headers(text)
	if err != nil {
		r.fail(path, err)
	}
	for _, field := range fields {
		e := Entry{Name: field.name, Value: strings.ReplaceAll(field.value, "\n ", ""), Path: path, Line: field.line}
		switch field.name {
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
