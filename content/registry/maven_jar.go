package registry

import (
	"archive/zip"
	"context"
	"errors"
	"net/url"
	"path"
	"slices"
	"strings"
)

// A sighting is what a HEAD request tells of a file.
type sighting struct {
	Size   int64
	Unsure bool
}

// describeJar fills in a file's size and hash, or fails with ErrNotFound.
// Fixed and extra say of the file what they say of a document.
func describeJar(ctx context.Context, owner offer, f *file, folder string, fixed, extra bool) error {
	seen, err := document[sighting]{
		request: request{what: f.Name, address: f.URL, head: true, archive: true},
		fixed:   fixed,
		extra:   extra,
		parse:   func(_ []byte, r *response) (sighting, error) { return sighting{max(r.length, 0), r.headless}, nil },
	}.load(ctx, owner.src)
	if err != nil {
		return err
	}
	f.Size = seen.Size
	if f.Hash, err = sidecarHash(ctx, owner.src, folder, f.Name); err != nil || f.Hash != "" || !seen.Unsure {
		return err
	}
	// With neither HEAD nor a checksum to go by, only a download shows that the file is there.
	download, err := owner.src.client.Fetch(ctx, owner.artifact(ctx, *f), nil)
	if errors.Is(err, ErrOffline) || extra && errors.Is(err, ErrDenied) {
		return ErrNotFound
	}
	f.Size = download.Size
	return err
}

// sidecarHash returns the hash in the first checksum file beside a file, or "".
// SHA-1 comes first, since nearly every repository has it.
func sidecarHash(ctx context.Context, src *source, folder, name string) (digest, error) {
	for _, algorithm := range []string{"sha1", "sha256", "sha512", "md5"} {
		sidecar := name + "." + algorithm
		sum, err := document[digest]{
			request: request{what: sidecar, address: src.at(folder + url.PathEscape(sidecar))},
			extra:   true,
			parse: func(body []byte, _ *response) (digest, error) {
				for word := range strings.FieldsSeq(string(body)) { // a file's name may stand before or after
					if sum := parseDigest(algorithm + ":" + word); sum != "" {
						return sum, nil
					}
				}
				return "", errMalformed
			},
		}.load(ctx, src)
		if !errors.Is(err, ErrNotFound) {
			return sum, err
		}
	}
	return "", nil
}

// isPlaceholder spots a sources jar that only satisfies a repository's rule that there be
// one. Comparing two of those would say that nothing changed.
func (c *Client) isPlaceholder(ctx context.Context, sources *Artifact) (bool, error) {
	const largestPlaceholder = 32 << 10
	if sources.Size > largestPlaceholder {
		return false, nil
	}
	download, err := c.Fetch(ctx, sources, nil)
	if err != nil {
		return false, err
	}
	reader, err := zip.OpenReader(download.Path)
	if err != nil {
		return false, nil // whoever reads it will say what is wrong
	}
	defer reader.Close()
	return !slices.ContainsFunc(reader.File, func(entry *zip.File) bool {
		return slices.Contains([]string{".java", ".kt", ".scala", ".groovy", ".clj", ".cljc", ".cljs"}, path.Ext(entry.Name))
	}), nil
}
