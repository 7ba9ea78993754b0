package lockfile

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"diffpress/content/document"
)

// A declaration is an item of a POM with one set of values for its properties.
type declaration struct {
	node   *document.Node
	values string
}

// declare adds all that a module names or inherits. Every profile counts, since any may be switched on.
//
// A POM's items are added once for each set of values that they can have. So a module adds those of a parent
// again only if it, or one of its profiles, sets a property that the parent refers to.
func (r *reactor) declare(pom document.POM) {
	for at := len(pom) - 1; at > 0; at-- {
		if key := (declaration{node: pom[at]}); !r.declared[key] {
			r.declare(pom[at:])
		}
	}
	if r.declared[declaration{node: pom[0]}] {
		return
	}
	r.declared[declaration{node: pom[0]}] = true
	r.dependencies = append(r.dependencies, r.outlines[pom[0]].remarks...)
	if pom[len(pom)-1].Get("parent").Exists() {
		r.heirs = append(r.heirs, pom[0])
	}
	r.declareWith(pom, pom, r.bearsOn(pom[1:], pom[0]))
	for at, project := range pom {
		for _, profile := range project.Get("profiles").Children {
			r.steps++
			if r.bearsOn(pom, profile) && r.steps < mostPOMSteps {
				// A profile's properties beat those of its own POM, but not those of a module below.
				scopes := slices.Insert(slices.Clone(pom), at, profile)
				r.declareWith(pom, scopes, at == 0 && r.bearsOn(pom[1:], profile))
			}
		}
	}
}

// bearsOn reports whether a project or a profile sets a property to which one of the POMs refers.
func (r *reactor) bearsOn(pom document.POM, section *document.Node) bool {
	var names []string
	for name := range section.Get("properties").Fields() {
		names = append(names, name)
	}
	if own := section.Get("version"); own.Exists() && own.Text != section.Get("parent", "version").Text {
		names = append(names, "project.version")
	}
	r.steps += len(names)
	return slices.ContainsFunc(pom, func(project *document.Node) bool {
		return slices.ContainsFunc(names, func(name string) bool { return r.outlines[project].mentioned[name] })
	})
}

// declareWith adds a module's items, and perhaps those that it inherits, with the properties of the scopes.
func (r *reactor) declareWith(pom, scopes document.POM, inherited bool) {
	expand := pom.Expander(scopes...)
	for at, project := range pom {
		if at > 0 && !inherited {
			break
		}
		for _, item := range r.outlines[project].items {
			r.steps++
			if item.profile != nil && item.profile.Get("properties").Exists() && !slices.Contains(scopes, item.profile) {
				r.addItem(pom, item, pom.Expander(slices.Insert(slices.Clone(scopes), 0, item.profile)...))
			} else {
				r.addItem(pom, item, expand)
			}
		}
	}
}

func (r *reactor) addItem(pom document.POM, item pomItem, expand func(string) string) {
	value := func(key string) string { return expand(item.node.Get(key).Text) }
	values := []string{expand(item.node.Text), value("url")}
	for key := range strings.FieldsSeq(pomCoordinates) {
		values = append(values, value(key))
	}
	key := declaration{item.node, strings.Join(values, "\n")}
	if r.declared[key] {
		return
	}
	r.declared[key] = true
	switch item.kind {
	case pomRepository:
		place := cmp.Or(hostOf(value("url")), "an address that is set elsewhere")
		reason := "Maven may now take any package from the repository " + Quote(value("id")) + " at " + place
		remark := newIndexRemark(reason, value("url"), value("url")+spellWithout(item.node, "name"))
		r.dependencies = append(r.dependencies, remark)
	case pomSetting:
		if mayNamePackage(item.node.Key, values[0]) && !strings.Contains(item.node.Text, "${project.") {
			reason := "a plugin's setting " + Quote(item.node.Key) + " changed, and may name something that it fetches"
			r.dependencies = append(r.dependencies, newRemark("", addition, reason, values[0]))
		}
	default:
		r.addPackage(pom, item, value)
	}
}

func spellWithout(n *document.Node, key string) string {
	children := slices.DeleteFunc(slices.Clone(n.Children), func(child *document.Node) bool { return child.Key == key })
	return spellNode(&document.Node{Kind: document.Table, Children: children})
}

var fetchedPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[\w.-]+:[\w.-]+:(\w+:)*\d|^https?://\S+\.(jar|zip|gz|tgz|sh|exe)$`)
})

// mayNamePackage spots a tool's version, coordinates in one word, and the address of a download.
func mayNamePackage(key, value string) bool {
	return fetchedPattern().MatchString(value) || strings.HasSuffix(strings.ToLower(key), "version") && isVersion(value)
}

// addPackage reads the coordinates of a dependency, a plugin or a parent.
func (r *reactor) addPackage(pom document.POM, item pomItem, value func(key string) string) {
	group := value("groupId")
	if item.node.Key == "plugin" {
		group = cmp.Or(group, pluginGroup)
	}
	d := declared(group+":"+value("artifactId"), value("version"))
	d.use = item.kind.use(value("scope"))
	d.dependents = []string{r.outlines[pom[0]].path}
	d.fields = item.fields
	classifier := value("classifier")
	kind := cmp.Or(value("type"), "jar")
	switch {
	case value("scope") == "system":
		d.skip(High, "it comes from a local path", value("systemPath"))
	case kind == "test-jar":
		d.artifact = "*-tests.jar"
	case classifier != "" && !strings.Contains(classifier, "${"):
		d.artifact = "*-" + classifier + "." + kind
	}
	if classifier != "" || kind != "jar" && kind != "pom" {
		d.fields = append(slices.Clip(d.fields), field{"classifier or type", classifier + "." + kind, otherFile})
	}
	isManaged := slices.ContainsFunc(pom, func(project *document.Node) bool {
		return r.outlines[project].versioned[managementKey(item.node)]
	})
	switch {
	case item.kind == pomParent && item.node != pom[len(pom)-1].Get("parent"): // it is one of the project's files
		return
	case value("version") == "" && isManaged && value("scope") != "system": // the entry with the version stands for it
		r.uses[d.Package.Name] = joinUses(r.uses[d.Package.Name], d.use)
		for _, f := range item.fields {
			r.dependencies = append(r.dependencies, newRemark(d.Package.Name, f.rule, f.reason(), f.value))
		}
		return
	case item.kind == pomParent || value("scope") == "import":
		const reason = "it may set the versions of other packages, and those are not compared"
		r.dependencies = append(r.dependencies, newRemark(d.Package.Name, addition, reason, value("version")))
	}
	r.dependencies = append(r.dependencies, d)
}

// propertiesForOthers returns remarks on versions that no file of the project refers to, since a parent
// from outside may.
func (r *reactor) propertiesForOthers() (remarks []dependency) {
	mentioned := map[string]bool{}
	for _, outline := range r.outlines {
		maps.Copy(mentioned, outline.mentioned)
	}
	for _, project := range r.heirs {
		for _, section := range withProfiles(project) {
			for name, value := range section.Get("properties").Fields() {
				reason := "the property " + Quote(name) + " changed, by which a parent may choose a version"
				remark := newRemark("", addition, reason, value.Text)
				remark.quiet = mentioned[name]
				if strings.Contains(strings.ToLower(name), "version") {
					remarks = append(remarks, remark)
				}
			}
		}
	}
	return remarks
}
