package signal

import (
	"path"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/pkginfo"
	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/inside"
	"diffpress/diff/role"
	"diffpress/diff/token"
	"diffpress/diff/view"
)

var (
	firstBinary = topic{id: Binary, level: High,
		sentence: "The package had no compiled code of this kind and now holds %s."}
	newcomerBinary = topic{id: Binary, level: Notice,
		sentence: "This new dependency holds compiled code: %s."}
	newCommand = topic{Executable, Notice,
		"Installing now puts the command %s on the search path.",
		"Installing now puts the commands %s on the search path."}
	newExecuteBit = topic{Executable, Notice,
		"%s is now marked as a program that can be run.", "%s are now marked as programs that can be run."}
)

// hadCode returns what compiled code stands among the old version's files. Native code counts for bytecode too.
// A new Maven dependency is expected to be made of classes.
func (r *release) hadCode() (had view.Code) {
	if r.first && r.New.Package.Ecosystem == ecosystem.Maven {
		return view.Bytecode
	}
	for _, file := range r.Old.Files {
		had = max(had, view.FormatOf(file).Code)
	}
	return had
}

// binaries reports compiled code of a kind that the package did not hold. More of the same is
// what such a package is made of, and the report's counts tell of it.
func (r *release) binaries() []finding {
	had := r.hadCode()
	var findings []finding
	for _, change := range r.Changes {
		if change.New == nil || change.SameContent() || r.opened.Outcome(change).Opened == inside.Same && change.Old != nil {
			continue
		}
		f := view.FormatOf(change.New.File)
		if f.Code > had {
			findings = append(findings, r.compiledFile(change.Path(), f))
		}
	}
	return findings
}

func (r *release) compiledFile(path string, format view.Format) finding {
	about := firstBinary
	if r.first {
		about = newcomerBinary
	}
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
			findings = append(findings, finding{newCommand, name, r.declarations.Changed(c)})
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
		// Without a "#!" line, the system starts only compiled code, and a shell only its own scripts.
		canStart := view.FormatOf(file.File).Code == view.Native || file.Language == token.Shell || path.Ext(file.Path) == ""
		if (strings.HasPrefix(file.Data, "#!") || canStart && !blanket) && !isNewCode && !role.IsDormant(file.Path) {
			findings = append(findings, finding{newExecuteBit, file.Path, diff.Place{Path: file.Path}})
		}
	}
	return findings
}
