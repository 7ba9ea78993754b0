package registrytest

import (
	"cmp"
	"crypto/md5"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
)

func (r Release) versionAndPlatform() string { return strings.TrimSuffix(r.Version+"-"+r.Variant, "-") }

func gemSpec(r Release) string {
	const version = "!ruby/object:Gem::Version"
	spec := fmt.Sprintf("--- !ruby/object:Gem::Specification\nname: %s\nversion: %s\n  version: %q\nplatform: %s\n", r.Name, version, r.Version, cmp.Or(r.Variant, "ruby")) +
		"authors: [registrytest]\nsummary: A test gem\ndate: 2020-01-01 00:00:00.000000000 Z\nrequire_paths: [lib]\nrubygems_version: 3.3.15\nspecification_version: 4\n" +
		"files: " + string(jsonOf(append([]string{}, slices.Sorted(maps.Keys(r.Files))...))) + "\ndependencies:"
	if len(r.Dependencies) == 0 {
		spec += " []"
	}
	for _, name := range slices.Sorted(maps.Keys(r.Dependencies)) {
		operator, bound := gemRequirement(r.Dependencies[name])
		spec += fmt.Sprintf("\n- !ruby/object:Gem::Dependency\n  name: %s\n  type: :runtime\n  prerelease: false\n", name) +
			fmt.Sprintf("  requirement: !ruby/object:Gem::Requirement\n    requirements:\n    - - %q\n      - %s\n        version: %q", operator, version, bound)
	}
	return spec + "\n"
}

func gemRequirement(requirement string) (operator, bound string) {
	bound = strings.TrimLeft(requirement, "<>=!~ ")
	return cmp.Or(strings.TrimSpace(strings.TrimSuffix(requirement, bound)), "="), bound
}

func packGem(r Release) (string, []byte) {
	metadata := gzipOf([]byte(gemSpec(r)))
	data := gzipOf(tarOf("", r.Files))
	checksums := fmt.Appendf(nil, "---\nSHA256:\n  metadata.gz: '%x'\n  data.tar.gz: '%x'\n", sha256.Sum256(metadata), sha256.Sum256(data))
	members := map[string]string{"metadata.gz": string(metadata), "data.tar.gz": string(data), "checksums.yaml.gz": string(gzipOf(checksums))}
	return r.Name + "-" + r.versionAndPlatform() + ".gem", tarOf("", members)
}

func gemPath(a Artifact) string { return "/gem/gems/" + a.File }

// indexGem writes every gem's pages, since one of them lists all gems.
func indexGem(s *Server, _ []Artifact) {
	var summaries []string
	for pkg, all := range s.artifacts {
		if pkg.Ecosystem != ecosystem.Gem {
			continue
		}
		info := "---\n"
		var versions []string
		for _, a := range all {
			if a.Facts.Yanked {
				continue
			}
			var dependencies []string
			for _, name := range slices.Sorted(maps.Keys(a.Dependencies)) {
				operator, bound := gemRequirement(a.Dependencies[name])
				dependencies = append(dependencies, name+":"+operator+" "+bound)
			}
			versions = append(versions, a.versionAndPlatform())
			info += fmt.Sprintf("%s %s|checksum:%s,created_at:%s\n", a.versionAndPlatform(), strings.Join(dependencies, ","), a.SHA256, a.published())
		}
		s.pages["/gem/info/"+pkg.Name] = textPage(info)
		summaries = append(summaries, fmt.Sprintf("%s %s %x\n", pkg.Name, strings.Join(versions, ","), md5.Sum([]byte(info))))
	}
	slices.Sort(summaries)
	s.pages["/gem/versions"] = textPage("created_at: 2020-01-01T00:00:00Z\n---\n" + strings.Join(summaries, ""))
}
