//go:build unix

package main

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// The size of OSV's largest dump, and of a large pull request.
const (
	dumpRecords  = 250_000
	dumpPackages = 200
)

// lookUpInDump times a site of small packages without advisories, with a dump that has no index yet, and with it again.
func (b *benchmark) lookUpInDump() error {
	dir, err := os.MkdirTemp("", "diffpress-dump-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := writeDump(filepath.Join(dir, "all.zip")); err != nil {
		return err
	}
	pairs, err := writePackages(dir)
	if err != nil {
		return err
	}
	printHead("Advisories", "Time, memory, index.json")
	for _, run := range []struct{ name, setting string }{
		{"None", "false"}, {"From a new zip", filepath.Join(dir, "all.zip")}, {"From that zip again", filepath.Join(dir, "all.zip")},
	} {
		build := contender{name: "diffpress", output: "public/index.json",
			script: `printf 'advisories: %s\npairs: [%s]' "$3" "$4" >diffpress.yaml; DIFFPRESS_CACHE=$5 exec diffpress build --offline`}
		measured, err := build.run(pair{}, b.path, b.limit, run.setting, pairs, filepath.Join(dir, "cache"))
		if err != nil {
			return err
		}
		printRow(run.name, measured.String())
	}
	return nil
}

// writeDump makes up records of about 1.5 kB, with a hash or two in each, which packs as badly as real ones do.
func writeDump(path string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer file.Close()
	random := rand.New(rand.NewPCG(1, 2))
	archive := zip.NewWriter(file)
	for n := range dumpRecords {
		id := fmt.Sprint("DEMO-", n)
		member, err := archive.Create(id + ".json")
		if err != nil {
			return err
		}
		if err := json.NewEncoder(member).Encode(madeUpRecord(id, n/2, random)); err != nil {
			return err
		}
	}
	return archive.Close()
}

func madeUpRecord(id string, n int, random *rand.Rand) any {
	type object = map[string]any
	var details strings.Builder
	for range 16 {
		fmt.Fprintf(&details, "A crafted input such as %x makes the parser take long. ", random.Uint64())
	}
	events := []object{{"introduced": "0"}, {"fixed": fmt.Sprintf("1.%d.0", 1+random.IntN(2))}}
	return object{
		"id": id, "summary": "A made-up fault", "details": details.String(), "modified": "2026-01-01T00:00:00Z",
		"references": []object{{"type": "ADVISORY", "url": "https://advisories.example/" + id}},
		"affected": []object{{
			"package": object{"ecosystem": "npm", "name": fmt.Sprint("demo-", n)},
			"ranges":  []object{{"type": "SEMVER", "events": events}},
		}},
	}
}

// writePackages makes two versions of packages from all over the dump, and returns their pairs as a manifest lists them.
func writePackages(dir string) (string, error) {
	var pairs []string
	for n := range dumpPackages {
		name := fmt.Sprint("demo-", n*dumpRecords/2/dumpPackages)
		for _, version := range []string{"1.0.0", "1.1.0"} {
			folder := filepath.Join(dir, name+"-"+version)
			if err := os.Mkdir(folder, 0o755); err != nil {
				return "", err
			}
			metadata := fmt.Appendf(nil, `{"name": %q, "version": %q}`, name, version)
			if err := os.WriteFile(filepath.Join(folder, "package.json"), metadata, 0o644); err != nil {
				return "", err
			}
		}
		stem := filepath.Join(dir, name)
		pairs = append(pairs, fmt.Sprintf("{from: %q, to: %q}", stem+"-1.0.0", stem+"-1.1.0"))
	}
	return strings.Join(pairs, ", "), nil
}
