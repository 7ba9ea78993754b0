package site

import (
	"bytes"
	"io"
	"path"
	"slices"
	"strings"

	"diffpress/cmd/internal/outdir"
)

// stalePrefix goes before the key of a page that says that it is from an earlier build. So it is never
// reused as it is, and yet need not be made again once its pair is well.
const stalePrefix = "stale "

// staleNotice uses only such styles as every release's pages have, since the page keeps its own assets.
func staleNotice(address string) []byte {
	return []byte(`<p id=stale role=note><span class="badge high">earlier build</span> ` +
		`This report is from an earlier build. The latest one failed: <a href="` + rootOf(address) +
		`index.html?show=failed">see why</a>.</p>`)
}

func rootOf(address string) string { return strings.Repeat("../", strings.Count(address, "/")+1) }

// markStale has a page that stays say so, at the start of its main part.
func markStale(folder *outdir.Folder, page outdir.FileSet) error {
	if strings.HasPrefix(page.Key, stalePrefix) {
		return nil
	}
	key := stalePrefix
	if folder.IsWhole(page) {
		key += page.Key
	}
	_, err := editPage(folder, page, key, func(html []byte) []byte {
		notice := staleNotice(page.Name)
		html = bytes.Replace(html, notice, nil, 1) // a build may have been killed midway
		at := max(bytes.Index(html, []byte("<main")), 0)
		at += bytes.IndexByte(html[at:], '>') + 1
		return slices.Concat(html[:at], notice, html[at:])
	})
	return err
}

// revive takes the notice off a page that was made from key, and reports whether there is such a page.
func revive(folder *outdir.Folder, address, key string) (page outdir.FileSet, found bool) {
	page, found = folder.Reusable(address, stalePrefix+key)
	if !found {
		return page, false
	}
	page, err := editPage(folder, page, key, func(html []byte) []byte {
		return bytes.Replace(html, staleNotice(address), nil, 1)
	})
	return page, err == nil
}

// editPage publishes a file set again, under a new key and with its page edited.
func editPage(folder *outdir.Folder, page outdir.FileSet, key string, edit func([]byte) []byte) (outdir.FileSet, error) {
	var drafts []outdir.Draft
	for _, file := range page.Files {
		if !folder.Holds(file.Path) {
			continue
		}
		drafts = append(drafts, outdir.Draft{Path: file.Path, Write: func(w io.Writer) error {
			data, err := folder.ReadFile(file.Path)
			if err == nil && path.Base(file.Path) == pageFile {
				data = edit(data)
			}
			if err == nil {
				_, err = w.Write(data)
			}
			return err
		}})
	}
	page.Key = key
	return folder.Publish(page, drafts...)
}
