package rules

import (
	"cmp"
	"strconv"
	"strings"

	"diffpress/content/document"
)

// A setting is one value of a file. A file is read as a set of them, so its layout and order make no difference.
type setting struct {
	name  string // the keys that lead to it, with dots between them
	value string
	turn  int // how many later lines set the same name, and so overrule it
}

// readWith reads a file of tables and lists.
func readWith(parse func(string) (*document.Node, error)) func(string) ([]setting, error) {
	return func(text string) ([]setting, error) {
		root, err := parse(text)
		return flatten(nil, "", root), err
	}
}

func readYAML(text string) (settings []setting, err error) {
	documents, err := document.YAML(text, true)
	for _, root := range documents.Items() {
		settings = flatten(settings, "", root)
	}
	return settings, err
}

// flatten adds each value below n. The values of a list share its name. A table in a list goes by what
// it is about, as a manifest's entry does, and else by its place, since the order of indexes counts.
func flatten(settings []setting, name string, n *document.Node) []setting {
	if n.Kind != document.List && n.Kind != document.Table && n.Exists() {
		return append(settings, setting{name: name, value: n.Text})
	}
	for i, child := range n.Children {
		step := child.Key
		if n.Kind == document.List && child.Kind == document.Table {
			about := cmp.Or(child.Get("package").Text, child.Get("lockfile").Text, child.Get("archives").Text,
				child.Get("to").Text, child.Get("signal").Text, strconv.Itoa(i+1))
			step = "[" + about + "]"
		}
		if name != "" && step != "" {
			step = "." + step
		}
		settings = flatten(settings, name+step, child)
	}
	return settings
}

// readLines reads a file of names and values, one a line, with sections in brackets. It leaves out only blank
// lines and comments, so no reading of the file's own tool can find more in it.
func readLines(separators string) func(string) ([]setting, error) {
	return func(text string) (settings []setting, _ error) {
		section := ""
		for _, line := range strings.Split(text, "\n") {
			line = strings.TrimSpace(line)
			switch {
			case line == "" || line[0] == '#' || line[0] == ';':
			case line[0] == '[' && strings.HasSuffix(line, "]"):
				section = strings.Trim(line, "[]") + "."
			default:
				end := strings.IndexAny(line+separators, separators)
				name := section + strings.Trim(line[:end], " \t\"'")
				value := strings.Trim(line[min(end+1, len(line)):], " \t\"'")
				settings = append(settings, setting{name: name, value: value})
			}
		}
		later := map[string]int{}
		for i := len(settings) - 1; i >= 0; i-- {
			if name := settings[i].name; !strings.HasSuffix(name, "[]") { // which adds to a list
				settings[i].turn = later[name]
				later[name]++
			}
		}
		return settings, nil
	}
}
