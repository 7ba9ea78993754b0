package pins

import (
	"path"
	"regexp"
	"strings"

	"diffpress/content/document"
	"diffpress/content/lockfile"
	"diffpress/content/tree"
)

const gitHub = "https://github.com/"

func isWorkflow(file string) bool {
	return path.Dir(file) == ".github/workflows" && (path.Ext(file) == ".yml" || path.Ext(file) == ".yaml")
}

func isAction(file string) bool { return hasName("action.yml", "action.yaml")(file) }

// A workflowReader collects what the steps of a workflow or of a composite action use.
type workflowReader struct {
	contents
	file    string
	lines   []string
	outputs map[string]map[string][]int // the lines that read them, by "steps.ID" or "needs.ID" and by name
}

func readWorkflow(s *state, file, text string) (contents, error) {
	root, lines, err := parseYAML(text)
	r := workflowReader{file: file, lines: lines, outputs: findOutputs(lines)}
	for id, job := range root.Get("jobs").Fields() {
		r.use(job, "needs."+id)
		r.steps(job.Get("steps"))
		r.image(job.Get("container").Or("image").Text)
		for _, service := range job.Get("services").Fields() {
			r.image(service.Or("image").Text)
		}
	}
	s.lock().apply(file, r.pins)
	return r.contents, err
}

func readAction(_ *state, file, text string) (contents, error) {
	root, lines, err := parseYAML(text)
	if err != nil && !strings.Contains(text, "runs") { // other tools have files of that name too
		return contents{}, nil
	}
	r := workflowReader{file: file, lines: lines, outputs: findOutputs(lines)}
	r.steps(root.Get("runs", "steps"))
	if image, isPulled := strings.CutPrefix(root.Get("runs", "image").Text, "docker://"); isPulled {
		r.image(image)
	}
	return r.contents, err
}

func (r *workflowReader) steps(list *document.Node) {
	for _, step := range list.Items() {
		r.use(step, "steps."+step.Get("id").Text)
		for _, inner := range step.Fields() { // a group of steps
			if inner.Kind == document.List {
				r.steps(inner)
			}
		}
	}
}

var actionReference = regexp.MustCompile(`^([\w.-]+/[\w.-]+)(?:/([^@]*))?@([^@\s$]+)$`)

// use reads the "uses" of a step or a job. Context is what an expression calls it.
func (r *workflowReader) use(step *document.Node, context string) {
	uses := step.Get("uses")
	text := strings.ReplaceAll(strings.TrimSpace(uses.String()), `\`, "/")
	if image, isImage := strings.CutPrefix(text, "docker://"); isImage {
		r.image(image)
		return
	}
	if text == "" || strings.HasPrefix(text, "./") || strings.HasPrefix(text, "$/") { // the project's own code
		return
	}
	parts := actionReference.FindStringSubmatch(text)
	if parts == nil {
		reason := "it uses " + lockfile.Quote(text) + ", which diffpress cannot read"
		r.remarks = append(r.remarks, remark{level: lockfile.High, reason: reason, detail: text})
		return
	}
	address := gitHub + strings.ToLower(parts[1])
	used := &tree.Step{
		Target: strings.Trim(path.Clean("/"+parts[2]), "/"), Path: r.file, Line: uses.Line,
		Inputs: linesByName(step.Get("with")), Outputs: r.outputs[strings.ToLower(context)],
	}
	if secrets := step.Get("secrets"); secrets.Text != "inherit" {
		used.Secrets = linesByName(secrets)
	}
	r.pins = append(r.pins, Pin{
		Address: address, Revision: parts[3], Path: r.file, Step: used, Comment: commentOn(r.lines, uses.Line),
		Claims: true, slot: address, routine: true,
	})
}

func (r *workflowReader) image(name string) {
	if name != "" {
		r.remarks = append(r.remarks, imageRemark(name))
	}
}

func imageRemark(name string) remark {
	reason := "it runs the image " + lockfile.Quote(name) + ", and diffpress does not compare images"
	return remark{level: lockfile.Notice, reason: reason, detail: name}
}

func linesByName(table *document.Node) map[string]int {
	lines := map[string]int{}
	for name, value := range table.Fields() {
		lines[strings.ToLower(name)] = value.Line
	}
	return lines
}

var outputReference = regexp.MustCompile(`\b((?:steps|needs)\.[\w-]+)\.outputs(?:\.|\[')([\w-]+)`)

func findOutputs(lines []string) map[string]map[string][]int {
	found := map[string]map[string][]int{}
	for i, line := range lines {
		for _, match := range outputReference.FindAllStringSubmatch(strings.ToLower(line), -1) {
			context, name := match[1], match[2]
			if found[context] == nil {
				found[context] = map[string][]int{}
			}
			found[context][name] = append(found[context][name], i+1)
		}
	}
	return found
}
