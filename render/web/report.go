package web

import (
	"fmt"
	"io"
	"strings"

	"diffpress/content/parallel"
	"diffpress/diff/report"
	"diffpress/render/web/internal/sheet"
)

// PageOptions say where a report's page stands and what it holds. The zero value links to nothing but its assets.
type PageOptions struct {
	Site           Masthead
	Root           string   // leads from the page to the site's root, such as "../../../"
	Standalone     bool     // one file that holds its styles and scripts, and belongs to no site
	Previous, Next *Link    // the package's neighbouring pairs
	Patch, JSON    string   // addresses from the page, such as "changes.patch"; "" if there is no such file
	NotesFolders   []string // the links in the pair's notes that lead to a folder, as NotesLinks has them
	OmitContext    bool     // leave out the unchanged lines beyond each hunk, for a smaller page
}

// diffsSlot is where the report's template wants the plain rows, which are written already minimal.
const diffsSlot = "<slot-diffs></slot-diffs>"

// Report writes a pair's page: the overview, the first rows as plain HTML, and at its end
// all rows as compressed blocks, which are made side by side and written as they are ready.
func (r *Renderer) Report(w io.Writer, rep *report.Report, options PageOptions) error {
	files := newReportFiles(rep, options)
	var scripts string
	err := files.store.Write(w, func() (top, catalog []byte, err error) {
		files.annotate()
		parallel.Do(
			func() { top, scripts, err = r.aroundBlocks(files, options) },
			func() { catalog = sheet.Catalog(files.writeCatalog) })
		return top, catalog, err
	})
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, scripts)
	return err
}

// aroundBlocks renders the page, and cuts it where the blocks go: before the script that reads them.
func (r *Renderer) aroundBlocks(files *reportFiles, options PageOptions) (before []byte, after string, err error) {
	view := newReportView(files.report, files, options)
	rows := files.plainRows()
	view.LinesNotShown = files.report.Lines.Changed() - rows.Changed
	view.List, view.FilesNotListed = files.plainList()
	view.Sections, err = r.renderSections(files.views)
	if err != nil {
		return nil, "", err
	}
	text, err := r.renderPage(page{
		Kind: "report", Title: view.Title(), Data: view,
		Site: options.Site, Root: options.Root, Standalone: options.Standalone,
	})
	if err != nil {
		return nil, "", err
	}
	if at := strings.LastIndex(text, diffsSlot); at < 0 || !strings.Contains(text[at:], "</main>") {
		const rule = "theme: templates/report/changes.html must hold %s, and templates/report.html include it"
		return nil, "", fmt.Errorf(rule, diffsSlot)
	}
	top, rest := cutLast(text, diffsSlot)
	middle, scripts := cutLast(rest, "</main>")
	return []byte(top + string(rows.HTML) + middle + "</main>"), scripts, nil
}
