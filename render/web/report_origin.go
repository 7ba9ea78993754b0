package web

import (
	"slices"
	"strings"

	"diffpress/diff"
	"diffpress/diff/origin"
	"diffpress/diff/report"
	"diffpress/render"
	"diffpress/render/web/internal/sheet"
)

// How many files a group of the section lists at once, and at all. report.json has every one.
const (
	originShown  = 4
	originListed = 300
)

// reportOrigin is the section on the files that are not as in the commit.
type reportOrigin struct {
	Repository, Commit, Directory string
	Groups                        []originGroup
	Notes                         []string
}

type originGroup struct {
	Title string
	Files shortList[sheet.Link]
}

func originSection(f *reportFiles) any {
	result := f.whole.AgainstCommit
	if result == nil || len(result.Differs)+len(result.Absent)+len(result.Notes) == 0 {
		return nil
	}
	view := reportOrigin{
		Repository: render.Visible(result.Repository), Commit: result.Commit, Directory: render.Visible(result.Directory),
	}
	for _, note := range result.Notes {
		view.Notes = append(view.Notes, render.Visible(note))
	}
	all := slices.Concat(result.Differs, result.Absent)
	for _, group := range []struct {
		title string
		paths []string
		origin.Explanation
	}{
		{"Different there", result.Differs, ""},
		{"Not there", result.Absent, ""},
		{"Not verified", all, origin.Unverified},
		{"Builds", all, origin.Built},
		{"Written by " + result.Tool, all, origin.Written},
	} {
		var links []sheet.Link
		for _, path := range group.paths {
			if result.Explained[path] == group.Explanation {
				links = append(links, f.linkAgainstCommit(path, result))
			}
		}
		if len(links) > 0 {
			view.Groups = append(view.Groups, originGroup{group.title, shorten(links, originShown, originListed)})
		}
	}
	return view
}

// linkAgainstCommit leads to a file's diff against the commit, which it describes, or else to the file's own card.
func (f *reportFiles) linkAgainstCommit(path string, result *origin.Result) sheet.Link {
	card := f.byPath[path+report.AgainstCommitSuffix]
	if card == nil {
		return f.link(diff.Place{Path: path})
	}
	card.fact("This is no change between the releases: it leads from commit %.7s to the file as published.", result.Commit)
	card.Folded = "how it differs from the commit"
	link := f.link(diff.Place{Path: card.file.Path()})
	link.Name = render.Visible(path)
	return link
}

// sourceLinks lead to the repository that the package names.
func sourceLinks(l origin.Links) []sheet.Link {
	return slices.DeleteFunc([]sheet.Link{
		{Name: render.Visible(strings.TrimPrefix(l.Repository, "https://")), Address: l.Repository},
		{Name: "this release's commit", Address: l.Commit},
		{Name: "the commits between", Address: l.Compare},
		{Name: "release notes", Address: l.Notes},
	}, func(link sheet.Link) bool { return link.Address == "" })
}
