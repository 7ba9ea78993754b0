package meta

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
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

// GainedChangelog returns the new entries of the changelog nearest the package's root.
func GainedChangelog(c *diff.Comparison) *Changelog {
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
		if log := excerpt(change, gainedRanges(change, c.Old.Version, c.New.Version)); log != nil {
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

// gainedRanges returns the whole sections of the releases that the old text did not head, and that
// of the new version, though their entries may have stood under "Unreleased" before. Elsewhere
// it takes the edits that add lines, and leaves out those that only correct or reformat.
func gainedRanges(change *diff.Change, oldVersion, newVersion string) (ranges []lines.Range) {
	new := trimmedLines(change.New)
	if change.Old == nil {
		// A changelog that is shipped for the first time also tells of earlier releases.
		for i := range new {
			if version := releaseAt(new, i); version != "" && version == ecosystem.WithoutV(oldVersion) {
				return []lines.Range{{End: i}}
			}
		}
		return []lines.Range{{End: len(new)}}
	}
	old := trimmedLines(change.Old)
	told := map[string]bool{}
	for i := range old {
		told[releaseAt(old, i)] = true
	}
	gained := make([]bool, len(new))
	pending := make([]bool, len(new))
	release := ""
	for i := range new {
		release = cmp.Or(releaseAt(new, i), release)
		gained[i] = release != "" && release != unreleased && (!told[release] || release == ecosystem.WithoutV(newVersion))
		pending[i] = release == unreleased
	}
	hasSection := slices.Contains(gained, true)
	var differ lines.Differ
	for n, edit := range differ.Items(old, new) {
		adds := edit.New.Len() > edit.Old.Len() || n == 0 && !hasSection && edit.New.Len() > 1
		for i := edit.New.Start; i < edit.New.End; i++ {
			gained[i] = gained[i] || adds || pending[i]
		}
	}
	for i := range new {
		if last := len(ranges) - 1; gained[i] && last >= 0 && ranges[last].End == i {
			ranges[last].End++
		} else if gained[i] {
			ranges = append(ranges, lines.Range{Start: i, End: i + 1})
		}
	}
	return ranges
}

const unreleased = "unreleased"

// releaseAt returns the version that a line heads, or unreleased, or "" if it heads no release.
func releaseAt(text []string, at int) string {
	const longestHeading = 200
	line := text[at]
	isEntry := strings.HasPrefix(line, "- ") || strings.HasPrefix(line, "* ")
	if line == "" || len(line) > longestHeading || isEntry || strings.Contains(line, "]: ") {
		return ""
	}
	isUnderlined := at+1 < len(text) && len(text[at+1]) > 2 && strings.Trim(text[at+1], "=-~^+*") == ""
	isMarked := line[0] == '#' || line[0] == '=' || isUnderlined
	words := strings.FieldsFunc(strings.ToLower(line), func(c rune) bool { return strings.ContainsRune(" #=*[]():,@`\ufeff", c) })
	for i, word := range words[:min(len(words), 4)] {
		// A line that no markup makes a heading must stand apart, and begin with the version.
		if !isMarked && (at > 0 && text[at-1] != "" || i > 1 || i == 1 && words[0] != "version" && words[0] != "release") {
			break
		}
		version := strings.TrimPrefix(word, "v")
		if major, rest, _ := strings.Cut(version, "."); isNumber(major) && rest != "" && isNumber(rest[:1]) {
			return version
		} else if word == unreleased || i == 0 && len(words) == 1 && slices.Contains([]string{"next", "main", "master"}, word) {
			return unreleased
		}
	}
	return ""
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
	log.Text = strings.Trim(text.String(), "\n\ufeff")
	if log.Text == "" {
		return nil
	}
	return log
}

func isNumber(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }
