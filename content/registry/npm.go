package registry

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
)

// npm reads full packuments: the abbreviated form names neither publisher nor time.
type npm struct{}

// A packument is decoded loosely, since publishers have put anything in most fields.
// A version is a map because a struct would match names in any case, and so take a
// publisher's own "DIST" for the "dist" that npm installs from.
type packument struct {
	Tags     map[string]string `json:"dist-tags"`
	Time     map[string]any
	Versions map[string]map[string]json.RawMessage
}

// field returns the zero value for a field that is absent or of another type.
func field[T any](fields map[string]json.RawMessage, name string) (value T) {
	_ = json.Unmarshal(fields[name], &value)
	return value
}

func (npm) list(ctx context.Context, src *source, name string) (listing, error) {
	return packumentOf(src, name).load(ctx, src)
}

// IsPublic reports whether anyone may have an artifact that was fetched with credentials. npm sends its token for
// public packages too, so the registry is asked again with none. It must list the very same file, since it may pass
// on a public namesake.
func (c *Client) IsPublic(ctx context.Context, a *Artifact) bool {
	src, err := c.sourceOf(ctx, a)
	if err != nil || a.Package.Ecosystem != ecosystem.NPM || a.Hash == "" {
		return false
	}
	question := packumentOf(src, a.Package.Name)
	question.anonymous = true
	question.extra = true
	question.accept = "application/vnd.npm.install-v1+json, application/json; q=0.8"
	listed, _ := question.load(ctx, src)
	found, _ := listed.find(ecosystem.NPM, a.Version)
	return len(found.Files) > 0 && found.Files[0].Hash == digest(a.Hash)
}

func packumentOf(src *source, name string) document[listing] {
	address := src.at(strings.Replace(name, "/", "%2f", 1))
	return document[listing]{
		request: request{what: "the listing of npm:" + name, address: address, accept: "application/json"},
		reading: 1,
		parse: func(body []byte, r *response) (listing, error) {
			var p packument
			// A field of the wrong type is skipped; after a syntax error nothing is decoded.
			_ = json.Unmarshal(body, &p)
			if p.Versions == nil && p.Time == nil {
				return listing{}, errMalformed
			}
			listed := listing{Tags: p.Tags}
			for _, version := range slices.Sorted(maps.Keys(p.Versions)) {
				if f, found := p.tarball(src, r.url, name, version); found {
					listed.Releases = append(listed.Releases, release{Version: version, Files: []file{f}})
				}
			}
			return listed, nil
		},
	}
}

func (p packument) tarball(src *source, base *url.URL, name, version string) (_ file, found bool) {
	dist := field[map[string]json.RawMessage](p.Versions[version], "dist")
	address := field[string](dist, "tarball")
	link, err := base.Parse(address)
	if err != nil || address == "" {
		return file{}, false
	}
	hashes := append(strings.Fields(field[string](dist, "integrity")), "sha1:"+field[string](dist, "shasum"))
	f := file{
		Name: path.Base(name) + "-" + version + ".tgz", URL: link.String(), Facts: p.facts(version),
		Hash: strongest(hashes...), Listed: installedBy(p.Versions[version]),
	}
	attestations := field[map[string]any](dist, "attestations")
	f.Facts.Attested = attestations["provenance"] != nil
	if at, err := url.Parse(fmt.Sprint(attestations["url"])); err == nil && f.Facts.Attested && path.IsAbs(at.Path) {
		f.Provenance = at.EscapedPath()
	}
	// As for npm itself, the public registry's host stands for the configured one.
	if link.Host != src.base.Host && isPublic(ecosystem.NPM, f.URL) {
		f.URL = src.at(strings.TrimPrefix(link.EscapedPath(), "/"))
	}
	return f, true
}

// installedBy returns what npm goes by to install a version, as a tree.Listed.
func installedBy(entry map[string]json.RawMessage) json.RawMessage {
	texts := func(name string) map[string]string { return field[map[string]string](entry, name) }
	listed := tree.Listed{
		Scripts: texts("scripts"), HasInstallScript: field[bool](entry, "hasInstallScript"),
		Dependencies:     texts("dependencies"),
		PeerDependencies: texts("peerDependencies"), OptionalDependencies: texts("optionalDependencies"),
	}
	maps.DeleteFunc(listed.Scripts, func(name, _ string) bool {
		return name != "preinstall" && name != "install" && name != "postinstall"
	})
	data, _ := json.Marshal(listed) // it holds only texts
	return data
}

func (p packument) facts(version string) tree.Facts {
	entry := p.Versions[version]
	published, _ := p.Time[version].(string)
	reason := field[string](entry, "deprecated")
	user := field[map[string]json.RawMessage](entry, "_npmUser")
	trusted := field[map[string]string](user, "trustedPublisher")
	person, _, _ := strings.Cut(field[string](entry, "_npmUser"), " <") // "name <address>"
	return tree.Facts{
		Published: parseTime(published), Publisher: cmp.Or(field[string](user, "name"), person),
		TrustedPublisher: strings.TrimSpace(trusted["id"] + " " + trusted["oidcConfigId"]),
		Deprecated:       reason != "" || field[bool](entry, "deprecated"), Reason: reason,
		Source: tree.Source{Commit: field[string](entry, "gitHead")},
	}
}
