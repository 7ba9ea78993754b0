// Package forge reads the addresses of repositories, and knows the hosts that may be asked on a stranger's word.
package forge

import (
	"net/url"
	"slices"
	"strings"
)

// A forge is a host that may be asked on a package's word, and whose pages we know.
type forge struct {
	host, shorthand string
	nests           bool // a repository's path has any number of parts, up to "/-/"
	commit          string
	compare         func(from, to string) string
	file            string // what stands before a commit and a path
	releases, tag   string // their list, and what stands before one's tag; empty where it keeps none
}

var forges = []forge{
	{
		host: "github.com", shorthand: "github", commit: "/commit/", compare: comparePath("/compare/"),
		file: "/blob/", releases: "/releases", tag: "/releases/tag/",
	},
	{
		host: "gitlab.com", shorthand: "gitlab", nests: true, commit: "/-/commit/", compare: comparePath("/-/compare/"),
		file: "/-/blob/", releases: "/-/releases", tag: "/-/tags/",
	},
	{
		host: "codeberg.org", shorthand: "codeberg", commit: "/commit/", compare: comparePath("/compare/"),
		file: "/src/commit/", releases: "/releases", tag: "/releases/tag/",
	},
	{
		host: "bitbucket.org", shorthand: "bitbucket", commit: "/commits/", file: "/src/",
		compare: func(from, to string) string { return "/branches/compare/" + to + "%0D" + from },
	},
}

func comparePath(start string) func(from, to string) string {
	return func(from, to string) string { return start + from + "..." + to }
}

// Hosts lists the known forges, for a message.
func Hosts() string {
	var hosts []string
	for _, f := range forges {
		hosts = append(hosts, f.host)
	}
	return strings.Join(hosts[:len(hosts)-1], ", ") + " or " + hosts[len(hosts)-1]
}

// An Address is a repository on the web. Its parts hold only letters, digits and "._-~/:", so it is
// inert in a link and in a command. The zero Address is none.
type Address struct {
	host, path string
}

// Parse reads the many ways in which packages name a repository, and drops any credentials.
// A link to a folder of a known forge also gives that folder.
func Parse(text string) (address Address, directory string) {
	text = strings.TrimSpace(text)
	for _, prefix := range []string{"scm:", "git:", "git+"} {
		if !strings.HasPrefix(text, "git://") {
			text = strings.TrimPrefix(text, prefix)
		}
	}
	host, rest := splitHost(text)
	address.host = strings.TrimPrefix(strings.ToLower(host), "www.")
	parts := strings.FieldsFunc(rest, func(r rune) bool { return r == '/' })
	if f := address.forge(); f != nil {
		end := 2
		if f.nests {
			end = slices.IndexFunc(append(parts, "-"), func(part string) bool { return part == "-" || part == "tree" || part == "blob" })
		}
		if end < 2 || end > len(parts) || parts[0] == "sponsors" || parts[0] == "orgs" {
			return Address{}, ""
		}
		if at := slices.Index(parts[end:], "tree"); at >= 0 && end+at+2 < len(parts) {
			directory = strings.Join(parts[end+at+2:], "/")
		}
		parts = parts[:end]
		parts[end-1] = strings.TrimSuffix(parts[end-1], ".git")
	}
	address.path = strings.Join(parts, "/")
	isDots := func(part string) bool { return strings.Trim(part, ".") == "" }
	if !strings.Contains(host, ".") || isDots(host) || !IsPlain(host, ".-:") || !IsPlain(address.path, "._-~/") ||
		len(address.path) > 300 || slices.ContainsFunc(parts, isDots) {
		return Address{}, ""
	}
	return address, directory
}

