package web

import (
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
		if address, fromRoot := o.Site.notesTarget(link); fromRoot && !o.Standalone {
			link.Path = o.Root + address
			link.RawPath = ""
		}
	})
}

// DeadLinks takes the notes of every pair, by the address of its page, and returns likewise
// the links that lead to nothing in the site.
func (s Site) DeadLinks(notes map[string]string) map[string][]string {
	made := s.made(slices.Collect(maps.Keys(notes)))
	masthead := s.Masthead()
	dead := map[string][]string{}
	for page, text := range notes {
		if text == "" {
			continue
		}
		prose.Notes(text, func(link *url.URL) {
			address, fromRoot := masthead.notesTarget(link)
			if !fromRoot {
				address = path.Join(path.Dir(page), address)
			}
			if link.Path != "" && !made[address] && !made[path.Join(address, indexPath)] {
				dead[page] = append(dead[page], link.Path)
			}
		})
	}
	return dead
}
