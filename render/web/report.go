package web

import (
	"fmt"
	"io"
	"strings"

	"diffpress/diff/report"
)

// PageOptions say where a report's page stands and what it holds. The zero value links to nothing but its assets.
type PageOptions struct {
	Site           Masthead
	Root           string // leads from the page to the site's root, such as "../../../"
	Standalone     bool   // one file that holds its styles and scripts, and belongs to no site
	Previous, Next *Link  // the package's neighbouring pairs
	Patch, JSON    string // addresses from the page, such as "changes.patch"; "" if there is no such file
	OmitContext    bool   // leave out the unchanged lines beyond each hunk, for a smaller page
}

// diffsSlot is where the report's template wants the plain rows, which are written already minimal.
const diffsSlot = "<slot-diffs></slot-diffs>"

// Report writes a pair's page: the overview, the first rows as plain HTML, and at its end
// all rows as compressed blocks, which are made side by side and written as they are ready.
func (r *Renderer) Report(w io.Writer, rep *report.Report, options PageOptions) error {
	files := newReportFiles(rep, options)
	rep = files.report
	view := newReportView(rep, files, options)
	rows := files.plainRows()
	view.LinesNotShown = rep.Lines.Changed() - rows.Changed
	view.List, view.FilesNotListed = files.plainList()
	var err error
	if view.Sections, err = r.renderSections(files.views); err != nil {
		return err
	}
	text, err := r.renderPage(page{
		Kind: "report", Title: view.Title(), Data: view,
		Site: options.Site, Root: options.Root, Standalone: options.Standalone,
	})
	if err != nil {
		return err
	}
	if at := strings.LastIndex(text, diffsSlot); at < 0 || !strings.Contains(text[at:], "</main>") {
		return fmt.Errorf("theme: templates/report/changes.html must hold %s, and templates/report.html include it", diffsSlot)
	}
	// The script reads the blocks, so they stand before it.
	top, rest := cutLast(text, diffsSlot)
	middle, scripts := cutLast(rest, "</main>")
	if _, err := io.WriteString(w, top+string(rows.HTML)+middle+"</main>"); err != nil {
		return err
	}
	if err := files.store.Write(w, files.manifest); err != nil {
		return err
	}
	_, err = io.WriteString(w, scripts)
	return err
}
