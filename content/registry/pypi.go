package registry

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"net/url"
	"path"
	"strings"
	"time"

	"golang.org/x/net/html"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
)

// pypi speaks the Simple API, in JSON and in HTML.
type pypi struct{}

const simpleTypes = "application/vnd.pypi.simple.v1+json, application/vnd.pypi.simple.v1+html; q=0.1, text/html; q=0.01"

// A simplePage is a project's page in either form.
type simplePage struct {
	Meta struct {
		Version string `json:"api-version"`
	}
	Status struct{ Status, Reason string } `json:"project-status"`
	Files  []simpleFile
}

type simpleFile struct {
	Filename, URL string
	Hashes        map[string]string
	Size          int64
	Uploaded      string `json:"upload-time"`
	Yanked        any    // a boolean, or the reason
	Provenance    string
}

func (pypi) list(ctx context.Context, src *source, name string) (listing, error) {
	return document[listing]{
		request: request{what: "the listing of pypi:" + name, address: src.at(name + "/"), accept: simpleTypes},
		parse: func(body []byte, r *response) (listing, error) {
			var page simplePage
			// A static host labels a page by its file's name, whichever form it holds.
			base, isJSON := r.url, bytes.HasPrefix(bytes.TrimSpace(body), []byte("{"))
			if !isJSON {
				page, base = parseSimpleHTML(body, base)
			} else if json.Unmarshal(body, &page) != nil || page.Files == nil {
				return listing{}, errMalformed
			}
			if major, _, _ := strings.Cut(page.Meta.Version, "."); major != "" && major != "1" {
				return listing{}, errorf(nil, "%s speaks version %q of the Simple API", src, page.Meta.Version).
					withHint("this diffpress knows version 1; look for a newer one")
			}
			listed := page.listing(name, base)
			// A sign-in or error page is HTML too, but links to no file of the project.
			if len(listed.Releases) == 0 && !isJSON && page.Meta.Version == "" && !bytes.Contains(bytes.ToLower(body), []byte("links for")) {
				return listing{}, src.webPage("the listing of pypi:" + name)
			}
			return listed, nil
		},
	}.load(ctx, src)
}

func parseSimpleHTML(body []byte, base *url.URL) (simplePage, *url.URL) {
	var page simplePage
	based := false
	for tokens := html.NewTokenizer(bytes.NewReader(body)); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		if len(token.Attr) == 0 {
			continue
		}
		attributes := make(map[string]string, len(token.Attr))
		for _, attribute := range token.Attr {
			attributes[attribute.Key] = attribute.Val
		}
		link, err := url.Parse(strings.TrimSpace(attributes["href"]))
		switch {
		case token.Data == "meta" && attributes["name"] == "pypi:repository-version":
			page.Meta.Version = attributes["content"]
		case token.Data == "meta" && attributes["name"] == "pypi:project-status":
			page.Status.Status = attributes["content"]
		case token.Data == "meta" && attributes["name"] == "pypi:project-status-reason":
			page.Status.Reason = attributes["content"]
		case err != nil:
		case token.Data == "base" && !based:
			base, based = base.ResolveReference(link), true
		case token.Data == "a":
			f := simpleFile{Filename: path.Base(link.Path), URL: link.String(), Provenance: attributes["data-provenance"]}
			if reason, yanked := attributes["data-yanked"]; yanked {
				f.Yanked = reason
			}
			page.Files = append(page.Files, f)
		}
	}
	return page, base
}

func (page simplePage) listing(name string, base *url.URL) listing {
	var versions []string
	var files []file
	spellings := map[string]string{} // a release's files may spell its version differently
	for _, listed := range page.Files {
		version, variant := parseDistributionName(name, listed.Filename)
		link, err := base.Parse(listed.URL)
		if version == "" || err != nil {
			continue
		}
		if canonical, valid := ecosystem.PyPI.Canonical(version); valid {
			spellings[canonical] = cmp.Or(spellings[canonical], version)
			version = spellings[canonical]
		}
		hashes := []string{link.Fragment}
		for algorithm, sum := range listed.Hashes {
			hashes = append(hashes, algorithm+":"+sum)
		}
		link.Fragment = ""
		// Lock files pin SHA-256, so that one tells which file they mean.
		hash := cmp.Or(parseDigest("sha256:"+listed.Hashes["sha256"]), strongest(hashes...))
		f := file{Name: listed.Filename, Variant: variant, URL: link.String(), Hash: hash, Size: listed.Size, Facts: page.facts(listed)}
		// Only the index itself is asked: behind a mirror, no other host may be in reach.
		if at, err := base.Parse(listed.Provenance); f.Facts.Attested && err == nil && at.Host == base.Host && !mayHoldSecret(at.String()) {
			f.Provenance = at.String()
		}
		versions, files = append(versions, version), append(files, f)
	}
	return listing{Releases: groupFiles(versions, files)}
}

func (page simplePage) facts(listed simpleFile) tree.Facts {
	reason, hasReason := listed.Yanked.(string)
	facts := tree.Facts{
		Published: parseTime(listed.Uploaded), Attested: listed.Provenance != "",
		Yanked: hasReason || listed.Yanked == true, Reason: reason,
	}
	if page.Status.Status == "deprecated" {
		facts.Deprecated, facts.Reason = true, cmp.Or(reason, page.Status.Reason)
	}
	return facts
}

// parseTime returns the zero time for text that is none.
func parseTime(text string) time.Time {
	parsed, _ := time.Parse(time.RFC3339, text)
	return parsed.UTC()
}

// parseDistributionName returns no version for a file that is not a wheel or an sdist of the project.
func parseDistributionName(project, filename string) (version, variant string) {
	if stem, isWheel := strings.CutSuffix(filename, ".whl"); isWheel {
		fields := strings.Split(stem, "-")
		if len(fields) != 5 && len(fields) != 6 || ecosystem.PyPI.Normalize(fields[0]) != project {
			return "", ""
		}
		return strings.ReplaceAll(fields[1], "_", "-"), wheelPrefix + strings.Join(fields[len(fields)-3:], "-")
	}
	for _, extension := range []string{".tar.gz", ".zip", ".tgz", ".tar.bz2", ".tbz", ".tar.xz", ".txz", ".tar"} {
		stem, isSdist := strings.CutSuffix(filename, extension)
		// The name ends at one of the hyphens, and is at most a little longer than its normal form.
		for i := 0; isSdist && i < min(len(stem), 2*len(project)+1); i++ {
			if stem[i] == '-' && ecosystem.PyPI.Normalize(stem[:i]) == project && ecosystem.StartsWithNumber(stem[i+1:]) {
				return stem[i+1:], sdistVariant
			}
		}
	}
	return "", ""
}

// attestedPublisher returns the repository or account that a file's provenance names. It is
// an extra, so an index that cannot give it fails no pair.
func attestedPublisher(ctx context.Context, src *source, f file) string {
	publisher, _ := document[string]{
		request: request{what: "the provenance of " + f.Name, address: f.Provenance, accept: "application/vnd.pypi.integrity.v1+json"},
		fixed:   true,
		parse: func(body []byte, _ *response) (string, error) {
			var provenance struct {
				Bundles []struct {
					Publisher struct{ Kind, Repository, Email string }
				} `json:"attestation_bundles"`
			}
			if json.Unmarshal(body, &provenance) != nil || len(provenance.Bundles) == 0 {
				return "", errMalformed
			}
			by := provenance.Bundles[0].Publisher
			return strings.TrimSpace(by.Kind + " " + cmp.Or(by.Repository, by.Email)), nil
		},
	}.load(ctx, src)
	return publisher
}