// splitHost takes "https://host/path", "user@host:path", "host/path", npm's "github:path" and its bare "path".
func splitHost(text string) (host, rest string) {
	text, _, _ = strings.Cut(strings.ReplaceAll(text, "?", "#"), "#")
	scheme, rest, hasScheme := strings.Cut(text, "://")
	scheme = strings.ToLower(scheme)
	switch {
	case !hasScheme:
		rest = text
	case !slices.Contains([]string{"https", "http", "git", "ssh"}, scheme):
		return "", ""
	}
	host, rest, _ = strings.Cut(rest, "/")
	hasUser := strings.Contains(host, "@")
	host = host[strings.LastIndex(host, "@")+1:]
	name, first, _ := strings.Cut(host, ":")
	isPort := strings.Trim(first, "0123456789") == "" && (hasScheme || !hasUser) // in "git@host:1/x", 1 is an owner
	switch {
	case first != "" && !isPort:
		host = name
		rest = first + "/" + rest
		if at := slices.IndexFunc(forges, func(f forge) bool { return f.shorthand == name }); at >= 0 {
			host = forges[at].host
		}
	case !hasScheme && !strings.Contains(host, ".") && host != "":
		host = forges[0].host
		rest = text
	case scheme == "ssh", scheme == "git", first == "443", scheme == "http" && first == "80":
		host = name // such a port is not that of the host's pages, or goes without saying
	case scheme == "http" && first != "":
		return "", "" // every link is https, which that port does not speak
	}
	return host, rest
}

// IsPlain reports whether text holds only ASCII letters, digits and the given marks.
func IsPlain(text, marks string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		return !('a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || strings.ContainsRune(marks, r))
	})
}

func (a Address) forge() *forge {
	if at := slices.IndexFunc(forges, func(f forge) bool { return f.host == a.host }); at >= 0 {
		return &forges[at]
	}
	return nil
}

// OnForge reports whether the repository is on one of the known forges.
func (a Address) OnForge() bool { return a.forge() != nil }

// Web returns the repository's page, or "".
func (a Address) Web() string {
	if a.host == "" {
		return ""
	}
	return strings.TrimSuffix("https://"+a.host+"/"+a.path, "/")
}

// Path returns the repository's path on its host, such as "owner/name".
func (a Address) Path() string { return a.path }

// Clone returns the address that git fetches from. Some forges redirect one that lacks ".git".
func (a Address) Clone() string {
	if a.OnForge() {
		return a.Web() + ".git"
	}
	return a.Web()
}

// CommitPage returns the forge's page of a commit, or "" if the host's pages are not known.
func (a Address) CommitPage(id string) string {
	if !a.OnForge() {
		return ""
	}
	return a.Web() + a.forge().commit + id
}

// ComparePage returns the forge's comparison of two revisions, or "" likewise.
func (a Address) ComparePage(from, to string) string {
	if !a.OnForge() {
		return ""
	}
	return a.Web() + a.forge().compare(url.PathEscape(from), url.PathEscape(to))
}

// FilePage returns the forge's page of a file at a commit, or "" likewise.
func (a Address) FilePage(id, path string) string {
	if !a.OnForge() {
		return ""
	}
	parts := strings.Split(path, "/")
	for i, part := range parts {
		parts[i] = url.PathEscape(part)
	}
	return a.Web() + a.forge().file + id + "/" + strings.Join(parts, "/")
}

// ReleasePage returns the forge's page of a tag's release or, for no tag, its list of releases. It is "" if there is none.
func (a Address) ReleasePage(tag string) string {
	switch {
	case !a.OnForge() || a.forge().releases == "":
		return ""
	case tag == "":
		return a.Web() + a.forge().releases
	}
	return a.Web() + a.forge().tag + url.PathEscape(tag)
}

// IsLink reports whether a stranger's address may be linked as it is: it is on the web, holds no
// credentials, and has nothing that would end an address in Markdown or HTML.
func IsLink(link string) bool {
	const longest = 500
	parsed, err := url.Parse(link)
	return err == nil && (parsed.Scheme == "http" || parsed.Scheme == "https") && parsed.Host != "" && parsed.User == nil &&
		len(link) <= longest && IsPlain(link, "-._~:/?#@!$&*+,;=%")
}

// CommitIn returns the full id in a link to a commit's page, or "".
func CommitIn(link string) string {
	parts := strings.FieldsFunc(link, func(r rune) bool { return strings.ContainsRune("/#?.", r) })
	for i, part := range parts {
		isID := len(part) == 40 && strings.Trim(part, "0123456789abcdef") == ""
		if isID && i > 0 && (parts[i-1] == "commit" || parts[i-1] == "commits") {
			return part
		}
	}
	return ""
}
