package registry

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/net/html/charset"

	"diffpress/content/ecosystem"
)

// maven reads a Maven repository. That lists versions but not files, which must be asked for.
type maven struct{}

type mavenMetadata struct {
	XMLName   xml.Name `xml:"metadata" json:"-"`
	Versions  []string `xml:"versioning>versions>version"`
	Timestamp string   `xml:"versioning>snapshot>timestamp"`
	Build     string   `xml:"versioning>snapshot>buildNumber"`
}

func decodeXML(data []byte, value any) error {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.CharsetReader = charset.NewReaderLabel
	return decoder.Decode(value)
}

func mavenFolder(name string) (folder, artifact string) {
	group, artifact, _ := strings.Cut(name, ":")
	return strings.ReplaceAll(group, ".", "/") + "/" + artifact + "/", artifact
}

func loadMavenMetadata(ctx context.Context, src *source, name, folder string) (mavenMetadata, error) {
	return document[mavenMetadata]{
		request: request{what: "the listing of maven:" + name, address: src.at(folder + "maven-metadata.xml")},
		parse: func(body []byte, _ *response) (metadata mavenMetadata, err error) {
			err = decodeXML(body, &metadata)
			return metadata, err
		},
	}.load(ctx, src)
}

func (maven) list(ctx context.Context, src *source, name string) (listing, error) {
	folder, _ := mavenFolder(name)
	metadata, err := loadMavenMetadata(ctx, src, name, folder)
	var listed listing
	for _, version := range metadata.Versions {
		listed.Releases = append(listed.Releases, release{Version: strings.TrimSpace(version), Files: []file{{}}})
	}
	return listed, err
}

// A mavenVersion is where a version's files lie, and how their names begin.
type mavenVersion struct {
	folder, stem string
	fixed        bool // the files never change
}

func findMavenVersion(ctx context.Context, src *source, name, version string) (mavenVersion, error) {
	folder, artifact := mavenFolder(name)
	base, changing := strings.CutSuffix(artifact+"-"+version, "SNAPSHOT")
	at := mavenVersion{folder + url.PathEscape(version) + "/", artifact + "-" + version, !changing}
	if changing {
		metadata, err := loadMavenMetadata(ctx, src, name, at.folder)
		if err != nil && !errors.Is(err, ErrNotFound) {
			return at, err
		}
		if metadata.Timestamp != "" {
			at.stem = base + metadata.Timestamp + "-" + metadata.Build
			at.fixed = true
		}
	}
	return at, nil
}

func (maven) locate(ctx context.Context, src *source, ref Ref, listed release) (release, error) {
	at, err := findMavenVersion(ctx, src, ref.Package.Name, listed.Version)
	found := release{Version: listed.Version}
	if err == nil {
		found.pom, err = loadPOM(ctx, src, at)
	}
	if err != nil {
		return release{}, err
	}
	owner := offer{release: release{Name: ref.Package.Name, Version: found.Version}, src: src, eco: ecosystem.Maven}
	search := jarSearch{owner: owner, mavenVersion: at, suffixes: mavenSuffixes(at.stem, ref.Artifact)}
	_, relocated := found.pom.named(ref, "distributionManagement", "relocation")
	onlyPOM := found.pom.root != nil && found.pom.root.Get("packaging").Text == "pom"
	// Some servers answer every HEAD with 404, so a listed version is not given up on their word.
	expected := len(listed.Files) > 0 || found.pom.root != nil
	found.Files, err = search.run(ctx)
	if err == nil && len(found.Files) == 0 && expected && !relocated && !onlyPOM {
		search.headless = true
		found.Files, err = search.run(ctx)
	}
	if err != nil && !(errors.Is(err, ErrDenied) && (relocated || onlyPOM)) { // a bucket's answer for what it lacks
		return release{}, err
	}
	if len(found.Files) == 0 && !expected {
		return release{}, ErrNotFound
	} else if len(found.Files) == 0 && onlyPOM && !relocated {
		found.Files = []file{{Name: found.pom.File, Variant: pomVariant, Size: int64(len(found.pom.Text))}}
	}
	if len(found.Files) > 1 && found.Files[0].Variant == sourcesVariant {
		placeholder, err := src.client.isPlaceholder(ctx, owner.artifact(ctx, found.Files[0]))
		if placeholder {
			found.Files = found.Files[1:]
		}
		return found, err
	}
	return found, nil
}

// mavenSuffixes returns the endings of the files to ask for: the usual ones that the glob
// allows, and the one that it spells out.
func mavenSuffixes(stem, glob string) []string {
	suffixes := []string{sourcesVariant, jarVariant, ".aar", ".war"}
	if glob == "" {
		return suffixes
	}
	tail := strings.TrimPrefix(glob[strings.LastIndexAny(glob, "*?]}")+1:], stem)
	if strings.IndexAny(tail, "-.") == 0 && !slices.Contains(suffixes, tail) {
		suffixes = append(suffixes, tail)
	}
	return slices.DeleteFunc(suffixes, func(end string) bool { return !doublestar.MatchUnvalidated(glob, stem+end) })
}
