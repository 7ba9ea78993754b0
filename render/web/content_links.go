package web

import (
	"bytes"
	"cmp"
	"fmt"
	"html/template"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/util"
)

// A siteLink leads from a place in the content to an address that the content does not make.
type siteLink struct {
	place, address string
	page           *contentPage
	written        url.URL // as the page has it
}

// A contentLinker turns links that work among the Markdown files into links that work on the
// site, and gathers the files that they need.
type contentLinker struct {
	folder  fs.FS
	content *Content
}

func newContentLinker(folder fs.FS, content *Content) *contentLinker {
	content.addresses = map[string]string{".": indexPath}
	for _, page := range content.pages {
		short := strings.TrimSuffix(strings.TrimSuffix(page.address, "/"+indexPath), ".html")
		for _, spelling := range []string{page.file, page.address, short} {
			content.addresses[spelling] = page.address
		}
	}
	return &contentLinker{folder, content}
}

// rewrite mends a page's links and images, and warns of what the site cannot show.
func (l *contentLinker) rewrite(page *contentPage, document ast.Node, source []byte) {
	var remote []*ast.Image
	line := 1
	counted := 0
	place := func(node ast.Node) string {
		at := max(node.Pos(), 0)
		if at < counted { // footnotes are gathered at the end
			line = 1
			counted = 0
		}
		line = line + bytes.Count(source[counted:at], []byte("\n"))
		counted = at
		return fmt.Sprintf("%s:%d", page.file, line)
	}
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Heading:
			id, _ := node.AttributeString("id")
			if other := l.content.anchors[string(id.([]byte))]; other != "" {
				node.SetAttributeString("id", []byte(other))
			}
		case *ast.Link:
			node.Destination, _ = l.resolve(page, node.Destination, place(node))
		case *ast.Image:
			var local bool
			node.Destination, local = l.resolve(page, node.Destination, place(node))
			if !local {
				l.warn(place(node),
					"a page loads nothing from outside, so this image became a link; copy it into the content folder")
				remote = append(remote, node)
			}
		case *ast.RawHTML, *ast.HTMLBlock:
			if !bytes.HasPrefix(bytes.TrimLeft(source[max(node.Pos(), 0):], " "), []byte("<!--")) {
				l.warn(place(node), "raw HTML is left out; put it in backticks to show it as text")
			}
		case *tables.Table:
			node.SetAttributeString("tabindex", []byte("0")) // a wide one scrolls, by keyboard too
		}
		return ast.WalkContinue, nil
	})
	for _, image := range remote {
		label := ast.Node(ast.NewString([]byte(cmp.Or(plainText(image, source), "image"))))
		if image.Parent().Kind() != ast.KindLink { // else it is a badge, which has a link already
			link := ast.NewLink()
			link.Destination = image.Destination
			link.AppendChild(link, label)
			label = link
		}
		image.Parent().ReplaceChild(image.Parent(), image, label)
	}
}

func (l *contentLinker) warn(place, message string) {
	warning := place + ": " + message
	if last := len(l.content.warnings) - 1; last < 0 || l.content.warnings[last] != warning {
		l.content.warnings = append(l.content.warnings, warning)
	}
}

// resolve returns a destination as the page needs it, and whether it stays on the site.
// One that starts with a slash counts from the content folder, wherever the site is served.
func (l *contentLinker) resolve(page *contentPage, destination []byte, place string) (resolved []byte, local bool) {
	link, err := url.Parse(string(util.URLEscape(destination, true)))
	if err != nil || link.Scheme != "" || link.Host != "" {
		return destination, err == nil && link.Scheme == "data"
	}
	anchor := cmp.Or(l.content.anchors[link.Fragment], link.Fragment)
	if link.Path == "" {
		link.Fragment = anchor
		return []byte(link.String()), true
	}
	target := path.Join(path.Dir(page.file), link.Path)
	if path.IsAbs(link.Path) {
		target = path.Join(".", link.Path)
	}
	address, known := l.content.addresses[target]
	if known {
		link.Fragment = anchor
	} else if strings.HasSuffix(link.Path, "/") {
		address = path.Join(target, indexPath)
	} else {
		address = target
	}
	link.Path = relativePath(page.address, address)
	link.RawPath = ""
	if !known && !l.publish(address) {
		l.content.links = append(l.content.links, siteLink{place, address, page, *link})
	}
	return []byte(link.String()), true
}

// leadingToPages returns a page in which each link to a folder of the site leads to the page in it. A server would
// see to that, but from disk a browser lists the folder. Only the finished site tells which addresses are folders.
func (c *Content) leadingToPages(page *contentPage, made map[string]bool) *contentPage {
	href := func(link url.URL) string {
		return `href="` + string(util.EscapeHTML(util.URLEscape([]byte(link.String()), true))) + `"`
	}
	body := string(page.Body)
	for _, link := range c.links {
		if link.page == page && made[path.Join(link.address, indexPath)] {
			inside := link.written
			inside.Path = path.Join(inside.Path, indexPath)
			body = strings.ReplaceAll(body, href(link.written), href(inside))
		}
	}
	mended := *page
	mended.Body = template.HTML(body)
	return &mended
}

// publish copies a file of the folder to the same path in the site, if there is one
// and the site does not make that path itself.
func (l *contentLinker) publish(file string) bool {
	if l.content.addresses[file] != "" {
		return true
	}
	if slices.Contains([]string{indexPath, indexJSONPath, feedPath, notFoundPath}, strings.ToLower(file)) ||
		strings.Contains("/"+file, "/.") {
		return false
	}
	data, err := fs.ReadFile(l.folder, file)
	if err != nil {
		return false
	}
	l.content.addresses[file] = file
	l.content.files = append(l.content.files, Asset{Path: file, Data: data})
	return true
}

// relativePath returns the way from the page at one address to another address.
func relativePath(from, to string) string {
	for {
		folder, rest, nested := strings.Cut(from, "/")
		if !nested || !strings.HasPrefix(to, folder+"/") {
			return rootOf(from) + to
		}
		from, to = rest, to[len(folder)+1:]
	}
}

// rootOf returns the way from the page at address to the site's root.
func rootOf(address string) string { return strings.Repeat("../", strings.Count(address, "/")) }

// escapePath makes a relative URL of a file's path.
func escapePath(file string) string { return (&url.URL{Path: file}).String() }
