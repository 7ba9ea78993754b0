package signal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"diffpress/content/pkginfo"
	"diffpress/diff"
	"diffpress/diff/meta"
	"diffpress/diff/role"
	"diffpress/diff/token"
)

// file reviews a file that a hook runs, and those that it loads in turn. The latter are often
// the library itself, so they count only for a capability that they gain, or for being new.
func (h *hookReview) file(run role.Reference, onChange topic) {
	if h.seen[run.Path] || h.New.File(run.Path) == nil {
		return
	}
	h.seen[run.Path] = true
	run.As = cmp.Or(run.As, token.Shell)
	if change := h.changed[run.Path]; change != nil && !change.SameContent() {
		bothText := change.Old != nil && change.Old.IsText() && change.New.IsText()
		switch {
		case change.Old == nil && onChange == changedHookFile:
			isToldOf := func(f finding) bool { return f.topic == newScript || f.topic == changedScript }
			if !slices.ContainsFunc(h.findings, isToldOf) {
				h.add(onChange, run.Path, firstEdit(change))
			}
			h.gains(change, run.As)
		case bothText && h.differInVersion(change.Old.Text, change.New.Text):
		case !h.gains(change, run.As):
			h.addChanged(onChange, change, run.As)
		}
	}
	for queue := []role.Reference{run}; len(queue) > 0; queue = queue[1:] {
		for _, load := range h.finder().References(queue[0]) {
			// An add-on's sources are compiled, and run only when the package is used.
			isCompiled := dialects[load.As.Family()] == clang && run.As != load.As
			if h.seen[load.Path] || load.As == nil || load.Pattern != "" || isCompiled {
				continue
			}
			h.seen[load.Path] = true
			queue = append(queue, load)
			change := h.changed[load.Path]
			if change == nil || change.SameContent() || h.first {
				continue
			}
			if !h.gains(change, load.As) && onChange == changedHookFile {
				h.addChanged(changedBuildFile, change, load.As)
			}
		}
	}
}

// addChanged points at the first changed line of a file that is not a comment, and adds nothing if all are.
func (h *hookReview) addChanged(about topic, change *diff.Change, language *token.Language) {
	isLexedAsRun := change.Old != nil && change.Old.Language == language && change.New.Language == language
	if !isLexedAsRun || change.Binary || len(change.Edits) == 0 {
		h.add(about, change.Path(), firstEdit(change))
		return
	}
	for _, edit := range change.Edits {
		for _, side := range []diff.Side{diff.New, diff.Old} {
			for line := side.Of(edit).Start; line < side.Of(edit).End; line++ {
				if !change.Source(side).IsProse(line) {
					h.add(about, change.Path(), change.Place(side, line))
					return
				}
			}
		}
	}
}

// files reviews what a declaration runs.
func (h *hookReview) files(e pkginfo.Entry, onChange topic) {
	for _, run := range meta.Starts(e, h.declared.Layout) {
		if run.Path != pkginfo.PackageJSON {
			h.file(run, onChange)
		}
	}
}

// findAny returns a finder for all of the package's files but its data.
func (r *release) findAny() *role.Finder {
	var paths []string
	for _, file := range r.New.Files {
		if !strings.HasSuffix(file.Path, ".json") {
			paths = append(paths, file.Path)
		}
	}
	return r.declared.Layout.Finder(paths)
}

// gains adds a finding for each capability that this one file did not have, and reports whether there is any.
func (h *hookReview) gains(change *diff.Change, language *token.Language) bool {
	had := map[*topic]bool{}
	if change.Old != nil {
		old := newProgram(change.Old, language)
		for _, c := range old.clues(old.whole(), false, nil) {
			had[c.topic] = true
		}
	}
	count := len(h.findings)
	p := newProgram(change.New, language)
	isGained := func(c clue) bool { return gains[c.topic] != "" && !had[c.topic] }
	items := map[*topic]string{}
	for _, c := range locate(p.clues(p.whole(), false, isGained), change) {
		if items[c.topic] == "" {
			items[c.topic] = fmt.Sprintf("%s can %s (%s)", p.Path, gains[c.topic], c.item)
		}
		h.add(hookGains, items[c.topic], c.place)
	}
	if at := installOverride(change.New); at >= 0 && installOverride(change.Old) < 0 {
		h.add(hookGains, p.Path+" replaces a step of installing (cmdclass)", h.place(p.Path, p.Lines.LineAt(at)+1))
	}
	return len(h.findings) > count
}

// installOverride returns the offset at which a setup.py puts its own code in place of the install command, or -1.
func installOverride(source *diff.Source) int {
	if source == nil || source.Path != pkginfo.SetupScript {
		return -1
	}
	for at := range token.Occurrences(source.Text, "cmdclass") {
		table, _, _ := strings.Cut(source.Text[at:min(len(source.Text), at+400)], "}")
		if token.ContainsAny(table, `"install"`, "'install'", "install=", `"egg_info"`, "'egg_info'") && token.KindAt(source.Spans(), at) == token.Plain {
			return at
		}
	}
	return -1
}

// differInVersion reports whether two texts are the same but for the package's own version.
func (r *release) differInVersion(old, new string) bool {
	return slices.ContainsFunc(diff.VersionSpellings(r.Old.Version, r.New.Version), func(version diff.Spelling) bool {
		return strings.ReplaceAll(old, version.Old, version.New) == new
	}) || isVersionArgument(old, new)
}

// isVersionArgument reports whether two commands differ only in arguments like "1.2.3", as in "fetch-binary v1.2.3".
func isVersionArgument(old, new string) bool {
	isVersion := func(word string) bool {
		number, _, _ := strings.Cut(strings.TrimPrefix(word, "v"), "-")
		return strings.Trim(number, "0123456789.") == "" && strings.Count(number, ".") == 2 && !strings.ContainsAny(word, "/;&|$`(")
	}
	separates := func(c rune) bool { return c == ' ' || c == '=' }
	return !strings.Contains(new, "\n") && slices.EqualFunc(strings.FieldsFunc(old, separates), strings.FieldsFunc(new, separates), func(a, b string) bool {
		return a == b || isVersion(a) && isVersion(b)
	})
}
