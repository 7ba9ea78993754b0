package meta

import (
	"cmp"
	"slices"
	"strings"

	"diffpress/content/document"
)

// readPython reads a wheel or an sdist. An sdist says the same things in several files, and
// which of them pip believes varies. So each later file adds what the earlier ones left out.
func readPython(r *reading) {
	var distInfo, eggInfo string
	for _, file := range r.tree.Files {
		folder, name := cutLast(file.Path, "/")
		switch depth := strings.Count(folder, "/"); {
		case name == "METADATA" && depth == 0 && strings.HasSuffix(folder, ".dist-info"):
			distInfo = cmp.Or(distInfo, folder)
		case depth <= 1 && strings.HasSuffix(folder, ".egg-info") && (eggInfo == "" || depth == 0):
			eggInfo = folder
		}
	}
	if distInfo != "" {
		readCoreMetadata(r, distInfo+"/METADATA")
		readEntryPoints(r, distInfo+"/entry_points.txt")
		scripts := strings.TrimSuffix(distInfo, "dist-info") + "data/scripts/"
		for _, file := range r.tree.Files {
			if name, found := strings.CutPrefix(file.Path, scripts); found {
				r.add(Entry{Kind: Command, Name: name, Value: "scripts/" + name, File: file.Path, Path: file.Path})
			}
		}
		return
	}
	readCoreMetadata(r, "PKG-INFO")
	r.supplement(readPyproject)
	r.supplement(func(r *reading) {
		readRequiresFile(r, eggInfo+"/requires.txt")
		readEntryPoints(r, eggInfo+"/entry_points.txt")
	})
	r.supplement(readSetupFiles)
}

// supplement runs a reader, and keeps only the declarations that are not yet known.
func (r *reading) supplement(read func(*reading)) {
	known := map[key]bool{}
	count := len(r.entries)
	for _, e := range r.entries {
		known[e.key()] = true
	}
	read(r)
	added := slices.DeleteFunc(r.entries[count:], func(e Entry) bool { return known[e.key()] && e.Source == "" })
	r.entries = r.entries[:count+len(added)]
}

func cutLast(text, separator string) (before, after string) {
	at := strings.LastIndex(text, separator)
	if at < 0 {
		return "", text
	}
	return text[:at], text[at+len(separator):]
}

func readCoreMetadata(r *reading, path string) {
	// Of the ways to state a licence or a repository, the best that the file uses counts.
	const best, second, last = 0, 1, 2
	var ranked [last + 1][]Entry
	for name, field := range r.parse(path, document.Headers).Fields() {
		offer := func(rank int, kind Kind, name, value string) {
			e := Entry{Kind: kind, Name: name, Value: value, Path: path, Line: field.Line}
			if kind == License {
				e = licenseField(e)
			}
			if kind != License || !isPlaceholder(e.Value) {
				ranked[rank] = append(ranked[rank], e)
			} else if e.text != "" {
				r.add(e.withLicenseText(e.text))
			}
		}
		switch value := field.Text; name {
		case "requires-dist":
			r.addRequirement(Entry{Value: value, Path: path, Line: field.Line}, ForRuntime)
		case "requires-python":
			offer(best, Runtime, "python", sortedSpecifiers(value))
		case "license-expression":
			offer(best, License, "", value)
		case "license":
			offer(second, License, "", value)
		case "classifier":
			if _, name := cutLast(value, " :: "); strings.HasPrefix(value, "License ::") && name != "OSI Approved" {
				offer(last, License, "", name)
			}
		case "home-page":
			offer(last, Repository, "", value)
		case "project-url":
			switch label, address, _ := strings.Cut(value, ","); strings.ToLower(strings.TrimSpace(label)) {
			case "source", "source code", "sources", "repository", "code", "github":
				offer(best, Repository, "", address)
			case "homepage", "home":
				offer(last, Repository, "", address)
			}
		}
	}
	isLicense := func(e Entry) bool { return e.Kind == License }
	isStated := slices.ContainsFunc(slices.Concat(ranked[best], ranked[second]), isLicense)
	for i, e := range ranked[last] {
		if isStated && isLicense(e) {
			ranked[last][i].Name = licenseClassifier
		}
	}
	for _, entries := range ranked {
		r.supplement(func(r *reading) { r.add(entries...) })
	}
}
