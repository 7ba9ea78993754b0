package web

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"diffpress/theme"
)

// themeFolders gives the one kind of file that each folder holds. Others, such as an editor's backups, are ignored.
var themeFolders = map[string]string{"templates": ".html", "css": ".css", "js": ".js"}

// imagesFolder holds a theme's images, which are published at the same path.
const imagesFolder = "images"

var pageKinds = []string{baseKind, "content", "index", "missing", "report"}

// readTheme returns the built-in files, of which those of overrides replace some. It checks only the latter.
func (r *Renderer) readTheme(overrides fs.FS) (themeFiles, error) {
	files, err := r.readFolders(theme.Files)
	if err != nil || overrides == nil {
		return files, err
	}
	own, err := r.readFolders(overrides)
	if err != nil {
		return nil, fmt.Errorf("theme: %w", err)
	}
	added := slices.DeleteFunc(own.under(""), func(name string) bool { return files[name] != "" })
	r.own = own
	maps.Copy(files, own)
	for _, name := range own.under("css/") {
		files[name], err = r.checkStyles(name, own[name], overrides)
		if err != nil {
			return nil, err
		}
	}
	for _, name := range added {
		if why := files.whyUnused(name); why != "" {
			r.warn("%s is not used; %s", name, why)
		}
	}
	return files, nil
}

func (r *Renderer) readFolders(fsys fs.FS) (themeFiles, error) {
	files := themeFiles{}
	top, err := fs.ReadDir(fsys, ".")
	for _, entry := range top {
		folder := entry.Name()
		if themeFolders[folder] == "" && folder != imagesFolder {
			r.warnOfStrays(fsys, folder)
			continue
		}
		names, badLinks, err := listFiles(fsys, folder)
		if err != nil {
			return nil, err
		}
		for _, link := range badLinks {
			r.warn("%s", link+badLinkWarning)
		}
		for _, name := range names {
			isImage := folder == imagesFolder && imageType(name) != ""
			if !isImage && (folder == imagesFolder || path.Ext(name) != themeFolders[folder]) {
				r.warnOfStrays(fsys, name)
				continue
			}
			data, err := fs.ReadFile(fsys, name)
			if err != nil {
				return nil, err
			} else if isImage {
				r.images = append(r.images, Asset{name, data})
				continue
			}
			files[name] = strings.ReplaceAll(strings.TrimPrefix(string(data), "\ufeff"), "\r\n", "\n")
		}
	}
	return files, err
}

// warnOfStrays tells of a template, style or script that stands where it replaces nothing: at name, or right in it.
func (r *Renderer) warnOfStrays(fsys fs.FS, name string) {
	names := []string{name}
	entries, _ := fs.ReadDir(fsys, name) // a file has none
	for _, entry := range entries {
		names = append(names, path.Join(name, entry.Name()))
	}
	for _, name := range names {
		if name[0] != '.' && slices.Contains([]string{".html", ".css", ".js"}, path.Ext(name)) {
			r.warn("%s is not used; overrides stand under templates/, css/ or js/, such as css/custom.css", name)
		}
	}
}

// whyUnused says why nothing will use a file that the built-in theme lacks, or returns "".
func (f themeFiles) whyUnused(name string) string {
	folder, rest, _ := strings.Cut(name, "/")
	kind, _, nested := strings.Cut(rest, "/")
	ofKind := nested && slices.Contains(pageKinds, kind)
	mentioned := func(text string) bool {
		return slices.ContainsFunc(f.under(folder), func(other string) bool { return strings.Contains(f[other], text) })
	}
	switch {
	case folder == "css" && !ofKind:
		return "styles stand in css/custom.css, or in a folder of css/ that is named " + strings.Join(pageKinds, ", ")
	case folder == "js" && !(ofKind && rest == kind+"/main.js") && !mentioned("/"+path.Base(name)):
		return "no script imports it"
	case folder == "templates" && !mentioned(name) && !strings.Contains(f[name], "define "):
		for _, other := range f.under("templates/") {
			if other != name && path.Base(other) == path.Base(name) {
				return "did you mean " + other + "?"
			}
		}
		return "it replaces no built-in template, and none includes it"
	}
	return ""
}
