package manifest

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/forge"
	"diffpress/content/git"
	"diffpress/content/tree"
)

const gitPrefix = "git:"

// A Commit is the files of a git repository at one revision.
type Commit struct {
	Repository git.Remote
	Revision   string // a tag, a branch or an id; or a version that Tags spells
	Directory  string // from CleanDirectory; empty for the whole repository
	Tags       string // a pattern whose one "*" stands for the version; empty for 1.2.3 and v1.2.3

	// What a lock file, a workflow or a review says of it. Each may be left empty.
	Package tree.Package // in place of the repository's own name
	Version string       // in place of the revision
	SHA256  string       // the digest that its files must have
}

// Named calls a repository by its host, its path and the directory, and a revision by its version.
func (c Commit) Named() tree.Release {
	if c.Package.Name != "" && c.Package.Ecosystem != ecosystem.Git {
		return tree.Release{Package: c.Package, Version: c.Version}
	}
	own := tree.Package{Ecosystem: ecosystem.Git, Name: path.Join(c.Repository.Name(), c.Directory)}
	version, _ := c.VersionOf(c.Revision)
	return tree.Release{Package: cmp.Or(c.Package, own), Version: cmp.Or(c.Version, version, c.Revision)}
}

func (c Commit) Paths() []string { return c.Repository.RefFiles() }
func (c Commit) IsLocal() bool   { return c.Repository.Folder() != "" }

// At drops what was said of another revision.
func (c Commit) At(version string) Versioned {
	c.Revision = version
	c.Version = ""
	c.SHA256 = ""
	return c
}

// VersionOf returns the version that a tag spells, if it spells one. Without a pattern that takes three
// numbers, since "v4" and "v4.2" are usually moved from one release to the next.
func (c Commit) VersionOf(tag string) (version string, spellsOne bool) {
	before, after, hasPattern := strings.Cut(c.Tags, "*")
	version, starts := strings.CutPrefix(tag, before)
	version, ends := strings.CutSuffix(version, after)
	if !starts || !ends || !ecosystem.StartsWithNumber(version) {
		return "", false
	}
	numbers, _, _ := strings.Cut(version, "-")
	if _, isValid := ecosystem.NPM.Canonical(version); !isValid || !hasPattern && strings.Count(numbers, ".") < 2 {
		return "", false
	}
	return version, true
}

// UsualTags returns the pattern by which most of the tags spell a version, or "" if about as many spell one without it.
func UsualTags(tags []string) (pattern string) {
	plain := 0
	byPattern := map[string]int{}
	for _, tag := range tags {
		if _, spellsOne := (Commit{}).VersionOf(tag); spellsOne {
			plain++
		}
		start, _, isDotted := strings.Cut(tag, ".")
		own := Commit{Tags: strings.TrimRight(start, "0123456789") + "*"}
		if _, spellsOne := own.VersionOf(tag); spellsOne && isDotted {
			byPattern[own.Tags]++
		}
	}
	most := 2 * plain // a moving "v4.2" beside each "v4.2.0" is no reason for a pattern
	for _, candidate := range slices.Sorted(maps.Keys(byPattern)) {
		if byPattern[candidate] > most {
			pattern = candidate
			most = byPattern[candidate]
		}
	}
	return pattern
}

// Spellings returns the names under which the revision is looked for, in order.
func (c Commit) Spellings() []string {
	switch {
	case c.Repository.Stranger || git.IsFullID(c.Revision) || !ecosystem.StartsWithNumber(c.Revision):
		return []string{c.Revision}
	case c.Tags != "":
		tag := strings.Replace(c.Tags, "*", c.Revision, 1)
		if _, spellsOne := c.VersionOf(tag); spellsOne {
			return []string{tag, c.Revision}
		}
	case strings.Contains(c.Revision, ".") && ecosystem.WithoutV(c.Revision) == c.Revision:
		return []string{c.Revision, "v" + c.Revision}
	}
	return []string{c.Revision}
}

