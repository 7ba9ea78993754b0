package outline_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/outline"
	"diffpress/diff/uses"
)

// This test edits the headers of small libraries, and asks each language's real tool which of a fixed set of
// uses work with which edit. Any two edits of one library then make an upgrade, whose effect on each use is known.
//
// A file in testdata/edits has libraries, with a blank line between them. In each, «a¦b» is a choice of
// texts. After a line "--" come its uses, one to a line, in which ⏎ stands for a line break.

// editsOfOneLibrary is how many are drawn, beyond those that show each choice once.
const editsOfOneLibrary = 3

// An edit is one text of a library, under a name of its own that is as long as "demo".
type edit struct {
	name, text string
	uses       []string
}

// A trial is one use of one edit.
type trial struct {
	*edit
	use int
}

// A toolchain is a language with its real tool.
type toolchain struct {
	program string
	// run returns the trials that fail. It need not find them all at once, since it is run until it finds none.
	run func(t *testing.T, folder string, edits []*edit, trials []trial) (failed []int)
	// releases returns an edit in each form in which it can be published.
	releases func(folder string, e *edit) []*tree.Tree
	// user returns a use as a file of a project.
	user func(use string) (path, text string)
}

var choice = regexp.MustCompile(`«[^»]*»`)

// drawEdits returns the library with every first choice, with each other choice by itself, and with some at random.
func drawEdits(library string, random *rand.Rand) (texts []string) {
	add := func(pick func(slot, count int) int) {
		slot := -1
		text := choice.ReplaceAllStringFunc(library, func(match string) string {
			slot++
			choices := strings.Split(strings.Trim(match, "«»"), "¦")
			return choices[pick(slot, len(choices))]
		})
		if !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	for edited, match := range choice.FindAllString(library, -1) {
		for chosen := range strings.Count(match, "¦") + 1 {
			add(func(slot, _ int) int { return map[bool]int{true: chosen}[slot == edited] })
		}
	}
	for range editsOfOneLibrary {
		add(func(_, count int) int { return random.IntN(count) })
	}
	return texts
}

func readLibraries(t *testing.T, language string) (libraries [][]*edit) {
	data, err := os.ReadFile("testdata/edits/" + language + ".txt")
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	count := 0
	for block := range strings.SplitSeq(strings.TrimSpace(string(data)), "\n\n") {
		library, listed, _ := strings.Cut(block, "\n--\n")
		var used []string
		for use := range strings.SplitSeq(listed, "\n") {
			used = append(used, strings.ReplaceAll(use, "⏎", "\n"))
		}
		var edits []*edit
		for _, text := range drawEdits(library, random) {
			edits = append(edits, &edit{fmt.Sprintf("v%03d", count), text + "\n", used})
			count++
		}
		libraries = append(libraries, edits)
	}
	return libraries
}

// workingTrials runs the tool, and again without what failed, since one error can hide another.
func workingTrials(t *testing.T, tools toolchain, folder string, edits []*edit) map[trial]bool {
	works := map[trial]bool{}
	var trials []trial
	for _, e := range edits {
		for use := range e.uses {
			trials = append(trials, trial{e, use})
			works[trial{e, use}] = true
		}
	}
	for {
		failed := tools.run(t, folder, edits, trials)
		if len(failed) == 0 {
			return works
		}
		for _, at := range failed {
			works[trials[at]] = false
		}
		trials = slices.DeleteFunc(trials, func(one trial) bool { return !works[one] })
	}
}

func TestEditsAgainstTheRealTools(t *testing.T) {
	for language, tools := range toolchains {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			needs(t, tools.program)
			folder := t.TempDir()
			libraries := readLibraries(t, language)
			u := upgrades{T: t, toolchain: tools, folder: folder}
			u.works = workingTrials(t, tools, folder, slices.Concat(libraries...))
			for _, edits := range libraries {
				u.tryAll(edits)
			}
			t.Logf("%d upgrades, of which %d break a use and %d pass for harmless; %d sure uses", u.all, u.broken, u.quiet, u.sure)
			if u.broken < u.all/4 || u.quiet < u.all/20 || u.sure < u.broken/8 {
				t.Error("too few of one sort to show anything")
			}
		})
	}
}

// upgrades holds reports against what the tool has said, and counts them.
type upgrades struct {
	*testing.T
	toolchain
	folder                   string
	works                    map[trial]bool
	all, broken, quiet, sure int
}

func (u *upgrades) tryAll(edits []*edit) {
	for use, text := range edits[0].uses {
		if !slices.ContainsFunc(edits, func(e *edit) bool { return u.works[trial{e, use}] }) {
			u.Errorf("this use works with no edit: %s", text)
		}
	}
	releases := map[*edit][]*tree.Tree{}
	for _, e := range edits {
		releases[e] = u.releases(u.folder, e)
	}
	for _, old := range edits {
		for _, new := range edits {
			for form := range releases[old] {
				if old != new {
					u.try(old, new, releases[old][form], releases[new][form])
				}
			}
		}
	}
}

func (u *upgrades) try(old, new *edit, before, after *tree.Tree) {
	var files []*tree.File
	var lost []string
	stillWorking := map[string]string{}
	for use, text := range old.uses {
		if !u.works[trial{old, use}] {
			continue
		}
		path, source := u.user(text)
		path = fmt.Sprintf("use%d/%s", use, path)
		files = append(files, tree.NewFile(path, tree.Regular, source))
		if u.works[trial{new, use}] {
			stillWorking[path] = text
		} else {
			lost = append(lost, text)
		}
	}
	found := outline.Read(diff.Compare(before, after), nil).Outline()
	uses.NewCode(files).Search(&found.Interface, "")
	counts := found.Count(tree.Release{}, tree.Release{})
	isQuiet := counts.Breaking+counts.MayBreak == 0
	u.all++
	u.broken += min(1, len(lost))
	if isQuiet {
		u.quiet++
	}
	if isQuiet && lost != nil {
		u.Errorf("nothing is said to break, yet this does: %s\nfrom\n%sto\n%s", lost[0], old.text, new.text)
	}
	for _, e := range found.Entries {
		for _, place := range e.UsedAt {
			u.sure++
			if text, isWorking := stillWorking[place.Path]; isWorking && e.Breaking {
				u.Errorf("%s %v is said to break this, which works: %s\nfrom\n%sto\n%s", e.Name, e.Reasons, text, old.text, new.text)
			}
		}
	}
}
