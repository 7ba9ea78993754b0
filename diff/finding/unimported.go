package finding

import (
	"path"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/pkginfo"
	"diffpress/content/tree"
	"diffpress/diff/phrase"
	"diffpress/diff/report"
)

// Offers is how a package can be used without an import, by its metadata.
type Offers struct {
	Command string `json:",omitempty"` // the one named as the package is, or else the first
	PlugIn  string `json:",omitempty"` // the group of its first entry point, in Python
}

func offersOf(r *report.Report) (o Offers) {
	eco := r.Package.Ecosystem
	if eco == ecosystem.Cargo || eco == ecosystem.Golang || eco == ecosystem.Maven { // a dependency's programs are not installed
		return o
	}
	for _, e := range r.Metadata.New {
		isCommand := e.Kind == pkginfo.Command && e.Name != pkginfo.CommandFolder
		if isCommand && (o.Command == "" || e.Name == path.Base(r.Package.Name)) {
			o.Command = e.Name
		}
		if e.Kind == pkginfo.EntryPoint && e.Ecosystem == ecosystem.PyPI && o.PlugIn == "" {
			o.PlugIn, _, _ = strings.Cut(e.Name, " ")
		}
	}
	return o
}

// An unseenUse is how a project may use a direct dependency that it does not import.
type unseenUse struct {
	label, reason, action string
}

// unseenUse is zero for a package that is imported, is not the project's own choice, or was not searched for.
func (p *Pair) unseenUse() unseenUse {
	switch {
	case !p.Breaks.Searched || !p.IsNotImported() || p.Use.Relation == tree.Transitive:
		return unseenUse{}
	case p.Offers.Command != "":
		command := phrase.Quote(p.Offers.Command)
		return unseenUse{"not imported: a command", "It installs the command " + command, "Run " + command + " as usual"}
	case p.Offers.PlugIn != "":
		return unseenUse{"not imported: a plug-in", "It is a plug-in, registered under " + phrase.Quote(p.Offers.PlugIn), runTests}
	case p.isTypes():
		return unseenUse{"not imported: type declarations", "It declares types", checkTypes}
	}
	return unseenUse{"not imported by your code", "Another package may load it, as a driver or an extra", runTests}
}

func (p *Pair) isTypes() bool {
	name := p.Package.Name
	return strings.HasPrefix(name, "@types/") || strings.HasPrefix(name, "types-") || strings.HasSuffix(name, "-stubs")
}

// unimported says what shows whether such a dependency works, since the search of the reader's code cannot.
func unimported(p *Pair) []Finding {
	use := p.unseenUse()
	if use.label == "" {
		return nil
	}
	text := use.reason + ", so your code does not show how you use it. " + use.action + " to see whether it works."
	return []Finding{{ID: "not-imported", Level: Detail, Text: text, Action: use.action}}
}
