package meta

import (
	"path"
	"slices"
	"strings"

	"diffpress/diff"
	"diffpress/diff/lines"
	"diffpress/diff/role"
)

// The most of a changelog that a report's head shows. The file's diff has the rest.
const (
	changelogLines = 400
	changelogBytes = 32 << 10
)

var (
	changelogNames = []string{"changelog", "changes", "history", "news", "releases", "releasenotes", "whatsnew"}
	changelogTypes = []string{"", ".md", ".markdown", ".mdx", ".rst", ".txt", ".adoc", ".rdoc"}
)

// gainedChangelog returns the new entries of the changelog nearest the package's root.
func gainedChangelog(c *diff.Comparison) *Changelog {
	var candidates []*diff.Change
	for _, change := range c.Changes {
		if change.Added > 0 && isChangelog(change.Path()) {
			candidates = append(candidates, change)
		}
	}
	slices.SortStableFunc(candidates, func(a, b *diff.Change) int {
		return strings.Count(a.Path(), "/") - strings.Count(b.Path(), "/")
	})
	for _, change := range candidates {
		if log := excerpt(change, gainedRanges(change, c.Old.Version)); log != nil {
			return log
		}
	}
	return nil
}

func isChangelog(file string) bool {
	name := strings.ToLower(path.Base(file))
	extension := path.Ext(name)
	if !slices.Contains(changelogTypes, extension) {
		return false
	}
	stem := strings.ReplaceAll(strings.ReplaceAll(strings.TrimSuffix(name, extension), "-", ""), "_", "")
	return slices.Contains(changelogNames, stem) && !role.IsVendored(file) && role.Of(file) != role.Test
}

// gainedRanges leaves out the edits that only correct or reformat earlier entries.
func gainedRanges(change *diff.Change, oldVersion string) []lines.Range {
	new := trimmedLines(change.New)
	if change.Old == nil {
		// A changelog that is shipped for the first time also tells of earlier releases.
		end := slices.IndexFunc(new, func(line string) bool { return headsRelease(line, oldVersion) })
		if end < 0 {
			end = len(new)
		}
		return []lines.Range{{End: end}}
	}
	var differ lines.Differ
	var ranges []lines.Range
	for i, edit := range differ.Items(trimmedLines(change.Old), new) {
		if edit.New.Len() > edit.Old.Len() || i == 0 && edit.New.Len() > 1 {
			ranges = append(ranges, edit.New)
		}
	}
	return ranges
}

func headsRelease(line, version string) bool {
	words := strings.Fields(strings.NewReplacer("#", "", "[", " ", "]", " ", ":", " ").Replace(line))
	isEntry := strings.HasPrefix(line, "- ") || strings.HasPrefix(line, "* ")
	return version != "" && !isEntry && slices.ContainsFunc(words[:min(len(words), 2)], func(word string) bool {
		return strings.TrimPrefix(word, "v") == strings.TrimPrefix(version, "v")
	})
}

func trimmedLines(source *diff.Source) []string {
	trimmed := make([]string, source.Lines.Len())
	for i := range trimmed {
		trimmed[i] = strings.TrimSpace(source.Lines.Line(i))
	}
	return trimmed
}

func excerpt(change *diff.Change, ranges []lines.Range) *Changelog {
	extension := strings.ToLower(path.Ext(change.Path()))
	log := &Changelog{Path: change.Path(), Markdown: strings.HasPrefix(extension, ".m")}
	var text strings.Builder
	taken := 0
	for _, gained := range ranges {
		if strings.TrimSpace(change.New.Lines.Slice(gained.Start, gained.End)) == "" {
			continue
		}
		if log.Line == 0 {
			log.Line = gained.Start + 1
		} else if log.Omitted == 0 && !strings.HasSuffix(text.String(), "\n\n") {
			text.WriteByte('\n')
		}
		for i := gained.Start; i < gained.End; i++ {
			line := strings.TrimRight(change.New.Lines.Line(i), "\r\n")
			if log.Omitted > 0 || taken == changelogLines || text.Len()+len(line) > changelogBytes {
				log.Omitted++
				continue
			}
			text.WriteString(line + "\n")
			taken++
		}
	}
	if log.Text = strings.Trim(text.String(), "\n\ufeff"); log.Text == "" {
		return nil
	}
	return log
}
