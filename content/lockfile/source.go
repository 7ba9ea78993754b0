package lockfile

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"strings"
	"sync"

	"diffpress/content/archive"
	"diffpress/content/registry"
)

// A Kind is a kind of place that a dependency comes from.
type Kind string

// The kinds. Only a folder cannot be fetched.
const (
	Registry Kind = ""
	Git      Kind = "a repository"
	URL      Kind = "a URL"
	Archive  Kind = "a local archive"
	folder   Kind = "a local path"
)

// A Source says where a dependency comes from, if not from a registry. A stranger may have written it.
type Source struct {
	Kind     Kind
	Address  string // of a repository or a file; a path starts from the lock file's folder. It may hold a secret
	Revision string // a commit, a tag or a branch; empty for the repository's default
	Folder   string // of the package, inside the repository or the archive
	Member   string // the package's name, where only that tells which folder of the repository it is
	Content  string // of an archive that a pair has, unless it cannot be read
}

func (s Source) spell() string {
	if s == (Source{}) {
		return ""
	}
	return fmt.Sprintf("%q %q %q %q %q", s.Kind, s.Address, s.Revision, s.Folder, s.Member)
}

// comesFrom marks a dependency that is not from a registry. Of its address only the
// host is told, since the rest may hold a token or a path of somebody's machine.
func (d *dependency) comesFrom(source Source) {
	source.Folder = strings.Trim(path.Clean("/"+source.Folder), "/")
	d.Source = source
	d.level = High
	d.Skip = "it comes from " + string(source.Kind) + atHost(source.Address)
}

func atHost(address string) string {
	if host := hostOf(address); host != "" {
		return " at " + host
	}
	return ""
}

func (d *dependency) comesFromGit(address, revision, folder string) {
	d.comesFrom(Source{Kind: Git, Address: strings.TrimPrefix(address, "git+"), Revision: revision, Folder: folder})
}

