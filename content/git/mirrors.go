package git

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"diffpress/content/forge"
)

// Mirrors say where repositories are asked instead: from the start of an address to another, or to a folder.
// They are the user's word, so a mirror is asked with the user's settings whoever named the repository.
type Mirrors map[string]string

// Add checks a mirror and adds it. A path starts from dir. No error repeats an address, which may hold a password.
func (m Mirrors) Add(prefix, target, dir string) error {
	prefix = withoutSecrets(strings.TrimPrefix(strings.TrimSpace(prefix), "git+"))
	target = strings.TrimPrefix(strings.TrimSpace(target), "git+")
	switch {
	case IsLocal(prefix):
		return errors.New("a mirror's prefix is not the start of an address")
	case target == "":
		return errors.New("a mirror has no address or folder")
	case IsLocal(target) && !filepath.IsAbs(target):
		target = filepath.Join(dir, target)
	}
	m[prefix] = target
	return nil
}

// Has reports whether the repository at an address is mirrored.
func (m Mirrors) Has(address string) bool {
	_, found := m.Find(address)
	return found
}

// Find returns where a repository or a file is mirrored, by the longest prefix. An address on a known forge is also
// tried in its https form.
func (m Mirrors) Find(address string) (mirrored string, found bool) {
	spellings := []string{withoutSecrets(address)}
	if onForge := forgeAddress(address); onForge != "" {
		spellings = append(spellings, onForge)
	}
	longest := 0
	for _, spelling := range spellings {
		for prefix, target := range m {
			rest, matches := below(spelling, prefix)
			if matches && len(prefix) > longest {
				longest = len(prefix)
				mirrored = join(target, rest)
			}
		}
	}
	return mirrored, longest > 0
}

// below returns the path that follows a prefix. A stranger chooses it, so the prefix has to end where a part of
// the address does, and the path must not be able to lead out of the mirror.
func below(address, prefix string) (rest string, matches bool) {
	if strings.TrimSuffix(strings.TrimRight(address, "/"), ".git") == strings.TrimSuffix(strings.TrimRight(prefix, "/"), ".git") {
		return "", true
	}
	if !strings.HasSuffix(prefix, "/") && !strings.HasSuffix(prefix, ":") {
		prefix += "/"
	}
	rest, matches = strings.CutPrefix(address, prefix)
	isDots := func(part string) bool { return strings.Trim(part, ".") == "" }
	rest = strings.Trim(rest, "/")
	return rest, matches && forge.IsPlain(rest, "._-~+/") && !slices.ContainsFunc(strings.Split(rest, "/"), isDots)
}

// join puts a path below a mirror. In a folder, a repository is found with ".git" or without, as a forge finds it.
func join(target, rest string) string {
	folder, isFolder := folderOf(target)
	switch {
	case isFolder:
		bare := strings.TrimSuffix(filepath.Join(folder, rest), ".git")
		if exists(bare + ".git") {
			return bare + ".git"
		}
		return bare
	case rest == "" || strings.HasSuffix(target, ":"):
		return target + rest
	}
	return strings.TrimRight(target, "/") + "/" + rest
}

// forgeAddress returns the https address of a repository on a known forge, or "". A path that
// climbs, even in escapes, would lead an installer to another repository than it starts with.
func forgeAddress(address string) string {
	parsed, _ := forge.Parse(address)
	plain := withoutSecrets(address)
	if IsLocal(address) || !parsed.OnForge() || strings.Contains(plain, "..") || strings.ContainsAny(plain, `%\`) {
		return ""
	}
	return parsed.Clone()
}
