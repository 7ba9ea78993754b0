package manifest

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"diffpress/content/archive"
	"diffpress/content/ecosystem"
	"diffpress/content/registry"
)

// ReadReviewed lets the older side be Reviewed, if that is its text and no path is called so.
// Where only the newer side names the package, it is that one.
func (p *Pair) ReadReviewed(text string) error {
	if !strings.EqualFold(text, Reviewed) || slices.ContainsFunc(p.From.Paths(), exists) && !hasVersions(p.From) {
		return nil
	}
	for _, side := range []Side{p.From, p.To} {
		if pkg, is := side.(Versioned); is {
			p.From = pkg.At(Reviewed)
			return nil
		}
	}
	return errors.New(`"reviewed" stands for a version in a registry, but no package is named`)
}

func hasVersions(side Side) bool {
	_, is := side.(Versioned)
	return is
}

// standsAlone reports whether text is a side by itself, and not a version of the entry's package.
func standsAlone(text string) bool {
	return strings.EqualFold(text, None) || text == "." || strings.ContainsAny(text, `/\`) || namesPackage(text) ||
		archive.Suffix(text) != ""
}

func (r *reader) pair(f fields) Source {
	pkg := r.packageOf(f)
	pair := Pair{From: r.side(f, "from", pkg), To: r.side(f, "to", pkg), Selection: r.selection(f)}
	// A version in "package" supplies the side that is left out.
	switch hasVersion := pkg.Named().Version != ""; {
	case hasVersion && !f.has("from"):
		pair.From = pkg
	case hasVersion && !f.has("to"):
		pair.To = pkg
	case hasVersion:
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
	return pair
}

func (r *reader) side(f fields, key string, pkg Versioned) Side {
	v := f.get(key)
	text := r.text(v)
	if text == "" {
		return Nothing{}
	}
	if f.has("package") && pkg.isVersion(text) {
		return pkg.At(r.version(v, pkg, text))
	}
	side, err := ParseSide(text, r.dir, r.choice(f))
	if err != nil {
		r.failWith(v.node, err, "name an archive, a folder, a URL, or a release such as npm:express@5.1.0")
	}
	if !standsAlone(text) && looksLikeVersion(text) && !slices.ContainsFunc(side.Paths(), exists) {
		r.fail(v.node, fmt.Sprintf(`%s looks like a version, but the entry has no "package"`, quote(text)),
			"name the package, as in package: npm:express; start a path with ./")
	}
	return side
}

func looksLikeVersion(text string) bool {
	return strings.EqualFold(text, registry.Latest) || strings.Contains(text, ".") && ecosystem.StartsWithNumber(text)
}

// version tidies one version of pkg.
func (r *reader) version(v value, pkg Versioned, text string) string {
	if strings.EqualFold(text, registry.Latest) {
		return registry.Latest
	}
	if text != "" && pkg.isRange(text) {
		r.fail(v.node, fmt.Sprintf("%s is not one version", quote(text)),
			`write the version alone, such as 1.2.0; a range goes under "range"`)
		return ""
	}
	return pkg.Named().Package.Ecosystem.CleanVersion(text)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
