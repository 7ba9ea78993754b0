package registry

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"slices"
	"strings"

	"diffpress/content/tree"
)

// cargo speaks Cargo's sparse index.
type cargo struct{}

// cratePrefix returns the folder of a crate's file in the index.
func cratePrefix(name string) string {
	switch len(name) {
	case 1:
		return "1"
	case 2:
		return "2"
	case 3:
		return "3/" + name[:1]
	}
	return name[:2] + "/" + name[2:4]
}

func (cargo) list(ctx context.Context, src *source, name string) (listing, error) {
	lower := strings.ToLower(name)
	return document[listing]{
		request: request{what: "the listing of cargo:" + name, address: src.at(cratePrefix(lower) + "/" + lower)},
		parse: func(body []byte, _ *response) (listing, error) {
			var listed listing
			for lines := json.NewDecoder(bytes.NewReader(body)); lines.More(); {
				var line struct {
					Name, Vers, Cksum, Pubtime string
					Yanked                     bool
				}
				if err := lines.Decode(&line); err == io.ErrUnexpectedEOF {
					return listing{}, errCutOff
				} else if err != nil || !strings.EqualFold(line.Name, name) || line.Vers == "" {
					return listing{}, errMalformed
				}
				listed.Releases = append(listed.Releases, release{Name: line.Name, Version: line.Vers, Files: []file{{
					Name: line.Name + "-" + line.Vers + ".crate", Hash: parseDigest("sha256:" + line.Cksum),
					Facts: tree.Facts{Published: parseTime(line.Pubtime), Yanked: line.Yanked},
				}}})
			}
			return listed, nil
		},
	}.load(ctx, src)
}

// otherNames swaps hyphens and underscores: code names a crate with underscores only.
func (cargo) otherNames(name, _ string) []string {
	names := []string{strings.ReplaceAll(name, "_", "-"), strings.ReplaceAll(name, "-", "_")}
	return slices.DeleteFunc(names, func(other string) bool { return other == name })
}

// A downloadTemplate is the "dl" of an index's config.json.
type downloadTemplate string

func (t downloadTemplate) withoutSecrets() (any, bool) {
	if mayHoldSecret(string(t)) {
		return downloadTemplate(""), true
	}
	return t, false
}

func (cargo) locate(ctx context.Context, src *source, _ Ref, listed release) (release, error) {
	if len(listed.Files) == 0 {
		return release{}, ErrNotFound
	}
	template, err := document[downloadTemplate]{
		request: request{what: "the index's config.json", address: src.at("config.json")},
		parse: func(body []byte, _ *response) (downloadTemplate, error) {
			var config struct{ DL downloadTemplate }
			if json.Unmarshal(body, &config) != nil || config.DL == "" {
				return "", errMalformed
			}
			return config.DL, nil
		},
	}.load(ctx, src)
	if err != nil {
		// A missing config.json must not read as a missing version.
		return release{}, errorf(nil, "%v", err).withHint("%s", hintOf(err))
	}
	address := string(template)
	if !strings.Contains(address, "{") {
		address = strings.TrimRight(address, "/") + "/{crate}/{version}/download"
	}
	f := listed.Files[0]
	prefix := cratePrefix(listed.Name)
	f.URL = strings.NewReplacer(
		"{crate}", listed.Name, "{version}", listed.Version,
		"{prefix}", prefix, "{lowerprefix}", strings.ToLower(prefix),
		"{sha256-checksum}", strings.TrimPrefix(string(f.Hash), "sha256:"),
	).Replace(address)
	listed.Files = []file{f}
	return listed, nil
}
