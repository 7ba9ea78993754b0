package plan

import (
	"context"

	"diffpress/cmd/internal/progress"
	"diffpress/content/advisory"
	"diffpress/content/archive"
	"diffpress/content/git"
	"diffpress/content/manifest"
	"diffpress/content/parallel"
	"diffpress/content/registry"
	"diffpress/content/review"
	"diffpress/content/tree"
)

// Requests is how many pairs may wait for the network at once. The registry client caps each host besides.
const Requests = 16

// A Planner plans one build, and then provides its pairs' content.
type Planner struct {
	Registry   *registry.Client
	Git        *git.Client
	Advisories *advisory.Client
	Identities *Identities
	Limits     archive.Limits
	Reviews    *review.File // nil if pairs are to have no review
	Proposal   *Proposal    // nil unless a command judges one
	Log        *progress.Log

	commits   archive.Commits
	ahead     readAhead
	lockfiles map[*manifest.Entry]*lockChanges
}

// Close releases connections and files.
func (p *Planner) Close() {
	p.Registry.Close()
	p.Advisories.Close()
}

// Make plans the manifest. A pair that cannot be planned stays in its place with its Err,
// and so does an entry that cannot be expanded. The error is ctx's, or manifest.Mistakes.
func (p *Planner) Make(ctx context.Context, m *manifest.Manifest) (*Plan, error) {
	lockfiles, err := p.readLockfiles(ctx, m)
	if err != nil {
		return nil, err
	}
	p.lockfiles = lockfiles
	parts := make([]Plan, len(m.Entries))
	err = p.each(ctx, "Listing", len(parts), func(i int) {
		parts[i] = p.expand(ctx, m, &m.Entries[i])
	})
	if err != nil {
		return nil, err
	}
	plan := &Plan{}
	for i, part := range parts {
		if source, is := m.Entries[i].Source.(manifest.Lockfile); is && p.Proposal == nil {
			p.reviewUnchecked(part.Skipped, nil, sinceCommand(m, proposalOfLockfile(source)))
		}
		if source, is := m.Entries[i].Source.(manifest.Lockfile); is {
			noteRuntimes(source, part.Pairs)
		}
		plan.Pairs = append(plan.Pairs, part.Pairs...)
		plan.Removed = append(plan.Removed, part.Removed...)
		plan.Skipped = append(plan.Skipped, part.Skipped...)
	}
	if p.Proposal != nil {
		p.judgeProposal(ctx, m, plan)
	}
	if p.Reviews != nil && len(p.Reviews.Records) > 0 {
		plan.Reviews = Fingerprint(p.Reviews.Records)
	}
	for _, pair := range plan.Pairs {
		pair.Options.Origin = pair.Options.Origin.For(pair.isLocked() && pair.Use.Relation != tree.Transitive)
	}
	plan.followLockfiles()
	err = p.each(ctx, "Planning", len(plan.Pairs), func(i int) {
		if pair := plan.Pairs[i]; pair.Err == nil {
			if len(plan.Pairs) == 1 {
				p.readLonePair(ctx, pair)
			}
			pair.Err = parallel.Contain(func() error { return p.resolve(ctx, pair) })
		}
	})
	if err != nil {
		return nil, err
	}
	p.Identities.save()
	if err := plan.settleAddresses(); err != nil {
		return nil, err
	}
	if err := p.readOwnCode(ctx, m.Dir, plan.Pairs); err != nil {
		return nil, err
	}
	plan.linkNeighbours()
	return plan, nil
}

// each does one stage of planning for n things, several of which may wait for the network at once.
func (p *Planner) each(ctx context.Context, stage string, n int, work func(i int)) error {
	defer p.Log.Stage(stage, n)()
	return parallel.UntilError(Requests, n, func(i int) error {
		if ctx.Err() == nil {
			work(i)
			p.Log.Step()
		}
		return ctx.Err()
	})
}
