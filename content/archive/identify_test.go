package archive

import (
	"crypto/sha256"
	"fmt"
	"testing"
)

func TestIdentity(t *testing.T) {
	npm := `{"name": "@scope/demo", "version": "1.0.0", "NAME": "other"}`
	python := "Metadata-Version: 2.1\r\nName: My_Demo\r\nVersion: 1.10\r\n\r\nName: other\r\n"
	cargo := "[package]\nname = \"demo\"\nversion = \"0.1.0+x\"\n"
	pom := func(artifact string) item {
		return file("META-INF/maven/org.example/"+artifact+"/pom.properties", "#\ngroupId=org.example\nartifactId="+artifact+"\nversion=2.0\n")
	}
	tests := []struct{ name, data, want string }{
		{"npm", tgzOf(file("package/PKG-INFO", python), file("package/package.json", "\ufeff"+npm)), "npm:@scope/demo 1.0.0"},
		{"sdist.tar.gz", tgzOf(file("d-1.10/package.json", npm), file("d-1.10/PKG-INFO", python)), "pypi:my-demo 1.10"},
		{"x.whl", zipOf(file("package.json", npm), file("d-1.dist-info/METADATA", python)), "pypi:my-demo 1.10"},
		{"x.crate", tgzOf(file("d/package.json", npm), file("d/Cargo.toml", cargo)), "cargo:demo 0.1.0+x"},
		{"gem", tarOf(gemMembersOf(file("package.json", npm))...), "gem:demo 1.10"},
		{"v1.0.0.zip", zipOf(file("example.com/A/m/v2@v2.0.0/a.go", "")), "golang:example.com/A/m/v2 v2.0.0"},
		{"x.jar", zipOf(pom("demo")), "maven:org.example:demo 2.0"},
		{"demo-2.0-sources.jar", zipOf(pom("a"), pom("demo")), "maven:org.example:demo 2.0"},
		{"app-3.1.jar", zipOf(pom("a"), pom("b")), "local:app 3.1"},
		{"src-2.1.zip", zipOf(file("s/pyproject.toml", "[project]\nname = 'a.b'\ndynamic = ['version']\n")), "pypi:a-b 2.1"},
		{"src-v1.2.0.tar.gz", tgzOf(file("s/go.mod", "module example.com/m\n")), "golang:example.com/m v1.2.0"},
		{"ws.tar", tarOf(file("Cargo.toml", "[package]\nname = 'w'\nversion.workspace = true\n")), "cargo:w "},
		{"broken-1.2.tgz", tgzOf(file("package/package.json", "{")), "local:broken 1.2"},
		{"My_App-1.0-py3-none-any.whl", zipOf(), "pypi:my-app 1.0"},
		{"utf-8-validate-6.0.3-rc.1.TAR.GZ", tgzOf(), "local:utf-8-validate 6.0.3-rc.1"},
		{"site-2024-01-02.zip", zipOf(), "local:site 2024-01-02"},
		{"old.tgz", tgzOf(), "local:old "},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			release := read(t, test.name, test.data).Release
			if got := release.Package.String() + " " + release.Version; got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
			if release.File != test.name || release.Size != int64(len(test.data)) || release.SHA256 != fmt.Sprintf("%x", sha256.Sum256([]byte(test.data))) {
				t.Errorf("wrong file facts: %+v", release)
			}
			if quick, err := Identify(t.Context(), save(t, test.name, test.data), DefaultLimits); quick != release {
				t.Errorf("Identify gives %+v (%v), Read %+v", quick, err, release)
			}
		})
	}
}
