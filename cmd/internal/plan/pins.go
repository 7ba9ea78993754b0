package plan

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/git"
	"diffpress/content/lockfile"
	"diffpress/content/manifest"
	"diffpress/content/parallel"
	"diffpress/content/pins"
	"diffpress/content/review"
	"diffpress/content/tree"
	"diffpress/diff/finding"
	"diffpress/diff/phrase"
)

// expandPins makes a pair of each upgrade whose repository can be read, and lists the others as unchecked.
func (p *Planner) expandPins(ctx context.Context, e *expansion, source manifest.Pins) error {
	m := e.manifest
	changes, err := pins.Diff(ctx, pins.Request{Dir: m.Dir, Files: source.Files, Since: source.Since, Until: source.Until})
	if err != nil {
		return err
	}
	sides := make([][2]pinnedSide, len(changes.Upgrades))
	err = parallel.UntilError(Requests, len(sides), func(i int) error {
		upgrade := changes.Upgrades[i]
		sides[i][1] = p.reachPin(ctx, upgrade.To[0])
		if upgrade.From != nil && sides[i][1].err == nil {
			sides[i][0] = p.reachPin(ctx, *upgrade.From)
		}
		return ctx.Err()
	})
	if err != nil {
		return err
	}
	command := sinceCommand(m, cmp.Or(p.Proposal, proposalOf(m, source)))
	var reviewsSince *review.File
	if p.Reviews != nil && len(sides) > 0 {
		reviewsSince = reviewsAt(ctx, m.Reviews, changes.Since)
	}
	for i, upgrade := range changes.Upgrades {
		if pair := e.addPinned(upgrade, sides[i][0], sides[i][1]); pair != nil {
			pair.reviewsSince = reviewsSince
			pair.sinceCommand = command
		}
	}
	for _, pin := range changes.Removed {
		removed := finding.Removed{Package: pin.Package(), Version: pins.ShortRevision(pin.Revision), Lockfile: pin.Path}
		e.Removed = append(e.Removed, removed)
	}
	for _, change := range changes.Unchecked {
		e.listUnchecked(change.Path, change.Unchecked)
	}
	if p.Proposal == nil {
		p.reviewUnchecked(e.Skipped, reviewsSince, command)
	}
	return nil
}

func proposalOf(m *manifest.Manifest, source manifest.Pins) *Proposal {
	proposal := &Proposal{Since: source.Since, Until: source.Until}
	for _, file := range source.Files {
		proposal.Lockfiles = append(proposal.Lockfiles, filepath.Join(m.Dir, file))
	}
	return proposal
}

// A pinnedSide is the commit that a pin stands for. The zero one is no side.
type pinnedSide struct {
	manifest.Commit
	id   string
	refs git.Refs
	err  error
}

// reachPin also gives a pin by commit the version of a tag at that commit, if there is one.
func (p *Planner) reachPin(ctx context.Context, pin pins.Pin) pinnedSide {
	c := manifest.Commit{Repository: git.Remote{Address: pin.Address, Stranger: true}, Revision: pin.Revision}
	listed, err := p.reach(ctx, c)
	if err != nil {
		return pinnedSide{err: err}
	}
	side := pinnedSide{Commit: c, id: listed.ID}
	side.refs, err = p.Git.Open(ctx, c.Repository).Refs()
	if err != nil && side.refs == nil && pin.Claims { // its comment could then not be checked
		return pinnedSide{err: err}
	}
	if !side.refs.Has(pin.Revision) {
		side.Version = cmp.Or(fullestVersion(side.refs.TagsAt(side.id)), pins.ShortRevision(side.id))
	}
	return side
}

// fullestVersion returns the tag that spells out the most of a version, such as v4.2.1 beside v4, or "".
func fullestVersion(tags []string) string {
	tags = slices.DeleteFunc(tags, func(tag string) bool { return !strings.ContainsAny(tag, "0123456789") })
	if len(tags) == 0 {
		return ""
	}
	rank := func(tag string) []int {
		isPlain := ecosystem.StartsWithNumber(tag)
		return []int{boolRank(isPlain), boolRank(!strings.Contains(tag, "-")), strings.Count(tag, ".")}
	}
	return slices.MaxFunc(tags, func(a, b string) int { return slices.Compare(rank(a), rank(b)) })
}

func boolRank(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// addPinned returns the upgrade's pair, or nil if it gets none. An old side that is out of reach gives way
// to nothing, so that all that will run is shown.
func (e *expansion) addPinned(upgrade pins.Upgrade, from, to pinnedSide) *Pair {
	if to.err != nil {
		change := upgrade.Otherwise()
		change.Reason = "its repository cannot be read: " + to.err.Error()
		if errors.Is(to.err, git.ErrNotAllowed) {
			change.Reason = "its repository is not one that diffpress may ask"
		}
		e.listUnchecked(change.Path, change.Unchecked)
		e.Skipped[len(e.Skipped)-1].Hint = mirrorsHint(to.err)
		return nil
	}
	if to.isAmbiguous() && upgrade.To[0].Step != nil {
		reason := "its tag " + phrase.Quote(to.Revision) + " is compared, but a runner may take the branch of that name"
		change := upgrade.Unchecked("ambiguous", lockfile.High, reason)
		e.listUnchecked(change.Path, change.Unchecked)
	}
	pin := to.pinOf(upgrade.To)
	if from.id == to.id && !slices.ContainsFunc(pin.Claims, tree.Claim.IsDoubtful) {
		return nil // only the spelling changed, as when a tag is pinned to its commit
	}
	var older manifest.Side = manifest.Nothing{}
	if from.id != "" {
		older = from.Commit
	}
	pair := e.add(older, to.Commit)
	pair.Pin = pin
	pair.Use.Relation = tree.Direct
	return pair
}

// isAmbiguous reports whether a tag and a branch have the revision's name, and different commits.
func (s pinnedSide) isAmbiguous() bool {
	branch := s.refs.Branch(s.Revision)
	return branch != "" && branch != s.id
}

// pinOf gathers what the places that name the side say of it.
func (s pinnedSide) pinOf(places []pins.Pin) (pin tree.Pin) {
	claimed := map[string]bool{}
	for _, place := range places {
		if place.Step != nil {
			pin.Steps = append(pin.Steps, *place.Step)
		}
		says, isVersion := place.Claimed()
		if !isVersion && !s.refs.Has(says) { // any word may stand in a comment
			says = ""
		}
		if place.Claims && !s.refs.Has(place.Revision) && !claimed[says] {
			claimed[says] = true
			claim := tree.Claim{Path: place.Path, Says: says, Tags: s.refs.TagsAt(s.id), Branches: s.refs.BranchesAt(s.id)}
			pin.Claims = append(pin.Claims, claim)
		}
	}
	return pin
}
