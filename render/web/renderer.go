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
	"path"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"diffpress/diff/parallel"
	"diffpress/render"
	"diffpress/theme"
)

// A Renderer writes pages with one theme. It can be used from several goroutines.
type Renderer struct {
	templates   *template.Template
	styles      map[string]*Asset // by kind of page
	scripts     map[string]*Asset
	fingerprint string
}

// New loads the built-in theme under overrides, which may be nil.
// The error for a broken file names it and the line.
func New(overrides fs.FS) (*Renderer, error) {
	files, err := readTheme(theme.With(overrides))
	if err != nil {
		return nil, fmt.Errorf("theme: %w", err)
	}
	r := &Renderer{fingerprint: files.digest()}
	var scriptErr, styleErr, templateErr error
	parallel.Do(
		func() { r.scripts, scriptErr = bundleScripts(files) },
		func() { r.styles, styleErr = bundleStyles(files) },
		func() { r.templates, templateErr = parseTemplates(files) },
	)
	if err := errors.Join(templateErr, styleErr, scriptErr); err != nil {
		return nil, err
	}
	return r, nil
}

func parseTemplates(files themeFiles) (*template.Template, error) {
	templates := template.New("").Funcs(template.FuncMap{
		"number": render.Number, "count": render.Count,
		"size": func(n int64) string { return humanize.Bytes(uint64(n)) },
	})
	for _, name := range files.under("templates/") {
		if _, err := templates.New(name).Parse(files[name]); err != nil {
			return nil, templateError(err)
		}
	}
	return templates, nil
}

// Assets returns the files that pages load, sorted by path.
func (r *Renderer) Assets() []Asset {
	var assets []Asset
	for _, bundles := range []map[string]*Asset{r.styles, r.scripts} {
		for _, asset := range bundles {
			assets = append(assets, *asset)
		}
	}
	slices.SortFunc(assets, func(a, b Asset) int { return strings.Compare(a.Path, b.Path) })
	return assets
}

// Fingerprint is a digest of the theme: it changes whenever one of its files does.
func (r *Renderer) Fingerprint() string { return r.fingerprint }

// themeFiles is the text of a theme's files, by path.
type themeFiles map[string]string

// themeFolders gives the one kind of file that each folder holds. Others, such as an editor's backups, are ignored.
var themeFolders = map[string]string{"templates": ".html", "css": ".css", "js": ".js"}

func readTheme(fsys fs.FS) (themeFiles, error) {
	files := themeFiles{}
	for folder, extension := range themeFolders {
		err := fs.WalkDir(fsys, folder, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || path.Ext(name) != extension || entry.Name()[0] == '.' {
				return err
			}
			data, err := fs.ReadFile(fsys, name)
			files[name] = strings.ReplaceAll(strings.TrimPrefix(string(data), "\ufeff"), "\r\n", "\n")
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// under returns the sorted paths that start with prefix.
func (f themeFiles) under(prefix string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(f)), func(name string) bool {
		return !strings.HasPrefix(name, prefix)
	})
}

func (f themeFiles) digest() string {
	hash := sha256.New()
	for _, name := range f.under("") {
		fmt.Fprintf(hash, "%s\x00%d\x00%s", name, len(f[name]), f[name])
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// templateError rewords an error of html/template, which already names the file and line.
func templateError(err error) error {
	message := strings.TrimPrefix(strings.TrimPrefix(err.Error(), "html/"), "template:")
	return fmt.Errorf("theme: %s", strings.TrimSpace(message))
}
