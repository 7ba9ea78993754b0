package main

import (
	"crypto/sha1"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"diffpress/content/ecosystem"
	"diffpress/content/registry/registrytest"
)

// A mavenProject is a project with a repository of its own, whose group is "org.example".
type mavenProject struct {
	project
	server *registrytest.Server
}

func newMavenProject(t *testing.T) mavenProject {
	return mavenProject{newProject(t), registrytest.New(t)}
}

// publish serves a sources jar, and a plain jar with the given files.
func (p mavenProject) publish(artifact, version string, plain map[string]string) {
	release := registrytest.Release{Ecosystem: ecosystem.Maven, Name: "org.example:" + artifact, Version: version, Files: plain}
	p.server.Publish(release)
	release.Variant = "sources"
	release.Files = map[string]string{"Kit.java": "class Kit { int n = " + version + "; }\n"}
	p.server.Publish(release)
}

func (p mavenProject) pom(artifact, version, content string) {
	p.server.Serve(fmt.Sprintf("/maven/org/example/%s/%s/%[1]s-%[2]s.pom", artifact, version),
		fmt.Appendf(nil, "<project>%s%s</project>", coordinates(artifact, version), content))
}

func coordinates(artifact, version string) string {
	return "<groupId>org.example</groupId><artifactId>" + artifact + "</artifactId><version>" + version + "</version>"
}

// expectReport compares versions 1 and 2, and looks for each text in the report's JSON. One after "!" must be absent.
func (p mavenProject) expectReport(artifact, flags string, texts ...string) {
	p.Helper()
	args := strings.Fields("diff maven:org.example:" + artifact + " 1 2 -o out.json --registry maven=" + p.server.Address(ecosystem.Maven) + " " + flags)
	if output, err := p.command("diffpress", args...).CombinedOutput(); err != nil {
		p.Fatalf("%v: %s", err, output)
	}
	data, _ := os.ReadFile(p.path("out.json"))
	data, _ = json.Marshal(json.RawMessage(data))
	for _, text := range texts {
		if text, absent := strings.CutPrefix(text, "!"); strings.Contains(string(data), text) == absent {
			p.Errorf("%s is absent, or should be, in\n%s", text, data)
		}
	}
}

func TestMavenReadsThePOMItsParentsAndThePlainJar(t *testing.T) {
	p := newMavenProject(t)
	p.publish("kit", "1", nil)
	p.publish("kit", "2", map[string]string{"META-INF/services/javax.annotation.processing.Processor": "kit.Generator\n"})
	for version, license := range map[string]string{"1": "MIT", "2": "GPL-3.0-only"} {
		p.pom("top", version, "<licenses><license><name>"+license+"</name></license></licenses><properties><v>0</v></properties>"+
			"<dependencyManagement><dependencies><dependency>"+coordinates("left", "${v}.5")+"</dependency></dependencies></dependencyManagement>")
		p.pom("base", version, "<parent>"+coordinates("top", version)+"</parent>")
	}
	p.pom("kit", "1", "<parent>"+coordinates("base", "1")+"</parent>")
	p.pom("kit", "2", "<parent>"+coordinates("base", "2")+"</parent><properties><v>7</v></properties>"+
		"<dependencies><dependency><groupId>${project.groupId}</groupId><artifactId>left</artifactId></dependency></dependencies>")
	for _, flags := range []string{"", "--offline"} {
		p.expectReport("kit", flags, `"file":"kit-2-sources.jar"`, `"file":"kit-2.jar"`, `"file":"kit-2.pom"`,
			`"name":"org.example:left","new":"7.5"`, `"old":"MIT","new":"GPL-3.0-only"`, `"new":"kit.Generator"`, "!not compared", "!(parent)")
	}

	// The release before cached neither POMs nor the plain jars.
	for _, pattern := range []string{"listings/*", "archives/*/entry"} {
		paths, _ := filepath.Glob(p.path("cache/v1/" + pattern))
		for _, path := range paths {
			data, _ := os.ReadFile(path)
			if strings.Contains(string(data), `"value":"PHByb2plY3Q+`) || strings.Contains(string(data), `"name":"kit-2.jar"`) {
				os.Remove(path)
			}
		}
	}
	p.expectReport("kit", "--offline", "Kit.java", "kit-1.pom is not in the cache", "kit-2.jar is not in the cache", "!GPL", "!kit-1.jar")

	p.server.Remove("/maven/org/example/top/2/top-2.pom") // what only one side inherits is no change
	p.expectReport("kit", "", "top-2.pom is not in the repository", `!"MIT"`, `"new":"managed"`)
	p.pom("top", "2", "<parent>"+coordinates("base", "2")+"</parent>")
	p.expectReport("kit", "", "a line of parents that does not end")
}

func TestAPlainJarThatStaysClosedIsHigh(t *testing.T) {
	p := newMavenProject(t)
	p.publish("kit", "1", nil)
	p.publish("kit", "2", nil)
	const jar = "/maven/org/example/kit/2/kit-2.jar"
	const damaged = "PK\x03\x04 and no more"
	p.server.Serve(jar, []byte(damaged))
	p.server.Serve(jar+".sha1", fmt.Appendf(nil, "%x", sha1.Sum([]byte(damaged))))
	p.expectReport("kit", "", "Kit.java", `"id":"not-opened","level":"high"`, "kit-2.jar (")
	p.expectReport("kit", "--inside=false", "!not-opened")
}

func TestMavenFollowsRelocations(t *testing.T) {
	p := newMavenProject(t)
	p.publish("kit", "1", nil)
	p.publish("new-kit", "2", nil)
	moved := func(to string) string {
		return "<distributionManagement><relocation><artifactId>" + to + "</artifactId></relocation></distributionManagement>"
	}
	p.pom("kit", "2", moved("between"))
	p.pom("between", "2", moved("new-kit"))
	p.expectReport("kit", "", `"name":"org.example:kit"`, `"file":"new-kit-2-sources.jar"`, `"relocated":"org.example:new-kit:2"`)

	p.pom("circle", "1", moved("round"))
	p.pom("round", "1", moved("circle"))
	output, _ := p.command("diffpress", "diff", "maven:org.example:circle", "1", "2", "--registry", "maven="+p.server.Address(ecosystem.Maven)).CombinedOutput()
	if !strings.Contains(string(output), "its relocations do not end") {
		t.Errorf("got %s", output)
	}
}

func TestMavenComparesTheBarePOMsOfABOM(t *testing.T) {
	p := newMavenProject(t)
	for _, version := range []string{"1", "2"} {
		p.pom("bom", version, "<packaging>pom</packaging>\n<properties><left>"+version+".5</left></properties>")
	}
	p.expectReport("bom", "", `"file":"bom-2.pom"`, `"path":"pom.xml"`, `"status":"modified"`)
}
