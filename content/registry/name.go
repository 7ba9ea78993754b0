package registry

import (
	"strings"

	"github.com/git-pkgs/purl"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
)

// A Ref names a package, and perhaps one version and file of it.
type Ref struct {
	Package tree.Package
	Version string // as typed, or Latest

	// Artifact is a glob that the chosen file's name must match.
	Artifact string

	// Hashes are pinned, as by a lock file: the file must have one of them. Each is written
	// "sha256:HEX", "sha256=HEX", "sha512-BASE64" or "h1:BASE64".
	Hashes []string

	// Registry is the address of the registry to ask, in place of the configured ones. The
	// public registry's own address stands for those, as it does in a lock file.
	Registry string

	// RegistryAlias names a registry that the settings define, as pnpm's lock files do.
	RegistryAlias string

	// Project is a folder whose settings files beat those of Options.Dir, such as a lock file's.
	Project string

	// Locked asks for the file that would be installed, in place of the one that is best to read.
	Locked bool
}

// ecosystemNames lists the ecosystems for a hint.
func ecosystemNames() string {
	var names []string
	for _, id := range ecosystem.All() {
		names = append(names, string(id))
	}
	return strings.Join(names[:len(names)-1], ", ") + " or " + names[len(names)-1]
}

// ParseEcosystem reads an ecosystem's name in any case, and the usual other names for it.
func ParseEcosystem(name string) (ecosystem.ID, error) {
	if id := ecosystem.Named(name); id.Known() {
		return id, nil
	}
	return "", errorf(nil, "unknown ecosystem %q", name).withHint("use %s", ecosystemNames())
}

// ParsePackage reads "ECOSYSTEM:NAME" or a "pkg:" URL, either with an optional "@VERSION".
// The name comes back normalised.
func ParsePackage(text string) (Ref, error) {
	prefix, name, found := strings.Cut(strings.TrimSpace(text), ":")
	if !found {
		return Ref{}, errorf(nil, "the package %q names no ecosystem", text).
			withHint("write it as ECOSYSTEM:NAME, such as npm:express, with %s", ecosystemNames())
	}
	if strings.EqualFold(prefix, "pkg") {
		return parsePURL("pkg:" + strings.TrimSpace(name))
	}
	name = strings.TrimSpace(name)
	version := ""
	if at := strings.LastIndexByte(name, '@'); at > 0 {
		version = name[at+1:]
		name = name[:at]
	}
	return newRef(prefix, name, version)
}

func newRef(ecosystemName, name, version string) (Ref, error) {
	eco, err := ParseEcosystem(ecosystemName)
	if err != nil {
		return Ref{}, err
	}
	pkg := tree.Package{Ecosystem: eco, Name: eco.Normalize(name)}
	return Ref{Package: pkg, Version: strings.TrimSpace(version)}, checkName(pkg)
}

func parsePURL(text string) (Ref, error) {
	parsed, err := purl.Parse(text)
	if err != nil {
		// A qualifier can hold an address with a password.
		shown, _, _ := strings.Cut(text, "?")
		return Ref{}, errorf(nil, "%q is not a valid package URL", shown).
			withHint("write it like pkg:npm/%%40babel/core@7.24.0")
	}
	ref, err := newRef(parsed.Type, parsed.FullName(), parsed.Version)
	if err != nil {
		return Ref{}, err
	}
	ref.Registry = parsed.Qualifier("repository_url")
	if ref.Registry != "" && !strings.Contains(ref.Registry, "://") {
		ref.Registry = "https://" + ref.Registry
	}
	if sums := parsed.Qualifier("checksum"); sums != "" {
		ref.Hashes = strings.Split(sums, ",")
	}
	classifier := parsed.Qualifier("classifier")
	extension := parsed.Qualifier("type")
	platform := parsed.Qualifier("platform")
	switch {
	case parsed.Qualifier("file_name") != "":
		ref.Artifact = parsed.Qualifier("file_name")
	case classifier != "" && extension != "":
		ref.Artifact = "*-" + classifier + "." + extension
	case classifier != "":
		ref.Artifact = "*-" + classifier + ".jar"
	case extension != "":
		ref.Artifact = "*." + extension
	case platform != "" && platform != "ruby":
		ref.Artifact = "*-" + platform + ".gem"
	}
	return ref, nil
}

// checkName refuses what no registry could hold.
func checkName(pkg tree.Package) error {
	switch {
	case pkg.Ecosystem.ValidName(pkg.Name):
		return nil
	case !pkg.Ecosystem.Known():
		return errorf(nil, "%q has no registry", pkg).withHint("use %s", ecosystemNames())
	}
	return errorf(nil, "%q is not a valid %s name", pkg.Name, pkg.Ecosystem).
		withHint("write it like %s:%s, without a version range", pkg.Ecosystem, pkg.Ecosystem.ExampleName())
}
