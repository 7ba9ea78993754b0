// Package address works out where in a site a pair's page stands. Addresses are a
// promise to bots and bookmarks, so the rules here must never change.
package address

import (
	"cmp"
	"fmt"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
)

// Of returns a page's folder, ECOSYSTEM/NAME/FROM...TO. The package is that of the new side.
// Whatever the names hold, the result stays below the site's root, needs no
// escaping in a URL, and has no part that Jekyll would drop for its first byte.
func Of(from, to tree.Release) string {
	name := to.Package.Name
	switch to.Package.Ecosystem {
	case ecosystem.PyPI:
		name = ecosystem.PyPI.Normalize(name)
	case ecosystem.Maven:
		name = strings.ReplaceAll(name, ":", "/")
	}
	eco := cmp.Or(to.Package.Ecosystem, ecosystem.Local)
	return string(eco) + "/" + escapePath(name) + "/" + escape(Label(from)) + "..." + escape(Label(to))
}

// Label is what a side goes by: its version, else its file's name, else "none".
// A package that is taken from git can have one version at many commits, and so it gains the commit's.
func Label(side tree.Release) string {
	if side.Commit != "" && side.Version != "" && side.Package.Ecosystem != ecosystem.Git {
		return side.Version + "+" + side.Commit[:12]
	}
	return cmp.Or(side.Version, side.File, "none")
}

// escapePath keeps a slash only between two parts that are not empty.
func escapePath(name string) string {
	parts := strings.Split(name, "/")
	for i, part := range parts {
		if part == "" {
			return escape(name)
		}
		parts[i] = escape(part)
	}
	return strings.Join(parts, "/")
}

func escape(part string) string {
	var out strings.Builder
	for i := range len(part) {
		c := part[i]
		plain := 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' ||
			strings.IndexByte(".+@_-", c) >= 0
		if !plain || i == 0 && (c == '.' || c == '_') || i == len(part)-1 && c == '.' {
			fmt.Fprintf(&out, "~%02x", c)
		} else {
			out.WriteByte(c)
		}
	}
	return out.String()
}
