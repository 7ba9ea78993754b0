package origin

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"

	"diffpress/content/tree"
)

// findCommit takes the user's ref, else the commit that the release names, else the version's tag.
func (r *Result) findCommit(repository Repository, release tree.Release, claim Claim, ref string) (*tree.Commit, error) {
	tags, tagsErr := repository.Tags()
	tag := claim.Tag
	if tags[tag] == "" {
		tag = versionTag(tags, release, claim)
	}
	named := "the package"
	if claim.Attested {
		named = "the provenance"
	}
	for _, try := range []struct{ revision, by string }{
		{cmp.Or(tags[ref], ref), "ref " + ref}, {claim.Commit, named}, {tags[tag], "tag " + tag},
	} {
		if try.revision == "" {
			continue
		}
		commit, err := repository.Commit(try.revision)
		switch {
		case errors.Is(err, fs.ErrNotExist) && ref != "":
			return nil, fmt.Errorf("the repository has no ref “%s”", ref)
		case errors.Is(err, fs.ErrNotExist):
			r.Notes = append(r.Notes, fmt.Sprintf("The repository lacks commit %.12s, which %s names.", try.revision, try.by))
			continue
		case err != nil:
			return nil, err
		case tags[tag] == commit.ID:
			r.Tag = tag
		case tag != "" && ref == "":
			r.Notes = append(r.Notes, fmt.Sprintf("The tag “%s” is at another commit, %.12s.", tag, tags[tag]))
		}
		r.Commit = commit.ID
		r.FoundBy = try.by
		return commit, nil
	}
	lacks := "no tag for version “" + release.Version + "”"
	if claim.Commit != "" {
		lacks = fmt.Sprintf("no commit %.12s and %s", claim.Commit, lacks)
	}
	return nil, cmp.Or(tagsErr, errors.New("the repository has "+lacks+"; name the commit with the setting “ref”"))
}

// versionTag returns the tag that stands for a release, or "". A tag is read as a name and a version, whatever
// marks join them, so that one rule covers "v1.2.3", "@scope/name@1.2.3", "rel/name-1.2.3" and "NAME_1_2_3".
// A tag with the package's name goes before a plain one, which in a monorepo may be another package's.
func versionTag(tags map[string]string, release tree.Release, claim Claim) string {
	name := release.Package.Name
	short := name[strings.LastIndexAny(name, "/:")+1:]
	project := path.Base(claim.Address.Path())
	wanted := []string{name, short, claim.Directory, path.Base(claim.Directory), "", project}
	for i := range wanted {
		wanted[i] = tagName(wanted[i])
	}

	best := ""
	bestRank := len(wanted)
	for tag := range tags {
		for at := range len(tag) {
			if !startsNumber(tag, at) {
				continue
			}
			rank := slices.Index(wanted, tagName(tag[:at]))
			if rank < 0 || rank > bestRank || !isVersion(tag[at:], release) {
				continue
			}
			// Of "v1.2" and "v1.2.0", the one that is spelled as the release is.
			exact := func(tag string) bool { return strings.HasSuffix(tag, release.Version) }
			if rank < bestRank || exact(tag) && !exact(best) || exact(tag) == exact(best) && tag < best {
				best = tag
				bestRank = rank
			}
		}
	}
	return best
}

// tagName reduces what stands before a tag's version to its words, without those that any tag may have.
func tagName(text string) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return strings.Join(slices.DeleteFunc(words, func(word string) bool {
		return slices.Contains([]string{"v", "r", "rel", "release", "releases", "version", "parent"}, word)
	}), "-")
}

// startsNumber reports whether a dotted number begins at an offset: in "v.1.0" at the 1, and not at the 0.
func startsNumber(tag string, at int) bool {
	before := strings.TrimSuffix(tag[:at], ".")
	return isDigit(tag[at]) && (before == "" || !isDigit(before[len(before)-1]))
}

// isVersion lets a tag end in a word that only says that the version is out, as in "1.0.1-release".
func isVersion(text string, release tree.Release) bool {
	version := strings.TrimPrefix(release.Version, "v")
	text = strings.ReplaceAll(text, "_", ".")
	if at := strings.LastIndexAny(text, ".-"); at > 0 && text[:at] == version {
		return slices.Contains([]string{"release", "final", "ga", "stable"}, strings.ToLower(text[at+1:])) ||
			release.Package.Ecosystem.CompareVersions(text, version) == 0
	}
	return text == version || version != "" && release.Package.Ecosystem.CompareVersions(text, version) == 0
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
