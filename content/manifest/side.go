package manifest

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"diffpress/content/archive"
	"diffpress/content/ecosystem"
	"diffpress/content/registry"
)

// None, as the older side, stands for nothing: the package is a new dependency.
const None = "none"

// Reviewed, as the older version, stands for the newest that a chain of reviews reaches.
const Reviewed = "reviewed"

// A Side is one side of a pair. At most one field is set.
type Side struct {
	Ref  registry.Ref // a release in a registry; its version may be registry.Latest
	Path string       // an archive or a folder
	URL  string       // an archive
}

// IsRelease reports whether the side is to be asked of a registry.
func (s Side) IsRelease() bool { return s.Ref.Package.Name != "" }

// IsNone reports whether the side is nothing.
func (s Side) IsNone() bool { return !s.IsRelease() && s.Path == "" && s.URL == "" }

// ParseSide reads a side that stands by itself: None, a URL, a package with its
// version ("npm:express@5.1.0" or a pkg: URL), or else a path from dir.
func ParseSide(text, dir string) (Side, error) {
	switch {
	case strings.EqualFold(text, None):
		return Side{}, nil
	case registry.IsURL(text):
		_, err := registry.FromURL(text)
		return Side{URL: text}, err
	case namesPackage(text):
		ref, err := registry.ParsePackage(text)
		if err == nil && ref.Version == "" {
			err = fmt.Errorf("%s has no version after an @", ref.Package)
		}
		return Side{Ref: ref}, err
	case strings.Contains(text, "://"):
		scheme, _, _ := strings.Cut(text, "://")
		return Side{}, fmt.Errorf("an address must start with https or http, not %s", quote(scheme))
	}
	return Side{Path: joinPath(dir, text)}, nil
}

// ReadReviewed lets the older side be Reviewed, if that is its text and no path is called so.
// Where only the newer side names the package, it is that one.
func (p *Pair) ReadReviewed(text string) error {
	switch {
	case !strings.EqualFold(text, Reviewed) || p.From.Path != "" && exists(p.From.Path):
		return nil
	case !p.From.IsRelease() && !p.To.IsRelease():
		return errors.New(`"reviewed" stands for a version in a registry, but no package is named`)
	case !p.From.IsRelease():
		p.From = p.To
	}
	p.From.Ref.Version = Reviewed
	p.From.Ref.Hashes = nil
	return nil
}

func namesPackage(text string) bool {
	prefix, _, found := strings.Cut(text, ":")
	if !found {
		return false
	}
	_, err := registry.ParseEcosystem(prefix)
	return err == nil || strings.EqualFold(prefix, "pkg")
}

// standsAlone reports whether text is a side by itself, and not a version of the entry's package.
func standsAlone(text string) bool {
	return strings.EqualFold(text, None) || text == "." || strings.ContainsAny(text, `/\`) || namesPackage(text) ||
		archive.Suffix(text) != ""
}

func (r *reader) pair(f fields) Source {
	pkg := r.packageRef(f)
	pair := Pair{From: r.side(f, "from", pkg), To: r.side(f, "to", pkg), Selection: r.selection(f)}
	switch {
	// A version in "package" supplies the side that is left out.
	case pkg.Version != "" && !f.has("from"):
		pair.From = Side{Ref: pkg}
	case pkg.Version != "" && !f.has("to"):
		pair.To = Side{Ref: pkg}
	case pkg.Version != "":
		r.fail(f.get("package").node, `the package has a version, but so have "from" and "to"`,
			`remove the "@" and what follows it`)
	default:
		r.require(f, "from", `the older version goes under "from"; write from: none for a new dependency`)
		r.require(f, "to", `the newer version goes under "to"; write to: latest for the newest`)
	}
	if from := f.get("from"); from.given() {
		if err := pair.ReadReviewed(trim(from.node.Value)); err != nil {
			r.failWith(from.node, err, "name it, as in package: npm:express; start a path with ./")
		}
	}
	if to := f.get("to"); to.given() && strings.EqualFold(trim(to.node.Value), None) {
		r.fail(to.node, `"to" cannot be none`, `only "from" can; write ./none for a folder of that name`)
	}
	if artifact := f.get("artifact"); artifact.given() && !f.has("package") && !pair.From.IsRelease() &&
		!pair.To.IsRelease() {
		r.fail(artifact.at, `"artifact" chooses among a release's files, but neither side is in a registry`,
			`remove it, or add "package"`)
	}
	return pair
}

func (r *reader) side(f fields, key string, pkg registry.Ref) Side {
	v := f.get(key)
	text := r.text(v)
	if text == "" {
		return Side{}
	}
	if f.has("package") && !standsAlone(text) {
		if pkg.Version != "" {
			pkg.Hashes = nil // they pin the version in "package"
		}
		pkg.Version = r.version(v, pkg, text)
		return Side{Ref: pkg}
	}
	side, err := ParseSide(text, r.dir)
	if err != nil {
		r.failWith(v.node, err, "name an archive, a folder, a URL, or a release such as npm:express@5.1.0")
	}
	if side.IsRelease() {
		side.Ref.Artifact = cmp.Or(side.Ref.Artifact, r.prose(f.get("artifact")))
	}
	if side.Path != "" && !standsAlone(text) && looksLikeVersion(text) && !exists(side.Path) {
		r.fail(v.node, fmt.Sprintf(`%s looks like a version, but the entry has no "package"`, quote(text)),
			"name the package, as in package: npm:express; start a path with ./")
	}
	return side
}

func looksLikeVersion(text string) bool {
	return strings.EqualFold(text, registry.Latest) || strings.Contains(text, ".") && ecosystem.StartsWithNumber(text)
}

// version tidies one version of pkg.
func (r *reader) version(v value, pkg registry.Ref, text string) string {
	if strings.EqualFold(text, registry.Latest) {
		return registry.Latest
	}
	if strings.ContainsAny(text, "<>=^~*|, \t\n") {
		r.fail(v.node, fmt.Sprintf("%s is not one version", quote(text)),
			`write the version alone, such as 1.2.0; a range goes under "range"`)
		return ""
	}
	return pkg.Package.Ecosystem.CleanVersion(text)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
