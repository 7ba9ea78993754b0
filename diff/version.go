package diff

import (
	"slices"
	"strings"
)

// A Spelling is one way to write both versions of a pair.
type Spelling struct{ Old, New string }

// VersionSpellings lists the ways in which a package's own files write its two versions:
// "1.2.0a3" is also "1.2.0-alpha.3", and "1.2.0" is also "1_2_0" and "1, 2, 0".
func VersionSpellings(old, new string) []Spelling {
	old, new = strings.TrimPrefix(old, "v"), strings.TrimPrefix(new, "v")
	if old == "" || new == "" || old == new {
		return nil
	}
	var spellings []Spelling
	for _, spell := range []func(string) string{
		func(v string) string { return v },
		semverSpelling,
		strings.NewReplacer("-alpha.", "a", "-beta.", "b", "-rc.", "rc").Replace,
		func(v string) string { return strings.TrimSuffix(v, "+incompatible") },
		func(v string) string { return strings.ReplaceAll(v, "-", "_") },
		func(v string) string { return strings.ReplaceAll(v, ".", "_") },
		func(v string) string { return strings.ReplaceAll(v, ".", ", ") },
	} {
		if s := (Spelling{spell(old), spell(new)}); !slices.Contains(spellings, s) {
			spellings = append(spellings, s)
		}
	}
	return spellings
}

// semverSpelling writes a Python pre-release as other ecosystems do.
func semverSpelling(version string) string {
	marked := strings.TrimRight(version, "0123456789")
	release := strings.TrimRight(marked, "abrcdev.")
	long, known := map[string]string{"a": "alpha", "b": "beta", "rc": "rc", ".dev": "dev"}[marked[len(release):]]
	if !known {
		return version
	}
	return release + "-" + long + "." + version[len(marked):]
}
