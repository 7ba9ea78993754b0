package pkginfo

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"diffpress/content/document"
	"diffpress/content/ecosystem"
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
	// The class files tell which Java they need. Failing those, the POM may, and then MANIFEST.MF.
	readClassVersion(r)
	r.supplement(func(r *reading) { readCompilerTarget(r, project) })
	if r.tree.Companion == nil {
		readJarFiles(r)
	} else {
		readCompanion(r, r.tree.Companion)
	}
	if r.tree.Package.Ecosystem == ecosystem.Maven && !project.POM[0].Exists() && project.files[0].Err == nil {
		r.unread = append(r.unread, "dependencies, since the jar has no POM")
	}
}

func readCompanion(r *reading, jar *tree.Tree) {
	// What a build generates, such as a processor's registration, is only in the plain jar.
	inJar := &reading{Info: &Info{tree: jar, documents: map[string]Document{}}, ecosystem: r.ecosystem, entries: r.entries}
	readJarFiles(inJar)
	for _, e := range inJar.entries[len(r.entries):] {
		e.Path = inCompanion(jar, e.Path)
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

// readClassVersion declares the Java release that the newest class format takes. Classes for later
// releases alone, and the module's descriptor, are not loaded by an older Java.
func readClassVersion(r *reading) {
	const magic, firstMajor = "\xca\xfe\xba\xbe", 44 // the format's version, less that, is Java's
	jar := cmp.Or(r.tree.Companion, r.tree)
	newest := Entry{Kind: Runtime, Name: "java"}
	highest := firstMajor
	for _, file := range jar.Files {
		isClass := path.Ext(file.Path) == ".class" && len(file.Data) >= 8 && strings.HasPrefix(file.Data, magic)
		if !isClass || strings.HasPrefix(file.Path, "META-INF/versions/") || path.Base(file.Path) == "module-info.class" {
			continue
		}
		if major := int(file.Data[6])<<8 | int(file.Data[7]); major > highest {
			highest = major
			newest.Value = strconv.Itoa(major - firstMajor)
			newest.Path = file.Path
		}
	}
	if jar != r.tree {
		newest.Path = inCompanion(jar, newest.Path)
	}
	r.add(newest)
}

func inCompanion(jar *tree.Tree, file string) string { return jar.Release.File + "!/" + file }

// javaRelease spells "1.8" and "JavaSE-1.8" as "8".
func javaRelease(text string) string {
	return strings.TrimPrefix(strings.TrimPrefix(text, "JavaSE-"), "1.")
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

// jarFields describe a jar, and how it was built.
var jarFields = fields(`manifest-version created-by built-* build-* bnd-* tool archiver-version ant-version originally-created-by
	implementation-* specification-* x-compile-* scm-* git-* private-package include-resource eclipse-sourcebundle
	bundle-manifestversion bundle-version bundle-name bundle-description bundle-vendor bundle-docurl bundle-contactaddress
	bundle-copyright bundle-developers bundle-scm`)

func readJarManifest(r *reading) {
	headers := r.parse(JarManifest, document.Headers)
	for name, field := range headers.Fields() {
		e := Entry{Name: name, Value: strings.ReplaceAll(field.Text, "\n ", ""), Path: headers.Path, Line: field.Line}
		e.LastLine = e.Line + strings.Count(field.Text, "\n")
		switch name {
		case "main-class":
			e.Kind = Command
		case "premain-class", "agent-class", "launcher-agent-class", "automatic-module-name":
			e.Kind = EntryPoint
		case "bundle-requiredexecutionenvironment":
			e.Kind = Runtime
			e.Name = "java"
			e.Value = javaRelease(e.Value)
		case "bundle-license":
			e.Kind = License
			e.Name = ""
		default:
			if jarFields.below(name) != nil {
				continue
			}
			e.Kind = Field
		}
		r.add(e)
	}
}
