package notes

import (
	"path"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/diff"
	"diffpress/diff/lines"
)

// inDescription returns the release notes that a Python package has in its description, which is its README with
// perhaps the whole changelog or only the latest entry after it.
func inDescription(c *diff.Comparison, releases window) *Changelog {
	at := slices.IndexFunc(c.Changes, func(change *diff.Change) bool { return change.New != nil && isCoreMetadata(change.Path()) })
	if at < 0 || c.New.Package.Ecosystem != ecosystem.PyPI {
		return nil
	}
	new := description(c.Changes[at].New)
	sections := new.sections()
	if ranges := releases.within(sections); ranges != nil {
		last := &ranges[len(ranges)-1] // may run on into the rest of the README
		last.End = min(last.End, new.endOfHeading(last.Start, false))
		found := excerpt(FromPackage, part{new, ranges})
		if found != nil {
			found.Partial = !releases.isReachedBy(sections)
		}
		return found
	}

	// An entry with no version is this release's only if the old release had another.
	entry := new.latestEntry()
	if old := c.Changes[at].Old; old != nil {
		before := description(old)
		if slices.Equal(before.entryLines(before.latestEntry()), new.entryLines(entry)) {
			return nil
		}
	}
	if len(new.entryLines(entry)) == 0 {
		return nil
	}
	found := excerpt(FromPackage, part{new, []lines.Range{entry}})
	if found != nil {
		found.Partial = releases.old != ""
	}
	return found
}

func isCoreMetadata(file string) bool {
	return file == "PKG-INFO" || depth(file) == 1 && path.Base(file) == "METADATA" && path.Ext(path.Dir(file)) == ".dist-info"
}

// description returns a metadata file with its headers blanked, so that lines keep their numbers.
func description(file *diff.Source) *document {
	d := newDocument(file.Path, file.Text)
	for at := 0; at < len(d.trimmed) && strings.TrimRight(d.text.Line(at), "\r\n") != ""; at++ {
		d.markdown = d.markdown || strings.HasPrefix(strings.ToLower(d.trimmed[at]), "description-content-type: text/markdown")
		d.trimmed[at] = ""
	}
	return d
}

// latestEntry returns what stands below a heading such as "Release Information", if that has no releases of its own.
func (d *document) latestEntry() lines.Range {
	for at, line := range d.trimmed {
		if d.markAt(at) == "" || !namesNotes(line) {
			continue
		}
		entry := lines.Range{Start: at, End: d.endOfHeading(at, true)}
		if slices.ContainsFunc(d.sections(), func(s section) bool { return entry.Start <= s.Start && s.Start < entry.End }) {
			break
		}
		return entry
	}
	return lines.Range{}
}

// entryLines returns the items of the lists in a range. A section without any only points to the changelog.
func (d *document) entryLines(r lines.Range) []string {
	return slices.DeleteFunc(slices.Clone(d.trimmed[r.Start:r.End]), func(line string) bool {
		return !strings.HasPrefix(line, "- ") && !strings.HasPrefix(line, "* ")
	})
}

// endOfHeading returns the line of the next heading that ranks above the one at start, or also beside it.
// Markdown ranks by the number of signs, and reStructuredText by the order in which its marks first appear.
func (d *document) endOfHeading(start int, beside bool) int {
	own := d.markAt(start)
	var above []string
	for at := 0; at < start && d.markAt(at) != own; at++ {
		if mark := d.markAt(at); mark != "" && !slices.Contains(above, mark) {
			above = append(above, mark)
		}
	}
	for at := start + 2; at < len(d.trimmed); at++ {
		mark := d.markAt(at)
		isAbove := slices.Contains(above, mark)
		if strings.HasPrefix(own, "#") {
			isAbove = strings.HasPrefix(mark, "#") && len(mark) < len(own)
		}
		if mark != "" && (isAbove || beside && mark == own) {
			return at
		}
	}
	return len(d.trimmed)
}
