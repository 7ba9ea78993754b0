package site

import (
	"slices"

	"diffpress/cmd/internal/outdir"
	"diffpress/cmd/internal/plan"
	"diffpress/cmd/internal/progress"
	"diffpress/diff/finding"
	"diffpress/render/web"
)

// The file set of the index and all that stands beside it. No page's address begins with a dot.
const frontFileSet = ".front"

// finish writes the index and the other pages around the reports, and removes what is no longer part of the site.
func (f *Frame) finish(folder *outdir.Folder, result *Result, log *progress.Log) error {
	assets, err := f.assets()
	if err != nil {
		return err
	}
	index, kept, stale := survey(folder, result.contents)
	for _, page := range stale {
		if err := markStale(folder, page); err != nil {
			return err
		}
	}
	site := f.site
	site.Index = index
	files, err := f.renderer.Front(site)
	if err != nil {
		return err
	}
	for _, warning := range slices.Concat(f.warnings, site.Warnings()) {
		log.Warn("%s", warning)
	}
	files = append(files, web.Asset{Path: ".nojekyll"})
	if err := publishFiles(folder, frontFileSet, files, assets); err != nil {
		return err
	}
	kept = append(kept, frontFileSet)
	kept = append(kept, f.explainFailures(folder, result.contents, kept, log)...)
	result.Size, err = folder.Finish(kept)
	if err != nil {
		return err
	}
	if warning := sizeWarning(result.Size, result.contents.Outcomes); warning != "" {
		log.Warn("%s", warning)
	}
	return nil
}

// explainFailures writes a notice where a pair that failed has no page and its neighbours link to one;
// their links are settled before anything is downloaded. It returns the names of the file sets.
func (f *Frame) explainFailures(
	folder *outdir.Folder, c *contents, kept []string, log *progress.Log,
) (names []string) {
	for _, o := range c.Outcomes {
		if o.Page != nil || o.Failure.Previous == nil && o.Failure.Next == nil ||
			slices.Contains(kept, o.Failure.Address) {
			continue
		}
		name := ".failure-" + o.Failure.Address
		notice, err := f.renderer.Failure(f.site, o.Failure.entry(c.reviewsFile()), o.Failure.Address+"/"+pageFile,
			linkTo(o.Failure.Previous), linkTo(o.Failure.Next))
		if err == nil {
			err = publishFiles(folder, name, []web.Asset{notice})
		}
		if err != nil {
			log.Warn("%v", err) // the address may be the very cause, and the index tells of that
			continue
		}
		names = append(names, name)
	}
	return names
}

// survey returns the index, the addresses of the pages to keep, and those of them that only a failure keeps.
func survey(folder *outdir.Folder, c *contents) (index finding.Run, kept []string, stale []outdir.FileSet) {
	index = finding.Run{Removed: c.Removed, Skipped: c.Skipped}
	earlier := findEarlierPages(folder, c.Outcomes)
	for _, o := range c.Outcomes {
		if o.Page != nil {
			index.Pairs = append(index.Pairs, o.entry)
			kept = append(kept, o.Page.Name)
			continue
		}
		own, others := earlier.take(o.Failure)
		o.Failure.earlier = own
		index.Pairs = append(index.Pairs, o.Failure.entry(c.reviewsFile()))
		if own.Name != "" {
			kept = append(kept, own.Name)
			stale = append(stale, own.FileSet)
		}
		for _, page := range others {
			index.Pairs = append(index.Pairs, page.entryBy(c.reviewsFile()))
			kept = append(kept, page.Name)
			stale = append(stale, page.FileSet)
		}
	}
	return index, kept, stale
}

// publishFiles leaves the files alone if the folder has the file set already.
func publishFiles(folder *outdir.Folder, name string, files []web.Asset, uses ...string) error {
	set := outdir.FileSet{Name: name, Key: plan.Fingerprint(files), Uses: uses}
	if _, reusable := folder.Reusable(set.Name, set.Key); reusable {
		return nil
	}
	drafts := make([]outdir.Draft, len(files))
	for i, file := range files {
		drafts[i] = outdir.Bytes(file.Path, file.Data)
	}
	_, err := folder.Publish(set, drafts...)
	return err
}
