package registry

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"path"
	"strings"
	"time"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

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
		// The standard's own example has the status here.
		Status string `json:"project-status"`
		Reason string `json:"project-status-reason"`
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
	listed, err := document[listing]{
		request: request{what: "the listing of pypi:" + name, address: src.at(name + "/"), accept: simpleTypes},
		reading: 1,
		parse:   func(body []byte, r *response) (listing, error) { return parseSimple(src, name, body, r) },
	}.load(ctx, src)
	if listed.Quarantined { // never ErrNotFound, or another index would stand in
		return listing{}, errorf(nil, "pypi:%s is quarantined on %s, which withholds all its files", name, src).
			withHint("the index suspects it of malware; do not install it, and check what already has")
	}
	return listed, err
}

func parseSimple(src *source, name string, body []byte, r *response) (listing, error) {
	var page simplePage
	// A static host labels a page by its file's name, whichever form it holds.
	base := r.url
	isJSON := bytes.HasPrefix(bytes.TrimSpace(body), []byte("{"))
	whole := true
	if !isJSON {
		page, base, whole = parseSimpleHTML(body, r)
	} else if json.Unmarshal(body, &page) != nil || page.Files == nil {
		return listing{}, errMalformed
	}
	if major, _, _ := strings.Cut(page.Meta.Version, "."); major != "" && major != "1" {
		var major, minor uint8 // the numbers alone, and none of the server's words
		_, _ = fmt.Sscanf(page.Meta.Version, "%d.%d", &major, &minor)
		return listing{}, errorf(nil, `%s speaks version "%d.%d" of the Simple API`, src, major, minor).
			withHint("this diffpress knows version 1; look for a newer one")
	}
	if page.Status.Status == "" {
		page.Status.Reason = page.Meta.Reason
		page.Status.Status = page.Meta.Status
	}
	listed := page.listing(name, base)
	listed.Quarantined = page.Status.Status == "quarantined"
	// A sign-in or error page is HTML too, but links to no file of the project.
	isListing := isJSON || len(listed.Releases) > 0 || page.Meta.Version+page.Status.Status != ""
	switch {
	case !isListing && !bytes.Contains(bytes.ToLower(body), []byte("links for")):
		return listing{}, src.webPage("the listing of pypi:" + name)
	case !whole:
		return listing{}, errCutOff
	}
	return listed, nil
}

// parseSimpleHTML also reports whether the page is whole. It is not if it ends within a tag or a link. HTML may
// leave <html> and <body> open, so that counts as a cut only where no stated length says otherwise.
func parseSimpleHTML(body []byte, r *response) (page simplePage, base *url.URL, whole bool) {
	base = r.url
	based := false
	open := map[atom.Atom]bool{}
	for tokens := html.NewTokenizer(bytes.NewReader(body)); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		if token.Type == html.StartTagToken {
			open[token.DataAtom] = true
		} else if token.Type == html.EndTagToken && token.DataAtom == atom.A {
			open[atom.A] = false
		} else if token.Type == html.EndTagToken && (token.DataAtom == atom.Body || token.DataAtom == atom.Html) {
			clear(open)
		}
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
			base = base.ResolveReference(link)
			based = true
		case token.Data == "a":
			f := simpleFile{Filename: path.Base(link.Path), URL: link.String()}
			f.Provenance = attributes["data-provenance"]
			if reason, yanked := attributes["data-yanked"]; yanked {
				f.Yanked = reason
			}
			page.Files = append(page.Files, f)
		}
	}
	inTag := bytes.LastIndexByte(body, '<') > bytes.LastIndexByte(body, '>')
	return page, base, !inTag && !open[atom.A] && (r.length >= 0 || r.unpacked || !open[atom.Html] && !open[atom.Body])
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
		f := file{Name: listed.Filename, Variant: variant, URL: link.String(), Hash: hash, Size: listed.Size}
		f.Facts = page.facts(listed)
		// Only the index itself is asked: behind a mirror, no other host may be in reach.
		at, err := base.Parse(listed.Provenance)
		if f.Facts.Attested && err == nil && at.Host == base.Host && !mayHoldSecret(at.String()) {
			f.Provenance = at.String()
		}
		versions = append(versions, version)
		files = append(files, f)
	}
	return listing{Releases: groupFiles(versions, files)}
}

func (page simplePage) facts(listed simpleFile) tree.Facts {
	reason, hasReason := listed.Yanked.(string)
	facts := tree.Facts{
		Published: parseTime(listed.Uploaded), Attested: listed.Provenance != "",
		Yanked: hasReason || listed.Yanked == true, Reason: reason, Archived: page.Status.Status == "archived",
	}
	if page.Status.Status == "deprecated" {
		facts.Deprecated = true
		facts.Reason = cmp.Or(reason, page.Status.Reason)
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
			if stem[i] == '-' && ecosystem.PyPI.Normalize(stem[:i]) == project &&
				ecosystem.StartsWithNumber(stem[i+1:]) {
				return stem[i+1:], sdistVariant
			}
		}
	}
	return "", ""
}
