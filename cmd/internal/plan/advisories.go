package plan

import (
	"context"
	"path/filepath"
	"strings"

	"diffpress/content/advisory"
	"diffpress/content/ecosystem"
	"diffpress/content/forge"
	"diffpress/content/git"
	"diffpress/content/lockfile"
	"diffpress/content/manifest"
	"diffpress/content/pkginfo"
	"diffpress/content/tree"
	"diffpress/diff/phrase"
)

// lookUpAdvisories returns nil unless the pair asks for them. It comes after the fetch, which tells what is private.
func (p *Planner) lookUpAdvisories(ctx context.Context, pair *Fetched) *tree.Advisories {
	asked := pair.Options.Advisories
	if !asked.On {
		return nil
	}
	var releases [2]advisory.Release
	for i, side := range pair.sides() {
		if side.exists() {
			releases[i] = p.releaseOf(ctx, side, pair.isAction(), pair.contents[i].private)
		}
	}
	return p.Advisories.LookUp(ctx, asked.Source, releases[0], releases[1])
}

// declare learns what a commit's files are, beside a repository.
func (s *Side) declare(files *tree.Tree) {
	s.hasAction = files.File("action.yml") != nil || files.File("action.yaml") != nil
	for _, descriptor := range pkginfo.RootDescriptors(ecosystem.Local) {
		if file := files.File(descriptor.Path); file != nil && !s.declared.Ecosystem.Known() {
			if named, _ := descriptor.Read(file); named.Name != "" {
				s.declared = named
			}
		}
	}
}

// isAction goes by how a project uses the repository, if it does: a hook's may well have an action too.
func (p *Pair) isAction() bool {
	if _, isPinned := p.entry.Source.(manifest.Pins); isPinned {
		return len(p.Pin.Steps) > 0
	}
	return p.To.Package.Ecosystem == ecosystem.Git && p.To.hasAction
}

// releaseOf names a side as advisories do.
func (p *Planner) releaseOf(ctx context.Context, side *Side, isAction, isPrivate bool) advisory.Release {
	source, _ := side.InGit()
	address, _ := forge.Parse(source.Repository.Address)
	if isAction && strings.HasPrefix(address.Web(), "https://github.com/") {
		return actionOf(p.Git.Open(ctx, source.Repository), address.Path(), side)
	}
	return advisory.Release{
		Package: advisory.PackageOf(side.declared), Version: side.Version,
		Public: side.artifact != nil && side.artifact.IsOnPublicRegistry() && !isPrivate,
	}
}

func actionOf(repository *git.Repository, name string, side *Side) advisory.Release {
	release := advisory.Release{Package: advisory.Action(name), Version: side.Version, Public: repository.IsAnonymous()}
	// A tag such as "v4" moves, and a commit has no version. The release's own tag is at the same commit.
	refs, _ := repository.Refs()
	for _, tag := range refs.TagsAt(side.Commit) {
		if !release.Package.Orders(release.Version) && release.Package.Orders(tag) {
			release.Version = tag
		}
	}
	return release
}

// advisoryFlags let a review find the advisories that it is to accept. It knows the site's own. They are published,
// so a server or a path outside the manifest's folder is left to fill in.
func (p *Pair) advisoryFlags() []string {
	asked := p.Options.Advisories
	if !asked.On || asked == p.manifest.Advisories {
		return nil
	}
	if asked.Source == "" {
		return []string{"--advisories"}
	}
	if path, isBelow := p.manifest.Below(asked.Source); isBelow && asked.IsLocal() {
		return []string{"--advisory-source", path}
	}
	return []string{"--advisory-source", "SOURCE"}
}

// listAlteredAdvisories lists an edit or a removal among the tracked records that judge the proposal, which are read
// as it leaves them. A new record only adds a guard.
func (p *Planner) listAlteredAdvisories(m *manifest.Manifest, plan *Plan) {
	if len(m.Entries) == 0 || !m.Entries[0].Advisories.IsLocal() { // the command's entries all have its options
		return
	}
	source := m.Entries[0].Advisories.Source
	altered := p.Proposal.Rules.Alters(source)
	if altered == nil {
		return
	}
	var before, after []string
	for _, path := range altered {
		old, _ := p.Proposal.Rules.Before(path) // one that cannot be read counts as empty
		new, _ := p.Proposal.Rules.After(path)
		before = append(before, Fingerprint(filepath.Base(path), old))
		after = append(after, Fingerprint(filepath.Base(path), new))
	}
	name := filepath.Base(source)
	reason := "the change edits or removes " + phrase.Count(len(altered), "file") + " of the advisories that judge it"
	plan.listUnchecked(name, lockfile.UncheckedFile(name, lockfile.High, reason, Fingerprint(before), Fingerprint(after)))
}
