package lockfile

import (
	"cmp"
	"errors"
	"net/url"
	"path"

	"diffpress/content/document"
	"diffpress/content/ecosystem"
	"diffpress/content/registry"
)

// parseUV reads uv.lock.
func parseUV(text string, _ state) ([]dependency, error) {
	lock, err := decode(document.TOML, text)
	if err != nil {
		return nil, err
	}
	lock.major("version", 1, 1)
	if lock.has("distribution") {
		lock.fail("it is from a preview of uv before 0.3")
	}
	var dependencies []dependency
	for _, entry := range lock.list("package") {
		d, source := tomlPackage(entry), entry.table("source")
		switch local := cmp.Or(source.text("editable"), source.text("virtual"), source.text("directory"), source.text("path")); {
		case local == ".": // the project
			continue
		case local != "":
			d.comesFrom(fromFolder, local)
		case source.has("git"):
			d.comesFrom(fromGit, source.text("git"))
		case source.has("url"):
			d.comesFrom(fromURL, source.text("url"))
		default:
			entry.required("version", d.Package.Name)
			d.comesFromIndex(source.required("registry", d.Package.Name))
		}
		for _, file := range append(entry.list("wheels"), entry.table("sdist")) {
			d.pin(fileName(file), file.text("hash"))
		}
		dependencies = append(dependencies, d)
	}
	return dependencies, *lock.fault
}

// parsePoetry reads poetry.lock, formats 1 and 2.
func parsePoetry(text string, _ state) ([]dependency, error) {
	lock, err := decode(document.TOML, text)
	if err != nil {
		return nil, err
	}
	metadata := lock.table("metadata")
	var unfinished error
	if metadata.has("lock-version") {
		metadata.major("lock-version", 1, 2)
	} else if !metadata.has("content-hash") {
		unfinished = missingEnd("[metadata]")
	}
	olderFiles := map[string][]table{}
	for _, name := range metadata.table("files").keys() {
		olderFiles[pythonName(name)] = metadata.table("files").list(name)
	}
	var dependencies []dependency
	pins := 0
	for _, entry := range lock.list("package") {
		d, source := tomlPackage(entry), entry.table("source")
		entry.required("version", d.Package.Name)
		switch address := source.text("url"); source.text("type") {
		case "", "legacy":
			d.comesFromIndex(address)
		case "git":
			d.comesFrom(fromGit, address+"#"+source.text("resolved_reference"))
		default:
			d.comesFromAddress(address)
		}
		name := pythonName(d.Package.Name)
		for _, file := range append(entry.list("files"), olderFiles[name]...) {
			d.pin(fileName(file), file.text("hash"))
		}
		// Format 1 lists files by name alone, so each version of a name gets them all.
		if pins += len(d.Pins); pins > len(text) {
			return nil, errors.New("it repeats a package more often than Poetry would")
		}
		dependencies = append(dependencies, d)
	}
	return dependencies, cmp.Or(*lock.fault, unfinished)
}

// parsePylock reads pylock.toml (PEP 751).
func parsePylock(text string, _ state) ([]dependency, error) {
	lock, err := decode(document.TOML, text)
	if err != nil {
		return nil, err
	}
	lock.major("lock-version", 1, 1)
	var dependencies []dependency
	for _, entry := range lock.list("packages") {
		d := tomlPackage(entry)
		files := append(entry.list("wheels"), entry.table("sdist"), entry.table("archive"))
		switch {
		case entry.has("vcs"):
			d.comesFrom(fromGit, fileAddress(entry.table("vcs"))+"#"+entry.table("vcs").text("commit-id"))
		case entry.has("directory") && fileAddress(entry.table("directory")) == ".": // the project
			continue
		case entry.has("directory"):
			d.comesFrom(fromFolder, fileAddress(entry.table("directory")))
		case entry.has("archive"):
			d.comesFromAddress(fileAddress(entry.table("archive")))
		case entry.has("index"):
			d.comesFromIndex(entry.text("index"))
		case fileAddress(files[0]) != "" && !registry.IsURL(fileAddress(files[0])):
			d.comesFrom(fromFolder, fileAddress(files[0]))
		}
		for _, file := range files {
			hashes := file.table("hashes")
			for _, algorithm := range hashes.keys() {
				d.pin(fileName(file), algorithm+":"+hashes.text(algorithm))
			}
		}
		dependencies = append(dependencies, d)
	}
	return dependencies, *lock.fault
}

func tomlPackage(entry table) dependency {
	return named(entry.required("name", "a package"), entry.text("version"))
}

func fileAddress(file table) string { return cmp.Or(file.text("url"), file.text("path")) }

// fileName returns the name of a wheel or sdist, however the format gives it.
func fileName(file table) string {
	name := cmp.Or(file.text("file"), file.text("filename"), file.text("name"))
	if address, err := url.Parse(fileAddress(file)); name == "" && err == nil && address.Path != "" {
		return path.Base(address.Path)
	}
	return cmp.Or(name, onlyFile)
}

func pythonName(name string) string { return ecosystem.PyPI.Normalize(name) }
