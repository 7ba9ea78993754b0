package web

import (
	"bytes"
	"cmp"
	"errors"
	"html/template"
	"strings"
)

// A Link leads to a page of the site.
type Link struct {
	Title string
	Path  string // from the site's root, fit for a URL
}

// A Masthead is what every page shows of the site around it.
type Masthead struct {
	Title      string
	Navigation []Link
	Feed       string // the feed's path from the site's root, if there is one

	// Addresses of the content's pages and files, by each way to name one, for the links in notes.
	Addresses map[string]string
	Anchors   map[string]string // the ids of their headings, where those are not the usual ones
}

// A page is what the shell, and the template of its kind, are given.
type page struct {
	Kind       string
	Title      string
	Site       Masthead
	Root       string // leads from the page to the site's root: "", "../../" or an absolute URL
	Path       string // the page's own path from the root, to mark it in the navigation
	Standalone bool   // the page holds its styles and scripts, and links to no site
	Data       any
}

// shell is what templates/shell.html is given.
type shell struct {
	page
	Policy  string
	Head    template.HTML // the styles and the base script
	Body    template.HTML
	Scripts template.HTML
}

// The slots keep inline code away from the minifier, which would change what the policy has hashed.
const (
	headSlot    = "<link id=slot-head>"
	scriptsSlot = "<slot-scripts></slot-scripts>"
)

// renderPage returns a whole page, minified.
func (r *Renderer) renderPage(p page) (string, error) {
	var body, whole bytes.Buffer
	if err := r.templates.ExecuteTemplate(&body, "templates/"+p.Kind+".html", p); err != nil {
		return "", r.templateError(err)
	}
	scripts, err := r.scripts()
	if err != nil {
		return "", err
	}
	style := cmp.Or(r.styles[p.Kind], r.styles[baseKind])
	base := scripts[baseKind]
	script := scripts[p.Kind]
	frame := shell{
		page: p, Policy: p.policy(style, base, script),
		Head: headSlot, Body: template.HTML(body.String()), Scripts: scriptsSlot,
	}
	if err := r.templates.ExecuteTemplate(&whole, "templates/shell.html", frame); err != nil {
		return "", r.templateError(err)
	}
	minified, err := newMinifier().Bytes("text/html", whole.Bytes())
	if err != nil {
		return "", sourceError("templates/"+p.Kind+".html", err)
	}
	before, after := cutLast(string(minified), scriptsSlot)
	return strings.Replace(before, headSlot, p.styleTag(style)+p.scriptTag(base), 1) + p.scriptTag(script) + after, nil
}

// checkShell tries the shell on a bare page, so that a part that it lacks is not blamed on another template.
func (r *Renderer) checkShell() error {
	const body = "<slot-body></slot-body>"
	var text strings.Builder
	frame := shell{page: page{Kind: "content"}, Head: headSlot, Body: body}
	if err := r.templates.ExecuteTemplate(&text, "templates/shell.html", frame); err != nil {
		return r.templateError(err)
	}
	if !strings.Contains(text.String(), headSlot) {
		r.warn("templates/shell.html lacks {{.Head}}, so pages have neither their styles nor their controls")
	}
	if _, after, _ := strings.Cut(text.String(), body); !strings.Contains(after, "</main>") {
		return errors.New("theme: templates/shell.html must hold {{.Body}}, between <main> and </main>")
	}
	return nil
}

// cutLast cuts text around the last slot. Attributes that hold a package's text stand before the real one.
func cutLast(text, slot string) (before, after string) {
	if at := strings.LastIndex(text, slot); at >= 0 {
		return text[:at], text[at+len(slot):]
	}
	return text, ""
}

// policy forbids every request that would leave the site, and all inline code but the theme's.
func (p page) policy(style, base, script *Asset) string {
	styles := "'self'"
	scripts := "'self'"
	images := "'self' data:"
	if p.Standalone {
		styles = style.hashSource()
		scripts = base.hashSource()
		if p.Root == "" { // else it is the 404 page, which may show the site's images
			images = "data:"
		}
		if script != nil {
			scripts += " " + script.hashSource()
		}
	}
	return "default-src 'none'; base-uri 'none'; form-action 'none'; img-src " + images +
		"; style-src " + styles + "; script-src " + scripts
}

func (p page) styleTag(style *Asset) string {
	if p.Standalone {
		return "<style>" + string(style.Data) + "</style>"
	}
	return `<link rel=stylesheet href="` + template.HTMLEscapeString(p.Root+style.Path) + `">`
}

func (p page) scriptTag(script *Asset) string {
	switch {
	case script == nil:
		return ""
	case p.Standalone:
		return "<script>" + string(script.Data) + "</script>"
	}
	return `<script src="` + template.HTMLEscapeString(p.Root+script.Path) + `"></script>`
}
