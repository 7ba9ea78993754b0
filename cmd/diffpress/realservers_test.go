package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"diffpress/content/ecosystem"
	"diffpress/content/registry/registrytest"
)

// TestASiteFromRealServers builds from pypiserver and verdaccio, without and with passwords,
// and then again offline once both have stopped.
func TestASiteFromRealServers(t *testing.T) {
	for name, private := range map[string]bool{"public": false, "private": true} {
		t.Run(name, func(t *testing.T) {
			site := realServerSite{dir: t.TempDir()}
			for _, entry := range os.Environ() {
				if name, _, _ := strings.Cut(entry, "="); name != "" && name != "PATH" {
					t.Setenv(name, "")
				}
			}
			t.Setenv("HOME", site.dir)
			t.Setenv("DIFFPRESS_CACHE", filepath.Join(site.dir, "cache"))

			var online map[string]string
			if !t.Run("online", func(t *testing.T) { online = site.buildOnline(t, private) }) || online == nil {
				return
			}
			site.build(t, "again", "--offline")
			if offline := site.read(t, "again"); offline["index.json"] != online["index.json"] {
				t.Errorf("offline, index.json is\n%s\nand not\n%s", offline["index.json"], online["index.json"])
			}
			for path, text := range site.read(t, ".") {
				if path != ".netrc" && strings.Contains(text, "sesame") {
					t.Errorf("%s holds the password", path)
				}
			}
		})
	}
}

type realServerSite struct{ dir string }

func (s realServerSite) buildOnline(t *testing.T, private bool) map[string]string {
	releases := func(eco ecosystem.ID, name, path string) (all []registrytest.Release) {
		for i, version := range []string{"1.9.0", "1.10.0", "2.0.0"} {
			all = append(all, registrytest.Release{Ecosystem: eco, Name: name, Version: version, Files: map[string]string{path: fmt.Sprintf("answer = %d\n", 40+i)}})
		}
		return all
	}
	wheels := releases(ecosystem.PyPI, "Demo.Kit", "kit.py")
	tarballs := releases(ecosystem.NPM, "@demo/kit", "index.js")
	files := map[string]string{"diffpress.yaml": fmt.Sprintf(
		"registries: {pypi: %q, npm: %q}\npairs:\n- {package: PyPI:Demo_Kit, from: v1.9.0, to: 1.10.0}\n- {package: 'npm:@demo/kit', last: 1}\n",
		registrytest.StartPypiserver(t, private, wheels...), registrytest.StartVerdaccio(t, private, tarballs...),
	)}
	if private {
		files[".netrc"] = "machine 127.0.0.1 login " + registrytest.User + " password " + registrytest.Password + "\n"
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(s.dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if said := s.build(t, "public"); strings.Contains(said, "credentials") != private {
		t.Errorf("the build said:\n%s", said)
	}

	site := s.read(t, "public")
	for folder, want := range map[string]registrytest.Release{"pypi/demo-kit/1.9.0...1.10.0/": wheels[1], "npm/@demo/kit/1.10.0...2.0.0/": tarballs[2]} {
		var report struct{ To struct{ File, SHA256 string } }
		artifact := registrytest.Pack(want)
		if err := json.Unmarshal([]byte(site[folder+"report.json"]), &report); err != nil || report.To.File != artifact.File || report.To.SHA256 != artifact.SHA256 {
			t.Errorf("%sreport.json is of %+v (%v), want %s", folder, report.To, err, artifact.File)
		}
		for _, text := range want.Files {
			if !strings.Contains(site[folder+"changes.patch"], "+"+text) {
				t.Errorf("%schanges.patch does not add %q", folder, text)
			}
		}
		if !strings.Contains(site[folder+"index.html"], artifact.SHA256) || !strings.Contains(site["index.html"], folder+"index.html") {
			t.Errorf("the page in %s lacks the digest, or the index lacks its link", folder)
		}
	}
	return site
}

func (s realServerSite) build(t *testing.T, output string, flags ...string) string {
	t.Helper()
	var said bytes.Buffer
	args := append([]string{"build", filepath.Join(s.dir, "diffpress.yaml"), "-o", filepath.Join(s.dir, output)}, flags...)
	if status := run(t.Context(), args, &said, &said); status != 0 || strings.Contains(said.String(), "sesame") {
		t.Fatalf("status %d:\n%s", status, &said)
	}
	return said.String()
}

// read returns the files below a folder, by their paths in it.
func (s realServerSite) read(t *testing.T, folder string) map[string]string {
	t.Helper()
	return filesUnder(t, os.DirFS(filepath.Join(s.dir, folder)))
}
