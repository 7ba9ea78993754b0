package signal

import (
	"slices"

	"diffpress/content/pkginfo"
	"diffpress/diff/meta"
	"diffpress/diff/role"
	"diffpress/diff/token"
)

var (
	absentLogic = topic{NotInRepository, Notice,
		"%s is new or has changed, and the repository's commit has no such file.",
		"%s are new or have changed, and the repository's commit has no such files."}
	differingLogic = topic{NotInRepository, Notice,
		"%s is new or has changed, and differs from the repository's commit.",
		"%s are new or have changed, and differ from the repository's commit."}
	straySetting = topic{id: NotInRepository, level: Notice,
		sentence: "The published metadata newly says what the repository's commit does not: %s."}
	strayHook = topic{NotInRepository, High,
		"%s runs at install, build or start-up, and is not as in the repository's commit.",
		"%s run at install, build or start-up, and are not as in the repository's commit."}
)

func (r *release) notInRepository() (findings []finding) {
	if r.strays == nil {
		return nil
	}
	unasked := r.runUnasked()
	for _, stray := range r.strays {
		f := finding{differingLogic, stray.Path, stray.Place}
		switch {
		case stray.MayBeBuilt && !unasked[stray.Path]:
			continue
		case stray.Setting != "":
			declared := pkginfo.Entry{Path: stray.Path, Line: stray.Line, LastLine: stray.LastLine, Column: stray.Column}
			f = finding{straySetting, quote(stray.Setting), r.declarations.Entry(declared)}
		case stray.Absent:
			f.topic = absentLogic
		}
		if stray.Line == 0 && stray.Setting == "" {
			f.Place = firstEdit(r.changed[stray.Path])
		}
		if stray.Runs || stray.Setting == "" && unasked[stray.Path] {
			f.topic = strayHook
		}
		findings = append(findings, f)
	}
	return findings
}

// runUnasked returns the files that run at install, build or start-up, with all that they load.
func (r *release) runUnasked() map[string]bool {
	var queue []role.Reference
	isOther := func(e pkginfo.Entry) bool { return e.Kind != pkginfo.Build }
	for _, e := range append(slices.DeleteFunc(slices.Clone(r.declared.New), isOther), pkginfo.InstallScripts(r.declared.New)...) {
		queue = append(queue, meta.Starts(e, r.declared.Layout)...)
	}
	if r.runsSetupScript() {
		queue = append(queue, role.Reference{Path: pkginfo.SetupScript, As: token.Python})
	}
	for _, f := range r.startupFiles() {
		queue = append(queue, role.Reference{Path: f.Path, As: role.Runs(r.New.File(f.Path))})
	}
	found := map[string]bool{}
	finder := r.findAny()
	for ; len(queue) > 0; queue = queue[1:] {
		if next := queue[0]; !found[next.Path] && r.New.File(next.Path) != nil {
			found[next.Path] = true
			if next.As != nil {
				queue = append(queue, finder.References(next)...)
			}
		}
	}
	return found
}
