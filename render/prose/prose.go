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
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"diffpress/render"
)

// topHeading is the level of the outermost headings, below those of the page itself.
// No level is skipped under it, which screen readers rely on.
const topHeading = 3

// Changelog renders a package's own text. Its relative links would lead nowhere
// on a report's page, so only their text is kept.
func Changelog(markdown string) string { return toHTML(markdown, nil) }

// Notes renders a manifest's notes, which may link to other pages of the site.
// It calls relative with each such link, which that may change.
func Notes(markdown string, relative func(*url.URL)) string { return toHTML(markdown, relative) }

// Text renders a package's plain text, for a <pre>.
func Text(text string) string {
	return boxInvisible(string(util.EscapeHTML([]byte(strings.ToValidUTF8(text, "\ufffd")))))
}

// boxInvisible shows the characters that could hide or reorder text as the rows of a diff do. It works on
// the HTML, since Markdown can also spell them as entities. Spaces and the CR of a CRLF are prose's own.
func boxInvisible(html string) string {
	var boxed strings.Builder
	inTag := false
	for done := 0; done < len(html); {
		at := render.NextInvisible(html, done, len(html))
		if bracket := strings.LastIndexAny(html[done:at], "<>"); bracket >= 0 {
			inTag = html[done+bracket] == '<'
		}
		r, size := utf8.DecodeRuneInString(html[at:])
		character := html[at : at+size]
		if size > 0 && !unicode.Is(unicode.Zs, r) && !strings.HasPrefix(html[at:], "\r\n") {
			character = render.InvisibleLabel(character)
			if !inTag {
				character = `<span class="x">` + character + "</span>"
			}
		}
		boxed.WriteString(html[done:at] + character)
		done = at + size
	}
	return boxed.String()
}

// beforeTables is a priority just ahead of that of goldmark's tables.
const beforeTables = 199

// converter lacks the two parsers for raw HTML, so that "<div>" is text and not dropped.
var converter = sync.OnceValue(func() goldmark.Markdown {
	return goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(without(parser.DefaultBlockParsers(), parser.NewHTMLBlockParser())...),
			parser.WithInlineParsers(without(parser.DefaultInlineParsers(), parser.NewRawHTMLParser())...),
			parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
			parser.WithParagraphTransformers(util.Prioritized(wholeRows{}, beforeTables)),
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

func toHTML(markdown string, relative func(*url.URL)) string {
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
		tame(node, source, relative)
	}
	showDefinitions(nodes, source)
	var html bytes.Buffer
	_ = converter().Renderer().Render(&html, source, document) // a buffer takes every write
	return boxInvisible(html.String())
}

// tame rewrites one node. Its ancestors have been tamed before it.
func tame(node ast.Node, source []byte, relative func(*url.URL)) {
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
		tame(link, source, relative)
	case *ast.Link:
		target := util.URLEscape(node.Destination, true)
		if node.Parent().Kind() == ast.KindLink || !permitted(string(target), relative != nil) {
			unwrap(node)
			return
		}
		if address, _ := url.Parse(string(target)); address.Scheme == "" { // it has parsed before
			relative(address)
			node.Destination = []byte(address.String())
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
