package registrytest

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
)

// A Release describes one file of a package's version.
type Release struct {
	Ecosystem     ecosystem.ID
	Name, Version string

	// Files are the contents by path. The ecosystem's metadata files are added, unless they are here.
	Files map[string]string

	// Dependencies are requirements by name, in the ecosystem's own syntax: ">=1.0", "^1.0.0", "v1.0.0".
	Dependencies map[string]string

	// Variant is a wheel's tags or "sdist" (else py3-none-any), a gem's platform, or a jar's classifier.
	Variant string

	// Facts are listed as far as the protocol has a place for them.
	Facts tree.Facts
}

// An Artifact is a packed Release.
type Artifact struct {
	Release
	File      string
	Data      []byte
	SHA256    string // hex
	Path, URL string // once it is published
}

// A format is how one ecosystem packs and lists its releases.
type format struct {
	pack  func(Release) (file string, data []byte)
	path  func(Artifact) string
	index func(s *Server, all []Artifact) // writes one package's pages, under the server's lock
}

var formats = map[ecosystem.ID]format{
	ecosystem.PyPI:   {packPyPI, pypiPath, indexPyPI},
	ecosystem.NPM:    {packNPM, npmPath, indexNPM},
	ecosystem.Cargo:  {packCrate, cratePath, indexCargo},
	ecosystem.Gem:    {packGem, gemPath, indexGem},
	ecosystem.Golang: {packModule, modulePath, indexModule},
	ecosystem.Maven:  {packJar, jarPath, indexMaven},
}

// Pack makes a release's archive, which is the same bytes each time.
func Pack(release Release) Artifact {
	file, data := formats[release.Ecosystem].pack(release)
	return Artifact{Release: release, File: file, Data: data, SHA256: fmt.Sprintf("%x", sha256.Sum256(data))}
}

// filesWith returns the release's files laid over the given ones.
func (r Release) filesWith(files map[string]string) map[string]string {
	maps.Copy(files, r.Files)
	return files
}

// eachDependency joins a format's rendering of each name and requirement, in order.
func (r Release) eachDependency(format string) string {
	text := ""
	for _, name := range slices.Sorted(maps.Keys(r.Dependencies)) {
		text += fmt.Sprintf(format, name, r.Dependencies[name])
	}
	return text
}

func (r Release) published() string {
	if r.Facts.Published.IsZero() {
		return "2020-01-01T00:00:00Z"
	}
	return r.Facts.Published.UTC().Format(time.RFC3339)
}

// must is for writes to memory, which fail only on a mistake in the test.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

func write(w io.Writer, text string) {
	_, err := io.WriteString(w, text)
	must(err)
}

func zipOf(prefix string, files map[string]string) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, path := range slices.Sorted(maps.Keys(files)) {
		entry, err := archive.Create(prefix + path)
		must(err)
		write(entry, files[path])
	}
	must(archive.Close())
	return out.Bytes()
}

func tarOf(prefix string, files map[string]string) []byte {
	var out bytes.Buffer
	archive := tar.NewWriter(&out)
	for _, path := range slices.Sorted(maps.Keys(files)) {
		must(archive.WriteHeader(&tar.Header{Name: prefix + path, Mode: 0o644, Size: int64(len(files[path])), ModTime: time.Unix(1e9, 0)}))
		write(archive, files[path])
	}
	must(archive.Close())
	return out.Bytes()
}

func gzipOf(data []byte) []byte {
	var out bytes.Buffer
	stream := gzip.NewWriter(&out)
	write(stream, string(data))
	must(stream.Close())
	return out.Bytes()
}

type object = map[string]any

func jsonOf(value any) []byte {
	data, err := json.Marshal(value)
	must(err)
	return data
}

func textPage(text string) page { return newPage("text/plain", []byte(text)) }

func jsonPage(value any) page { return newPage("application/json", jsonOf(value)) }
