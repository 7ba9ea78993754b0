package plan

import (
	"os"
	"path/filepath"

	"diffpress/content/manifest"
	"diffpress/content/pkginfo"
	"diffpress/content/tree"
)

// noteRuntimes tells a lock file's pairs which versions of its language their project allows, by the files
// beside the lock file. Those say nothing of an earlier state, so a comparison that ends at one gets none.
func noteRuntimes(source manifest.Lockfile, pairs []*Pair) {
	if source.Until != "" {
		return
	}
	files := map[string]string{}
	for _, name := range []string{pkginfo.PackageJSON, pkginfo.Pyproject, pkginfo.CargoTOML, pkginfo.GoMod} {
		path := filepath.Join(filepath.Dir(source.Path), name)
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
			continue
		}
		if text, err := os.ReadFile(path); err == nil {
			files[name] = string(text)
		}
	}
	runtimes := map[string]string{}
	for _, need := range pkginfo.Of(tree.FromMap(tree.Release{}, files)).Needs() {
		runtimes[need.Runtime] = need.Lowest
	}
	if len(runtimes) == 0 {
		return
	}
	for _, pair := range pairs {
		pair.Use.Runtimes = runtimes
	}
}
