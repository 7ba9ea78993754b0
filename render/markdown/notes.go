package markdown

import (
	"regexp"
	"strings"
	"sync"

	"diffpress/diff/notes"
	"diffpress/diff/token"
)

const (
	keptNotes    = 80   // lines from the start
	keptWarnings = 25   // further lines, wherever they stand
	earlyNotes   = 1200 // bytes of each sort that get room before any logic
)

// Notes are the first lines of the release notes, and those that warn of something.
type Notes struct {
	Lines []NoteLine
	Total int

	AreCommits bool `json:",omitempty"` // the subjects of commits stand in for notes
}

// A NoteLine is one line, as visible text.
type NoteLine struct {
	Text     string
	Warns    bool `json:",omitempty"`
	AfterGap bool `json:",omitempty"`
}

// linkTargets are most of the bytes of many a changelog, and are no use where nothing is a link.
var linkTargets = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\]\([^()\s]*( "[^"]*")?\)|^\[[^\]]+\]: \S+$| <https?://[^>\s]*>|<img [^>]*>`)
})

// warningWords are how release notes point out what can stop an upgrade, or hasten it.
var warningWords = []string{
	"breaking", "incompatib", "security", "cve-", "ghsa-", "rustsec-", "no longer support", "drop support",
	"dropped support", "remove support", "removed support", "major changes", "migrat",
}

// newNotes keeps the lines that warn wherever they stand: over many releases, the major one is the last in the notes.
// A heading that warns does so for all lines up to the next heading.
func newNotes(log *notes.Changelog) (n Notes) {
	if log == nil {
		return n
	}
	n.Total = log.Omitted
	n.AreCommits = log.From == notes.FromCommits
	var warnings int
	var isUnderWarning, isAfterGap bool
	for line := range strings.Lines(log.Text) {
		if strings.Trim(line, "=-~^ \t\r\n") == "" {
			continue
		}
		n.Total++
		warns := token.ContainsAny(strings.ToLower(line), warningWords...)
		if strings.HasPrefix(line, "#") {
			isUnderWarning = warns
		}
		warns = (warns || isUnderWarning) && warnings < keptWarnings
		if warns {
			warnings++
		} else if len(n.Lines)-warnings >= keptNotes {
			isAfterGap = true
			continue
		}
		line = linkTargets().ReplaceAllStringFunc(strings.TrimRight(line, " \t\r\n"), func(target string) string {
			return target[:strings.IndexByte(target[:1], ']')+1]
		})
		n.Lines = append(n.Lines, NoteLine{shown(clipTo(line, 3*lineWidth)), warns, isAfterGap})
		isAfterGap = false
	}
	return n
}

func (a account) releaseNotes() {
	if a.IsNew() && len(a.summary.Pairs) > 1 { // a whole history is no news
		return
	}
	kept := a.abstract.Notes
	title := "Release notes"
	if kept.AreCommits {
		title = "Commits"
	}
	list := a.list(title, noun{"line of release notes", "lines of release notes"}, kept.Total)
	list.gap = "…\n"
	size := map[bool]int{}
	for _, line := range kept.Lines {
		text := line.Text + "\n"
		if line.AfterGap {
			text = list.gap + text
		}
		size[line.Warns] += len(text)
		t := forNotes
		if size[line.Warns] > earlyNotes {
			t = forRest
		}
		leaf := list.add(a.tier(t), 1, text)
		if line.Warns {
			leaf.depth = size[true] / 4 // ahead of the lines above it
		}
	}
	list.fenced("text")
}
