package registry

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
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
				dist := field[map[string]json.RawMessage](p.Versions[version], "dist")
				tarball := field[string](dist, "tarball")
				link, err := r.url.Parse(tarball)
				if err != nil || tarball == "" {
					continue
				}
				f := file{
					Name: path.Base(name) + "-" + version + ".tgz", URL: link.String(), Facts: p.facts(version),
					Hash: strongest(append(strings.Fields(field[string](dist, "integrity")), "sha1:"+field[string](dist, "shasum"))...),
				}
				f.Facts.Attested = field[map[string]any](dist, "attestations")["provenance"] != nil
				// As for npm itself, the public registry's host stands for the configured one.
				if link.Host != src.base.Host && isPublic(ecosystem.NPM, f.URL) {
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
	reason := field[string](entry, "deprecated")
	name, _ := field[map[string]any](entry, "_npmUser")["name"].(string)
	person, _, _ := strings.Cut(field[string](entry, "_npmUser"), " <") // "name <address>"
	return tree.Facts{
		Published: parseTime(published), Publisher: cmp.Or(name, person),
		Deprecated: reason != "" || field[bool](entry, "deprecated"), Reason: reason,
	}
}
