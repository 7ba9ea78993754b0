package pkginfo

import (
	"strings"

	"diffpress/content/document"
	"diffpress/content/ecosystem"
)

// Pyproject returns the pyproject.toml at the package's root.
func (i *Info) Pyproject() Document { return i.document(Pyproject, document.TOML) }

func readPyproject(r *reading) {
	root := r.checked(r.Pyproject())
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
		group = Abridged(group)
		for name, target := range table.Fields() {
			r.add(root.entry(target, EntryPoint, group+" "+name))
		}
	}
	r.add(root.entry(project.Get("requires-python"), Runtime, "python"))
	if stated := project.Get("license").Or("text"); !stated.Get("file").Exists() {
		r.add(licenseField(root.entry(stated, License, "")))
	}

	readBuildSteps(r, root)
}

func readEntryPoints(r *reading, path string) {
	heading := ""
	group := ""
	r.sections(path, func(section string, e Entry) {
		if section != heading {
			heading = section
			group = Abridged(section)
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

// readSetupConfig reads install_requires from setup.cfg.
func readSetupConfig(r *reading) {
	option := ""
	r.sections(SetupConfig, func(section string, e Entry) {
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
}

// SetupRequirement makes a declaration of a requirement that stands at a line of setup.py.
// Its Value is empty if the text states none.
func SetupRequirement(text string, line int) Entry {
	r := &reading{ecosystem: ecosystem.PyPI}
	r.addRequirement(Entry{Value: withoutComment(text), Path: SetupScript, Line: line}, ForRuntime)
	if len(r.entries) == 0 {
		return Entry{}
	}
	return r.entries[0]
}
