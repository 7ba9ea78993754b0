package lockfile

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/registry"
	"diffpress/content/tree"
)

// A dependency is one entry of a lock file.
type dependency struct {
	Package  tree.Package
	Version  string
	Registry string // its address, if the lock file gives one
	Pins     []pin

	// Skip says why no registry can be asked for it, in words fit to publish. It is usually empty.
	Skip string

	origin     string // where a skipped dependency comes from, to tell when that changes; may hold a secret
	slot       string // dependencies with one slot succeed each other; by default, the name
	artifact   string // a glob, if the registry's usual file is not the one installed
	floating   bool   // it can change while the lock file does not
	remark     bool   // not a dependency, but a line that bears on them
	quiet      bool   // a remark that does not hold for now, and is kept only to tell that it is not new later
	overridden bool   // the user named a registry for its ecosystem
	alias      string // of a registry that the package manager's settings define

	link
	project    bool // not a dependency, but what stands for the project in the graph
	use        tree.Use
	dependents []string // what needs it, by name
	places     []string // where it is hoisted to
}

// A pin is the hash that a lock file demands of one of a version's files.
type pin struct {
	File      string // empty if the lock file does not say which
	Algorithm string
	Hash      string // as the lock file writes it, algorithm and all
}

// onlyFile is the File of a pin where a version has just one.
const onlyFile = "archive"

// strength orders the algorithms that a download can be checked against.
var strength = map[string]int{"md5": 1, "sha1": 2, "sha224": 3, "sha256": 4, "h1": 4, "sha384": 5, "sha512": 6}

// pin adds a hash written as "sha256:HEX", "sha256=HEX", "sha512-BASE64" or "h1:BASE64".
func (d *dependency) pin(file, hash string) {
	at := strings.IndexAny(hash, ":=-")
	if at < 0 {
		return
	}
	algorithm := strings.ToLower(hash[:at])
	if hash[at] != '-' && algorithm != "h1" {
		hash = strings.ToLower(hash)
	}
	d.Pins = append(d.Pins, pin{file, algorithm, hash})
}

// comesFrom marks a dependency that is not from a registry. Of its address only the
// host is told, since the rest may hold a token or a path of somebody's machine.
func (d *dependency) comesFrom(kind, origin string) {
	d.Skip = "it comes from " + kind
	d.origin = origin
	if host := hostOf(origin); host != "" {
		d.Skip += " at " + host
	}
}

// The places that a dependency may come from.
const (
	fromGit    = "a repository"
	fromURL    = "a URL"
	fromFolder = "a local path"
)

// comesFromAddress is comesFrom where only the address tells the kind.
func (d *dependency) comesFromAddress(address string) {
	scheme, _, _ := strings.Cut(address, ":")
	switch {
	case strings.HasPrefix(scheme, "git"), strings.Contains(scheme, "+"), scheme == "ssh",
		strings.Contains(address, ".git#"):
		d.comesFrom(fromGit, address)
	case registry.IsURL(address):
		d.comesFrom(fromURL, address)
	default:
		d.comesFrom(fromFolder, address)
	}
}

// comesFromIndex notes the registry, which some tools allow to be a folder.
func (d *dependency) comesFromIndex(address string) {
	if registry.IsURL(address) {
		d.Registry = address
	} else if address != "" {
		d.comesFrom(fromFolder, address)
	}
}

// floats marks a dependency that can change while the lock file does not, and so is always listed.
func (d *dependency) floats(reason string) {
	d.Skip = reason
	d.origin = cmp.Or(d.origin, d.Version)
	d.Version = ""
	d.floating = true
}

func hostOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return parsed.Hostname()
}

// settle completes what a format's reader found, and keeps odd names and versions away from registries.
func (d *dependency) settle(eco ecosystem.ID) {
	d.Package.Ecosystem = eco
	if !d.remark && !d.project {
		d.Package.Name = eco.Normalize(d.Package.Name)
	}
	d.slot = cmp.Or(d.slot, d.Package.Name)
	if d.Skip != "" || d.project {
		if !isVersion(d.Version) {
			d.Version = ""
		}
		return
	}
	if ref, err := registry.ParsePackage(d.Package.String()); err != nil || ref.Version != "" {
		d.Skip = "its name is not one that a registry allows"
	} else if !isVersion(d.Version) && (eco != ecosystem.Maven || !isNamedVersion(d.Version)) {
		d.Skip = "its version is not one that a registry allows"
		d.origin = d.Version
		d.Version = ""
	} else {
		d.Version = eco.CleanVersion(d.Version)
	}
}

func isVersion(text string) bool {
	const digits, rest = "0123456789", "abcdefghijklmnopqrstuvwxyz.+-_!"
	text = strings.TrimPrefix(strings.ToLower(text), "v")
	return text != "" && strings.Contains(digits, text[:1]) && strings.Trim(text, digits+rest) == ""
}

// isNamedVersion reports whether text is a version such as Maven's "Finchley.SR1" or "r08".
func isNamedVersion(text string) bool {
	return strings.ContainsAny(text, "0123456789.") && text[0] >= 'A' && isVersion("0"+text)
}

func named(name, version string) dependency {
	return dependency{Package: tree.Package{Name: name}, Version: version}
}

// newRemark notes a line that changes what is installed without being a dependency.
func newRemark(name, reason, origin string) dependency {
	d := named(name, "")
	d.Skip = reason
	d.origin = origin
	d.slot = "remark " + name
	d.remark = true
	return d
}

// newCaveat is a remark on what cannot be seen. It is always listed.
func newCaveat(name, reason string) dependency {
	d := newRemark(name, reason, "")
	d.floating = true
	return d
}

// ref names the dependency to a registry, with the strongest hash of each file:
// a download need match only one, and must not get by on a weak one.
func (d *dependency) ref() registry.Ref {
	ref := registry.Ref{Package: d.Package, Version: d.Version, Registry: d.Registry, Artifact: d.artifact}
	if !d.overridden {
		ref.RegistryAlias = d.alias
	}
	best := map[string]int{}
	for _, p := range d.Pins {
		best[p.File] = max(best[p.File], strength[p.Algorithm])
	}
	for _, p := range d.Pins {
		if s := strength[p.Algorithm]; s > 0 && s == best[p.File] {
			ref.Hashes = append(ref.Hashes, p.Hash)
		}
	}
	slices.Sort(ref.Hashes)
	ref.Hashes = slices.Compact(ref.Hashes)
	if d.overridden && len(ref.Hashes) > 0 {
		ref.Registry = ""
	}
	return ref
}
