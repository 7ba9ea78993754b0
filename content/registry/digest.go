package registry

import (
	"archive/zip"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"hash"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/mod/sumdb/dirhash"
	modzip "golang.org/x/mod/zip"

	"diffpress/content/cache"
)

// A digest is "ALGORITHM:HEX" in lower case, go.sum's "h1:BASE64", or empty.
type digest string

func (d digest) algorithm() string {
	algorithm, _, _ := strings.Cut(string(d), ":")
	return algorithm
}

type algorithm struct {
	name string
	new  func() hash.Hash
}

// algorithms go from the weakest to the strongest.
var algorithms = []algorithm{
	{"md5", md5.New}, {"sha1", sha1.New}, {"sha224", sha256.New224},
	{"sha256", sha256.New}, {"sha384", sha512.New384}, {"sha512", sha512.New},
}

// strength is the algorithm's place in algorithms, or -1.
func strength(name string) int {
	return slices.IndexFunc(algorithms, func(a algorithm) bool { return a.name == name })
}

// parseDigest reads a hash as any registry or lock file writes it, or returns "".
func parseDigest(text string) digest {
	text = strings.TrimSpace(text)
	cut := strings.IndexAny(text, ":=-")
	if cut < 0 {
		return ""
	}
	name, value := strings.ToLower(text[:cut]), text[cut+1:]
	if name == "h1" {
		return digest("h1:" + value)
	}
	sum, err := hex.DecodeString(value)
	if err != nil {
		value, _, _ = strings.Cut(value, "?") // an integrity string may carry options
		sum, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(value, "="))
	}
	if at := strength(name); err != nil || at < 0 || len(sum) != algorithms[at].new().Size() {
		return ""
	}
	return digest(name + ":" + hex.EncodeToString(sum))
}

// strongest returns the best readable one of several hashes of one file, or "".
func strongest(texts ...string) digest {
	var best digest
	for _, text := range texts {
		if d := parseDigest(text); d != "" && (best == "" || strength(d.algorithm()) > strength(best.algorithm())) {
			best = d
		}
	}
	return best
}

// digestOf returns the archive's digest by one algorithm, and notes it in the archive.
func digestOf(archive *cache.Archive, name string) (digest, error) {
	if name == "sha256" {
		return digest("sha256:" + archive.SHA256), nil
	}
	if known, ok := archive.Digests[name]; ok {
		return digest(known), nil
	}
	compute := fileDigest
	if name == "h1" {
		compute = moduleDigest
	}
	sum, err := compute(archive.Path, name)
	if err != nil {
		return "", err
	}
	if archive.Digests == nil {
		archive.Digests = map[string]string{}
	}
	archive.Digests[name] = sum
	return digest(sum), nil
}

func fileDigest(path, name string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	sum := algorithms[strength(name)].new()
	_, err = io.Copy(sum, file)
	return name + ":" + hex.EncodeToString(sum.Sum(nil)), err
}

// moduleDigest returns go.sum's hash. That is of the unpacked files, so Go's own limit on
// their size applies first.
func moduleDigest(path, _ string) (string, error) {
	reader, err := zip.OpenReader(path)
	if err != nil {
		return "", err
	}
	defer reader.Close()
	left := uint64(modzip.MaxZipFile)
	for _, entry := range reader.File {
		if entry.UncompressedSize64 > left {
			return "", errors.New("it unpacks to more than a Go module may")
		}
		left -= entry.UncompressedSize64
	}
	return dirhash.HashZip(path, dirhash.Hash1)
}
