package signal

import (
	"path"
	"strings"

	"diffpress/content/pkginfo"
	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/inside"
	"diffpress/diff/role"
	"diffpress/diff/view"
)

var (
	firstBinary = topic{id: Binary, level: High,
		sentence: "The package had no compiled code of this kind and now holds %s."}
	changedBinary = topic{id: Binary, level: Notice,
		sentence: "Compiled code is new or has changed: %s."}
	newCommand = topic{Executable, Notice,
		"Installing now puts the command %s on the search path.",
		"Installing now puts the commands %s on the search path."}
	newExecuteBit = topic{Executable, Notice,
		"%s is now marked as a program that can be run.", "%s are now marked as programs that can be run."}
)

// hadCode returns what compiled code stands among the old version's files. Native code counts for bytecode too.
func (r *release) hadCode() (had view.Code) {
	for _, file := range r.Old.Files {
		had = max(had, view.FormatOf(file).Code)
	}
	return had
}

func (r *release) binaries() []finding {
	had := r.hadCode()
	var findings []finding
	for _, change := range r.Changes {
		if change.New == nil || change.SameContent() || r.opened.Outcome(change).Opened == inside.Same && change.Old != nil {
			continue
		}
		f := view.FormatOf(change.New.File)
		if f.Code == view.NoCode {
			continue
		}
		about := changedBinary
		if !r.first && f.Code > had {
			about = firstBinary
		}
		findings = append(findings, compiledFile(about, change.Path(), f))
	}
	return findings
}

func compiledFile(about topic, path string, format view.Format) finding {
	return finding{about, path + " (" + format.Name + ")", diff.Place{Path: path}}
}

func (r *release) executables() []finding {
	var findings []finding
	announced := map[string]bool{}
	for _, c := range r.declared.Changes {
		if c.Kind == pkginfo.Command && c.Old == "" {
			name := c.Name
			if name == "main-class" {
				name = c.New
			}
			findings = append(findings, finding{newCommand, name, r.place(c.Path, c.Line)})
			announced[path.Clean(c.New)], announced[c.Path] = true, true
		}
	}
	// Some tools, on Windows above all, mark every file. Then only scripts mean anything by it.
	marked := 0
	for _, file := range r.New.Files {
		if file.Mode == tree.Executable {
			marked++
		}
	}
	blanket := marked > 2 && 2*marked > len(r.New.Files)
	for _, change := range r.Changes {
		file := change.New
		wasMarked := change.Old != nil && change.Old.Mode == tree.Executable
		if file == nil || file.Mode != tree.Executable || wasMarked || announced[file.Path] {
			continue
		}
		isNewCode := view.FormatOf(file.File).Code != view.NoCode && !change.SameContent()
		if (strings.HasPrefix(file.Data, "#!") || !blanket) && !isNewCode && !role.IsDormant(file.Path) {
			findings = append(findings, finding{newExecuteBit, file.Path, diff.Place{Path: file.Path}})
		}
	}
	return findings
}
