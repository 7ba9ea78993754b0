package web

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"diffpress/diff/finding"
	"diffpress/render"
)

// The addresses of the files at a site's root.
const (
	indexPath     = "index.html"
	indexJSONPath = "index.json"
	feedPath      = "feed.xml"
	notFoundPath  = "404.html"
)

// A Site is all that the pages around the reports are made from.
type Site struct {
	Title   string
	BaseURL string   // the public address; without it there is no feed and no 404 page
	Content *Content // may be nil
	Index   finding.Run
}

// Masthead returns what every page shows of the site. It does not depend on the Index.
func (s Site) Masthead() Masthead {
	masthead := Masthead{Title: cmp.Or(s.Title, "Package diffs"), Navigation: s.content().Navigation}
	masthead.Addresses = s.content().addresses
	masthead.Anchors = s.content().anchors
	if s.BaseURL != "" {
		masthead.Feed = feedPath
	}
	return masthead
}

// Warnings lists what the content's pages cannot show, and their links that lead nowhere.
// Each begins with a file of the content folder and a line.
func (s Site) Warnings() []string {
	warnings := slices.Clone(s.content().warnings)
	made := s.made(s.reports())
	for _, link := range s.content().links {
		if !made[link.address] && !made[path.Join(link.address, indexPath)] {
			warnings = append(warnings, fmt.Sprintf("%s: the site has no %s, so this link leads nowhere",
				link.place, render.Visible(link.address)))
		}
	}
	return warnings
}

func (s Site) reports() (pages []string) {
	for _, entry := range s.Index.Pairs {
		pages = append(pages, entry.Page)
	}
	return pages
}

// made says which addresses the site has, given those of its reports.
func (s Site) made(reports []string) map[string]bool {
	made := map[string]bool{
		indexPath: true, indexJSONPath: true, feedPath: s.BaseURL != "", notFoundPath: s.BaseURL != "",
	}
	for _, address := range slices.Concat(s.ContentPaths(), s.content().images) {
		made[address] = true
	}
	for _, page := range reports {
		if folder, ok := strings.CutSuffix(page, indexPath); ok {
			made[page] = true
			made[folder+"report.json"] = true
			made[folder+"changes.patch"] = true
		}
	}
	return made
}

// ContentPaths lists where the content's pages and files will stand.
func (s Site) ContentPaths() (paths []string) {
	for _, p := range s.content().pages {
		paths = append(paths, p.address)
	}
	for _, file := range s.content().files {
		paths = append(paths, file.Path)
	}
	return paths
}

func (s Site) content() *Content { return cmp.Or(s.Content, &Content{}) }

// base returns the public address with one final slash.
func (s Site) base() string { return strings.TrimRight(s.BaseURL, "/") + "/" }

// Front returns every file of a site but the reports and the theme's assets: the index and
// index.json, the content's pages and images, the theme's images,
// and with a BaseURL the feed and the 404 page.
func (r *Renderer) Front(site Site) ([]Asset, error) {
	masthead := site.Masthead()
	index := newIndexView(site.Index)
	pages := map[string]page{indexPath: {Kind: "index", Title: masthead.Title, Data: index}}
	made := site.made(site.reports())
	for _, written := range site.content().pages {
		p := site.content().leadingToPages(written, made)
		if p.address == indexPath {
			index.Introduction = p
		} else {
			pages[p.address] = page{Kind: "content", Title: p.Title + " · " + masthead.Title, Data: p}
		}
	}
	if site.BaseURL != "" {
		// A server shows this page at whatever address was missing, so it loads nothing and links absolutely.
		title := "Page not found · " + masthead.Title
		pages[notFoundPath] = page{Kind: "missing", Title: title, Root: site.base(), Standalone: true}
	}

	files := slices.Clone(site.content().files)
	for _, image := range r.images {
		if site.content().addresses[image.Path] == "" {
			files = append(files, image)
		}
	}
	for _, address := range slices.Sorted(maps.Keys(pages)) {
		p := pages[address]
		p.Site = masthead
		p.Path = escapePath(address)
		p.Root = cmp.Or(p.Root, rootOf(address))
		text, err := r.renderPage(p)
		if err != nil {
			return nil, err
		}
		files = append(files, Asset{address, []byte(text)})
	}
	var json bytes.Buffer
	if err := render.IndexJSON(&json, site.Index); err != nil {
		return nil, err
	}
	files = append(files, Asset{indexJSONPath, json.Bytes()})
	if site.BaseURL != "" {
		atom, err := feed(masthead.Title, site.base(), site.Index)
		if err != nil {
			return nil, err
		}
		files = append(files, Asset{feedPath, atom})
	}
	return files, checkApart(files, site.Index.Pairs)
}

// A failureView is what templates/missing.html is given for a pair that failed.
type failureView struct {
	*indexPair
	Previous, Next *Link // either may be nil
}

// Failure returns a page for path that says why a failed pair has no report.
// Its neighbours link to that address before anyone knows that the pair will fail.
func (r *Renderer) Failure(site Site, entry finding.Pair, path string, previous, next *Link) (Asset, error) {
	pair := newIndexPair(&entry, entry.Findings(), newIndexPackage(entry.Package))
	title := "No report on " + pair.Package.Name + " " + pair.Versions.String()
	text, err := r.renderPage(page{
		Kind: "missing", Title: title, Site: site.Masthead(), Root: rootOf(path),
		Data: failureView{pair, previous, next},
	})
	return Asset{path, []byte(text)}, err
}

// checkApart refuses a file of the content that would take the place of one of a report.
func checkApart(files []Asset, entries []finding.Pair) error {
	taken := map[string]bool{}
	for _, file := range files {
		taken[strings.ToLower(file.Path)] = true
	}
	for _, entry := range entries {
		if taken[strings.ToLower(entry.Page)] {
			return fmt.Errorf(
				"%s is both a page of the content and the report on %s; rename the page, or give the pair another slug",
				entry.Page, render.Visible(entry.Package.String()))
		}
	}
	return nil
}
