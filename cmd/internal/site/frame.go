package site

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"diffpress/cmd/internal/hint"
	"diffpress/cmd/internal/outdir"
	"diffpress/cmd/internal/plan"
	"diffpress/cmd/internal/progress"
	"diffpress/content/manifest"
	"diffpress/render/web"
)

// Settings are what a manifest says of the site as a whole.
type Settings struct {
	Title   string `json:"title,omitempty"`
	BaseURL string `json:"base_url,omitempty"`

	Linked []string `json:"linked,omitempty"` // the files of the content that the pairs' notes may link
}

// SettingsOf takes them from a manifest.
func SettingsOf(m *manifest.Manifest) Settings {
	settings := Settings{Title: m.Title, BaseURL: m.BaseURL}
	for _, entry := range m.Entries {
		settings.Linked = append(settings.Linked, web.FilesInNotes(entry.Notes)...)
	}
	return settings
}

// A Frame is all of a site that does not come from its pairs: settings, theme and Markdown.
type Frame struct {
	site     web.Site // without its index
	settings Settings
	renderer *web.Renderer
	assets   func() (set string, err error) // publishes the theme's shared files, once
	warnings []string
	inputs   map[string]*recordingFS // the theme and content folders, where there are such
}

// LoadFrame reads the theme and content folders, either of which may be "".
func LoadFrame(settings Settings, theme, content string) (*Frame, error) {
	f := &Frame{settings: settings, inputs: map[string]*recordingFS{}}
	f.site = web.Site{Title: settings.Title, BaseURL: settings.BaseURL}
	var err error
	f.renderer, err = web.New(f.open("theme", theme))
	if err != nil {
		return f, err
	}
	f.site.Content, err = f.renderer.ReadContent(f.open("content", content), settings.Linked...)
	if err != nil || theme == "" {
		return f, err
	}
	f.warnings = f.renderer.Warnings()
	if err := f.rehearse(); err != nil {
		return f, hint.With(err, "if the template is a copy from an earlier release, docs/changelog.md says what changed")
	}
	return f, nil
}

func (f *Frame) open(role, dir string) fs.FS {
	if dir == "" {
		return nil
	}
	f.inputs[role] = &recordingFS{folder: os.DirFS(dir), opened: map[string]bool{}}
	return f.inputs[role]
}

// CheckRoom returns a mistake for each pair whose files the content would displace.
func (f *Frame) CheckRoom(pairs []*plan.Pair) error {
	taken := map[string]string{} // without case, as the disks of macOS and Windows compare
	for _, path := range f.site.ContentPaths() {
		taken[strings.ToLower(path)] = path
	}
	var mistakes manifest.Mistakes
	for _, pair := range pairs {
		for _, file := range []string{"", "/" + pageFile, "/" + jsonFile, "/" + patchFile} {
			if path, clash := taken[strings.ToLower(pair.Address+file)]; clash {
				mistakes = append(mistakes, &manifest.Mistake{
					Position: pair.Position(),
					Message:  path + " is needed by both the content and the report on " + pair.Title(),
					Advice:   `rename the content's file, or give the pair another "slug"`,
				})
			}
		}
	}
	return mistakes.Err()
}

// openFolder locks the output folder. The theme's shared files follow when the first page needs them. Their
// file set's name changes with them, so the earlier page of a pair that fails can hold on to the earlier file set.
func (f *Frame) openFolder(ctx context.Context, dir string, log *progress.Log) (*outdir.Folder, error) {
	folder, err := outdir.Open(ctx, dir, func() { log.Say("Waiting for another build to finish with %s", dir) })
	if err != nil {
		return nil, err
	}
	f.assets = sync.OnceValues(func() (string, error) {
		assets, err := f.renderer.Assets()
		if err != nil {
			return "", err
		}
		name := ".assets-" + plan.Fingerprint(assets)
		return name, publishFiles(folder, name, assets)
	})
	return folder, nil
}

// readInputs returns the files that the frame was made from, under "theme/" and "content/".
func (f *Frame) readInputs() (files []web.Asset, err error) {
	for _, role := range slices.Sorted(maps.Keys(f.inputs)) {
		input := f.inputs[role]
		for _, name := range slices.Sorted(maps.Keys(input.opened)) {
			data, err := fs.ReadFile(input.folder, name)
			if err != nil {
				return nil, err
			}
			files = append(files, web.Asset{Path: role + "/" + name, Data: data})
		}
	}
	return files, nil
}

// A recordingFS notes which files are opened, so that a shard can take along those and no strays.
// The theme and the content are each read by one goroutine.
type recordingFS struct {
	folder fs.FS
	opened map[string]bool
}

func (r *recordingFS) Open(name string) (fs.File, error) {
	if info, err := fs.Stat(r.folder, name); err == nil && info.Mode().IsRegular() {
		r.opened[name] = true
	}
	return r.folder.Open(name)
}

// Stat keeps a file that is only looked at from counting as opened.
func (r *recordingFS) Stat(name string) (fs.FileInfo, error) { return fs.Stat(r.folder, name) }
