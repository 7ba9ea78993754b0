package lockfile

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"diffpress/content/document"
)

func mutationsOf(files memory, random *rand.Rand) (all []mutation) {
	for _, name := range sortedKeys(files) {
		root, write := parseForMutation(name, files[name])
		if root == nil {
			all = append(all, mutateLines(name, files[name], random)...)
			continue
		}
		mutateNode(root, "", random, func(about, detail string) {
			all = append(all, mutation{about, detail, name, write(root)})
		})
	}
	return all
}

// parseForMutation returns nil for a file of lines.
func parseForMutation(name, text string) (root *document.Node, write func(*document.Node) string) {
	switch ending := filepath.Ext(name); {
	case strings.HasPrefix(text, "{"):
		return must(jsonWithComments(text)), writeJSON
	case ending == ".yaml" || strings.Contains(text, "__metadata:"):
		return must(document.YAML(text, false)).Children[0], func(n *document.Node) string { return writeLines(n, ": ", writeJSON) }
	case ending == ".toml" || strings.Contains(text, "[[package]]"):
		return must(document.TOML(text)), func(n *document.Node) string { return writeLines(n, " = ", writeTOML) }
	case ending == ".xml":
		return must(document.XML(text)), writeXML
	}
	return nil, nil
}

// mutateNode makes each change below a node in turn, calls emit, and takes it back.
func mutateNode(n *document.Node, at string, random *rand.Rand, emit func(about, detail string)) {
	children := n.Children
	for i, child := range children {
		name := child.Key
		if n.Kind == document.List {
			name = fmt.Sprint(i)
		}
		n.Children = slices.Delete(slices.Clone(children), i, i+1)
		emit("remove "+at+name, "")
		n.Children = children
		if child.Kind == document.Table || child.Kind == document.List {
			mutateNode(child, at+name+"/", random, emit)
			continue
		}
		was := child.Text
		for range 4 {
			var verb string
			child.Text, verb = mutateText(child, random)
			emit(verb+" "+at+name, child.Text)
			child.Text = was
		}
	}
	added := &document.Node{Kind: document.Text, Text: "1.0"}
	if n.Kind == document.Table {
		added.Key = "novel"
	}
	n.Children = append(slices.Clone(children), added)
	emit("add "+at+"novel", "")
	n.Children = children
}

var letterOrDigit = regexp.MustCompile(`[a-z0-9]`)

var folderOfURL = regexp.MustCompile(`^[^/]*(http)://127[^/]+(/pypi/simple/?$|/[^#]*/)`)

var groupsOfLine = regexp.MustCompile(`(=\w+Classpath.*|// indirect)$`)

// mutateText alters one letter or digit. The verb is "move" if that is in the scheme or the folders of a test
// registry's URL, and "regroup" if it is in what a line says of a package's use.
func mutateText(n *document.Node, random *rand.Rand) (text, verb string) {
	if n.Kind == document.Bool {
		return fmt.Sprint(n.Is(false)), "change"
	}
	places := letterOrDigit.FindAllStringIndex(n.Text, -1)
	if len(places) == 0 {
		return n.Text + "x", "change"
	}
	at := places[random.IntN(len(places))][0]
	choices := "abcdef"
	if n.Text[at] <= '9' {
		choices = "123456789"
	}
	choices = strings.ReplaceAll(choices, n.Text[at:at+1], "")
	verb = "change"
	for name, pattern := range map[string]*regexp.Regexp{"move": folderOfURL, "regroup": groupsOfLine} {
		for group := range slices.Chunk(pattern.FindStringSubmatchIndex(n.Text), 2) {
			if group[0] <= at && at < group[1] && (group[0] > 0 || group[1] <= len("http")) {
				verb = name
			}
		}
	}
	return n.Text[:at] + string(choices[random.IntN(len(choices))]) + n.Text[at+1:], verb
}

func mutateLines(name, text string, random *rand.Rand) (all []mutation) {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if strings.TrimSpace(line) == "" {
			continue
		}
		with := func(verb, detail string, replacement ...string) {
			changed := slices.Replace(slices.Clone(lines), i, i+1, replacement...)
			all = append(all, mutation{verb + " " + line, detail, name, strings.Join(changed, "\n")})
		}
		with("remove", "")
		indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
		with("add", "after it", line, indent+`novel "1.0"`)
		for range 8 {
			changed, verb := mutateText(&document.Node{Kind: document.Text, Text: line}, random)
			with(verb, changed, changed)
		}
	}
	return all
}

func writeJSON(n *document.Node) string { return writeInline(n, ": ") }
func writeTOML(n *document.Node) string { return writeInline(n, " = ") }

func writeInline(n *document.Node, sign string) string {
	var members []string
	for _, child := range n.Children {
		member := writeInline(child, sign)
		if n.Kind == document.Table {
			member = string(must(json.Marshal(child.Key))) + sign + member
		}
		members = append(members, member)
	}
	switch n.Kind {
	case document.Table:
		return "{" + strings.Join(members, ", ") + "}"
	case document.List:
		return "[" + strings.Join(members, ", ") + "]"
	case document.Text:
		return string(must(json.Marshal(n.Text)))
	case document.Missing:
		return "null"
	}
	return n.Text
}

func writeLines(root *document.Node, sign string, write func(*document.Node) string) (text string) {
	for _, child := range root.Children {
		text += strings.Replace(fmt.Sprintf("%q", child.Key), `"__metadata"`, "__metadata", 1) + sign + write(child) + "\n"
	}
	return text
}

func writeXML(n *document.Node) string {
	text := n.Text
	for _, child := range n.Children {
		text += writeXML(child)
	}
	return "<" + n.Key + ">" + text + "</" + n.Key + ">"
}
