package signal

import (
	"cmp"
	"fmt"
	"go/build/constraint"
	"path"
	"strings"
	"unicode/utf8"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/role"
	"diffpress/diff/token"
	"diffpress/diff/view"
)

var (
	scriptTurnedBinary = topic{id: CodeNotShown, level: High,
		sentence: "Bytes that no text has make code count as binary, so that no diff shows its lines: %s."}
	codeWithoutLines = topic{id: CodeNotShown, level: Notice,
		sentence: "Code has changed, and the report has no lines of it to show: %s."}
	renamedIntoCode = topic{id: CodeNotShown, level: Notice,
		sentence: "A rename makes code of lines that the diff shows as unchanged: %s."}
	renamedCondition = topic{id: CodeNotShown, level: Notice,
		sentence: "A rename changes when code is built or loaded: %s."}
	renamedAway = topic{id: CodeNotShown, level: Notice,
		sentence: "Code still names a file that has been renamed, and may now load another in its place: %s."}
)

// unseenCode reports the changes to what runs that have no changed lines to stand for them.
func (r *release) unseenCode() (findings []finding) {
	for _, change := range r.Changes {
		add := func(about topic, item string) {
			findings = append(findings, finding{about, item, diff.Place{Path: change.Path()}})
		}
		if change.Status == diff.Renamed && r.Loaded.Has(change.Old.Path) && change.Old.Size > 0 &&
			moduleOf(change.Old.Path) != moduleOf(change.Path()) {
			add(renamedAway, change.Old.Path)
		}
		if item := r.conditionChange(change); item != "" {
			add(renamedCondition, item)
			continue
		}
		if change.New == nil || !r.runs(change.New.File) {
			continue
		}
		switch old := change.Old; {
		case change.Status == diff.Renamed && r.isRenamedIntoCode(change):
			add(renamedIntoCode, old.Path+" is now "+change.Path())
		case change.SameContent():
		case change.NotCompared != "":
			add(codeWithoutLines, change.Path())
		case !change.Binary, !mayBeScript(change.New.File):
		case !r.first && change.New.Kind == tree.Binary && (old == nil || old.Kind != tree.Binary):
			add(scriptTurnedBinary, change.Path())
		default:
			add(codeWithoutLines, change.Path())
		}
	}
	return findings
}

// conditionChange describes a rename that changes when a file is built or loaded, and is empty for any other change.
func (r *release) conditionChange(change *diff.Change) string {
	// Which old binary a changed one comes from is only a guess, and what changed in it is shown anyway.
	if change.Status != diff.Renamed || change.Binary && !change.SameContent() || r.isDormant(change.Old.Path) {
		return ""
	}
	before, after := role.ConditionOf(change.Old.Path), role.ConditionOf(change.Path())
	if before == after {
		return ""
	}
	had, has := buildConstraint(change.Old.File), buildConstraint(change.New.File)
	if before == "" && had != "" && had != has { // its own lines said when it was built, and the diff shows those change
		return ""
	}
	return fmt.Sprintf("%s (%s) is now %s (%s)", change.Old.Path, cmp.Or(before, had, "always"), change.Path(), cmp.Or(after, has, "always"))
}

// buildConstraint returns the "//go:build" line of a Go file, or "".
func buildConstraint(file *tree.File) string {
	if path.Ext(file.Path) != ".go" {
		return ""
	}
	for line := range strings.Lines(file.Text) {
		if strings.HasPrefix(line, "package ") {
			break
		}
		if constraint.IsGoBuild(line) {
			return strings.TrimSpace(line)
		}
	}
	return ""
}

// runs reports whether a file of the new version is a program that the package may run.
func (r *release) runs(file *tree.File) bool {
	return dialects[r.Loaded.Runs(file).Family()] != 0 && !r.isDormant(file.Path) && file.Mode != tree.Symlink
}

// isRenamedIntoCode reports whether a file that runs did not under its old name, or ran as another language.
func (r *release) isRenamedIntoCode(change *diff.Change) bool {
	old, new := change.Old.File, change.New.File
	ranAlike := !r.isDormant(old.Path) && role.IsAkin(r.Loaded.Runs(old), r.Loaded.Runs(new))
	return !ranAlike && new.Size > 0 && mayBeScript(new) && !r.differInVersion(old.Path, new.Path)
}

// moduleOf returns the name by which a file is imported, which stays if "a.js" becomes "a.ts" or "a/index.js".
func moduleOf(file string) string {
	module := strings.TrimSuffix(file, path.Ext(file))
	if token.HasAnySuffix(module, "/index", "/mod", "/__init__") {
		return path.Dir(module)
	}
	return module
}

// mayBeScript tells a script with a NUL in it from compiled code, which has its own signal, and from a
// picture that a bundler requires or a video that is called ".ts". A script has to begin as text does.
func mayBeScript(file *tree.File) bool {
	if file.Kind != tree.Binary {
		return true
	}
	head := file.Data[:min(len(file.Data), tree.HeadSize)]
	isMostlyText := len(strings.ToValidUTF8(head, "")) > len(head)-len(head)/50-utf8.UTFMax
	opening := head[:min(len(head), 16)]
	beginsAsText := strings.HasPrefix(head, "\xff\xfe") || strings.HasPrefix(head, "\xfe\xff") ||
		token.ContainsAny(opening, "/*", "//", "#", `="`, "='") ||
		!strings.ContainsFunc(opening, func(c rune) bool { return c == utf8.RuneError || c < '\t' })
	isMedia := role.Runs(file) == nil && !isMostlyText && token.ContainsAny(opening, "PNG", "JFIF", "Exif", "%PDF")
	return view.FormatOf(file).Code == view.NoCode && !isMedia && (isMostlyText || beginsAsText)
}
