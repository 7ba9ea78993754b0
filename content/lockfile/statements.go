package lockfile

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"diffpress/content/document"
)

// A statement is a part of an unread file that may name a dependency.
type statement struct {
	name    string // the dependency's, if that can be told
	address string // if it names a repository or a URL for it
	text    string

	// These are known for a file of tables and lists.
	section string // the path at which it was searched for
	want    want
}

// eachLine finds the lines that match a pattern, whose groups called "name" hold the dependency's.
func eachLine(expression string) func(string) []statement {
	pattern := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
	return func(text string) (found []statement) {
		for line := range strings.Lines(strings.ReplaceAll(text, "\\\n", " ")) {
			line = strings.Join(strings.Fields(line), " ")
			isComment := strings.HasPrefix(line, "//") || strings.HasPrefix(line, "* ") ||
				strings.HasPrefix(line, "#") && !strings.Contains(line, "syntax=")
			match := pattern().FindStringSubmatch(line)
			if match == nil || isComment {
				continue
			}
			s := statement{text: strings.TrimSuffix(line, ",")}
			for i, group := range pattern().SubexpNames() {
				if group == "name" {
					s.name += match[i]
				}
			}
			found = append(found, s)
		}
		return found
	}
}

// eachValue finds the members of the tables and lists at the paths.
func eachValue(read func(string) (*document.Node, error), paths string) func(string) []statement {
	return func(text string) (found []statement) {
		root, err := read(text)
		if err != nil {
			return []statement{{text: text}}
		}
		for path := range strings.FieldsSeq(paths) {
			for _, section := range nodesAt(root, strings.Split(path, ".")) {
				for _, member := range membersOf(section) {
					found = append(found, statementOf(path, member))
				}
			}
		}
		return found
	}
}

func nodesAt(n *document.Node, path []string) (found []*document.Node) {
	if len(path) == 0 {
		return []*document.Node{n}
	}
	for key, child := range n.Fields() {
		if path[0] == "*" || path[0] == key {
			found = append(found, nodesAt(child, path[1:])...)
		}
	}
	return found
}

func membersOf(section *document.Node) []*document.Node {
	if section.Kind == document.Table {
		return section.Children
	}
	return section.Items()
}

var addressPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:[a-z+]+://|\b(?:github|gitlab|bitbucket):|git@)[^\s"#]+|^[\w-]+/[\w.-]+`)
})

// statementOf reads `name = wanted`, or a requirement in a list.
func statementOf(section string, n *document.Node) statement {
	s := statement{name: n.Key, text: n.Key + " " + n.String(), section: section, want: wantOf(n)}
	s.name = cmp.Or(s.name, s.want.name)
	if n.Get("path").Exists() { // its version is the project's own
		s.text = n.Key + " " + n.Get("path").String()
	}
	s.address = addressPattern().FindString(n.String())
	return s
}
