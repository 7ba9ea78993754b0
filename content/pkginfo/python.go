package pkginfo

import (
	"cmp"
	"slices"
	"strings"

	"diffpress/content/document"
	"diffpress/content/ecosystem"
	"diffpress/content/pkginfo/license"
)

var (
	identifyCoreMetadata = identity(document.Headers, nil)
	identifyPyproject    = identity(document.TOML, []string{"project"}, []string{"tool", "poetry"})

	// packedDescriptors are those that the packing tool adds to an sdist and to an egg.
	packedDescriptors = []Descriptor{
		{PkgInfo, ecosystem.PyPI, identifyCoreMetadata},
		{"EGG-INFO/" + PkgInfo, ecosystem.PyPI, identifyCoreMetadata},
	}
)

// pythonFolders hold the metadata of a wheel, and that which setuptools adds to an sdist.
type pythonFolders struct{ distInfo, eggInfo string }

func (i *Info) findPythonFolders() (found pythonFolders) {
	for _, file := range i.tree.Files {
		folder, _ := cutLast(file.Path, "/")
		switch depth := strings.Count(folder, "/"); {
		case IsWheelFile(file.Path, WheelMetadata):
			found.distInfo = cmp.Or(found.distInfo, folder)
		case depth <= 1 && strings.HasSuffix(folder, eggInfoSuffix) && (found.eggInfo == "" || depth == 0):
			found.eggInfo = folder
		}
	}
	// pip builds a source archive by its scripts, whatever folder it holds besides.
	file := strings.ToLower(i.tree.Release.File)
	isSourceArchive := strings.Contains(file, ".tar") || strings.HasSuffix(file, ".tgz") || i.tree.File(PkgInfo) != nil
	isBuilt := i.tree.File(SetupScript) != nil || i.tree.File(Pyproject) != nil
	if isSourceArchive && isBuilt && !strings.HasSuffix(file, ".whl") {
		found.distInfo = ""
	}
	return found
}

// IsWheel reports whether the tree has a wheel's metadata, so that its files are installed as they lie.
func (i *Info) IsWheel() bool { return i.python().distInfo != "" }

// IsPythonSource reports whether pip may be asked to build the tree.
func (i *Info) IsPythonSource() bool { return i.MayBe(ecosystem.PyPI) && !i.IsWheel() }

// readPython reads a wheel or an sdist. An sdist says the same things in several files, and
// which of them pip believes varies. So each later file adds what the earlier ones left out.
func readPython(r *reading) {
	distInfo := r.python().distInfo
	eggInfo := r.python().eggInfo
	if distInfo != "" {
		readCoreMetadata(r, distInfo+"/"+WheelMetadata)
		readEntryPoints(r, distInfo+"/"+WheelEntryPoints)
		readWheelTags(r, distInfo+"/"+WheelTags)
		scripts := strings.TrimSuffix(distInfo, distInfoSuffix) + ".data/scripts/"
		for _, file := range r.tree.Files {
			if name, found := strings.CutPrefix(file.Path, scripts); found {
				r.add(Entry{Kind: Command, Name: name, Value: "scripts/" + name, File: file.Path, Path: file.Path})
			}
		}
		return
	}
	readCoreMetadata(r, PkgInfo)
	r.supplement(readPyproject)
	r.supplement(func(r *reading) {
		readRequiresFile(r, eggInfo+"/requires.txt")
		readEntryPoints(r, eggInfo+"/"+WheelEntryPoints)
	})
	r.supplement(readSetupConfig)
}

var (
	coreFields = fields(
		// Declared by readCoreMetadata.
		`requires-dist requires-python provides-extra license* classifier home-page project-url`,
		// About the package, or about its metadata. The names that it can be imported by show in the diff.
		`metadata-version name version summary description* keywords author* maintainer* download-url
		platform supported-platform dynamic import-name*`,
	)
	wheelFields = fields("tag wheel-version generator build")
)

// readWheelTags reads the interpreters and platforms for which a wheel is made.
func readWheelTags(r *reading, path string) {
	root := r.parse(path, document.Headers)
	for name, field := range root.Fields() {
		if name == "tag" {
			r.add(root.entry(field, Runtime, "wheel tags"))
		}
	}
	r.addOtherFields(root, root.Node, "", wheelFields)
}

func readCoreMetadata(r *reading, path string) {
	// Of the ways to state a licence or a repository, the best that the file uses counts.
	const best, second, last = 0, 1, 2
	var ranked [last + 1][]Entry
	root := r.parse(path, document.Headers)
	r.addOtherFields(root, root.Node, "", coreFields)
	for name, field := range root.Fields() {
		offer := func(rank int, kind Kind, name, value string) {
			e := Entry{Kind: kind, Name: name, Value: value, Path: path, Line: field.Line}
			if kind == License {
				e = licenseField(e)
			}
			if kind != License || !license.IsPlaceholder(e.Value) {
				ranked[rank] = append(ranked[rank], e)
			} else if e.Wording != "" {
				r.add(e.withLicenseText(e.Wording))
			}
		}
		switch value := field.Text; name {
		case "requires-dist":
			r.addRequirement(Entry{Value: value, Path: path, Line: field.Line}, ForRuntime)
		case "provides-extra":
			r.add(Entry{Kind: Feature, Name: ecosystem.PyPI.Normalize(value), Value: "extra", Path: path, Line: field.Line})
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
			r.offerProjectURL(value)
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
			ranked[last][i].Name = LicenseClassifier
		}
	}
	for _, entries := range ranked {
		r.supplement(func(r *reading) { r.add(entries...) })
	}
}
