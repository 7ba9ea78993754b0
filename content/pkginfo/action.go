package pkginfo

import (
	"path"
	"slices"
	"strings"

	"diffpress/content/document"
	"diffpress/content/ecosystem"
)

// An Action is the file that describes a GitHub action, or a reusable workflow.
type Action struct {
	Document
	Target string // as a workflow names it after the repository: a folder, "" for the top one, or a workflow's file
}

// IsWorkflow reports whether it is a reusable workflow, whose commands run among its caller's files.
func (a Action) IsWorkflow() bool { return isWorkflowFile(a.Target) }

func isWorkflowFile(target string) bool { return path.Dir(target) == ".github/workflows" }

// Section returns the table of its "inputs", "outputs" or "secrets".
func (a Action) Section(name string) *document.Node {
	if a.IsWorkflow() {
		return a.Get("on", "workflow_call", name)
	}
	return a.Get(name)
}

// Steps returns those of a composite action, or a workflow's jobs with theirs.
func (a Action) Steps() []*document.Node {
	steps := slices.Clone(a.Get("runs", "steps").Items())
	for _, job := range a.Get("jobs").Fields() {
		steps = append(append(steps, job), job.Get("steps").Items()...)
	}
	return steps
}

// Actions returns those that the tree is used as, as far as it has them. A commit that is not said to be used so
// is the action in its top folder, if it has one.
func (i *Info) Actions() (actions []Action) {
	targets := i.tree.Pin.Targets()
	if targets == nil && i.tree.Package.Ecosystem == ecosystem.Git {
		targets = []string{""}
	}
	for _, target := range targets {
		if action, exists := i.Action(target); exists {
			actions = append(actions, action)
		}
	}
	return actions
}

// Action looks for a target's file as a runner does. A lone Dockerfile is an action too, if a step uses it so.
func (i *Info) Action(target string) (action Action, exists bool) {
	if isWorkflowFile(target) {
		return Action{i.document(target, firstYAML), target}, i.tree.File(target) != nil
	}
	for _, name := range []string{"action.yml", "action.yaml"} {
		if file := path.Join(target, name); i.tree.File(file) != nil {
			return Action{i.document(file, firstYAML), target}, true
		}
	}
	for _, name := range []string{"Dockerfile", "dockerfile"} {
		if file := path.Join(target, name); i.tree.File(file) != nil && i.tree.Pin.Steps != nil {
			return Action{Document{Node: &document.Node{}, Path: file}, target}, true
		}
	}
	return Action{}, false
}

func firstYAML(text string) (*document.Node, error) {
	documents, err := document.YAML(strings.TrimPrefix(text, "\ufeff"), true)
	if len(documents.Children) == 0 {
		return &document.Node{}, err
	}
	return documents.Children[0], err
}

// readActions declares how each action runs, and what it brings in.
func readActions(r *reading) {
	actions := r.Actions()
	isNode := func(a Action) bool { return strings.HasPrefix(strings.ToLower(a.Get("runs", "using").Text), "node") }
	if r.tree.Pin.Steps != nil && !slices.ContainsFunc(actions, func(a Action) bool { return !isNode(a) }) {
		// A runner only starts such an action's scripts. It installs nothing, and brings its own Node.
		r.entries = slices.DeleteFunc(r.entries, func(e Entry) bool { return e.Kind != Dependency && e.Kind != License })
	}
	r.ecosystem = ecosystem.Git
	for _, action := range actions {
		r.checked(action.Document)
		for key, value := range action.Get("runs").Fields() {
			e := action.entry(value, EntryPoint, path.Join(action.Target, "runs."+key))
			if key == "using" {
				e.Kind = Runtime
			}
			if key != "steps" {
				r.add(e)
			}
		}
		for _, step := range action.Steps() {
			readUses(r, action, step.Get("uses"))
		}
		if image := action.Get("runs", "image"); image.Exists() {
			readBaseImages(r, path.Join(action.Target, image.Text))
		}
	}
}

// readUses declares an action or an image that a step brings in. The pin of the outer action does not hold it.
func readUses(r *reading, action Action, uses *document.Node) {
	name, ref, hasRef := strings.Cut(uses.Text, "@")
	if image, isImage := strings.CutPrefix(uses.Text, "docker://"); isImage {
		name, _, _ = strings.Cut(strings.Replace(image, "@", ":", 1), ":")
		ref = uses.Text
	} else if !hasRef {
		return
	}
	e := action.entry(uses, Dependency, strings.ToLower(name))
	e.Value = ref
	e.Scope = ForRuntime
	e.Automatic = true
	r.add(e)
}

// readBaseImages declares what a Dockerfile starts from. A runner builds it on each run, and pulls those anew.
func readBaseImages(r *reading, dockerfile string) {
	if r.tree.File(dockerfile) != nil {
		r.unread = append(r.unread, "what the action's Dockerfile installs")
	}
	r.sections(dockerfile, func(_ string, line Entry) {
		words := slices.DeleteFunc(strings.Fields(line.Value), func(word string) bool { return strings.HasPrefix(word, "--") })
		if len(words) > 1 && strings.EqualFold(words[0], "FROM") {
			line.Kind = Runtime
			line.Name = "base image"
			line.Value = words[1]
			r.add(line)
		}
	})
}