// isVersion takes a branch with slashes, and git's "v2^" or "HEAD~3", but not a path or a range.
func (Commit) isVersion(text string) bool {
	return !standsAlone(strings.ReplaceAll(text, "/", "")) && !strings.ContainsAny(text[:1], "./") &&
		!strings.Contains(text, ":")
}

func (Commit) isRange(text string) bool {
	return strings.ContainsAny(text[:1], "<>=^~") || strings.ContainsAny(text, "* \t\n") || strings.Contains(text, "..")
}

// namesRepository reports whether text starts with "git:".
func namesRepository(text string) bool {
	return len(text) >= len(gitPrefix) && strings.EqualFold(text[:len(gitPrefix)], gitPrefix)
}

// parseCommit reads git:ADDRESS_OR_PATH, perhaps with @REVISION after it. A path starts from dir.
func parseCommit(text, dir string, choice Choice) (Commit, error) {
	address := strings.TrimSpace(text[len(gitPrefix):])
	if strings.HasPrefix(address, "//") { // git's own protocol, with the prefix left out
		address = gitPrefix + address
	}
	c := Commit{Tags: choice.Tags}
	if !git.IsLocal(address) || !exists(joinPath(dir, address)) {
		address, c.Revision = cutRevision(address)
	}
	host, _, hasPath := strings.Cut(address, "/")
	switch {
	case address == "":
		return Commit{}, errors.New(`"git:" names no repository; the one in this folder is "git:."`)
	case strings.HasPrefix(address, "-") || strings.ContainsAny(address, "\n\r\x00"):
		return Commit{}, errors.New("what follows \"git:\" is no address or path")
	case !git.IsLocal(address):
		c.Repository.Address = address
	case hasPath && isHostName(host) && !exists(joinPath(dir, host)): // as a page names the repository
		c.Repository.Address = "https://" + address
	default:
		c.Repository.Address = joinPath(dir, address)
	}
	if c.Tags != "" && strings.Count(c.Tags, "*") != 1 {
		return Commit{}, fmt.Errorf(`the pattern of tags, %s, needs exactly one "*" for the version`, quote(c.Tags))
	}
	var err error
	c.Directory, err = CleanDirectory(choice.Directory)
	return c, err
}

func isHostName(text string) bool {
	return strings.Contains(strings.Trim(text, "."), ".") && text[0] != '.' && !strings.HasSuffix(text, ".git") &&
		forge.IsPlain(text, ".-")
}

// cutRevision cuts at the first "@" within the path, since one may also follow a user's name, start a
// folder's name, and stand in a tag.
func cutRevision(text string) (address, revision string) {
	start := 0
	if scheme, rest, isURL := strings.Cut(text, "://"); isURL {
		host, _, _ := strings.Cut(rest, "/")
		start = len(scheme + "://" + host)
	} else if !git.IsLocal(text) {
		start = strings.Index(text, ":")
	}
	for at := start + 1; at < len(text); at++ {
		if text[at] == '@' && text[at-1] != '/' {
			return text[:at], text[at+1:]
		}
	}
	return text, ""
}

// CleanDirectory returns a folder of a repository as git spells it, or "" for the root.
func CleanDirectory(text string) (string, error) {
	directory := path.Clean(strings.Trim(strings.ReplaceAll(text, `\`, "/"), "/"))
	switch {
	case directory == ".":
		return "", nil
	case directory == ".." || strings.HasPrefix(directory, "../"):
		return "", fmt.Errorf("the directory %s lies outside the repository", quote(text))
	}
	return directory, nil
}

// mirrors reads the top-level key of that name.
func (r *reader) mirrors(section value) git.Mirrors {
	mirrors := git.Mirrors{}
	for _, v := range r.section(section, `{"https://github.com/": /srv/mirrors/}`) {
		target := r.text(v)
		if target == "" {
			continue
		}
		if err := mirrors.Add(v.key, target, r.dir); err != nil {
			r.failWith(v.at, err, `write it as "https://github.com/": /srv/mirrors/`)
		}
	}
	return mirrors
}
