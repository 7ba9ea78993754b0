//go:build unix

package main

import (
	"cmp"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

var (
	//go:embed corpus.tsv
	corpusTable string // releases that are large, or hard to fold
	//go:embed routine.tsv
	routineTable string // everyday upgrades, as a bot proposes them
)

// A pair is two real releases of one package.
type pair struct {
	name, pkg, from, to string
	old, new            string // the archives, once fetched
}

func readPairs(table string) (pairs []pair) {
	_, rows, _ := strings.Cut(table, "\n")
	for row := range strings.Lines(rows) {
		fields := strings.Fields(row)
		pairs = append(pairs, pair{name: fields[0], pkg: fields[1], from: fields[2], to: fields[3]})
	}
	return pairs
}

func (p *pair) fetch(store string) (err error) {
	p.old, err = fetch(store, p.pkg, p.from)
	if err != nil {
		return err
	}
	pkg := p.pkg
	if module, version, hasMoved := strings.Cut(p.to, "@"); hasMoved {
		pkg = "golang:" + module
		p.to = version
	}
	p.new, err = fetch(store, pkg, p.to)
	return err
}

// fetch returns a release's archive in store, where the ecosystem's own client puts it the first time.
func fetch(store, pkg, version string) (string, error) {
	ecosystem, name, _ := strings.Cut(pkg, ":")
	folder := filepath.Join(store, ecosystem, strings.NewReplacer("/", "+", ":", "+").Replace(name), version)
	if kept, _ := filepath.Glob(filepath.Join(folder, "*")); len(kept) > 0 {
		return kept[0], nil
	}
	work, err := os.MkdirTemp("", "diffpress-fetch-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(work)

	client, pattern := clientFor(ecosystem, name, version, work)
	client.Dir = work
	output, err := client.CombinedOutput()
	found, _ := filepath.Glob(pattern)
	if len(found) == 0 {
		return "", fmt.Errorf("%s did not fetch %s %s: %v\n%s", client.Args[0], pkg, version, err, output)
	}
	data, err := os.ReadFile(found[0])
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return "", err
	}
	archive := filepath.Join(folder, filepath.Base(found[0]))
	return archive, os.WriteFile(archive, data, 0o644)
}

// clientFor returns the command that fetches a release, and a glob for where it leaves the archive.
func clientFor(ecosystem, name, version, work string) (client *exec.Cmd, pattern string) {
	switch ecosystem {
	case "pypi": // with fixed tags, so that every machine gets the same wheel
		client = exec.Command("python3", "-m", "pip", "download", "--no-deps", "--only-binary=:all:",
			"--python-version=3.11", "--platform=manylinux_2_28_x86_64", name+"=="+version)
	case "maven", "jar", "program":
		classifier := map[string]string{"maven": ":sources", "program": ":jar-with-dependencies"}[ecosystem]
		client = exec.Command("mvn", "-q", "dependency:copy", "-DoutputDirectory="+work,
			"-Dartifact="+name+":"+version+":jar"+classifier)
	case "golang":
		modules, _ := exec.Command("go", "env", "GOMODCACHE").Output()
		return exec.Command("go", "mod", "download", name+"@"+version),
			filepath.Join(strings.TrimSpace(string(modules)), "cache/download", name, "@v", version+".zip")
	case "cargo":
		home := cmp.Or(os.Getenv("CARGO_HOME"), filepath.Join(os.Getenv("HOME"), ".cargo"))
		return exec.Command("cargo", "info", name+"@"+version), filepath.Join(home, "registry/cache/*", name+"-"+version+".crate")
	default:
		client = exec.Command("npm", "pack", "--silent", name+"@"+version)
	}
	return client, filepath.Join(work, "*")
}
