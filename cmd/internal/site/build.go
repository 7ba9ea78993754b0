// Package site builds a plan into an output folder: whole, or in shards that are merged later.
package site

import (
	"context"

	"diffpress/cmd/internal/plan"
	"diffpress/cmd/internal/program"
	"diffpress/cmd/internal/progress"
	"diffpress/content/tree"
	"diffpress/render/web"
)

// A Build is one run of a plan.
type Build struct {
	Plan    *plan.Plan
	Frame   *Frame
	Workers *Workers
	Shard   Shard // the zero Shard builds the whole site
}

// Into writes the site to dir. A pair that fails is logged and counted, and is no error. After
// an error, or when ctx ends, every published file is whole and the next build takes up the work.
func (b *Build) Into(ctx context.Context, dir string, log *progress.Log) (*Result, error) {
	folder, err := b.Frame.openFolder(ctx, dir, log)
	if err != nil {
		return nil, err
	}
	defer folder.Close()

	maker := &pageMaker{Frame: b.Frame, workers: b.Workers, folder: folder, links: b.checkNotes()}
	limits := b.Workers.planner.Limits
	maker.context = plan.Fingerprint(program.Fingerprint(), b.Frame.renderer.Fingerprint(), b.Frame.site.Masthead(), limits)
	pairs, _ := b.Shard.Select(b.Plan.Pairs)
	outcomes, err := b.Workers.run(ctx, pairs, maker.provide)
	if err != nil {
		return nil, err
	}
	warnOfPrivate(outcomes, log)
	warnOfDeadLinks(pairs, maker.links, log)

	result, err := newResult(b.Frame.settings, b.Workers.contentsOf(b.Plan, outcomes))
	if err != nil {
		return nil, err
	}
	if b.Shard.Count > 0 {
		return result, b.finishShard(folder, result)
	}
	return result, b.Frame.finish(folder, result, log)
}

// checkNotes follows the links in all pairs' notes through the whole site, and returns the result by page.
func (b *Build) checkNotes() map[string]web.NotesLinks {
	notes := map[string]string{}
	for _, pair := range b.Plan.Pairs {
		notes[pair.Address+"/"+pageFile] = pair.Options.Notes
	}
	return b.Frame.site.CheckNotes(notes)
}

func warnOfDeadLinks(pairs []*plan.Pair, links map[string]web.NotesLinks, log *progress.Log) {
	for _, pair := range pairs {
		for _, link := range links[pair.Address+"/"+pageFile].Dead {
			log.Warn("%s: the notes on %s link to %q, which the site lacks", pair.Position(), pair.Title(), link)
		}
	}
}

func warnOfPrivate(outcomes []outcome, log *progress.Log) {
	told := map[tree.Package]bool{}
	for _, o := range outcomes {
		for _, pkg := range o.private {
			if !told[pkg] {
				told[pkg] = true
				log.Warn("%s was fetched with credentials; whoever can read the site can read its code", pkg)
			}
		}
	}
}
