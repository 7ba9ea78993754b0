package meta

import (
	"path"
	"strings"

	"diffpress/content/document"
	"diffpress/content/tree"
)

func readJar(r *reading) {
	var poms []source
	for _, pom := range r.tree.POMs {
		root, _ := document.XML(pom.Text) // it was read before it was kept
		poms = append(poms, source{root, pom.File})
	}
	if len(poms) == 0 { // a copy in the jar is optional, and has nothing of what the project inherits
		poms = []source{r.parse(packedPOM(r.tree), document.XML)}
	}
	readPOM(r, poms...)
	if r.tree.Companion == nil {
		readJarFiles(r)
		return
	}
	// What a build generates, such as a processor's registration, is only in the plain jar.
	sources := r.tree
	first := len(r.entries)
	r.tree = sources.Companion
	readJarFiles(r)
	r.tree = sources
	for i := first; i < len(r.entries); i++ {
		r.entries[i].Path = sources.Companion.Release.File + "!/" + r.entries[i].Path
	}
}

// packedPOM returns the path that a jar's own pom.xml has, if it has one.
func packedPOM(t *tree.Tree) string {
	// A jar that bundles others has their poms too.
	own := "META-INF/maven/" + strings.Replace(t.Package.Name, ":", "/", 1) + "/pom.xml"
	poms := []string{"pom.xml"}
	for _, file := range t.Files {
		if strings.HasPrefix(file.Path, "META-INF/maven/") && path.Base(file.Path) == "pom.xml" {
			poms = append(poms, file.Path)
		}
	}
	if t.File(own) == nil && len(poms) <= 2 {
		return poms[len(poms)-1]
	}
	return own
}

func readJarFiles(r *reading) {
	for _, file := range r.tree.Files {
		if service, found := strings.CutPrefix(file.Path, "META-INF/services/"); found {
			readService(r, file.Path, service)
		}
	}
	r.supplement(readJarManifest)
}

func readService(r *reading, path, service string) {
	r.sections(path, func(_ string, e Entry) {
		e.Kind = EntryPoint
		e.Name = service
		if service == "javax.annotation.processing.Processor" {
			e.Kind = Build
			e.Name = AnnotationProcessor
		}
		e.Value, _, _ = strings.Cut(e.Value, "#")
		r.add(e)
	})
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
			e.Kind = Runtime
			e.Name = "java"
		case "bundle-license":
			e.Kind = License
			e.Name = ""
		default:
			continue
		}
		r.add(e)
	}
}
