// Package prose turns Markdown that strangers wrote into HTML that is fit to embed.
//
// Raw HTML stays visible as text, an image becomes a link to it, and a link that leads
// anywhere but to the web or to mail loses its target. Nothing in the result loads or runs.
package prose

import (
	"bytes"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// topHeading is the level of the outermost headings, below those of the page itself.
// No level is skipped under it, which screen readers rely on.
const topHeading = 3

// Changelog renders a package's own text. Its relative links would lead nowhere
// on a report's page, so only their text is kept.
func Changelog(markdown string) string { return render(markdown, false) }

// Notes renders a manifest's notes, which may link to other pages of the site.
func Notes(markdown string) string { return render(markdown, true) }

// converter lacks the two parsers for raw HTML, so that "<div>" is text and not dropped.
var converter = sync.OnceValue(func() goldmark.Markdown {
	return goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(without(parser.DefaultBlockParsers(), parser.NewHTMLBlockParser())...),
			parser.WithInlineParsers(without(parser.DefaultInlineParsers(), parser.NewRawHTMLParser())...),
			parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
		)),
		goldmark.WithExtensions(
			extension.Linkify, extension.Strikethrough,
			// The pages' content security policy ignores style attributes.
			extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
		),
	)
})

func without(parsers []util.PrioritizedValue, unwanted any) (kept []util.PrioritizedValue) {
	for _, p := range parsers {
		if p.Value != unwanted {
			kept = append(kept, p)
		}
	}
	return kept
}

func render(markdown string, relativeLinks bool) string {
	source := []byte(strings.ToValidUTF8(strings.TrimPrefix(markdown, "\ufeff"), "\ufffd"))
	document := converter().Parser().Parse(text.NewReader(source))
	var nodes []ast.Node
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			nodes = append(nodes, node)
		}
		return ast.WalkContinue, nil
	})
	var open []int // the levels, as written, of the headings that the place is under
	for _, node := range nodes {
		if heading, isHeading := node.(*ast.Heading); isHeading {
			open = slices.DeleteFunc(open, func(level int) bool { return level >= heading.Level })
			open = append(open, heading.Level)
			heading.Level = min(topHeading+len(open)-1, 6)
		}
		tame(node, source, relativeLinks)
	}
	var html bytes.Buffer
	_ = converter().Renderer().Render(&html, source, document) // a buffer takes every write
	return html.String()
}

// tame rewrites one node. Its ancestors have been tamed before it.
func tame(node ast.Node, source []byte, relativeLinks bool) {
	switch node := node.(type) {
	case *ast.Image:
		link := ast.NewLink()
		link.Destination = node.Destination
		if !node.HasChildren() {
			link.AppendChild(link, ast.NewString([]byte("image")))
		}
		for node.HasChildren() {
			link.AppendChild(link, node.FirstChild())
		}
		node.Parent().ReplaceChild(node.Parent(), node, link)
		tame(link, source, relativeLinks)
	case *ast.Link:
		target := util.URLEscape(node.Destination, true)
		if node.Parent().Kind() == ast.KindLink || !permitted(string(target), relativeLinks) {
			unwrap(node)
			return
		}
		node.SetAttributeString("rel", []byte("nofollow noreferrer"))
	case *ast.AutoLink:
		if node.AutoLinkType == ast.AutoLinkURL && !permitted(string(node.URL(source)), false) {
			node.Parent().ReplaceChild(node.Parent(), node, ast.NewString(node.Label(source)))
			return
		}
		node.SetAttributeString("rel", []byte("nofollow noreferrer"))
	}
}

func permitted(target string, relative bool) bool {
	address, err := url.Parse(target)
	if err != nil {
		return false
	}
	switch address.Scheme {
	case "http", "https", "mailto":
		return true
	}
	return relative && address.Scheme == "" && address.Host == ""
}

// unwrap puts a node's children in its place.
func unwrap(node ast.Node) {
	parent := node.Parent()
	for node.HasChildren() {
		parent.InsertBefore(parent, node, node.FirstChild())
	}
	parent.RemoveChild(parent, node)
}
