package registry

import (
	"cmp"
	"context"
	"net/url"
	"strings"
)

// gem speaks RubyGems' compact index. A yanked gem is not in it at all.
type gem struct{}

func (gem) list(ctx context.Context, src *source, name string) (listing, error) {
	return document[listing]{
		request: request{what: "the listing of gem:" + name, address: src.at("info/" + name)},
		reading: 1,
		parse: func(body []byte, r *response) (listing, error) {
			_, lines, found := strings.Cut("\n"+strings.ReplaceAll(string(body), "\r\n", "\n"), "\n---\n")
			if !found {
				return listing{}, errMalformed
			}
			var versions []string
			var files []file
			for line := range strings.Lines(lines) {
				ended := strings.HasSuffix(line, "\n")
				line = strings.TrimSpace(line)
				if line == "" {
					continue
				}
				if line[0] < '0' || line[0] > '9' {
					return listing{}, errMalformed
				}
				version, f := parseGemLine(name, line)
				if !ended && (f.Hash == "" || r.unframed) {
					return listing{}, errCutOff
				}
				f.URL = src.at("gems/" + url.PathEscape(f.Name))
				versions = append(versions, version)
				files = append(files, f)
			}
			return listing{Releases: groupFiles(versions, files)}, nil
		},
	}.load(ctx, src)
}

// parseGemLine reads "VERSION[-PLATFORM] DEPENDENCIES|KEY:VALUE,...".
func parseGemLine(name, line string) (version string, f file) {
	line, attributes, _ := strings.Cut(line, "|")
	full, _, _ := strings.Cut(line, " ")
	version, platform, _ := strings.Cut(full, "-")
	f = file{Name: name + "-" + full + ".gem", Variant: cmp.Or(platform, plainGem)}
	for attribute := range strings.SplitSeq(attributes, ",") {
		switch key, value, _ := strings.Cut(attribute, ":"); key {
		case "checksum":
			f.Hash = parseDigest("sha256:" + value)
		case "created_at":
			f.Facts.Published = parseTime(value)
		}
	}
	return version, f
}
