package web

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Content is the Markdown that a site's owner wrote, ready to publish. The zero Content has none.
type Content struct {
	// Navigation lists the pages at the top of the folder, and the index page of each subfolder.
	Navigation []Link

	pages    []*contentPage // the introduction too, at the index's address
	files    []Asset        // only those that a page shows or links, so that strays stay private
	links    []siteLink     // those that lead to nothing in the folder, perhaps to a report
	warnings []string

	addresses map[string]string // a path as a link may spell it -> its address in the site
	anchors   map[string]string // a heading's usual id, if the theme has taken that -> the one that it gets
	images    []string          // the theme's
}

// A contentPage is one Markdown file. Its exported fields are for the templates.
type contentPage struct {
	Title      string
	HasHeading bool // the body opens with its own first-level heading
	Body       template.HTML

	file, address string // in the content folder, and in the site
	weight        int
}

// ReadContent renders every Markdown file in folder, which may be nil. A page keeps its
// path, with ".html" for its extension; "index.md" introduces the index. Errors and
// warnings begin with the file's path in the folder. linked are further files to publish, if the folder has them.
func (r *Renderer) ReadContent(folder fs.FS, linked ...string) (*Content, error) {
	content := &Content{anchors: map[string]string{}}
	for _, id := range r.anchors {
		content.anchors[id] = "heading:" + id
	}
	for _, image := range r.images {
		content.images = append(content.images, image.Path)
	}
	if folder == nil {
		return content, nil
	}
	if err := content.findPages(folder); err != nil {
		return nil, err
	}
	markdown := goldmark.New(
		goldmark.WithParserOptions(parser.WithAutoHeadingID()),
		goldmark.WithExtensions(extension.Linkify, extension.Strikethrough, extension.Footnote,
			extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))),
	)
	links := newContentLinker(folder, content)
	var mistakes []error
	for _, page := range content.pages {
		mistakes = append(mistakes, page.render(markdown, links))
	}
	if err := errors.Join(mistakes...); err != nil {
		return nil, err
	}

	for _, file := range linked {
		links.publish(file)
	}

	slices.SortStableFunc(content.pages, func(a, b *contentPage) int { return cmp.Compare(a.weight, b.weight) })
	for _, page := range content.pages {
		if page.address != indexPath && !strings.Contains(strings.TrimSuffix(page.address, "/"+indexPath), "/") {
			content.Navigation = append(content.Navigation, Link{Title: page.Title, Path: escapePath(page.address)})
		}
	}
	return content, nil
}

func (c *Content) findPages(folder fs.FS) error {
	// Addresses are compared without case, as the disks of macOS and Windows do.
	owners := map[string]string{notFoundPath: "the site's own 404 page"}
	files, badLinks, err := listFiles(folder, ".")
	for _, link := range badLinks {
		c.warnings = append(c.warnings, link+badLinkWarning)
	}
	for _, file := range files {
		extension := path.Ext(file)
		if !strings.EqualFold(extension, ".md") && !strings.EqualFold(extension, ".markdown") {
			continue
		}
		address := strings.TrimSuffix(file, extension) + ".html"
		if strings.EqualFold(path.Base(address), indexPath) {
			address = path.Join(path.Dir(address), indexPath)
		}
		if owner, taken := owners[strings.ToLower(address)]; taken {
			return fmt.Errorf("%s: its address %s is taken by %s; rename the file", file, address, owner)
		}
		owners[strings.ToLower(address)] = file
		c.pages = append(c.pages, &contentPage{file: file, address: address})
	}
	return err
}

func (p *contentPage) render(markdown goldmark.Markdown, links *contentLinker) error {
	stored, err := fs.ReadFile(links.folder, p.file)
	if err != nil {
		return err
	}
	source, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), stored)
	if err != nil {
		return fmt.Errorf("%s: %w", p.file, err)
	}
	source, err = p.readFrontMatter(bytes.ReplaceAll(source, []byte("\r\n"), []byte("\n")))
	if err != nil {
		return err
	}

	document := markdown.Parser().Parse(text.NewReader(source),
		parser.WithContext(parser.NewContext(parser.WithIDs(headingIDs{}))))
	if heading, ok := document.FirstChild().(*ast.Heading); ok && heading.Level == 1 {
		p.HasHeading = true
		p.Title = cmp.Or(p.Title, plainText(heading, source))
	}
	p.Title = cmp.Or(p.Title, path.Base(strings.TrimSuffix(strings.TrimSuffix(p.address, "/"+indexPath), ".html")))
	links.rewrite(p, document, source)

	var html strings.Builder
	err = markdown.Renderer().Render(&html, source, document)
	p.Body = template.HTML(html.String())
	return err
}
