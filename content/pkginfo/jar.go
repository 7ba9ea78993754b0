package pkginfo

import (
	"path"
	"strings"

	"diffpress/content/document"
	"diffpress/content/tree"
)

func identifyJar(text string) (name, version string) {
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

func readJar(r *reading) {
	project := r.Project()
	for _, file := range project.files {
		r.checked(file)
	}
	readPOM(r, project)
	jar := r.tree.Companion
	if jar == nil {
		readJarFiles(r)
		return
	}
	// What a build generates, such as a processor's registration, is only in the plain jar.
	inJar := &reading{Info: &Info{tree: jar, documents: map[string]Document{}}, ecosystem: r.ecosystem, entries: r.entries}
	readJarFiles(inJar)
	for _, e := range inJar.entries[len(r.entries):] {
		e.Path = jar.Release.File + "!/" + e.Path
		r.entries = append(r.entries, e)
	}
	r.faults = append(r.faults, inJar.faults...)
}

// packedPOM returns the path that a jar's own pom.xml has, if it has one.
func packedPOM(t *tree.Tree) string {
	// A jar that bundles others has their poms too.
	own := mavenFolder + strings.Replace(t.Package.Name, ":", "/", 1) + "/" + POMFile
	poms := []string{POMFile}
	for _, file := range t.Files {
		if strings.HasPrefix(file.Path, mavenFolder) && path.Base(file.Path) == POMFile {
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
	headers := r.parse(JarManifest, document.Headers)
	for name, field := range headers.Fields() {
		e := Entry{Name: name, Value: strings.ReplaceAll(field.Text, "\n ", ""), Path: headers.Path, Line: field.Line}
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
