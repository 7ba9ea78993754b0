package manifest

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"
)

const (
	// maxExpanded bounds the manifest with its aliases written out: each value
	// costs its length and nodeCost, every time it is reached.
	maxExpanded = 64 << 20
	nodeCost    = 16

	maxMergeDepth = 32
	maxMistakes   = 1000
)

// A reader takes typed values from YAML nodes, and collects what is wrong with them.
// A value with a mistake reads as its zero value. A nil node is an absent key.
type reader struct {
	file, dir string
	signals   []string
	budget    int

	mistakes Mistakes
	reported map[Mistake]bool // an aliased value is wrong once, however often it is used
}

func (r *reader) fail(n *yaml.Node, message, hint string) { r.failAt(n.Line, n.Column, message, hint) }

func (r *reader) failAt(line, column int, message, hint string) {
	r.report(Mistake{Position: Position{r.file, line, column}, Message: message, Advice: hint})
}

func (r *reader) report(mistake Mistake) {
	if r.budget < 0 || r.reported[mistake] {
		return
	}
	if len(r.mistakes) == maxMistakes {
		mistake.Message = fmt.Sprintf("stopped after %d mistakes",
			maxMistakes)
		mistake.Advice = "mend those above, and run again"
		r.budget = -1
	}
	if r.reported == nil {
		r.reported = map[Mistake]bool{}
	}
	r.reported[mistake] = true
	r.mistakes = append(r.mistakes, &mistake)
}

// failWith reports another package's error, with its hint if it has one.
func (r *reader) failWith(n *yaml.Node, err error, hint string) {
	if hinted, is := errors.AsType[interface {
		error
		Hint() string
	}](err); is && hinted.Hint() != "" {
		hint = hinted.Hint()
	}
	r.fail(n, err.Error(), hint)
}

// reach follows an alias. Once the budget is spent everything is absent, which ends the reading.
func (r *reader) reach(n *yaml.Node) *yaml.Node {
	if n == nil || r.budget < 0 {
		return nil
	}
	target := n
	if n.Alias != nil {
		target = n.Alias
	}
	if !r.spend(n, nodeCost+len(target.Value)) {
		return nil
	}
	return target
}

func (r *reader) spend(n *yaml.Node, cost int) bool {
	if cost > r.budget {
		r.fail(n, fmt.Sprintf("with its aliases and shared settings written out, "+
			"the manifest passes the limit of %d MiB", maxExpanded>>20), "use fewer or shorter aliases, or split the site")
		r.budget = -1
		return false
	}
	r.budget -= cost
	return true
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Tag == "!!null" }

// A value is what stands after a key, with the key for messages.
type value struct {
	key  string
	at   *yaml.Node // the key
	node *yaml.Node
}

func (v value) given() bool { return v.node != nil }

// mapping returns the keys of n in order, then those that "<<" merges into it. It reports whether n is a mapping.
func (r *reader) mapping(n *yaml.Node) (values []value, ok bool) {
	seen := map[string]bool{}
	var add func(n *yaml.Node, depth int)
	add = func(n *yaml.Node, depth int) {
		var merged []*yaml.Node
		own := map[string]*yaml.Node{}
		for pair := range slices.Chunk(n.Content, 2) {
			key := r.reach(pair[0])
			node := r.reach(pair[1])
			if node == nil {
				return
			}
			switch name := trim(key.Value); {
			case key.Tag == "!!merge":
				merged = append(merged, r.items(value{name, key, node})...)
			case own[name] != nil:
				r.fail(key, fmt.Sprintf("%s is given twice, first on line %d", quote(name), own[name].Line),
					`remove one; a new entry starts with "- "`)
			default:
				own[name] = key
				if !seen[name] {
					seen[name] = true
					values = append(values, value{name, key, node})
				}
			}
		}
		for _, other := range merged {
			if other.Kind != yaml.MappingNode || depth == maxMergeDepth {
				r.fail(other, `"<<" cannot merge this`, "name the anchor of another set of keys, as in <<: *defaults")
				return
			}
			add(other, depth+1)
		}
	}
	if n.Kind == yaml.MappingNode {
		add(n, 0)
	}
	return values, n.Kind == yaml.MappingNode
}

// items returns a list's items. One value is a list of one.
func (r *reader) items(v value) []*yaml.Node {
	if !v.given() || isNull(v.node) {
		return nil
	}
	if v.node.Kind != yaml.SequenceNode {
		return []*yaml.Node{v.node}
	}
	var items []*yaml.Node
	for _, item := range v.node.Content {
		item = r.reach(item)
		if item == nil {
			break
		}
		items = append(items, item)
	}
	return items
}

// prose returns text that may be empty. Numbers stay as they were typed.
func (r *reader) prose(v value) string {
	switch {
	case !v.given() || isNull(v.node):
		return ""
	case v.node.Kind != yaml.ScalarNode:
		r.fail(v.node, fmt.Sprintf("%q takes one value, not a list or a set of keys", v.key),
			`put quotes around a value that starts with "[" or "{", or that holds ": "`)
		return ""
	case strings.HasPrefix(v.node.Tag, "!") && !strings.HasPrefix(v.node.Tag, "!!"):
		r.fail(v.node, fmt.Sprintf("YAML reads %s as a tag", quote(v.node.Tag)),
			`put quotes around a value that starts with "!"`)
		return ""
	}
	return trim(v.node.Value)
}

// text returns a value that must not be empty if its key is given.
func (r *reader) text(v value) string {
	before := len(r.mistakes)
	text := r.prose(v)
	if v.given() && text == "" && len(r.mistakes) == before {
		r.fail(v.at, fmt.Sprintf("%q has no value", v.key),
			`give it one, in quotes if it starts with ">" or "#", or remove the key`)
	}
	return text
}

func (r *reader) flag(v value, otherwise bool) bool {
	text := r.text(v)
	if on, isFlag := flagNamed(text); isFlag {
		return on
	}
	if text != "" {
		r.fail(v.node, fmt.Sprintf("%q is %s", v.key, quote(text)), "write true or false")
	}
	return otherwise
}

func (r *reader) count(v value) int {
	text := r.text(v)
	n, err := strconv.Atoi(text)
	if text != "" && (err != nil || n < 1) {
		r.fail(v.node, fmt.Sprintf("%q is %s", v.key, quote(text)), "write a whole number, 1 or more")
		return 0
	}
	return n
}

// trim also drops the invisible characters that come along when text is copied from a page.
func trim(text string) string {
	return strings.TrimFunc(text, func(c rune) bool { return unicode.IsSpace(c) || c == '\u200b' || c == '\ufeff' })
}

// quote shows a user's text in a message: short, and with no control character.
func quote(text string) string { return fmt.Sprintf("%.80q", text) }

func flagNamed(text string) (on, isFlag bool) {
	switch strings.ToLower(text) {
	case "true", "yes", "on":
		return true, true
	case "false", "no", "off":
		return false, true
	}
	return false, false
}
