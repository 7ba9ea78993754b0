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
	r.addOtherFields(root, root.Node, "", pyprojectFields)
	// Of the tools that have settings here, only those that the build system names run for a dependent.
	named := buildSystemWords(system)
	for name, settings := range root.Get("tool").Fields() {
		isDefault := name == "setuptools" && !system.Get("build-backend").Exists()
		if isDefault || named[ecosystem.PyPI.Normalize(name)] {
			r.addOtherFields(root, settings, "tool."+name+".", buildToolFields)
		}
	}
}

var (
	pyprojectFields = fields(
		// Declared by readPyproject.
		`project.dependencies project.optional-dependencies project.scripts project.gui-scripts project.entry-points
		project.requires-python project.license* build-system.requires build-system.build-backend build-system.backend-path tool`,
		// About the package, or only for its own project.
		`project.name project.version project.description project.readme project.authors project.maintainers project.keywords
		project.classifiers project.urls project.dynamic project.import-name* dependency-groups`,
	)
	// The back ends that also manage a project keep its description and its development settings in the same table.
	buildToolFields = fields(`name version description readme authors maintainers keywords classifiers urls homepage
		documentation repository license dependencies extras envs group dev-dependencies`)
)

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

// readSetupConfig reads the options in setup.cfg.
func readSetupConfig(r *reading) {
	const longestKey = 100 // which is copied to each line of its value
	option := ""
	r.sections(SetupConfig, func(section string, e Entry) {
		if at := strings.IndexAny(e.Value, "=:"); at >= 0 && e.Value[0] != ' ' && e.Value[0] != '\t' {
			option = strings.ReplaceAll(strings.TrimSpace(e.Value[:at]), "-", "_")
			e.Value = e.Value[at+1:]
		}
		e.Value = withoutComment(e.Value)
		switch {
		case section == "options" && option == "install_requires" && !strings.HasPrefix(strings.TrimSpace(e.Value), "file:"):
			r.addRequirement(e, ForRuntime)
		case strings.HasPrefix(section, "options"):
			e.Kind = Field
			e.Name = section[:min(len(section), longestKey)] + "." + option[:min(len(option), longestKey)]
			r.add(e)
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
