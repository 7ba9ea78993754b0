package origin

import (
	"cmp"
	"path"
	"strings"

	"golang.org/x/mod/module"

	"diffpress/content/forge"
	"diffpress/content/pkginfo"
	"diffpress/content/tree"
)

// A Claim is where a release says that it comes from. Unless it is attested, that is the publisher's word.
type Claim struct {
	Address   forge.Address
	Commit    string // hex, and perhaps only the start of an id
	Tag       string
	Directory string
	Attested  bool // the commit is from the provenance
}

func (c Claim) revision() string { return cmp.Or(c.Commit, c.Tag) }

// ClaimOf gathers a release's claim from its registry, its files and its declarations, in that order of trust.
func ClaimOf(info *pkginfo.Info) (claim Claim) {
	t := info.Tree()
	if t.Repository != "" { // a fork's files still name the project that it was made from
		address, _ := forge.Parse(t.Repository)
		return Claim{Address: address, Commit: t.Commit}
	}
	sources := []tree.Source{{Commit: t.Commit}}
	if t.Facts != nil {
		sources = append(sources, t.Facts.Source)
	}
	if read := packagers[t.Package.Ecosystem].source; read != nil {
		sources = append(sources, read(info))
	}
	for _, entry := range info.Declared().Entries {
		if entry.Kind == pkginfo.Repository {
			sources = append(sources, tree.Source{Repository: entry.Value})
		}
	}
	for _, source := range sources {
		address, folder := forge.Parse(source.Repository)
		if claim.Address == (forge.Address{}) || !claim.Address.OnForge() && address.OnForge() {
			claim.Address = address
		}
		if claim.Commit == "" && isCommitID(source.Commit) {
			claim.Commit = strings.ToLower(source.Commit)
			claim.Attested = source.Attested
		}
		if tag := strings.TrimPrefix(source.Ref, "refs/tags/"); tag != "HEAD" && !strings.HasPrefix(tag, "refs/") &&
			forge.IsPlain(tag, "._-+@/=") && !strings.Contains(tag, "..") {
			claim.Tag = cmp.Or(claim.Tag, tag)
		}
		claim.Directory = cmp.Or(claim.Directory, source.Directory, folder)
	}
	return claim
}

func isCommitID(text string) bool {
	return len(text) >= 12 && len(text) <= 64 && strings.Trim(text, "0123456789abcdefABCDEF") == ""
}

func npmSource(info *pkginfo.Info) tree.Source {
	root := info.PackageJSON()
	return tree.Source{Commit: root.Get("gitHead").Text, Directory: root.Get("repository", "directory").Text}
}

func cargoSource(info *pkginfo.Info) tree.Source {
	root := info.CargoVCSInfo()
	return tree.Source{Commit: root.Get("git", "sha1").Text, Directory: root.Get("path_in_vcs").Text}
}

// goSource derives all from the module's path, whose "/v2" is no part of a tag.
func goSource(info *pkginfo.Info) tree.Source {
	t := info.Tree()
	name, _, _ := module.SplitPathVersion(t.Package.Name)
	source := tree.Source{Repository: name}
	if address, _ := forge.Parse(name); address.OnForge() {
		source.Directory = strings.Trim(name[min(len(name), len(strings.TrimPrefix(address.Web(), "https://"))):], "/")
	}
	if commit, err := module.PseudoVersionRev(t.Version); err == nil {
		source.Commit = commit
	} else {
		source.Ref = path.Join(source.Directory, strings.TrimSuffix(t.Version, "+incompatible"))
	}
	return source
}

// mavenSource takes the nearest POM that has an scm section, since a module often leaves that to its parent.
func mavenSource(info *pkginfo.Info) tree.Source {
	project := info.Project().POM
	scm, at := project.Get("scm")
	expand := project.Expander()
	for _, key := range []string{"connection", "url", "developerConnection"} {
		if address, _ := forge.Parse(expand(scm.Get(key).Text)); address != (forge.Address{}) {
			source := tree.Source{Repository: address.Web()}
			// A parent of another version was released under another tag.
			if at == 0 || project[at].Get("version").Text == info.Tree().Version {
				source.Ref = expand(scm.Get("tag").Text)
			}
			return source
		}
	}
	return tree.Source{}
}
