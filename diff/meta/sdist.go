package meta

import (
	"path"
	"strings"

	"diffpress/diff/lines"
	"diffpress/diff/token"
)

func readPyproject(r *reading) {
	root := r.toml("pyproject.toml")
	project, system, tool := root.get("project"), root.get("build-system"), root.get("tool")
	for _, requirement := range project.get("dependencies").items() {
		r.addRequirement(requirement.entry(Dependency, ""), ForRuntime)
	}
	for _, extra := range project.get("optional-dependencies").fields {
		for _, requirement := range extra.items() {
			r.addRequirement(requirement.entry(Dependency, ""), ForOptional)
		}
	}
	for _, requirement := range system.get("requires").items() {
		r.addRequirement(requirement.entry(Dependency, ""), ForBuild)
	}
	for _, table := range []string{"scripts", "gui-scripts"} {
		for name, target := range project.get(table).fields {
			r.add(target.entry(Command, name))
		}
	}
	for group, table := range project.get("entry-points").fields {
		for name, target := range table.fields {
			r.add(target.entry(EntryPoint, group+" "+name))
		}
	}
	r.add(project.get("requires-python").entry(Runtime, "python"))
	if license := project.get("license").or("text"); license.get("file").value == nil {
		e := license.entry(License, "")
		e.Value = licenseTitle(e.Value)
		r.add(e)
	}

	r.add(system.get("build-backend").entry(Build, Backend))
	for _, folder := range system.get("backend-path").items() {
		r.add(folder.entry(Build, BackendPath))
	}
	hooks := map[string]node{
		"hatch_build.py": tool.get("hatch", "build", "hooks", "custom"),
		"build.py":       tool.get("poetry", "build"),
	}
	if hook := tool.get("hatch", "build", "targets", "wheel", "hooks", "custom"); hook.value != nil {
		hooks["hatch_build.py"] = hook
	}
	if strings.HasPrefix(system.get("build-backend").String(), "pdm.") {
		hooks["pdm_build.py"] = system.get("build-backend")
	}
	for usual, hook := range hooks {
		named := path.Clean(hook.or("path").or("script").String())
		for _, file := range []string{named, usual} {
			if hook.value != nil && r.tree.File(file) != nil {
				r.add(Entry{Kind: Build, Name: BuildHook, Value: file, Path: hook.path, Line: hook.line})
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
			visit(section, Entry{Kind: Dependency, Value: strings.TrimRight(line, "\r\n"), Path: path, Line: number})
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
	spans, index, at := token.Python.Lex(text), lines.Split(text), len(text)-len(list)+1
	if token.KindAt(spans, at-1) != token.Plain {
		return
	}
	for _, span := range token.Within(spans, at, len(text)) {
		if strings.Trim(text[at:max(at, int(span.Start))], ", \t\r\n") != "" {
			return
		}
		if at = int(span.End); span.Kind != token.Comment {
			quoted := text[span.Start:span.End]
			value := strings.TrimSuffix(quoted[1:], quoted[:1])
			r.addRequirement(Entry{Kind: Dependency, Value: value, Path: "setup.py", Line: index.LineAt(int(span.Start)) + 1}, ForRuntime)
		}
	}
}
