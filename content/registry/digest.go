package registry

import (
	"archive/zip"
	"crypto"
	_ "crypto/md5"
	_ "crypto/sha1"
	_ "crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"errors"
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

// algorithms are those that a download can be checked against. Package crypto numbers them from weak to strong.
var algorithms = map[string]crypto.Hash{
	"md5": crypto.MD5, "sha1": crypto.SHA1, "sha224": crypto.SHA224,
	"sha256": crypto.SHA256, "sha384": crypto.SHA384, "sha512": crypto.SHA512,
}

// parseDigest reads a hash as any registry or lock file writes it, or returns "".
func parseDigest(text string) digest {
	text = strings.TrimSpace(text)
	cut := strings.IndexAny(text, ":=-")
	if cut < 0 {
		return ""
	}
	name := strings.ToLower(text[:cut])
	value := text[cut+1:]
	if name == "h1" {
		return digest("h1:" + value)
	}
	sum, err := hex.DecodeString(value)
	if err != nil {
		value, _, _ = strings.Cut(value, "?") // an integrity string may carry options
		sum, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(value, "="))
	}
	if err != nil || algorithms[name] == 0 || len(sum) != algorithms[name].Size() {
		return ""
	}
	return digest(name + ":" + hex.EncodeToString(sum))
}

// strongest returns the best readable one of several hashes of one file, or "".
func strongest(texts ...string) digest {
	var best digest
	for _, text := range texts {
		if d := parseDigest(text); d != "" && (best == "" || algorithms[d.algorithm()] > algorithms[best.algorithm()]) {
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
	var sum string
	var err error
	if name == "h1" {
		sum, err = moduleDigest(archive.Path)
	} else if sum, err = archive.Sum(algorithms[name].New()); err == nil {
		sum = name + ":" + sum
	}
	if err != nil {
		return "", err
	}
	if archive.Digests == nil {
		archive.Digests = map[string]string{}
	}
	archive.Digests[name] = sum
	return digest(sum), nil
}

// moduleDigest returns go.sum's hash. That is of the unpacked files, so Go's own limit on
// their size applies first.
func moduleDigest(path string) (string, error) {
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
