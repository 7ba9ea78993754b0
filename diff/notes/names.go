package notes

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"diffpress/diff/role"
)

var (
	changelogNames = []string{
		"changelog", "changelogs", "changes", "history", "news", "release", "releases", "releasenotes", "releasehistory",
		"releaseinformation", "whatsnew",
	}
	changelogTypes = []string{"", ".md", ".markdown", ".mdx", ".rst", ".txt", ".adoc", ".rdoc"}
)

// IsChangelog reports whether a file's name says that it is the package's changelog.
func IsChangelog(file string) bool {
	stem, isProse := proseStem(file)
	inTests := role.Of(path.Join(path.Dir(file), "module")) == role.Test
	// RELEASE.md is as often a guide to making one.
	return isProse && namesNotes(stem) && stem != "release" && !role.IsVendored(file) && !inTests
}

// proseStem returns a file's name in lower case without its extension, and whether that is one of prose.
func proseStem(file string) (stem string, isProse bool) {
	name := strings.ToLower(path.Base(file))
	extension := path.Ext(name)
	return strings.TrimSuffix(name, extension), slices.Contains(changelogTypes, extension)
}

// namesNotes reports whether a file, a folder or a heading is called as release notes are, however that is punctuated.
func namesNotes(name string) bool {
	letters := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
	return slices.Contains(changelogNames, letters)
}
