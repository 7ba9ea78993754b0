package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"diffpress/content/ecosystem"
	"diffpress/content/registry/registrytest"
)

// sampleRelease has a line that differs in every version, among many that do not.
func sampleRelease(eco ecosystem.ID, name, version string) registrytest.Release {
	var text strings.Builder
	for n := range 200 {
		fmt.Fprintf(&text, "call(%d);\n", n*n*7919)
	}
	fmt.Fprintf(&text, "built(0x%x);\n", version)
	return registrytest.Release{Ecosystem: eco, Name: name, Version: version, Files: map[string]string{"main.js": text.String()}}
}

// A project is a folder in which diffpress runs as a process, away from the user's settings.
type project struct {
	testing.TB
	dir string
}

func newProject(t testing.TB) project { return project{t, t.TempDir()} }

func (p project) path(name string) string { return filepath.Join(p.dir, name) }

func (p project) write(name, content string) {
	p.Helper()
	os.MkdirAll(filepath.Dir(p.path(name)), 0o777)
	if err := os.WriteFile(p.path(name), []byte(content), 0o666); err != nil {
		p.Fatal(err)
	}
}

// withArchives writes archives for so many pairs, and a manifest of them.
func (p project) withArchives(pairs int) project {
	manifest := "pairs:\n"
	for n := range pairs + 1 {
		artifact := registrytest.Pack(sampleRelease(ecosystem.NPM, "demo", fmt.Sprintf("1.%d.0", n)))
		p.write(artifact.File, string(artifact.Data))
		if n > 0 {
			manifest += fmt.Sprintf("  - {from: demo-1.%d.0.tgz, to: %s}\n", n-1, artifact.File)
		}
	}
	p.write("diffpress.yaml", manifest)
	return p
}

func (p project) command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(p.Context(), program, args...)
	cmd.Dir = p.dir
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + p.dir, "DIFFPRESS_CACHE=" + p.path("cache")}
	return cmd
}

// build runs a build that must succeed, and returns what it printed.
func (p project) build(args ...string) string {
	p.Helper()
	output, err := p.command("diffpress", append([]string{"build"}, args...)...).CombinedOutput()
	if err != nil {
		p.Fatalf("%v: %s", err, output)
	}
	return string(output)
}

func (p project) expectSame(one, other string) {
	p.Helper()
	if err := compareFolders(p.path(one), p.path(other)); err != nil {
		p.Error(err)
	}
}

func (p project) await(what string, holds func() bool) {
	p.Helper()
	for start := time.Now(); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			p.Fatalf("still waiting for %s", what)
		}
	}
}

// readFolder returns the files by path, and nil for each folder.
func readFolder(dir string) (map[string][]byte, error) {
	files := map[string][]byte{}
	folder := os.DirFS(dir)
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		files[name] = nil
		if err == nil && !entry.IsDir() {
			files[name], err = fs.ReadFile(folder, name)
		}
		return err
	})
	return files, err
}

func compareFolders(one, other string) error {
	first, err := readFolder(one)
	if err != nil {
		return err
	}
	second, err := readFolder(other)
	if err != nil {
		return err
	}
	for name, data := range first {
		if twin, found := second[name]; !found || !bytes.Equal(data, twin) {
			return fmt.Errorf("%s is missing or differs in %s", name, other)
		}
		delete(second, name)
	}
	for name := range second {
		return fmt.Errorf("%s is only in %s", name, other)
	}
	return nil
}
