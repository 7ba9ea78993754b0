package site

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"diffpress/cmd/internal/outdir"
	"diffpress/diff/finding"
	"diffpress/render/markdown"
)

// A Result sums up a build or a merge.
type Result struct {
	Pages  []finding.Pair // the pairs that have an up-to-date page
	Reused int            // those of them that had it already
	Failed int            // the other pairs
	Size   int64          // of the whole site

	settings Settings
	contents *contents
}

// newResult also gives each outcome with a page its entry.
func newResult(settings Settings, c *contents) (*Result, error) {
	r := &Result{settings: settings, contents: c}
	for i := range c.Outcomes {
		o := &c.Outcomes[i]
		if o.Page == nil {
			r.Failed++
			continue
		}
		var facts pageFacts
		if err := json.Unmarshal(o.Page.Data, &facts); err != nil {
			return nil, fmt.Errorf("the record of %s is damaged: %w", o.Page.Name, err)
		}
		o.entry = facts.Entry
		r.Pages = append(r.Pages, o.entry)
		if o.reused {
			r.Reused++
		}
	}
	return r, nil
}

// Run returns what became of each pair of this build, reused pages included.
func (r *Result) Run() finding.Run {
	run := finding.Run{Removed: r.contents.Removed, Skipped: r.contents.Skipped}
	for _, o := range r.contents.Outcomes {
		if o.Page == nil {
			o.entry = o.Failure.entry(r.contents.reviewsFile())
		}
		run.Pairs = append(run.Pairs, o.entry)
	}
	return run
}

// RunWithoutPages is Run for a build that has written no pages.
func (r *Result) RunWithoutPages() finding.Run {
	run := r.Run()
	for i := range run.Pairs {
		run.Pairs[i].Page = ""
	}
	return run
}

// Summary returns the whole build in short.
func (r *Result) Summary() (markdown.Summary, error) {
	summary := markdown.Summary{Run: r.Run(), Title: r.settings.Title, BaseURL: r.settings.BaseURL}
	for _, o := range r.contents.Outcomes {
		var facts struct{ Abstract *markdown.Abstract }
		if o.Page != nil {
			if err := json.Unmarshal(o.Page.Data, &facts); err != nil {
				return summary, err
			}
		}
		summary.Abstracts = append(summary.Abstracts, facts.Abstract)
	}
	return summary, nil
}

const (
	pagesLimit   = 1_000_000_000 // bytes in one site on GitHub Pages
	warningSize  = pagesLimit * 8 / 10
	largestShown = 5
)

// sizeWarning is empty for a site that is well below the limit.
func sizeWarning(size int64, outcomes []outcome) string {
	if size < warningSize {
		return ""
	}
	var pages []*outdir.FileSet
	var patches int64
	for _, o := range outcomes {
		if o.Page != nil {
			pages = append(pages, o.Page)
			for _, file := range o.Page.Files {
				if strings.HasSuffix(file.Path, "/"+patchFile) {
					patches += file.Size
				}
			}
		}
	}
	slices.SortStableFunc(pages, func(a, b *outdir.FileSet) int { return cmp.Compare(b.Size(), a.Size()) })
	var largest []string
	for _, page := range pages[:min(len(pages), largestShown)] {
		largest = append(largest, fmt.Sprintf("%s (%s)", page.Name, humanize.Bytes(uint64(page.Size()))))
	}
	return fmt.Sprintf(`the site takes %s, and GitHub Pages publishes at most 1 GB. The largest reports are %s. `+
		`In the manifest, for one entry or for all, "patches: false" leaves out patches (%s in all) `+
		`and "context: false" the expandable context`,
		humanize.Bytes(uint64(size)), strings.Join(largest, ", "), humanize.Bytes(uint64(patches)))
}
