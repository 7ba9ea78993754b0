package registrytest

import (
	"crypto/sha1"
	"fmt"
	"maps"
	"slices"
	"strings"
)

func coordinates(name string) string {
	group, artifact, _ := strings.Cut(name, ":")
	return "<groupId>" + group + "</groupId><artifactId>" + artifact + "</artifactId>"
}

func jarStem(r Release) string {
	_, artifact, _ := strings.Cut(r.Name, ":")
	return artifact + "-" + r.Version
}

func packJar(r Release) (string, []byte) {
	files := r.filesWith(map[string]string{"META-INF/MANIFEST.MF": "Manifest-Version: 1.0\n"})
	return strings.TrimSuffix(jarStem(r)+"-"+r.Variant, "-") + ".jar", zipOf("", files)
}

func mavenFolder(name string) string {
	group, artifact, _ := strings.Cut(name, ":")
	return "/maven/" + strings.ReplaceAll(group, ".", "/") + "/" + artifact + "/"
}

func jarPath(a Artifact) string { return mavenFolder(a.Name) + a.Version + "/" + a.File }

func indexMaven(s *Server, all []Artifact) {
	addSidecar := func(path string) { s.pages[path+".sha1"] = textPage(fmt.Sprintf("%x\n", sha1.Sum(s.pages[path].body))) }
	name := all[0].Name
	versions := ""
	for _, a := range all {
		dependencies := ""
		for _, other := range slices.Sorted(maps.Keys(a.Dependencies)) {
			dependencies += "<dependency>" + coordinates(other) + "<version>" + a.Dependencies[other] + "</version></dependency>"
		}
		version := "<version>" + a.Version + "</version>"
		pom := mavenFolder(name) + a.Version + "/" + jarStem(a.Release) + ".pom"
		s.pages[pom] = textPage("<project><modelVersion>4.0.0</modelVersion>" + coordinates(name) + version + "<dependencies>" + dependencies + "</dependencies></project>")
		addSidecar(pom)
		addSidecar(a.Path)
		if !strings.Contains(versions, version) {
			versions += version
		}
	}
	metadata := mavenFolder(name) + "maven-metadata.xml"
	s.pages[metadata] = textPage(`<?xml version="1.0" encoding="UTF-8"?><metadata>` + coordinates(name) + "<versioning><versions>" + versions + "</versions></versioning></metadata>")
	addSidecar(metadata)
}
