package advisory

import (
	"strings"

	"github.com/git-pkgs/purl"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
)

// actions is OSV's ecosystem for GitHub Actions.
const actions = "GitHub Actions"

// A Package is a package as OSV names it. The zero Package is one that OSV cannot name.
type Package struct {
	Ecosystem string `json:"ecosystem"`
	Name      string `json:"name"`
}

// PackageOf returns OSV's name for a package of a registry.
func PackageOf(p tree.Package) Package {
	name, known := purl.PURLTypeToOSV(string(p.Ecosystem))
	if !known || p.Name == "" {
		return Package{}
	}
	return Package{name, p.Ecosystem.Normalize(p.Name)}
}

// Action returns OSV's name for the GitHub Action in the repository OWNER/NAME.
func Action(repository string) Package { return Package{actions, repository} }

// order returns the ecosystem whose order the package's versions have.
func (p Package) order() ecosystem.ID {
	if p.Ecosystem == actions {
		return ecosystem.NPM
	}
	return ecosystem.Named(purl.EcosystemToPURLType(p.Ecosystem))
}

// Orders reports whether a release's version has one place in that order. An action's "v4" has none:
// it is a tag that moves from one release to the next.
func (p Package) Orders(version string) bool {
	return isVersion(p.order(), version) && (p.Ecosystem != actions || strings.Count(version, ".") >= 2)
}

func isVersion(order ecosystem.ID, version string) bool {
	_, valid := order.Canonical(version)
	return valid && version != ""
}

// key is the same for all the ways in which records spell one package.
func (p Package) key() Package {
	p.Ecosystem, _, _ = strings.Cut(p.Ecosystem, ":") // Maven's may go on with a repository's address
	p.Name = p.order().Normalize(p.Name)
	if p.Ecosystem == actions {
		p.Name = strings.ToLower(p.Name)
	}
	return p
}
