// Package web writes the site's pages: a report for each pair, and the pages around them.
//
// Every page is of a kind, such as "report". The kind names its template
// (templates/KIND.html), its styles (css/KIND/) and its script (js/KIND/main.js) in the theme.
package web

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"diffpress/content/parallel"
	"diffpress/diff/phrase"
	"diffpress/render"
)

// A Renderer writes pages with one theme. It can be used from several goroutines.
type Renderer struct {
	templates   *template.Template
	styles      map[string]*Asset                 // by kind of page
	scripts     func() (map[string]*Asset, error) // waits until they are minified
	images      []Asset                           // the theme's, which templates may show
	own         themeFiles                        // those of the user
	anchors     []string                          // the ids in the templates that stand around Markdown
	fingerprint string
	warnings    []string
}

// New loads the built-in theme under overrides, which may be nil.
// The error for a broken file names it and the line.
func New(overrides fs.FS) (*Renderer, error) {
	r := &Renderer{}
	files, err := r.readTheme(overrides)
	if err != nil {
		return nil, err
	}
	r.fingerprint = files.digest()
	// The built-in scripts are minified while the first pair is compared, which takes about as long.
	r.scripts = parallel.Start(func() (map[string]*Asset, error) { return linkScripts(files) })
	var styleErr, templateErr error
	r.styles, styleErr = joinStyles(files)
	r.templates, templateErr = r.parseTemplates(files)
	r.anchors = files.idsAroundContent()
	err = errors.Join(templateErr, styleErr)
	if overrides == nil {
		return r, err
	}
	if _, scriptErr := r.scripts(); err != nil || scriptErr != nil {
		return r, errors.Join(err, scriptErr)
	}
	return r, r.checkShell()
}

// Warnings lists what is amiss in the theme, though it can be used. Each names a file.
func (r *Renderer) Warnings() []string { return r.warnings }

func (r *Renderer) warn(format string, args ...any) {
	r.warnings = append(r.warnings, "theme: "+render.Visible(fmt.Sprintf(format, args...)))
}

func (r *Renderer) parseTemplates(files themeFiles) (*template.Template, error) {
	templates := template.New("").Funcs(template.FuncMap{
		"number": phrase.Number, "count": phrase.Count,
		"size": func(n int64) string { return humanize.Bytes(uint64(n)) },
	})
	for _, name := range files.under("templates/") {
		if _, err := templates.New(name).Parse(files[name]); err != nil {
			return nil, r.templateError(err)
		}
	}
	return templates, nil
}

// Assets returns the files that pages load, sorted by path.
func (r *Renderer) Assets() (assets []Asset, err error) {
	scripts, err := r.scripts()
	for _, byKind := range []map[string]*Asset{r.styles, scripts} {
		for _, asset := range byKind {
			assets = append(assets, *asset)
		}
	}
	slices.SortFunc(assets, func(a, b Asset) int { return strings.Compare(a.Path, b.Path) })
	return assets, err
}

// Fingerprint is a digest of the theme: it changes whenever one of its files does.
func (r *Renderer) Fingerprint() string { return r.fingerprint }

// themeFiles is the text of a theme's files, by path.
type themeFiles map[string]string

// under returns the sorted paths that start with prefix.
func (f themeFiles) under(prefix string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(f)), func(name string) bool {
		return !strings.HasPrefix(name, prefix)
	})
}

func (f themeFiles) idsAroundContent() (ids []string) {
	for _, name := range []string{"shell", "content", "index", "index-pair"} {
		for _, rest := range strings.Split(f["templates/"+name+".html"], ` id="`)[1:] {
			id, _, _ := strings.Cut(rest, `"`)
			ids = append(ids, id)
		}
	}
	return ids
}

func (f themeFiles) digest() string {
	hash := sha256.New()
	for _, name := range f.under("") {
		fmt.Fprintf(hash, "%s\x00%d\x00%s", name, len(f[name]), f[name])
	}
	return hex.EncodeToString(hash.Sum(nil))
}
