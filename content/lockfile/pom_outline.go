package lockfile

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"diffpress/content/document"
	"diffpress/content/tree"
)

// A pomOutline is what one POM says of packages, before its properties are filled in. It is made once,
// however many modules inherit it.
type pomOutline struct {
	path      string
	items     []pomItem
	remarks   []dependency
	mentioned map[string]bool // the properties that its text refers to
	versioned map[string]bool // the managementKey of each package that it gives a version
}

// A pomItem is an element that names a package, a repository, or else something that may be a package.
type pomItem struct {
	node    *document.Node
	profile *document.Node // nil outside profiles
	kind    pomKind
	fields  []field
}

type pomKind uint8

const (
	pomDependency pomKind = iota
	pomManaged
	pomTool // a plugin, an extension, or what one of those loads
	pomParent
	pomRepository
	pomSetting
)

const (
	pluginGroup    = "org.apache.maven.plugins" // of a plugin that names none
	pomCoordinates = "groupId artifactId version classifier type scope systemPath "
	pomBuild       = `defaultGoal directory finalName filters resources testResources sources sourceDirectory
		scriptSourceDirectory testSourceDirectory outputDirectory testOutputDirectory`
)

var (
	pomSection = "id activation modules subprojects properties distributionManagement reports " +
		"reporting.excludeDefaults reporting.outputDirectory " + below("build", pomBuild)
	pomFile = rulesOf(map[*rule]string{
		inert: pomSection + below("profiles.profile", pomSection) + `modelVersion groupId artifactId version packaging
			name description url inceptionYear organization licenses developers contributors mailingLists
			prerequisites scm issueManagement ciManagement`,
	})
	pomEntry = rulesOf(map[*rule]string{
		inert: "optional relativePath extensions inherited goals reportSets executions configuration",
		limit: "exclusions",
	})
)

func outlineOf(path string, root *document.Node) *pomOutline {
	o := &pomOutline{path: path, mentioned: map[string]bool{}, versioned: map[string]bool{}}
	project := newTable(root)
	o.mention(root)
	if parent := root.Get("parent"); parent.Exists() {
		o.addPackage(project.at(parent), nil, pomParent)
	}
	o.addSection(project, nil)
	for _, profile := range elements(project, "profiles") {
		o.addSection(profile.open(), profile.Node)
	}
	o.remarks = project.remarks(pomFile)
	return o
}

// elements returns the children of the element that the keys lead to.
func elements(t table, keys ...string) (children []table) {
	for _, key := range keys {
		t = t.at(t.Get(key)).open()
		if t.Kind == document.Text && t.Text == "" {
			t.take()
		}
	}
	for _, child := range t.Children {
		children = append(children, t.at(child))
	}
	return children
}

var propertyPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{([^}]*)\}`) })

func (o *pomOutline) mention(n *document.Node) {
	if strings.Contains(n.Text, "${") {
		for _, match := range propertyPattern().FindAllStringSubmatch(n.Text, -1) {
			o.mentioned[match[1]] = true
		}
	}
	for _, child := range n.Children {
		o.mention(child)
	}
}

// addSection adds what a project or a profile names.
func (o *pomOutline) addSection(section table, profile *document.Node) {
	for _, entry := range elements(section, "dependencies") {
		o.addPackage(entry, profile, pomDependency)
	}
	for _, entry := range elements(section, "dependencyManagement", "dependencies") {
		o.addPackage(entry, profile, pomManaged)
	}
	for _, plugin := range slices.Concat(
		elements(section, "build", "plugins"), elements(section, "build", "pluginManagement", "plugins"),
		elements(section, "build", "extensions"), elements(section, "reporting", "plugins"),
	) {
		for _, entry := range elements(plugin, "dependencies") {
			o.addPackage(entry, profile, pomTool)
		}
		for _, key := range []string{"configuration", "executions", "reportSets"} {
			o.addSettings(plugin.at(plugin.Get(key)), profile)
		}
		o.addPackage(plugin, profile, pomTool)
	}
	for _, repository := range slices.Concat(elements(section, "repositories"), elements(section, "pluginRepositories")) {
		o.items = append(o.items, pomItem{node: repository.take().Node, profile: profile, kind: pomRepository})
	}
}

func (o *pomOutline) addPackage(entry table, profile *document.Node, kind pomKind) {
	for key := range strings.FieldsSeq(pomCoordinates) {
		if value := entry.at(entry.Get(key)); value.Kind == document.Text {
			value.take()
		}
	}
	if entry.Get("version").Text != "" {
		o.versioned[managementKey(entry.Node)] = true
	}
	o.items = append(o.items, pomItem{entry.Node, profile, kind, entry.rest(pomEntry)})
}

// managementKey is what an entry with no version shares with the one that gives it one.
func managementKey(entry *document.Node) string {
	return strings.Join([]string{
		cmp.Or(entry.Get("groupId").Text, pluginGroup), entry.Get("artifactId").Text,
		entry.Get("classifier").Text, cmp.Or(entry.Get("type").Text, "jar"),
	}, " ")
}

// addSettings searches a plugin's configuration, which is the project's own but may make the plugin fetch more.
func (o *pomOutline) addSettings(setting table, profile *document.Node) {
	if setting.has("groupId") && setting.has("artifactId") && (setting.has("version") || setting.Key == "path") {
		o.addPackage(setting, profile, pomTool)
		o.items[len(o.items)-1].fields = nil // the plugin's own words, such as where to put it
		return
	}
	if setting.Text != "" {
		o.items = append(o.items, pomItem{node: setting.Node, profile: profile, kind: pomSetting})
	}
	for _, child := range setting.Children {
		o.addSettings(setting.at(child), profile)
	}
}

func (kind pomKind) use(scope string) tree.Use {
	switch {
	case kind == pomManaged:
		return tree.Use{}
	case kind == pomParent:
		return tree.Use{Relation: tree.Direct}
	case kind == pomTool || scope == "test":
		return tree.Use{Relation: tree.Direct, Scope: tree.Development}
	}
	return tree.Use{Relation: tree.Direct, Scope: tree.RunTime}
}
