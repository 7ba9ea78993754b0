package registry

import "diffpress/content/ecosystem"

// Latest stands for a package's newest version that is neither a pre-release nor yanked.
const Latest = "latest"

// A Selection picks among a package's versions. The zero Selection takes every version
// that is neither a pre-release nor yanked.
type Selection struct {
	Range       string // in the ecosystem's own syntax; one that names a pre-release asks for those
	Prereleases bool
	Yanked      bool
}

// Matcher returns a test for the range and for pre-releases, or says what is wrong with
// the range. It asks no registry, so it serves for files on disk too.
func (s Selection) Matcher(eco ecosystem.ID) (func(version string) bool, error) {
	if matches := eco.Range(s.Range, s.Prereleases); matches != nil {
		return matches, nil
	}
	return nil, errorf(nil, "%q is not a valid version range", s.Range).
		withHint("write it like %q", eco.ExampleRange())
}
