package meta

import (
	"path"
	"strings"

	"diffpress/content/document"
	"diffpress/diff/lines"
	"diffpress/diff/token"
)

func readPyproject(r *reading) {
	root := r.parse("pyproject.toml", document.TOML)
	project, system, tool := root.Get("project"), root.Get("build-system"), root.Get("tool")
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
		for name, target := range table.Fields() {
			r.add(root.entry(target, EntryPoint, group+" "+name))
		}
	}
	r.add(root.entry(project.Get("requires-python"), Runtime, "python"))
	if license := project.Get("license").Or("text"); !license.Get("file").Exists() {
		e := root.entry(license, License, "")
		e.Value = licenseTitle(e.Value)
		r.add(e)
	}

	r.add(root.entry(system.Get("build-backend"), Build, Backend))
	for _, folder := range system.Get("backend-path").Items() {
		r.add(root.entry(folder, Build, BackendPath))
	}
	hooks := map[string]*document.Node{
		"hatch_build.py": tool.Get("hatch", "build", "hooks", "custom"),
		"build.py":       tool.Get("poetry", "build"),
	}
	if hook := tool.Get("hatch", "build", "targets", "wheel", "hooks", "custom"); hook.Exists() {
		hooks["hatch_build.py"] = hook
	}
	if strings.HasPrefix(system.Get("build-backend").String(), "pdm.") {
		hooks["pdm_build.py"] = system.Get("build-backend")
	}
	for usual, hook := range hooks {
		named := path.Clean(hook.Or("path").Or("script").String())
		for _, file := range []string{named, usual} {
			if hook.Exists() && r.tree.File(file) != nil {
				r.add(Entry{Kind: Build, Name: BuildHook, Value: file, Path: root.path, Line: hook.Line})
				break
			}
		}
	}
}

// sections calls visit for each line of a file that has "[section]" headings.
func (r *reading) sections(path string, visit func(section string, line Entry)) {
	text, _ := r.text(path)
	section, number := "", 0
	for line := range strings.Lines(text) {
		number++
		switch trimmed := strings.TrimSpace(line); {
		case trimmed == "", trimmed[0] == '#', trimmed[0] == ';':
		case trimmed[0] == '[':
			section = strings.Trim(trimmed, "[] ")
		default:
			visit(section, Entry{Value: strings.TrimRight(line, "\r\n"), Path: path, Line: number})
		}
	}
}

func readEntryPoints(r *reading, path string) {
	r.sections(path, func(group string, e Entry) {
		name, target, _ := strings.Cut(e.Value, "=")
		e.Kind, e.Name, e.Value = Command, strings.TrimSpace(name), target
		if group != "console_scripts" && group != "gui_scripts" {
			e.Kind, e.Name = EntryPoint, group+" "+e.Name
		}
		r.add(e)
	})
}

// readRequiresFile reads setuptools' requires.txt, whose headings are "[extra:marker]".
func readRequiresFile(r *reading, path string) {
	r.sections(path, func(section string, e Entry) {
		var conditions []string
		extra, marker, _ := strings.Cut(section, ":")
		if marker != "" {
			conditions = append(conditions, "("+marker+")")
		}
		if extra != "" {
			conditions = append(conditions, `extra == "`+extra+`"`)
		}
		e.Value += ";" + strings.Join(conditions, " and ")
		r.addRequirement(e, ForRuntime)
	})
}

// readSetupFiles reads install_requires from setup.cfg, and from setup.py where it is a literal list.
func readSetupFiles(r *reading) {
	option := ""
	r.sections("setup.cfg", func(section string, e Entry) {
		if e.Value[0] != ' ' && e.Value[0] != '\t' {
			option, e.Value, _ = strings.Cut(e.Value, "=")
		}
		if section == "options" && strings.TrimSpace(option) == "install_requires" && !strings.Contains(e.Value, "file:") {
			r.addRequirement(e, ForRuntime)
		}
	})

	text, _ := r.text("setup.py")
	_, rest, found := strings.Cut(text, "install_requires")
	list := strings.TrimLeft(rest, " \t\r\n=")
	if !found || !strings.HasPrefix(list, "[") {
		return
	}
	c, index := token.NewCursor(text, func() []token.Span { return token.Python.Lex(text) }), lines.Split(text)
	for at := c.PieceAt(len(text) - len(list)); at.Is("[", ",") && c.Next(at).IsQuoted(); at = c.Next(at) {
		at = c.Next(at)
		r.addRequirement(Entry{Value: at.Text, Path: "setup.py", Line: index.LineAt(at.Start) + 1}, ForRuntime)
	}
}
