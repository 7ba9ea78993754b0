package lockfile

import (
	"cmp"
	"strings"
)

// parsePnpm reads pnpm-lock.yaml, formats 5 to 9. Of several documents the last is the project's.
func parsePnpm(text string, _ state) ([]dependency, error) {
	documents, err := decodeYAML(text)
	if err != nil {
		return nil, err
	}
	var dependencies []dependency
	var unfinished error
	for i, lock := range documents {
		format := lock.major("lockfileVersion", 5, 9)
		for key, entry := range lock.table("packages").tables() {
			d := pnpmPackage(key, entry, format)
			if i < len(documents)-1 {
				d = newRemark(d.Package.Name, "it is part of pnpm's own tooling", key+entry.String())
			}
			dependencies = append(dependencies, d)
		}
		patches := lock.table("patchedDependencies")
		for _, spec := range patches.keys() {
			name, _ := splitSpec(spec)
			dependencies = append(dependencies, newRemark(name, patched, spec+patches.Get(spec).String()))
		}
		if format == 9 && lock.has("packages") && !lock.has("snapshots") {
			unfinished = missingEnd(`"snapshots"`)
		}
		if *lock.fault != nil {
			return nil, *lock.fault
		}
	}
	return dependencies, unfinished
}

func pnpmPackage(key string, entry table, format int) dependency {
	spec, _, _ := strings.Cut(strings.TrimPrefix(key, "/"), "(") // peers
	name, version := splitSpec(spec)
	if at := strings.LastIndexByte(spec, '/'); format == 5 && at >= 0 {
		name = spec[:at]
		version, _, _ = strings.Cut(spec[at+1:], "_")
	}
	// Only an entry whose key is an address has its name and version beside it.
	if !isVersion(version) || format < 9 && !strings.HasPrefix(key, "/") {
		name, version = cmp.Or(entry.text("name"), name), cmp.Or(entry.text("version"), version)
	}
	d, resolution := named(name, version), entry.table("resolution")
	switch {
	case resolution.has("repo"):
		d.comesFrom(fromGit, resolution.text("repo")+"#"+resolution.text("commit"))
	case resolution.has("directory"):
		d.comesFrom(fromFolder, resolution.text("directory"))
	case resolution.has("type"):
		d.comesFrom("a source of pnpm's own", resolution.String())
	case !resolution.has("integrity") && !resolution.has("tarball"):
		entry.fail("%.80q has no resolution", name)
	default:
		d.resolvedAt(resolution.text("tarball"), resolution.text("integrity"))
	}
	return d
}