// comesFromPath marks a folder or an archive. A folder beside the lock file is the project's own code, which
// a pull request shows.
func (d *dependency) comesFromPath(name string) {
	name = strings.ReplaceAll(name, `\`, "/")
	for _, prefix := range []string{"file://", "file:", "link:", "portal:", "${PROJECT_ROOT}/", "/${PROJECT_ROOT}/"} {
		name = strings.TrimPrefix(name, prefix)
	}
	name = path.Clean(name)
	if archive.Suffix(name) != "" {
		d.comesFrom(Source{Kind: Archive, Address: name})
		return
	}
	d.comesFrom(Source{Kind: folder, Address: name})
	if isRelative(name) {
		d.level = Notice
	}
}

func isRelative(name string) bool {
	return !strings.ContainsAny(name, ":$") && !strings.HasPrefix(name, "/") && !strings.HasPrefix(name, "~")
}

func isBelow(name string) bool {
	return name != "" && isRelative(name) && !strings.HasPrefix(path.Clean(name), "..")
}

// isWorkspace marks one of the project's own packages. It is listed only if it takes the place of another.
func (d *dependency) isWorkspace() {
	d.comesFrom(Source{Kind: folder})
	d.level = ""
}

// comesFromIndex notes the registry, which some tools allow to be a folder.
func (d *dependency) comesFromIndex(address string) {
	if registry.IsURL(address) {
		d.Registry = address
	} else if address != "" {
		d.skip(High, "it comes from a registry in a local folder", address)
		d.routine = true
	}
}

// comesFromOtherVCS marks a repository that is not git's.
func (d *dependency) comesFromOtherVCS(address, revision string) {
	d.skip(High, "it comes from a repository"+atHost(address)+" that is not git's", address+" "+revision)
}

// comesFromAddress is for where only the address tells the kind. It reads npm's forms and pip's.
func (d *dependency) comesFromAddress(address string) {
	plain, fragment, _ := strings.Cut(address, "#")
	scheme, rest, _ := strings.Cut(plain, ":")
	options, _ := url.ParseQuery(fragment)
	repository, commit := forgeArchive(plain)
	switch {
	case shortForges[scheme] != "":
		d.comesFromFragment("https://"+shortForges[scheme]+"/"+strings.TrimSuffix(rest, ".git")+".git", fragment)
	case strings.HasPrefix(scheme, "git") && rest != "", scheme == "ssh", strings.HasSuffix(plain, ".git") && rest != "",
		options.Has("commit"):
		d.comesFromFragment(plain, fragment)
	case strings.Contains(scheme, "+") && rest != "":
		d.comesFromOtherVCS(address, "")
	case commit != "":
		d.comesFromGit(repository, commit, options.Get("subdirectory"))
	case registry.IsURL(address):
		d.comesFrom(Source{Kind: URL, Address: plain, Folder: options.Get("subdirectory")})
	default:
		d.comesFromPath(plain)
	}
}

// shortForges are npm's abbreviations, as in "github:owner/name".
var shortForges = map[string]string{"github": "github.com", "gitlab": "gitlab.com", "bitbucket": "bitbucket.org"}

// comesFromFragment reads what follows a repository's address: a revision, options, or both with "&" between.
// pip has its revision in the address, after the path's last "@".
func (d *dependency) comesFromFragment(address, fragment string) {
	var revision, folder, member, others string
	if parsed, err := url.Parse(address); err == nil && parsed.Host != "" && strings.Contains(parsed.Path, "@") {
		at := strings.LastIndexByte(address, '@')
		revision = address[at+1:]
		address = address[:at]
	}
	for option := range strings.SplitSeq(fragment, "&") {
		key, value, assigned := strings.Cut(option, "=")
		value, _ = url.QueryUnescape(value)
		switch {
		case option == "" || key == "egg":
		case key == "subdirectory" && folder == "":
			folder = value
		case key == "workspace" && member == "":
			member = value
		case key == "commit" && revision == "":
			revision = value
		case !assigned && !strings.Contains(option, ":") && revision == "":
			revision = option
		default:
			others += option + "&"
		}
	}
	d.comesFromGit(address, revision, folder)
	d.Source.Member = member
	if others != "" {
		d.skip(High, d.Skip+", with options that diffpress does not know", others)
	}
}

// forgeArchives match the addresses at which a forge packs a commit: the repository's host and path, and the commit.
var forgeArchives = sync.OnceValue(func() (patterns []*regexp.Regexp) {
	for _, pattern := range []string{
		`codeload\.(github\.com/[^/]+/[^/]+)/(?:tar\.gz|zip)/COMMIT`,
		`(github\.com/[^/]+/[^/]+)/archive/COMMIT\.(?:tar\.gz|zip)`,
		`(bitbucket\.org/[^/]+/[^/]+)/get/COMMIT\.(?:tar\.gz|zip)`,
		`(gitlab\.com/.+)/-/archive/COMMIT/[^/]+`,
		`(gitlab\.com/api/v4/projects/[^/]+)/repository/archive\.tar\.gz\?(?:sha|ref)=COMMIT`,
	} {
		pattern = strings.Replace(pattern, "COMMIT", "([0-9a-f]{40})", 1)
		patterns = append(patterns, regexp.MustCompile("^https://"+pattern+"$"))
	}
	return patterns
})

func forgeArchive(address string) (repository, commit string) {
	for _, pattern := range forgeArchives() {
		if match := pattern.FindStringSubmatch(address); match != nil {
			place := strings.NewReplacer("/api/v4/projects", "", "%2F", "/").Replace(match[1])
			return "https://" + place + ".git", match[2]
		}
	}
	return "", ""
}

// isCommit reports whether a revision is an object's id, in full or short, and so cannot be moved.
func isCommit(revision string) bool {
	return len(revision) >= 7 && strings.Trim(strings.ToLower(revision), "0123456789abcdef") == ""
}

// parseAddress also reads git's "user@host:path". It returns a zero URL for what is no address.
func parseAddress(address string) *url.URL {
	if host, name, found := strings.Cut(address, ":"); found && strings.Contains(host, "@") {
		address = "ssh://" + host + "/" + name
	}
	parsed, _ := url.Parse(address)
	return cmp.Or(parsed, &url.URL{})
}

func hostOf(address string) string { return strings.ToLower(parseAddress(address).Hostname()) }

// hostAndPort leaves out a port that goes without saying.
func hostAndPort(address string) string {
	parsed := parseAddress(address)
	usual := map[string]string{"http": ":80", "https": ":443", "ssh": ":22"}[parsed.Scheme]
	return strings.TrimSuffix(strings.ToLower(parsed.Host), usual)
}
