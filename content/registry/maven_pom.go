package registry

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	markup "diffpress/content/document"
	"diffpress/content/tree"
)

const (
	largestPOM      = 8 << 20
	mostRelocations = 8
)

// A pomFile is a POM as it was fetched, or why it was not.
type pomFile struct {
	tree.Attachment
	root *markup.Node
	lack string // ends a sentence about the file
}

// loadPOM fetches a version's POM. One that is missing, refused or damaged is a lack and no failure, since a jar
// can be compared without it, and a cache may be from a release that did not fetch POMs.
func loadPOM(ctx context.Context, src *source, at mavenVersion) (pomFile, error) {
	name := at.stem + pomVariant
	data, err := document[[]byte]{
		request: request{what: name, address: src.at(at.folder + url.PathEscape(name)), limit: largestPOM},
		fixed:   at.fixed, extra: true, verbatim: true,
		parse: func(body []byte, _ *response) ([]byte, error) {
			if root, err := parsePOM(body); err != nil || root.Key != "project" {
				return nil, errorf(errMalformed, "is not a POM")
			}
			return body, nil
		},
	}.load(ctx, src)
	pom := pomFile{Attachment: tree.Attachment{File: name}}
	switch {
	case err == nil:
		pom.Text = string(data)
		pom.root, _ = parsePOM(data)
	case errors.Is(err, ErrOffline):
		pom.lack = "is not in the cache, and the build is offline"
	case errors.Is(err, ErrNotFound):
		pom.lack = "is not in the repository"
	case errors.Is(err, errMalformed), errors.Is(err, ErrTooLarge):
		pom.lack = "cannot be read as a POM"
	default:
		return pomFile{}, err
	}
	return pom, nil
}

func parsePOM(data []byte) (*markup.Node, error) { return markup.XML(string(data)) }

// named returns the release that a <parent> or a <relocation> names. What it leaves out is as in ref.
func (p pomFile) named(ref Ref, keys ...string) (_ Ref, found bool) {
	if p.root == nil || !p.root.Get(keys...).Exists() {
		return ref, false
	}
	element := p.root.Get(keys...)
	expand := markup.POM{p.root}.Expander()
	group, artifact, _ := strings.Cut(ref.Package.Name, ":")
	value := func(key, otherwise string) string { return cmp.Or(expand(element.Get(key).Text), otherwise) }
	ref.Package.Name = value("groupId", group) + ":" + value("artifactId", artifact)
	ref.Version = value("version", ref.Version)
	return ref, true
}

// complete follows a release's relocations, as Maven does, and adds its POM with those of its parents.
// The release keeps the name that it was asked for by, so that its page keeps its address.
func (maven) complete(ctx context.Context, c *Client, ref Ref, o offer) (_ offer, err error) {
	ref.Version = o.Version
	ref, err = c.relocate(ctx, ref, &o)
	if err != nil {
		return o, err
	}
	pom := o.pom
	for pom.lack == "" {
		o.poms = append(o.poms, pom.Attachment)
		var found bool
		ref, found = pom.named(ref, "parent")
		if !found {
			return o, nil
		}
		pom, err = c.parentPOM(ctx, ref, o)
		if err != nil {
			return o, err
		}
	}
	o.lacks = append(o.lacks, fmt.Sprintf("%s %s, so what it declares is not compared.", pom.File, pom.lack))
	return o, nil
}

// relocate gives o the files and the POM that its relocations lead to, and returns their release.
func (c *Client) relocate(ctx context.Context, ref Ref, o *offer) (Ref, error) {
	for range mostRelocations + 1 {
		target, found := o.pom.named(ref, "distributionManagement", "relocation")
		if !found || target.Package == ref.Package && target.Version == ref.Version {
			return ref, nil
		}
		moved, err := c.findRelease(ctx, target)
		if err == nil && !o.src.mayReferTo(moved.src) {
			err = errorf(ErrNotFound, "%s is in a repository that takes credentials", target.Package).
				withHint("to compare it, name it yourself")
		}
		switch absent := errors.Is(err, ErrNotFound) || errors.Is(err, ErrOffline); {
		case absent && len(o.Files) > 0:
			const lack = " relocates it to a release that was not found, so its own files are compared."
			o.lacks = append(o.lacks, o.pom.File+lack)
			return ref, nil
		case err != nil:
			return ref, errorf(nil, "%s %s is relocated: %v", ref.Package, ref.Version, err).withHint("%s", hintOf(err))
		}
		o.Files = moved.Files
		o.pom = moved.pom
		o.src = moved.src
		ref = target
		o.relocated = target.Package.Name + ":" + moved.Version
	}
	return ref, errorf(nil, "%s %s is relocated, and its relocations do not end", ref.Package, ref.Version)
}

// mayReferTo keeps a stranger's POM from having a private release read, and published under its name.
func (s *source) mayReferTo(other *source) bool {
	return s.authorization(s.base) != "" || other.authorization(other.base) == ""
}

// parentPOM looks for a parent in the same repositories as for its child: never in one that a POM names.
func (c *Client) parentPOM(ctx context.Context, ref Ref, child offer) (pomFile, error) {
	children := child.poms
	pom := pomFile{Attachment: tree.Attachment{File: "The parent of " + children[len(children)-1].File}}
	if checkName(ref.Package) != nil || !isVersionText(ref.Version) || strings.ContainsAny(ref.Version, "$[(") {
		pom.lack = "is not named by one fixed version"
		return pom, nil
	}
	pom.lack = "is not in the repository"
	err := c.search(ctx, ref, "", func(src *source, ref Ref) (bool, error) {
		if !child.src.mayReferTo(src) {
			return false, nil
		}
		at, err := findMavenVersion(ctx, src, ref.Package.Name, ref.Version)
		if err == nil {
			pom, err = loadPOM(ctx, src, at)
		}
		return pom.lack == "", err
	})
	if slices.Contains(children, pom.Attachment) || len(children) >= markup.MostPOMs {
		pom.lack = "is in a line of parents that does not end"
	}
	if errors.Is(err, ErrNotFound) || errors.Is(err, ErrOffline) {
		err = nil
	}
	return pom, err
}
