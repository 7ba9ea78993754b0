package lockfile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"diffpress/content/document"
	"diffpress/content/tree"
)

// These bound the work that a few small files can cause, since each module repeats what it inherits.
const (
	mostModules = 2000
	mostEntries = 300_000
)

// A reactor is a Maven project: a pom.xml with its modules, and those of their parents that lie beside them.
type reactor struct {
	from         state
	files        map[string]*document.Node // by path
	read         map[string]bool           // the paths of the modules so far
	own          map[string]bool           // their names
	dependencies []dependency
}

// parsePOM reads the versions that a pom.xml and its modules name. What those bring in is not in the file.
func parsePOM(text string, from state) ([]dependency, error) {
	root, err := decodePOM(text)
	if err != nil {
		return nil, err
	}
	r := reactor{from: from, files: map[string]*document.Node{from.name: root}}
	r.read = map[string]bool{}
	r.own = map[string]bool{}
	if err := r.module(from.name); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(r.dependencies, func(d dependency) bool { return r.own[d.Package.Name] }), nil
}

func decodePOM(text string) (*document.Node, error) {
	root, err := document.XML(text)
	if err == nil && (root.Key != "project" || !root.Get("artifactId").Exists()) {
		err = errors.New("it has no <project> with an <artifactId>")
	}
	return root, err
}

// load reads each file once. It returns nil for one that is not there.
func (r *reactor) load(name string) (*document.Node, error) {
	if root, known := r.files[name]; known {
		return root, nil
	} else if len(r.files) > mostModules {
		return nil, fmt.Errorf("it has more than %d modules", mostModules)
	}
	text, err := r.from.text(name)
	r.files[name] = nil
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err == nil {
		var root *document.Node
		root, err = decodePOM(text)
		if err == nil {
			r.files[name] = root
		}
	}
	return r.files[name], inFile(name, err)
}

