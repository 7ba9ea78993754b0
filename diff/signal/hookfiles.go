package signal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"diffpress/diff"
	"diffpress/diff/role"
	"diffpress/diff/token"
)

// file reviews a file that a hook runs, and those that it loads in turn. The latter are often
// the library itself, so they count only for a capability that they gain, or for being new.
func (h *hookReview) file(name string, runner *token.Language, onChange topic) {
	if h.seen[name] || h.New.File(name) == nil {
		return
	}
	h.seen[name] = true
	languageFor := func(file string) *token.Language { return cmp.Or(role.Runs(h.New.File(file)), runner) }
	if change := h.changed[name]; change != nil && !change.SameContent() {
		switch {
		case change.Old == nil && onChange == changedHookFile:
			if !slices.ContainsFunc(h.findings, func(f finding) bool { return f.topic == newScript || f.topic == changedScript }) {
				h.add(onChange, name, firstEdit(change))
			}
			h.gains(change, languageFor(name))
		case change.Old != nil && change.Old.IsText() && change.New.IsText() && h.differInVersion(change.Old.Text, change.New.Text):
			h.add(hookVersion, name, firstEdit(change))
		case !h.gains(change, languageFor(name)):
			h.add(onChange, name, firstEdit(change))
		}
	}
	for queue := []string{name}; len(queue) > 0; queue = queue[1:] {
		p := h.New.File(queue[0])
		loads := h.layout.References(p, languageFor(p.Path), func(file string) bool {
			return !h.seen[file] && !strings.HasSuffix(file, ".json")
		})
		if strings.HasSuffix(p.Path, ".gyp") {
			loads = slices.DeleteFunc(h.layout.Named("", p.Text), func(file string) bool {
				return !token.HasAnySuffix(file, ".gyp", ".gypi", ".js", ".py", ".sh")
			})
		}
		for _, file := range loads {
			if h.seen[file] {
				continue
			}
			h.seen[file], queue = true, append(queue, file)
			change := h.changed[file]
			if change != nil && !change.SameContent() && !h.first && !h.gains(change, languageFor(file)) && onChange == changedHookFile {
				h.add(changedBuildFile, file, firstEdit(change))
			}
		}
	}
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
	count, p := len(h.findings), newProgram(change.New, language)
	for _, c := range p.clues(p.whole(), false, nil) {
		if gain := gains[c.topic]; gain != "" && !had[c.topic] {
			had[c.topic] = true
			h.add(hookGains, fmt.Sprintf("%s can %s (%s)", p.Path, gain, c.item), h.place(p.Path, p.Lines.LineAt(c.start)+1))
		}
	}
	if at := installOverride(change.New); at >= 0 && installOverride(change.Old) < 0 {
		h.add(hookGains, p.Path+" replaces a step of installing (cmdclass)", h.place(p.Path, p.Lines.LineAt(at)+1))
	}
	return len(h.findings) > count
}

// installOverride returns the offset at which a setup.py puts its own code in place of the install command, or -1.
func installOverride(source *diff.Source) int {
	if source == nil || source.Path != "setup.py" {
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
