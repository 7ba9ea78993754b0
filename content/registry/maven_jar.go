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

// A jarSearch asks a repository which files a version has.
type jarSearch struct {
	owner        offer
	folder, stem string
	suffixes     []string
	fixed        bool // the files never change
	headless     bool // ask with GET alone
}

func (j jarSearch) run(ctx context.Context) (files []file, err error) {
	for _, suffix := range j.suffixes {
		if (suffix == ".aar" || suffix == ".war") && slices.ContainsFunc(files, func(f file) bool { return f.Variant == jarVariant }) {
			continue
		}
		f := file{Name: j.stem + suffix, Variant: suffix, URL: j.owner.src.at(j.folder + url.PathEscape(j.stem+suffix))}
		if err := j.describe(ctx, &f); err == nil {
			files = append(files, f)
		} else if !errors.Is(err, ErrNotFound) {
			return nil, err
		}
	}
	return files, nil
}

// describe fills in a file's size and hash, or fails with ErrNotFound.
func (j jarSearch) describe(ctx context.Context, f *file) (err error) {
	src, extra := j.owner.src, f.Variant != jarVariant && len(j.suffixes) > 1
	seen := sighting{Unsure: true}
	if !j.headless {
		seen, err = document[sighting]{
			request: request{what: f.Name, address: f.URL, head: true, archive: true},
			fixed:   j.fixed,
			extra:   extra,
			parse:   func(_ []byte, r *response) (sighting, error) { return sighting{max(r.length, 0), r.headless}, nil },
		}.load(ctx, src)
		if err != nil {
			return err
		}
	}
	f.Size = seen.Size
	if f.Hash, err = sidecarHash(ctx, src, j.folder, f.Name); err != nil || f.Hash != "" || !seen.Unsure {
		return err
	}
	// With neither HEAD nor a checksum to go by, only a download shows that the file is there.
	download, err := src.client.Fetch(ctx, j.owner.artifact(ctx, *f), nil)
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