// pomPath returns the file that a <module> or a <relativePath> means.
func pomPath(beside, target string) string {
	name := path.Join(path.Dir(beside), strings.ReplaceAll(target, `\`, "/"))
	if path.Ext(name) != ".xml" {
		name = path.Join(name, "pom.xml")
	}
	return name
}

// chain returns a module's POM, and then its parents as far as they lie where it says.
func (r *reactor) chain(name string) (document.POM, error) {
	pom := document.POM{r.files[name]}
	for len(pom) < document.MostPOMs {
		parent := pom[len(pom)-1].Get("parent")
		place := parent.Get("relativePath")
		if !parent.Exists() || place.Exists() && place.Text == "" {
			break
		}
		name = pomPath(name, cmp.Or(place.Text, ".."))
		root, err := r.load(name)
		if err != nil && !strings.HasPrefix(name, "../") { // what lies above may be no part of the repository
			return nil, err
		}
		if err != nil || root == nil || !document.IsParent(parent, root) {
			break
		}
		pom = append(pom, root)
	}
	return pom, nil
}

func (r *reactor) module(name string) error {
	if r.read[name] {
		return nil
	}
	r.read[name] = true
	pom, err := r.chain(name)
	if err != nil {
		return err
	}
	expand := pom.Expander()
	r.own[expand("${project.groupId}:${project.artifactId}")] = true
	if parent := pom[len(pom)-1].Get("parent"); parent.Exists() {
		r.add(parent, expand, true)
	}
	r.declare(name, pom)
	for _, section := range withProfiles(pom[0]) {
		for _, module := range slices.Concat(section.Get("modules").Children, section.Get("subprojects").Children) {
			child := pomPath(name, expand(module.Text))
			root, err := r.load(child)
			if err == nil && root == nil {
				const reason = "this module's pom.xml is not there, so its changes are not seen"
				r.dependencies = append(r.dependencies, newCaveat(module.Text, reason))
			} else if err == nil {
				err = r.module(child)
			}
			if err != nil {
				return err
			}
		}
	}
	if len(r.dependencies) > mostEntries {
		return fmt.Errorf("its modules name more than %d dependencies", mostEntries)
	}
	return nil
}

func withProfiles(project *document.Node) []*document.Node {
	return append([]*document.Node{project}, project.Get("profiles").Children...)
}

// declare adds all that a module names or inherits. Every profile counts, since any may be switched on.
func (r *reactor) declare(module string, pom document.POM) {
	first := len(r.dependencies)
	plain := pom.Expander()
	for _, project := range pom {
		r.section(project, plain)
		for _, profile := range project.Get("profiles").Children {
			r.section(profile, pom.Expander(profile))
		}
	}
	// A profile that only sets a property gives another version to what is named outside it.
	for _, profile := range pom[0].Get("profiles").Children {
		if len(profile.Get("properties").Children) > 0 && len(r.dependencies) <= mostEntries {
			r.section(pom[0], pom.Expander(profile))
		}
	}
	r.dependencies = append(r.dependencies[:first], withManagedVersions(module, r.dependencies[first:])...)
}

// section adds what a project or a profile names.
func (r *reactor) section(section *document.Node, expand func(string) string) {
	for _, entry := range section.Get("dependencies").Children {
		d := r.add(entry, expand, false)
		d.use.Scope = tree.RunTime
		if expand(entry.Get("scope").Text) == "test" {
			d.use.Scope = tree.Development
		}
	}
	for _, entry := range section.Get("dependencyManagement", "dependencies").Children {
		r.add(entry, expand, expand(entry.Get("scope").Text) == "import").use = tree.Use{}
	}
	build := section.Get("build")
	for _, list := range []*document.Node{
		build.Get("plugins"), build.Get("pluginManagement", "plugins"), build.Get("extensions"),
		section.Get("reporting", "plugins"),
	} {
		for _, plugin := range list.Children {
			for _, entry := range slices.Concat([]*document.Node{plugin}, plugin.Get("dependencies").Children,
				plugin.Get("configuration", "annotationProcessorPaths").Children) {
				r.add(entry, expand, false).use.Scope = tree.Development
			}
		}
	}
}

// add reads the coordinates of a dependency, a plugin or a parent. The result is valid until the next call.
func (r *reactor) add(entry *document.Node, expand func(string) string, manages bool) *dependency {
	value := func(key string) string { return expand(entry.Get(key).Text) }
	group := value("groupId")
	if entry.Key == "plugin" {
		group = cmp.Or(group, "org.apache.maven.plugins")
	}
	d := declared(group+":"+value("artifactId"), value("version"))
	switch classifier, kind := value("classifier"), value("type"); {
	case value("scope") == "system":
		d.comesFrom(fromFolder, value("systemPath"))
	case kind == "test-jar":
		d.artifact = "*-tests.jar"
	case classifier != "" && !strings.Contains(classifier, "${"):
		d.artifact = "*-" + classifier + "." + cmp.Or(kind, "jar")
	}
	if manages {
		const reason = "it may set the versions of other packages, and those are not compared"
		r.dependencies = append(r.dependencies, newRemark(d.Package.Name, reason, d.Version))
	}
	r.dependencies = append(r.dependencies, d)
	return &r.dependencies[len(r.dependencies)-1]
}

// withManagedVersions drops a module's entries that have no version for those that give them one,
// which take on their use.
func withManagedVersions(module string, entries []dependency) []dependency {
	unversioned := map[string]tree.Use{}
	versioned := map[string]bool{}
	for _, d := range entries {
		if d.Version == "" && !d.remark {
			unversioned[d.Package.Name] = joinUses(unversioned[d.Package.Name], d.use)
		} else if !d.remark {
			versioned[d.Package.Name] = true
		}
	}
	for i := range entries {
		d := &entries[i]
		d.use = joinUses(d.use, unversioned[d.Package.Name])
		d.dependents = []string{module}
	}
	return slices.DeleteFunc(entries, func(d dependency) bool {
		return d.Version == "" && !d.remark && versioned[d.Package.Name]
	})
}
