package site

import (
	"context"
	"encoding/json"
	"io"

	"diffpress/cmd/internal/outdir"
	"diffpress/cmd/internal/plan"
	"diffpress/diff/finding"
	"diffpress/diff/report"
	"diffpress/render"
	"diffpress/render/markdown"
	"diffpress/render/web"
)

// The files in a page's folder.
const (
	pageFile  = "index.html"
	jsonFile  = "report.json"
	patchFile = "changes.patch"
)

// pageFacts are kept with a page's file set: all that a later build needs of a page that it does not make again.
type pageFacts struct {
	EntryKey string          `json:"origin"`
	Entry    finding.Pair    `json:"entry"`
	Abstract json.RawMessage `json:"abstract"` // a markdown.Abstract, which only a summary needs
}

// A pageMaker turns pairs into published pages.
type pageMaker struct {
	*Frame
	workers *Workers
	folder  *outdir.Folder
	links   map[string]web.NotesLinks // by page
	context string                    // a digest of all that pages depend on beside their pairs
}

// provide returns the pair's page: the one in the folder if that was made from the very same things, else a new one.
func (m *pageMaker) provide(ctx context.Context, pair *plan.Fetched) (o outcome, err error) {
	key := plan.Fingerprint(m.context, pair, m.links[pair.Address+"/"+pageFile].Folders)
	if page, reusable := m.folder.Reusable(pair.Address, key); reusable {
		return outcome{Page: &page, reused: true}, nil
	} else if page, revived := revive(m.folder, pair.Address, key); revived {
		return outcome{Page: &page, reused: true}, nil
	}
	err = m.workers.compare(ctx, pair, func(compared *report.Report) error {
		if !isLasting(&pair.Pair, compared) {
			key = plan.Fingerprint(key, "unsettled")
		}
		page, err := newPage(pair, compared)
		if err != nil {
			return err
		}
		assets, err := m.assets()
		if err != nil {
			return err
		}
		page.Key = key
		page.Uses = []string{assets}
		page, err = m.folder.Publish(page, m.drafts(pair, compared)...)
		o.Page = &page
		return err
	})
	return o, err
}

// drafts starts with the slowest file.
func (m *pageMaker) drafts(pair *plan.Fetched, compared *report.Report) []outdir.Draft {
	options := web.PageOptions{
		Site: m.site.Masthead(), Root: rootOf(pair.Address),
		Previous: linkTo(pair.Previous), Next: linkTo(pair.Next),
		JSON: jsonFile, OmitContext: !pair.Options.Context, NotesFolders: m.links[pair.Address+"/"+pageFile].Folders,
	}
	draft := func(file string, write func(io.Writer, *report.Report) error) outdir.Draft {
		return outdir.Draft{Path: pair.Address + "/" + file,
			Write: func(w io.Writer) error { return write(w, compared) }}
	}
	page := func(w io.Writer, r *report.Report) error { return m.renderer.Report(w, r, options) }
	drafts := []outdir.Draft{draft(pageFile, page), draft(jsonFile, render.JSON)}
	if pair.Options.Patches {
		patch := func(w io.Writer, r *report.Report) error { return render.Patch(w, r.Comparison) }
		drafts = append(drafts, draft(patchFile, patch))
		options.Patch = patchFile
	}
	return drafts
}

func linkTo(neighbour *plan.Neighbour) *web.Link {
	if neighbour == nil {
		return nil
	}
	return &web.Link{Title: neighbour.Label, Path: neighbour.Address + "/" + pageFile}
}

// newPage returns the pair's file set with its facts, and no files yet.
func newPage(pair *plan.Fetched, compared *report.Report) (outdir.FileSet, error) {
	abstract, err := json.Marshal(markdown.NewAbstract(compared))
	if err != nil {
		return outdir.FileSet{}, err
	}
	facts, err := json.Marshal(pageFacts{
		EntryKey: pair.EntryKey,
		Entry:    render.NewEntry(compared, pair.Address+"/"+pageFile), Abstract: abstract,
	})
	return outdir.FileSet{Name: pair.Address, Data: facts}, err
}
