package signal

import (
	"path"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/meta"
	"diffpress/diff/role"
	"diffpress/diff/view"
)

var (
	firstBinary = topic{id: Binary, level: High,
		sentence: "The package had no compiled code of this kind and now holds %s, which no diff can show."}
	changedBinary = topic{id: Binary, level: Notice,
		sentence: "Compiled code, which no diff can show, is new or has changed: %s."}
	newCommand = topic{Executable, Notice,
		"Installing now puts the command %s on the search path.",
		"Installing now puts the commands %s on the search path."}
	newExecuteBit = topic{Executable, Notice,
		"%s is now marked as a program that can be run.", "%s are now marked as programs that can be run."}
)

func (r *release) binaries() []finding {
	had := view.NoCode // native code counts for bytecode too
	for _, file := range r.Old.Files {
		had = max(had, view.FormatOf(file).Code)
	}
	var findings []finding
	for _, change := range r.Changes {
		if change.New == nil || change.SameContent() {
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
		findings = append(findings, finding{about, change.Path() + " (" + f.Name + ")", diff.Place{Path: change.Path()}})
	}
	return findings
}

func (r *release) executables() []finding {
	var findings []finding
	announced := map[string]bool{}
	for _, c := range r.declared.Changes {
		if c.Kind == meta.Command && c.Old == "" {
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
