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

func (maven) locate(ctx context.Context, src *source, ref Ref, listed release) (release, error) {
	folder, artifact := mavenFolder(ref.Package.Name)
	folder += url.PathEscape(listed.Version) + "/"
	stem := artifact + "-" + listed.Version
	base, changing := strings.CutSuffix(stem, "SNAPSHOT")
	if changing {
		metadata, err := loadMavenMetadata(ctx, src, ref.Package.Name, folder)
		if err != nil && !errors.Is(err, ErrNotFound) {
			return release{}, err
		}
		if metadata.Timestamp != "" {
			stem, changing = base+metadata.Timestamp+"-"+metadata.Build, false
		}
	}

	found := release{Version: listed.Version}
	owner := offer{release: release{Name: ref.Package.Name, Version: found.Version}, src: src, eco: ecosystem.Maven}
	search := jarSearch{owner: owner, folder: folder, stem: stem, suffixes: mavenSuffixes(stem, ref.Artifact), fixed: !changing}
	var err error
	// Some servers answer every HEAD with 404, so a listed version is not given up on their word.
	if found.Files, err = search.run(ctx); err == nil && len(found.Files) == 0 && len(listed.Files) > 0 {
		search.headless = true
		found.Files, err = search.run(ctx)
	}
	if err != nil {
		return release{}, err
	}
	if len(found.Files) == 0 && len(listed.Files) == 0 {
		return release{}, ErrNotFound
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
	return slices.DeleteFunc(suffixes, func(suffix string) bool { return !doublestar.MatchUnvalidated(glob, stem+suffix) })
}
