package web

import (
	"cmp"
	"io/fs"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"diffpress/render/prose"
)

// notesTarget returns the address that a link in a pair's notes names from the site's root: that of
// a page or file of the content, or any that starts with a slash. Other links count from the report's folder.
func (m Masthead) notesTarget(link *url.URL) (address string, fromRoot bool) {
	if address, known := m.Addresses[path.Join(".", link.Path)]; known && link.Path != "" {
		return address, true
	}
	address = link.Path
	if strings.HasSuffix(address, "/") {
		address += indexPath
	}
	return strings.CutPrefix(address, "/")
}

// notesHTML renders a pair's notes with links that work from its page.
func (o PageOptions) notesHTML(notes string) string {
	return prose.Notes(notes, func(link *url.URL) {
		isFolder := slices.Contains(o.NotesFolders, link.Path)
		if o.Site.Addresses[path.Join(".", link.Path)] != "" && link.Path != "" {
			link.Fragment = cmp.Or(o.Site.Anchors[link.Fragment], link.Fragment)
		}
		if address, fromRoot := o.Site.notesTarget(link); fromRoot && !o.Standalone {
			link.Path = o.Root + address
			link.RawPath = ""
		} else if strings.HasSuffix(link.Path, "/") && !o.Standalone {
			isFolder = true
		}
		if isFolder {
			link.Path = path.Join(link.Path, indexPath)
			link.RawPath = ""
		}
	})
}

// FilesInNotes returns the paths in the content folder that the links in a pair's notes may mean.
func FilesInNotes(notes string) (files []string) {
	if notes == "" {
		return nil
	}
	prose.Notes(notes, func(link *url.URL) {
		if file := path.Join(".", link.Path); fs.ValidPath(file) && file != "." {
			files = append(files, file)
		}
	})
	return files
}

// NotesLinks are those in one pair's notes that do not lead to a file of the site, as they are written.
type NotesLinks struct {
	Folders []string // which have a page in them
	Dead    []string
}

// CheckNotes takes the notes of every pair, by the address of its page, and returns likewise what their links lead to.
func (s Site) CheckNotes(notes map[string]string) map[string]NotesLinks {
	made := s.made(slices.Collect(maps.Keys(notes)))
	masthead := s.Masthead()
	checked := map[string]NotesLinks{}
	for page, text := range notes {
		if text == "" {
			continue
		}
		var links NotesLinks
		prose.Notes(text, func(link *url.URL) {
			address, fromRoot := masthead.notesTarget(link)
			if !fromRoot {
				address = path.Join(path.Dir(page), address)
			}
			switch {
			case link.Path == "" || made[address]:
			case made[path.Join(address, indexPath)]:
				links.Folders = append(links.Folders, link.Path)
			default:
				links.Dead = append(links.Dead, link.Path)
			}
		})
		checked[page] = links
	}
	return checked
}
