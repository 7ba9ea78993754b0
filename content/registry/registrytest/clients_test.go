package registrytest

import (
	"bytes"
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
)

// These tests show that the server speaks as real registries do: each ecosystem's own
// client chooses a version from its listing, checks the hash, and keeps the same bytes.

// publishTwo publishes a package in two versions, of which the newer needs a second
// package. It returns what a client must fetch.
func publishTwo(server *Server, eco ecosystem.ID, name, v, variant string) []Artifact {
	release := Release{Ecosystem: eco, Name: name, Version: v + "1.9.0", Variant: variant, Files: map[string]string{"lib/kit.txt": "one\n"}}
	server.Publish(release)
	release.Version = v + "1.10.0"
	release.Dependencies = map[string]string{name + "part": v + "0.1.0"}
	return []Artifact{
		server.Publish(release),
		server.Publish(Release{Ecosystem: eco, Name: name + "part", Version: v + "0.1.0", Files: release.Files}),
	}
}

func run(t *testing.T, cmd *exec.Cmd, files map[string]string, env ...string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(cmd.Dir, name)
		must(os.MkdirAll(filepath.Dir(path), 0o777))
		must(os.WriteFile(path, []byte(text), 0o666))
	}
	cmd.Env = append(cmd.Env, env...)
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, output)
	}
}

func expectFetched(t *testing.T, pattern string, want Artifact) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(pattern, want.File))
	for _, path := range paths {
		if data, _ := os.ReadFile(path); bytes.Equal(data, want.Data) {
			return
		}
	}
	t.Errorf("the client did not keep %s; found %v", want.File, paths)
}

func TestCargoFetches(t *testing.T) {
	t.Parallel()
	server := New(t)
	cmd := Command(t, "cargo", "fetch")
	artifacts := publishTwo(server, ecosystem.Cargo, "kit", "", "")
	server.Publish(Release{Ecosystem: ecosystem.Cargo, Name: "kit", Version: "1.11.0", Facts: tree.Facts{Yanked: true}})
	home, _ := os.UserHomeDir()
	run(t, cmd, map[string]string{
		"Cargo.toml":         "[package]\nname = \"app\"\nversion = \"0.1.0\"\n[dependencies]\nkit = \"1\"\n",
		"src/lib.rs":         "",
		".cargo/config.toml": "[source.crates-io]\nreplace-with = \"test\"\n[source.test]\nregistry = \"sparse+" + server.Address(ecosystem.Cargo) + "\"\n",
	}, "RUSTUP_HOME="+cmp.Or(os.Getenv("RUSTUP_HOME"), filepath.Join(home, ".rustup")), "RUSTUP_AUTO_INSTALL=0")
	for _, artifact := range artifacts {
		expectFetched(t, cmd.Dir+"/.cargo/registry/cache/*", artifact)
	}
}

func TestBundlerFetches(t *testing.T) {
	t.Parallel()
	server := New(t)
	cmd := Command(t, "bundle", "install")
	artifacts := publishTwo(server, ecosystem.Gem, "kit", "", "")
	run(t, cmd, map[string]string{"Gemfile": "source \"" + server.Address(ecosystem.Gem) + "\"\ngem \"kit\"\n"}, "BUNDLE_PATH=vendor")
	for _, artifact := range artifacts {
		expectFetched(t, cmd.Dir+"/vendor/ruby/*/cache", artifact)
	}
}

func TestGoFetches(t *testing.T) {
	t.Parallel()
	server := New(t)
	cmd := Command(t, "go", "get", "example.com/Kit@latest", "example.com/Kitpart@v0.1.0")
	artifacts := publishTwo(server, ecosystem.Golang, "example.com/Kit", "v", "")
	run(t, cmd, map[string]string{"go.mod": "module app\n\ngo 1.21\n"},
		"GOPROXY="+server.Address(ecosystem.Golang), "GOSUMDB=off", "GOFLAGS=-modcacherw", "GOTOOLCHAIN=local")
	for _, artifact := range artifacts {
		expectFetched(t, cmd.Dir+"/go/pkg/mod/cache/download/example.com/*/@v", artifact)
	}
}

func TestMavenFetches(t *testing.T) {
	t.Parallel()
	plugins, err := Command(t, "maven-plugin-repository").Output()
	if err != nil {
		t.Fatal(err)
	}
	server := New(t)
	cmd := Command(t, "mvn", "--batch-mode", "--strict-checksums", "-s", "settings.xml", "-gs", "settings.xml", "-Dmaven.repo.local=local",
		"org.apache.maven.plugins:maven-dependency-plugin:3.6.1:resolve")
	must(os.CopyFS(filepath.Join(cmd.Dir, "local"), os.DirFS(filepath.Clean(strings.TrimSpace(string(plugins))))))
	artifacts := publishTwo(server, ecosystem.Maven, "org.example:kit", "", "sources")
	run(t, cmd, map[string]string{
		"settings.xml": "<settings><mirrors><mirror><id>test</id><mirrorOf>*</mirrorOf><url>" + server.Address(ecosystem.Maven) + "</url></mirror></mirrors></settings>",
		"pom.xml": "<project><modelVersion>4.0.0</modelVersion>" + coordinates("org.example:app") + "<version>1</version><dependencies><dependency>" +
			coordinates("org.example:kit") + "<version>[1,2)</version><classifier>sources</classifier></dependency></dependencies></project>",
	}, "JAVA_HOME="+os.Getenv("JAVA_HOME"), "MAVEN_SKIP_RC=1", "MAVEN_OPTS=-XX:TieredStopAtLevel=1 -Duser.home="+cmd.Dir)
	for _, artifact := range artifacts {
		expectFetched(t, cmd.Dir+"/local/org/example/*/*", artifact)
	}
}
