package registry

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"diffpress/content/tree"
)

// npm reads full packuments: the abbreviated form names neither publisher nor time.
type npm struct{}

// A packument is decoded loosely, since publishers have put anything in most fields.
type packument struct {
	Tags     map[string]string `json:"dist-tags"`
	Time     map[string]any
	Versions map[string]struct {
		Deprecated any
		User       any `json:"_npmUser"`
		Dist       struct {
			Tarball, Integrity, Shasum string
			Attestations               struct{ Provenance any }
		}
	}
}

func (npm) list(ctx context.Context, src *source, name string) (listing, error) {
	return document[listing]{
		request: request{what: "the listing of npm:" + name, address: src.at(strings.Replace(name, "/", "%2f", 1)), accept: "application/json"},
		parse: func(body []byte, r *response) (listing, error) {
			var p packument
			// A field of the wrong type is skipped; after a syntax error nothing is decoded.
			if _ = json.Unmarshal(body, &p); p.Versions == nil && p.Time == nil {
				return listing{}, errMalformed
			}
			listed := listing{Tags: p.Tags}
			for _, version := range slices.Sorted(maps.Keys(p.Versions)) {
				dist := p.Versions[version].Dist
				link, err := r.url.Parse(dist.Tarball)
				if err != nil || dist.Tarball == "" {
					continue
				}
				f := file{
					Name: path.Base(name) + "-" + version + ".tgz", URL: link.String(), Facts: p.facts(version),
					Hash: strongest(append(strings.Fields(dist.Integrity), "sha1:"+dist.Shasum)...),
				}
				// As for npm itself, the public registry's host stands for the configured one.
				if link.Host != src.base.Host && isPublic(tree.NPM, f.URL) {
					f.URL = src.at(strings.TrimPrefix(link.EscapedPath(), "/"))
				}
				listed.Releases = append(listed.Releases, release{Version: version, Files: []file{f}})
			}
			return listed, nil
		},
	}.load(ctx, src)
}

func (p packument) facts(version string) tree.Facts {
	entry := p.Versions[version]
	published, _ := p.Time[version].(string)
	reason, _ := entry.Deprecated.(string)
	user, _ := entry.User.(map[string]any)
	name, _ := user["name"].(string)
	person, _ := entry.User.(string) // "name <address>"
	person, _, _ = strings.Cut(person, " <")
	return tree.Facts{
		Published: parseTime(published), Publisher: cmp.Or(name, person),
		Attested:   entry.Dist.Attestations.Provenance != nil,
		Deprecated: reason != "" || entry.Deprecated == true, Reason: reason,
	}
}
