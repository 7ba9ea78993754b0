package registry

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"diffpress/content/tree"
)

// golang speaks the Go module proxy's protocol. A retracted version counts as yanked.
type golang struct{}

// moduleAddress returns the address of a version's file with the given extension.
func moduleAddress(src *source, name, version, extension string) string {
	escapedName, _ := module.EscapePath(name) // checkName has passed it
	escapedVersion, _ := module.EscapeVersion(version)
	return src.at(escapedName + "/@v/" + escapedVersion + extension)
}

func (golang) list(ctx context.Context, src *source, name string) (listing, error) {
	versions, err := document[[]string]{
		request: request{what: "the listing of golang:" + name, address: moduleAddress(src, name, "list", "")},
		reading: 1,
		parse: func(body []byte, r *response) ([]string, error) {
			var versions []string
			for line := range strings.Lines(string(body)) {
				fields := strings.Fields(line)
				ended := strings.HasSuffix(line, "\n")
				switch {
				case len(fields) == 0:
				case !semver.IsValid(fields[0]):
					return nil, errMalformed
				case !ended && (r.unframed || module.CanonicalVersion(fields[0]) != fields[0]):
					return nil, errCutOff
				default:
					versions = append(versions, fields[0])
				}
			}
			semver.Sort(versions)
			return versions, nil
		},
	}.load(ctx, src)
	if err != nil {
		return listing{}, err
	}
	notices, err := readNotices(ctx, src, name, versions)
	if err != nil {
		return listing{}, err
	}
	var listed listing
	for _, version := range versions {
		// As for the go command, tags from before a module had a go.mod are not newer than it.
		if !notices.HasGoMod || !isIncompatible(version) {
			files := []file{{Facts: notices.facts(version)}}
			listed.Releases = append(listed.Releases, release{Version: version, Files: files})
		}
	}
	return listed, nil
}

func isIncompatible(version string) bool { return strings.HasSuffix(version, "+incompatible") }

// moduleNotices are what a module's newest go.mod says of all its versions.
type moduleNotices struct {
	HasGoMod    bool
	Deprecation string
	Retractions []retraction
}

type retraction struct{ Low, High, Reason string }

func (n moduleNotices) facts(version string) tree.Facts {
	facts := tree.Facts{Deprecated: n.Deprecation != "", Reason: n.Deprecation}
	for _, r := range n.Retractions {
		if semver.Compare(r.Low, version) <= 0 && semver.Compare(version, r.High) <= 0 {
			facts.Yanked = true
			facts.Reason = r.Reason
		}
	}
	return facts
}

func readNotices(ctx context.Context, src *source, name string, sorted []string) (moduleNotices, error) {
	newest := ""
	for _, version := range slices.Backward(sorted) {
		better := newest == "" || semver.Prerelease(newest) != "" && semver.Prerelease(version) == ""
		if better && !isIncompatible(version) {
			newest = version
		}
	}
	if newest == "" {
		return moduleNotices{}, nil
	}
	address := moduleAddress(src, name, newest, ".mod")
	notices, err := document[moduleNotices]{
		request: request{what: "the go.mod of " + name + " " + newest, address: address},
		fixed:   true,
		parse: func(body []byte, _ *response) (moduleNotices, error) {
			parsed, err := modfile.ParseLax("go.mod", body, nil)
			if isHTML(body) {
				return moduleNotices{}, errMalformed
			} else if err != nil || parsed.Module == nil {
				return moduleNotices{}, nil // a broken newest release must not hide the others
			}
			// The proxy makes up a file of one line for a version that has none.
			notices := moduleNotices{HasGoMod: len(parsed.Syntax.Stmt) > 1, Deprecation: parsed.Module.Deprecated}
			for _, r := range parsed.Retract {
				notices.Retractions = append(notices.Retractions, retraction{r.Low, r.High, r.Rationale})
			}
			return notices, nil
		},
	}.load(ctx, src)
	// A mirror may list a version that it does not let through.
	if errors.Is(err, ErrNotFound) || errors.Is(err, ErrDenied) || errors.Is(err, ErrOffline) {
		err = nil
	}
	return notices, err
}

type moduleInfo struct {
	Version, Time string
	Origin        struct{ VCS, URL, Subdir, Hash, Ref string } `json:",omitzero"`
}

func parseModuleInfo(body []byte, _ *response) (info moduleInfo, err error) {
	if json.Unmarshal(body, &info) != nil || !semver.IsValid(info.Version) {
		return info, errMalformed
	}
	return info, nil
}

// head returns the newest pseudo-version of a module that has no tags.
func (golang) head(ctx context.Context, src *source, name string) (string, error) {
	escapedName, _ := module.EscapePath(name) // checkName has passed it
	info, err := document[moduleInfo]{
		request: request{what: "the latest version of golang:" + name, address: src.at(escapedName + "/@latest")},
		extra:   true,
		parse:   parseModuleInfo,
	}.load(ctx, src)
	if errors.Is(err, ErrNotFound) { // a proxy need not offer it
		err = nil
	}
	return info.Version, err
}

// locate also takes pseudo-versions, commits and branches, which no listing has.
func (golang) locate(ctx context.Context, src *source, ref Ref, listed release) (release, error) {
	name := ref.Package.Name
	if _, err := module.EscapeVersion(listed.Version); err != nil {
		return release{}, ErrNotFound
	}
	address := moduleAddress(src, name, listed.Version, ".info")
	info, err := document[moduleInfo]{
		request: request{what: "golang:" + name + " " + listed.Version, address: address},
		fixed:   module.CanonicalVersion(listed.Version) == listed.Version,
		extra:   len(listed.Files) > 0,
		reading: 1,
		parse:   parseModuleInfo,
	}.load(ctx, src)
	if errors.Is(err, ErrNotFound) && len(listed.Files) > 0 {
		info.Version = listed.Version // only its time is lost
	} else if err != nil {
		return release{}, err
	}
	f := file{Name: info.Version + ".zip", URL: moduleAddress(src, name, info.Version, ".zip")}
	if len(listed.Files) > 0 {
		f.Facts = listed.Files[0].Facts
	}
	f.Facts.Published = parseTime(info.Time)
	if from := info.Origin; from.VCS == "git" || from.VCS == "" {
		f.Facts.Source = tree.Source{Repository: from.URL, Commit: from.Hash, Ref: from.Ref, Directory: from.Subdir}
	}
	return release{Version: info.Version, Files: []file{f}}, nil
}

// otherNames returns the module path that the version's major number calls for.
func (golang) otherNames(name, version string) []string {
	prefix, suffix, ok := module.SplitPathVersion(name)
	if !ok || !semver.IsValid(version) || module.CheckPathMajor(version, suffix) == nil {
		return nil
	}
	switch major := semver.Major(version); {
	case strings.HasPrefix(suffix, "."):
		return []string{prefix + "." + major}
	case major == "v0" || major == "v1" || isIncompatible(version):
		return []string{prefix}
	default:
		return []string{prefix + "/" + major}
	}
}
