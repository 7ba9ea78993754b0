package registry

import (
	"context"
	"encoding/json"
	"slices"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
)

// A protocol is how one ecosystem's registries are found and asked.
type protocol interface {
	// configure reads the ecosystem's own settings.
	configure(*settings) (config, error)

	// list returns a package's releases in any order, or an ErrNotFound.
	list(ctx context.Context, src *source, name string) (listing, error)
}

// A locator is a protocol whose listing does not say where the files are. It is also
// asked for versions that the listing lacks, which come to it without files.
type locator interface {
	locate(ctx context.Context, src *source, ref Ref, listed release) (release, error)
}

// A renamer is a protocol in which a release may stand under another name than the one given.
type renamer interface {
	otherNames(name, version string) []string
}

// A headed protocol is one in which a package with no listed version still has a newest state.
type headed interface {
	head(ctx context.Context, src *source, name string) (version string, err error)
}

// A completer is a protocol in which a release refers to others, which any of its registries may hold.
type completer interface {
	complete(ctx context.Context, c *Client, ref Ref, found offer) (offer, error)
}

var protocols = map[ecosystem.ID]protocol{
	ecosystem.PyPI: pypi{}, ecosystem.NPM: npm{}, ecosystem.Cargo: cargo{},
	ecosystem.Gem: gem{}, ecosystem.Golang: golang{}, ecosystem.Maven: maven{},
}

// A listing is what a registry has of a package, in the form that the cache stores.
type listing struct {
	Releases []release         `json:"releases"`
	Tags     map[string]string `json:"tags,omitempty"` // names for versions, as npm has

	Quarantined bool `json:"quarantined,omitempty"` // the registry withholds all its files
}

type release struct {
	Name    string `json:"name,omitempty"` // the package's, where the registry spells it its own way
	Version string `json:"version"`
	Files   []file `json:"files,omitempty"`

	pom pomFile // of a located Maven release
}

type file struct {
	Name       string     `json:"name,omitempty"`
	Variant    string     `json:"variant,omitempty"` // what makes files of two releases alike
	URL        string     `json:"url,omitempty"`
	Hash       digest     `json:"hash,omitempty"`
	Size       int64      `json:"size,omitempty"`
	Facts      tree.Facts `json:"facts,omitzero"`
	Provenance string     `json:"provenance,omitempty"` // its address, or its path on the registry

	// Listed is a tree.Listed. Of a package's thousands, only those of the two chosen files are decoded.
	Listed json.RawMessage `json:"listed,omitempty"`

	hashKey string // under which the cache keeps Hash for good, if it does
}

func (r release) yanked() bool {
	return len(r.Files) > 0 && !slices.ContainsFunc(r.Files, func(f file) bool { return !f.Facts.Yanked })
}

// groupFiles gathers files into releases; versions[i] is that of files[i].
func groupFiles(versions []string, files []file) []release {
	var releases []release
	places := map[string]int{}
	for i, version := range versions {
		at, known := places[version]
		if !known {
			at = len(releases)
			places[version] = len(releases)
			releases = append(releases, release{Version: version})
		}
		releases[at].Files = append(releases[at].Files, files[i])
	}
	return releases
}

// find returns the release that a typed version means: the one spelled so, else the one
// that the ecosystem holds to be equal, else the one with that tag.
func (l listing) find(eco ecosystem.ID, typed string) (release, bool) {
	version := eco.CleanVersion(typed)
	bare := ecosystem.WithoutV(version)
	for _, matches := range []func(string) bool{
		func(listed string) bool { return listed == version },
		func(listed string) bool { return ecosystem.WithoutV(listed) == bare || listed == l.Tags[version] },
		eco.Spells(version),
	} {
		if at := slices.IndexFunc(l.Releases, func(r release) bool { return matches(r.Version) }); at >= 0 {
			return l.Releases[at], true
		}
	}
	return release{Version: version}, false
}

func (l listing) withoutSecrets() (any, bool) {
	secret := func(f file) bool { return mayHoldSecret(f.URL) }
	if !slices.ContainsFunc(l.Releases, func(r release) bool { return slices.ContainsFunc(r.Files, secret) }) {
		return l, false
	}
	l.Releases = slices.Clone(l.Releases)
	for i := range l.Releases {
		files := slices.Clone(l.Releases[i].Files)
		for j := range files {
			files[j].URL = ""
		}
		l.Releases[i].Files = files
	}
	return l, true
}
