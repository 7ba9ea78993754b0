package web

import (
	"html/template"

	"diffpress/diff"
	"diffpress/diff/notes"
	"diffpress/render"
	"diffpress/render/prose"
	"diffpress/render/web/internal/sheet"
)

// reportChangelog is the panel of release notes.
type reportChangelog struct {
	From    notes.Source  // empty if there is only an Error
	Source  sheet.Link    // the file, unless the notes are commits
	HTML    template.HTML // if they are Markdown
	Text    template.HTML // if they are not
	Omitted int
	Partial bool
	Page    string // on the web
	Error   string
}

func (f *reportFiles) changelog() *reportChangelog {
	log := f.whole.Changelog
	view := &reportChangelog{Page: f.whole.Links.Notes, Error: render.Visible(f.whole.ChangelogError)}
	if log == nil && view.Error == "" {
		return nil
	} else if log == nil {
		return view
	}
	view.From = log.From
	view.Omitted = log.Omitted
	view.Partial = log.Partial
	if log.From == notes.FromPackage {
		view.Source = f.link(diff.Place{Path: log.Path, Line: log.Line})
	} else {
		view.Source = sheet.Link{Name: render.Visible(log.Path)}
	}
	if log.Markdown {
		view.HTML = template.HTML(prose.Changelog(log.Text))
	} else {
		view.Text = template.HTML(prose.Text(log.Text))
	}
	return view
}
