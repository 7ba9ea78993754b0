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

// These bound the work that a few small files can cause, since a module may vary what it inherits.
const (
	mostModules  = 2000
	mostEntries  = 300_000
	mostPOMSteps = 6_000_000
)

// A reactor is a Maven project: a pom.xml with its modules, and those of their parents that lie beside them.
type reactor struct {
	from         state
	files        map[string]*document.Node // by path
	read         map[string]bool           // the paths of the modules so far
	own          map[string]string         // their versions, by name
	outlines     map[*document.Node]*pomOutline
	declared     map[declaration]bool
	uses         map[string]tree.Use // of the packages that some module names with no version
	heirs        []*document.Node    // the POMs that have a parent outside the project
	dependencies []dependency
	steps        int
}

// parsePOM reads the versions that a pom.xml and its modules name. What those bring in is not in the file.
func parsePOM(text string, from state) ([]dependency, error) {
	root, err := decodePOM(text)
	if err != nil {
		return nil, err
	}
	r := reactor{
		from:     from,
		files:    map[string]*document.Node{from.name: root},
		read:     map[string]bool{},
		own:      map[string]string{},
		outlines: map[*document.Node]*pomOutline{root: outlineOf(from.name, root)},
		declared: map[declaration]bool{},
		uses:     map[string]tree.Use{},
	}
	if err := r.module(from.name); err != nil {
		return nil, err
	}
	r.dependencies = append(r.dependencies, r.propertiesForOthers()...)
	for i := range r.dependencies {
		d := &r.dependencies[i]
		d.use = joinUses(d.use, r.uses[d.Package.Name])
		d.isIdle = d.use.Relation != tree.Direct
	}
	return slices.DeleteFunc(r.dependencies, r.isOwn), nil
}

// isOwn reports whether the project builds a package itself. Another release of a module is downloaded.
func (r *reactor) isOwn(d dependency) bool {
	version, isModule := r.own[d.Package.Name]
	return isModule && (d.Skip != "" || d.Version == version || strings.HasSuffix(d.Version, "-SNAPSHOT"))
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
			r.outlines[root] = outlineOf(name, root)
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
	r.own[expand("${project.groupId}:${project.artifactId}")] = expand("${project.version}")
	r.declare(pom)
	if r.steps > mostPOMSteps || len(r.dependencies) > mostEntries {
		return fmt.Errorf("its modules name more than %d dependencies, or vary them in too many ways", mostEntries)
	}
	for _, module := range r.modulesOf(name) {
		child := pomPath(name, expand(module))
		root, err := r.load(child)
		if err == nil && root == nil {
			reason := "the module " + Quote(module) + " has no pom.xml here, so its changes are not seen"
			r.dependencies = append(r.dependencies, newRemark("", risk, reason, child))
		} else if err == nil {
			err = r.module(child)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// modulesOf returns what a POM lists as its modules. From model 4.1.0, one that has no list takes in
// every subfolder with a POM.
func (r *reactor) modulesOf(name string) (modules []string) {
	project := r.files[name]
	for _, section := range withProfiles(project) {
		for _, module := range slices.Concat(section.Get("modules").Children, section.Get("subprojects").Children) {
			modules = append(modules, module.Text)
		}
	}
	hasList := project.Get("modules").Exists() || project.Get("subprojects").Exists()
	if hasList || project.Get("packaging").Text != "pom" || project.Get("modelVersion").Text == "4.0.0" {
		return modules
	}
	for _, folder := range r.from.list(path.Dir(name)) {
		if slices.Contains(r.from.list(path.Join(path.Dir(name), folder)), "pom.xml") {
			modules = append(modules, folder)
		}
	}
	return modules
}

func withProfiles(project *document.Node) []*document.Node {
	return append([]*document.Node{project}, project.Get("profiles").Children...)
}
