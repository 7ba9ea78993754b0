package notes

import (
	"path"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/diff"
	"diffpress/diff/lines"
)

// A document is a text that may tell of releases.
type document struct {
	path     string
	markdown bool
	text     lines.Text
	trimmed  []string // its lines without the white space around them
}

func newDocument(file, text string) *document {
	d := &document{path: file, text: lines.Split(strings.TrimPrefix(text, "\ufeff"))}
	d.markdown = strings.HasPrefix(strings.ToLower(path.Ext(file)), ".m")
	d.trimmed = make([]string, d.text.Len())
	for i := range d.trimmed {
		d.trimmed[i] = strings.TrimSpace(d.text.Line(i))
	}
	return d
}

// markAt returns what makes a line a heading, such as "##", or "-" for a line of dashes below it. It is "" for other lines.
func (d *document) markAt(at int) string {
	line := d.trimmed[at]
	if line == "" {
		return ""
	}
	if line[0] == '#' || line[0] == '=' {
		return line[:len(line)-len(strings.TrimLeft(line, line[:1]))]
	}
	if at+1 < len(d.trimmed) && len(d.trimmed[at+1]) > 2 && strings.Trim(d.trimmed[at+1], "=-~^+*") == "" {
		return d.trimmed[at+1][:1]
	}
	return ""
}

// unreleased stands for the version of what is not released yet.
const unreleased = "unreleased"

// A heading is a line that names a version.
type heading struct {
	version string // or unreleased
	mark    string
	lead    string // the words before the version, but for those that any release's heading may have
}

// headingAt reads a line as a heading that has a version among its first words.
func (d *document) headingAt(at int) (h heading, found bool) {
	const longestHeading, mostWords = 300, 4
	line := d.trimmed[at]
	isEntry := strings.HasPrefix(line, "- ") || strings.HasPrefix(line, "* ")
	if line == "" || len(line) > longestHeading || isEntry || strings.Contains(line, "]: ") {
		return heading{}, false
	}
	h = heading{mark: d.markAt(at)}
	if h.mark == "" && at > 0 && d.trimmed[at-1] != "" { // a line that no markup makes a heading must stand apart
		return heading{}, false
	}
	words := strings.FieldsFunc(strings.ToLower(withoutTags(line)), func(c rune) bool {
		return strings.ContainsRune(" \t#=*[]():,@`", c)
	})
	for i, word := range words[:min(len(words), mostWords)] {
		isBranch := len(words) == 1 && slices.Contains([]string{"next", "main", "master"}, word)
		switch {
		case h.mark == "" && (i > 1 || h.lead != ""): // and begin with the version
			return heading{}, false
		case isVersion(word):
			h.version = ecosystem.WithoutV(word)
			return h, true
		case word == unreleased || isBranch:
			h.version = unreleased
			return h, true
		case word != "version" && word != "release" && strings.ContainsAny(word, "abcdefghijklmnopqrstuvwxyz"):
			h.lead += word
		}
	}
	return heading{}, false
}

// isVersion reports whether a word starts with two numbers and a dot between them, perhaps after a "v".
func isVersion(word string) bool {
	major, rest, _ := strings.Cut(ecosystem.WithoutV(word), ".")
	return major != "" && strings.Trim(major, "0123456789") == "" && rest != "" && '0' <= rest[0] && rest[0] <= '9'
}

// withoutTags drops HTML's tags, as in "## <small>1.2.3</small>".
func withoutTags(line string) string {
	var kept strings.Builder
	for {
		before, rest, opens := strings.Cut(line, "<")
		_, after, closes := strings.Cut(rest, ">")
		if !opens || !closes {
			return kept.String() + line
		}
		kept.WriteString(before + " ")
		line = after
	}
}

// A section is what a document says of one release, from its heading on.
type section struct {
	lines.Range
	heading
}

// sections splits a document at the headings of its releases.
//
// Not every heading with a version is one: "Python 3.8 is dropped" and "Fixes in 1.2.3" stand within a release's
// section. So a heading that has words before its version counts only if it is marked as the current release's is,
// or has the same words as the document's first.
func (d *document) sections() (all []section) {
	firstLead := ""
	inFence := false
	for at, line := range d.trimmed {
		if d.markdown && strings.HasPrefix(line, "```") && strings.Count(line, "```") == 1 {
			inFence = !inFence
		}
		h, found := d.headingAt(at)
		if !found || inFence && h.mark != "##" { // which survives a fence that someone forgot to close
			continue
		}
		inFence = false
		if len(all) == 0 || len(all) == 1 && all[0].version == unreleased {
			firstLead = h.lead
		}
		if len(all) > 0 {
			current := &all[len(all)-1]
			isProse := h.mark == "" && current.mark != ""
			if isProse || h.lead != "" && h.lead != firstLead && h.mark != current.mark {
				continue
			}
			current.End = at
		}
		all = append(all, section{lines.Range{Start: at, End: len(d.trimmed)}, h})
	}
	return all
}

// hasEntries reports whether a range has a line that is neither empty, part of a heading nor the target of a link.
func (d *document) hasEntries(r lines.Range) bool {
	for at := r.Start; at < r.End; at++ {
		_, isDefinition := definedLabel(d.trimmed[at])
		if !isDefinition && d.markAt(at) == "" && strings.Trim(d.trimmed[at], "=-~^+*") != "" {
			return true
		}
	}
	return false
}

// A window is the releases that a pair's notes should tell of: those above the old version, up to the new one.
type window struct {
	order    ecosystem.ID
	old, new string // old is "" for a new dependency, whose notes are those of its one release
}

func windowOf(c *diff.Comparison) window {
	return window{c.New.Package.Ecosystem, ecosystem.WithoutV(c.Old.Version), ecosystem.WithoutV(c.New.Version)}
}

func (w window) holds(version string) bool {
	if version == unreleased || w.new == "" {
		return false
	}
	return w.isNew(version) || w.old != "" && !w.isOld(version) && w.order.CompareVersions(version, w.new) < 0
}

func (w window) isDowngrade() bool {
	return isVersion(w.old) && isVersion(w.new) && w.order.CompareVersions(w.old, w.new) > 0
}

func (w window) isNew(version string) bool { return w.order.CompareVersions(version, w.new) == 0 }

// isOld also takes what does not read as a version of the ecosystem.
func (w window) isOld(version string) bool { return w.order.CompareVersions(version, w.old) <= 0 }

// isReachedBy reports whether sections go back to the old release. A README's own headings may
// have old versions too, so only one that is worded as those of the window's releases counts.
func (w window) isReachedBy(sections []section) bool {
	first := slices.IndexFunc(sections, func(s section) bool { return w.holds(s.version) })
	return w.old == "" || first >= 0 && slices.ContainsFunc(sections, func(s section) bool {
		return s.lead == sections[first].lead && s.version != unreleased && w.isOld(s.version)
	})
}

// within returns the ranges of the sections that the window holds.
func (w window) within(sections []section) (ranges []lines.Range) {
	for _, s := range sections {
		if w.holds(s.version) {
			ranges = append(ranges, s.Range)
		}
	}
	return ranges
}
