package meta

import (
	"strings"

	"diffpress/content/document"
	"diffpress/diff/lines"
	"diffpress/diff/token"
)

func readPyproject(r *reading) {
	root := r.parse("pyproject.toml", document.TOML)
	project := root.Get("project")
	system := root.Get("build-system")
	for _, requirement := range project.Get("dependencies").Items() {
		r.addRequirement(root.entry(requirement, Dependency, ""), ForRuntime)
	}
	for _, extra := range project.Get("optional-dependencies").Fields() {
		for _, requirement := range extra.Items() {
			r.addRequirement(root.entry(requirement, Dependency, ""), ForOptional)
		}
	}
	for _, requirement := range system.Get("requires").Items() {
		r.addRequirement(root.entry(requirement, Dependency, ""), ForBuild)
	}
	for _, table := range []string{"scripts", "gui-scripts"} {
		for name, target := range project.Get(table).Fields() {
			r.add(root.entry(target, Command, name))
		}
	}
	for group, table := range project.Get("entry-points").Fields() {
		group = abridged(group)
		for name, target := range table.Fields() {
			r.add(root.entry(target, EntryPoint, group+" "+name))
		}
	}
	r.add(root.entry(project.Get("requires-python"), Runtime, "python"))
	if license := project.Get("license").Or("text"); !license.Get("file").Exists() {
		r.add(licenseField(root.entry(license, License, "")))
	}

	readBuildSteps(r, root)
}

// sections calls visit for each line of a file that has "[section]" headings.
func (r *reading) sections(path string, visit func(section string, line Entry)) {
	text, _ := r.text(path)
	section := ""
	number := 0
	for whole := range strings.Lines(text) {
		number++
		for line := range strings.SplitSeq(strings.TrimRight(whole, "\r\n"), "\r") { // as Python and Java do
			switch trimmed := strings.TrimSpace(line); {
			case trimmed == "", trimmed[0] == '#', trimmed[0] == ';':
			case trimmed[0] == '[':
				section = strings.Trim(trimmed, "[] ")
			default:
				visit(section, Entry{Value: line, Path: path, Line: number})
			}
		}
	}
}

func readEntryPoints(r *reading, path string) {
	heading := ""
	group := ""
	r.sections(path, func(section string, e Entry) {
		if section != heading {
			heading = section
			group = abridged(section)
		}
		name, target, _ := strings.Cut(e.Value, "=")
		e.Kind = Command
		e.Name = strings.TrimSpace(name)
		e.Value = target
		if group != "console_scripts" && group != "gui_scripts" {
			e.Kind = EntryPoint
			e.Name = group + " " + e.Name
		}
		r.add(e)
	})
}

// readRequiresFile reads setuptools' requires.txt, whose headings are "[extra:marker]".
func readRequiresFile(r *reading, path string) {
	heading := ""
	condition := marker{}
	r.sections(path, func(section string, e Entry) {
		if section != heading {
			var conditions []string
			extra, marker, _ := strings.Cut(section, ":")
			if marker != "" {
				conditions = append(conditions, "("+marker+")")
			}
			if extra != "" {
				conditions = append(conditions, `extra == "`+extra+`"`)
			}
			heading = section
			condition = parseMarker(strings.Join(conditions, " and "))
		}
		e.Value = withoutComment(e.Value)
		if strings.Contains(e.Value, ";") && section == "" {
			r.addRequirement(e, ForRuntime)
		} else {
			r.addRequirementIf(condition, e, ForRuntime)
		}
	})
}

// withoutComment ends a requirement where setuptools does.
func withoutComment(line string) string {
	line, _, _ = strings.Cut(strings.ReplaceAll(line, "\t", " "), " #")
	return line
}

// readSetupFiles reads install_requires from setup.cfg, and from setup.py where it is a literal list.
func readSetupFiles(r *reading) {
	option := ""
	r.sections("setup.cfg", func(section string, e Entry) {
		if at := strings.IndexAny(e.Value, "=:"); at >= 0 && e.Value[0] != ' ' && e.Value[0] != '\t' {
			option = strings.ReplaceAll(strings.TrimSpace(e.Value[:at]), "-", "_")
			e.Value = e.Value[at+1:]
		}
		e.Value = withoutComment(e.Value)
		if section == "options" && option == "install_requires" &&
			!strings.HasPrefix(strings.TrimSpace(e.Value), "file:") {
			r.addRequirement(e, ForRuntime)
		}
	})

	text, _ := r.text("setup.py")
	_, rest, found := strings.Cut(text, "install_requires")
	list := strings.TrimLeft(rest, " \t\r\n=")
	if !found || !strings.HasPrefix(list, "[") {
		return
	}
	c := token.NewCursor(text, func() []token.Span { return token.Python.Lex(text) })
	index := lines.Split(text)
	for at := c.PieceAt(len(text) - len(list)); at.Is("[", ",") && c.Next(at).IsQuoted(); at = c.Next(at) {
		at = c.Next(at)
		e := Entry{Value: withoutComment(at.Text), Path: "setup.py", Line: index.LineAt(at.Start) + 1}
		r.addRequirement(e, ForRuntime)
	}
}
