package plan

import (
	"context"
	"fmt"
	neturl "net/url"
	"path/filepath"
	"slices"

	"github.com/dustin/go-humanize/english"

	"diffpress/content/lockfile"
	"diffpress/content/manifest"
	"diffpress/content/registry"
	"diffpress/content/review"
	"diffpress/content/rules"
	"diffpress/diff/phrase"
)

// A Proposal is the change that a command judges with --since. It does not choose its own rules: the
// planner's manifest and registries are those from before it.
type Proposal struct {
	Since, Until string   // as typed
	Lockfiles    []string // those that the user named, if any

	// These are nil if Since is no revision.
	Rules    *rules.Rules
	Registry *registry.Client // has the settings as the change leaves them, and so is never asked for a package
}

// Folders returns those whose settings count: the current one, and that of each lock file that is named.
func (p *Proposal) Folders() []string {
	folders := []string{"."}
	for _, file := range p.Lockfiles {
		folders = append(folders, filepath.Dir(file))
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

// judgeProposal lists what the proposal does to the rules, and takes out the pairs whose registry it disputes.
func (p *Planner) judgeProposal(ctx context.Context, m *manifest.Manifest, plan *Plan) {
	proposal := p.Proposal
	var earlier *review.File
	if proposal.Rules != nil {
		for _, change := range proposal.Rules.Changes(proposal.Lockfiles == nil, movedProjects(m), proposal.Folders()...) {
			plan.listUnchecked(change.Package.Name, change)
		}
		p.listAlteredAdvisories(m, plan)
		if proposal.Rules.Touches(m.Reviews) {
			earlier = p.listLiftedRejections(m, plan)
		}
		plan.Pairs = slices.DeleteFunc(plan.Pairs, func(pair *Pair) bool { return p.listIfDisputed(ctx, plan, pair) })
	}
	p.reviewUnchecked(plan.Skipped, earlier, sinceCommand(m, proposal))
}

// movedProjects returns the new folder of each lock file that has left its old one.
func movedProjects(m *manifest.Manifest) map[string]string {
	moves := map[string]string{}
	for _, entry := range m.Entries {
		file, isLockfile := entry.Source.(manifest.Lockfile)
		if isLockfile && file.Was != "" && filepath.Dir(file.Was) != filepath.Dir(file.Path) {
			moves[filepath.Dir(file.Was)] = filepath.Dir(file.Path)
		}
	}
	return moves
}

// listLiftedRejections lists the rejections that the proposal removes, and returns the reviews from before it.
func (p *Planner) listLiftedRejections(m *manifest.Manifest, plan *Plan) (earlier *review.File) {
	earlier = reviewsIn(p.Proposal.Rules.Before(m.Reviews))
	later := reviewsIn(p.Proposal.Rules.After(m.Reviews))
	for _, r := range later.Lifted(earlier) {
		reason := fmt.Sprintf("its rejection by %s is removed", phrase.Quote(r.By))
		change := lockfile.UncheckedFile("", lockfile.High, reason, fmt.Sprintln("rejected", r.To, r.Change.SHA256), "")
		change.Package = r.Package
		change.Version = r.To.Version
		plan.listUnchecked(filepath.Base(m.Reviews), change)
	}
	return earlier
}

// listIfDisputed reports whether the settings before and after the proposal would look for a pair in different
// registries. Neither is then asked: the old one may hold another package than will be installed, or learn a private
// name, and the new one is the proposal's own choice.
func (p *Planner) listIfDisputed(ctx context.Context, plan *Plan, pair *Pair) bool {
	to, isRelease := pair.To.source.(release)
	source, isLocked := pair.entry.Source.(manifest.Lockfile)
	if !isRelease || !isLocked || pair.Err != nil {
		return false
	}
	before, beforeErr := p.Registry.Registries(ctx, to.Ref)
	after, afterErr := p.Proposal.Registry.Registries(ctx, to.Ref)
	isSame := func(a, b *neturl.URL) bool { return a.Scheme == b.Scheme && a.Host == b.Host && a.Path == b.Path }
	if slices.EqualFunc(before, after, isSame) && (beforeErr == nil) == (afterErr == nil) {
		return false
	}
	reason := fmt.Sprintf("the changed settings look for it in %s, and the earlier ones in %s, so neither was asked",
		hostsOf(after), hostsOf(before))
	if hostsOf(after) == hostsOf(before) {
		reason = fmt.Sprintf("the changed settings look for it at another address of %s, so neither was asked", hostsOf(after))
	}
	// The digest leaves the registries out, since the settings of each machine have a part in them.
	change := lockfile.UncheckedFile("", lockfile.High, reason,
		fmt.Sprintln("disputed", pair.From.Version), fmt.Sprintln(to.Version, to.Hashes))
	change.Package = to.Package
	change.Version = to.Version
	plan.listUnchecked(lockfileName(pair.manifest, source.Path), change)
	plan.Skipped[len(plan.Skipped)-1].Hint = fmt.Sprintf(
		"merge the change of settings first, or name the registry to trust with --registry %s=URL", to.Package.Ecosystem)
	return true
}

// hostsOf leaves out the paths, in which some registries have a token.
func hostsOf(addresses []*neturl.URL) string {
	var hosts []string
	for _, address := range addresses {
		if address.Host == "" {
			hosts = append(hosts, "a local folder")
		} else {
			hosts = append(hosts, phrase.Quote(address.Host))
		}
	}
	if hosts == nil {
		return "no registry that can be asked"
	}
	return english.WordSeries(hosts, "and")
}
