package web

import (
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/css"
	"github.com/tdewolff/minify/v2/html"
	"github.com/tdewolff/minify/v2/js"
	"github.com/tdewolff/minify/v2/svg"
	"github.com/tdewolff/parse/v2"
)

// baseKind names the styles and the script that every page has.
const baseKind = "base"

// An Asset is a file that pages share. Its name holds a digest of its content,
// so a page from an earlier build keeps the assets that it was written for.
type Asset struct {
	Path string // from the site's root
	Data []byte
}

func newAsset(kind, extension string, data []byte) *Asset {
	sum := sha256.Sum256(data)
	return &Asset{Path: fmt.Sprintf("assets/%s-%x%s", kind, sum[:5], extension), Data: data}
}

// hashSource admits the asset, written inline, to a content security policy.
func (a *Asset) hashSource() string {
	sum := sha256.Sum256(a.Data)
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func newMinifier() *minify.M {
	m := minify.New()
	m.Add("text/html", &html.Minifier{KeepDocumentTags: true, KeepEndTags: true})
	m.AddFunc("text/css", css.Minify)
	m.AddFunc("text/javascript", js.Minify)
	m.AddFunc("image/svg+xml", svg.Minify)
	return m
}

// joinStyles makes one sheet for each folder of css/: the base files, the folder's, then custom.css.
func joinStyles(files themeFiles) (map[string]*Asset, error) {
	const custom = "custom.css"
	parts := map[string][]byte{}
	minifier := newMinifier()
	for _, name := range files.under("css/") {
		minified, err := minifier.Bytes("text/css", []byte(files[name]))
		if err != nil {
			return nil, sourceError(name, err)
		}
		part := strings.Split(name, "/")[1]
		parts[part] = append(parts[part], minified...)
	}
	styles := map[string]*Asset{baseKind: newAsset(baseKind, ".css", slices.Concat(parts[baseKind], parts[custom]))}
	for _, kind := range pageKinds {
		if kind != baseKind && parts[kind] != nil {
			styles[kind] = newAsset(kind, ".css", slices.Concat(parts[baseKind], parts[kind], parts[custom]))
		}
	}
	return styles, nil
}

// linkScripts makes one script for each js/KIND/main.js, minified.
func linkScripts(files themeFiles) (map[string]*Asset, error) {
	scripts := map[string]*Asset{}
	for _, name := range files.under("js/") {
		if path.Base(name) != "main.js" {
			continue
		}
		script, err := link(files, name)
		if err != nil {
			return nil, err
		}
		script, err = minifyScript(script)
		if err != nil {
			return nil, blameModule(files, name, err)
		}
		kind := path.Base(path.Dir(name))
		scripts[kind] = newAsset(kind, ".js", []byte(script))
	}
	return scripts, nil
}

func minifyScript(script string) (string, error) {
	return newMinifier().String("text/javascript", script)
}

// blameModule finds the file behind a bundle's syntax error, whose own line numbers would help nobody.
func blameModule(files themeFiles, entry string, bundleErr error) error {
	for _, name := range files.under("js/") {
		if _, err := minifyScript(files[name]); err != nil {
			return sourceError(name, err)
		}
	}
	return sourceError(entry, bundleErr)
}

func sourceError(name string, err error) error {
	if at, ok := errors.AsType[*parse.Error](err); ok {
		return fmt.Errorf("theme: %s:%d: %s", name, at.Line, at.Message)
	}
	return fmt.Errorf("theme: %s: %w", name, err)
}
