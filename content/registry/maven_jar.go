package registry

import (
	"archive/zip"
	"context"
	"errors"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"
)

// A sighting is what a HEAD request tells of a file.
type sighting struct {
	Size     int64
	Unsure   bool
	Modified time.Time `json:",omitzero"`
}

// A jarSearch asks a repository which files a version has.
type jarSearch struct {
	owner offer
	mavenVersion
	suffixes []string
	headless bool // ask with GET alone
}

func (j jarSearch) run(ctx context.Context) (files []file, err error) {
	for _, suffix := range j.suffixes {
		hasJar := slices.ContainsFunc(files, func(f file) bool { return f.Variant == jarVariant })
		if hasJar && (suffix == ".aar" || suffix == ".war") {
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
	src := j.owner.src
	extra := f.Variant != jarVariant && len(j.suffixes) > 1
	seen := sighting{Unsure: true}
	if !j.headless {
		seen, err = document[sighting]{
			request: request{what: f.Name, address: f.URL, head: true, archive: true},
			fixed:   j.fixed,
			extra:   extra,
			reading: 1,
			parse: func(_ []byte, r *response) (sighting, error) {
				modified, _ := http.ParseTime(r.header.Get("Last-Modified"))
				return sighting{max(r.length, 0), r.headless, modified.UTC()}, nil
			},
		}.load(ctx, src)
		if err != nil {
			return err
		}
	}
	f.Size = seen.Size
	f.Facts.Published = seen.Modified
	if err = j.findHash(ctx, f); err != nil || f.Hash != "" || !seen.Unsure {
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

// findHash takes a file's hash from the first checksum file beside it, if there is one. SHA-1
// comes first, since nearly every repository has it. That of a fixed version is asked for only once.
func (j jarSearch) findHash(ctx context.Context, f *file) (err error) {
	var sidecars []document[digest]
	for _, algorithm := range []string{"sha1", "sha256", "sha512", "md5"} {
		name := f.Name + "." + algorithm
		sidecar := document[digest]{
			request: request{what: name, address: j.owner.src.at(j.folder + url.PathEscape(name))},
			extra:   true, fixed: j.fixed,
			parse: func(body []byte, _ *response) (digest, error) {
				for word := range strings.FieldsSeq(string(body)) { // a file's name may stand before or after
					if sum := parseDigest(algorithm + ":" + word); sum != "" {
						return sum, nil
					}
				}
				return "", errMalformed
			},
		}
		if j.fixed && sidecar.isCached(j.owner.src) {
			sidecars = []document[digest]{sidecar}
			break
		}
		sidecars = append(sidecars, sidecar)
	}
	for _, sidecar := range sidecars {
		f.Hash, err = sidecar.load(ctx, j.owner.src)
		if !errors.Is(err, ErrNotFound) {
			f.hashKey = sidecar.key()
			return err
		}
	}
	return nil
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
	sourceEndings := []string{".java", ".kt", ".scala", ".groovy", ".clj", ".cljc", ".cljs"}
	return !slices.ContainsFunc(reader.File, func(entry *zip.File) bool {
		return slices.Contains(sourceEndings, path.Ext(entry.Name))
	}), nil
}
