package registry

import (
	"regexp"
	"strings"
	"sync"

	"github.com/git-pkgs/purl"
	"golang.org/x/mod/module"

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

	// Project is a folder whose settings files beat those of Options.Dir, such as a lock file's.
	Project string
}

const ecosystemNames = "pypi, npm, cargo, gem, golang or maven"

// ParseEcosystem reads an ecosystem's name in any case, and the usual other names for it.
func ParseEcosystem(name string) (tree.Ecosystem, error) {
	switch strings.ToLower(strings.TrimSpace(name)) {
	case "pypi", "pip", "python":
		return tree.PyPI, nil
	case "npm":
		return tree.NPM, nil
	case "cargo", "crate", "crates":
		return tree.Cargo, nil
	case "gem", "rubygems":
		return tree.Gem, nil
	case "golang", "go":
		return tree.Golang, nil
	case "maven", "mvn":
		return tree.Maven, nil
	}
	return "", errorf(nil, "unknown ecosystem %q", name).withHint("use %s", ecosystemNames)
}

// ParsePackage reads "ECOSYSTEM:NAME" or a "pkg:" URL, either with an optional "@VERSION".
// The name comes back normalised.
func ParsePackage(text string) (Ref, error) {
	prefix, name, found := strings.Cut(strings.TrimSpace(text), ":")
	if !found {
		return Ref{}, errorf(nil, "the package %q names no ecosystem", text).
			withHint("write it as ECOSYSTEM:NAME, such as npm:express, with %s", ecosystemNames)
	}
	if strings.EqualFold(prefix, "pkg") {
		return parsePURL("pkg:" + strings.TrimSpace(name))
	}
	name, version := strings.TrimSpace(name), ""
	if at := strings.LastIndexByte(name, '@'); at > 0 {
		name, version = name[:at], name[at+1:]
	}
	return newRef(prefix, name, version)
}

func newRef(ecosystemName, name, version string) (Ref, error) {
	ecosystem, err := ParseEcosystem(ecosystemName)
	if err != nil {
		return Ref{}, err
	}
	pkg := tree.Package{Ecosystem: ecosystem, Name: NormalizeName(ecosystem, name)}
	return Ref{Package: pkg, Version: strings.TrimSpace(version)}, checkName(pkg)
}

func parsePURL(text string) (Ref, error) {
	parsed, err := purl.Parse(text)
	if err != nil {
		// A qualifier can hold an address with a password.
		shown, _, _ := strings.Cut(text, "?")
		return Ref{}, errorf(nil, "%q is not a valid package URL", shown).withHint("write it like pkg:npm/%%40babel/core@7.24.0")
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
	classifier, extension, platform := parsed.Qualifier("classifier"), parsed.Qualifier("type"), parsed.Qualifier("platform")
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

// NormalizeName returns the spelling of a name that addresses use. Only PyPI has
// several spellings for one name that can be told without asking the registry.
func NormalizeName(ecosystem tree.Ecosystem, name string) string {
	name = strings.TrimSpace(name)
	if ecosystem != tree.PyPI {
		return name
	}
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '_' || r == '.' })
	return strings.ToLower(strings.Join(words, "-"))
}

type nameRule struct {
	pattern *regexp.Regexp
	example string
}

var nameRules = sync.OnceValue(func() map[tree.Ecosystem]nameRule {
	const word, npmWord = `\w[\w.-]*`, `[\w~!*'()-][\w.~!*'()-]*`
	return map[tree.Ecosystem]nameRule{
		tree.PyPI:  {regexp.MustCompile(`^[a-z0-9-]+$`), "requests"},
		tree.NPM:   {regexp.MustCompile(`^(@` + npmWord + `/\.?)?` + npmWord + `$`), "@babel/core"},
		tree.Cargo: {regexp.MustCompile(`^[\w-]+$`), "serde"},
		tree.Gem:   {regexp.MustCompile(`^[\w-][\w.-]*$`), "rails"},
		tree.Maven: {regexp.MustCompile(`^[\w-]+(\.[\w-]+)*:` + word + `$`), "org.slf4j:slf4j-api"},
	}
})

// checkName refuses what no registry could hold, and so whatever could change the
// meaning of an address that the name is put into.
func checkName(pkg tree.Package) error {
	rule, ruled := nameRules()[pkg.Ecosystem]
	switch {
	case ruled && rule.pattern.MatchString(pkg.Name):
		return nil
	case pkg.Ecosystem == tree.Golang:
		if module.CheckPath(pkg.Name) == nil {
			return nil
		}
		rule.example = "golang.org/x/text"
	case !ruled:
		return errorf(nil, "%q has no registry", pkg).withHint("use %s", ecosystemNames)
	}
	return errorf(nil, "%q is not a valid %s name", pkg.Name, pkg.Ecosystem).
		withHint("write it like %s:%s, without a version range", pkg.Ecosystem, rule.example)
}
