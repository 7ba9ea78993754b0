package lockfile

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"diffpress/content/document"
)

// This file accounts for the whole of a document. A reader takes the values that it understands, and what it
// leaves over becomes fields: an entry's own, or the file's. A field that differs between the two states is an
// unchecked change, unless a rule calls it inert. So a value that nobody thought of is never passed over.
//
// Every package that a file holds counts as installed. That is why a value which only chooses among those
// packages, such as a range, a marker, a platform or a group, is inert as a field. What comes of it is in reach.go.

// A rule says what it means that a field or a remark comes or goes. A value that changes does both.
type rule struct {
	comes, goes Level // empty for what is not listed

	// ofRelease marks a copy of the package's own metadata. Where the version changes, its report shows that.
	ofRelease bool
	// ofHeld marks a remark that counts only if the older state held the package that it names.
	ofHeld bool
}

var (
	inert      = &rule{}
	unknown    = &rule{comes: High, goes: High}
	risk       = &rule{comes: High}
	guard      = &rule{goes: High}
	alteration = &rule{comes: High, goes: Notice}
	ordinary   = &rule{comes: Notice, goes: Notice}
	addition   = &rule{comes: Notice}
	limit      = &rule{goes: Notice}
	metadata   = &rule{comes: Notice, goes: Notice, ofRelease: true}
	otherFile  = &rule{comes: High, ofRelease: true}
	scripts    = &rule{comes: High, ofRelease: true}
	content    = &rule{comes: High, goes: High, ofRelease: true}
	lapse      = &rule{comes: High, ofHeld: true}
)

// fieldRules is a tree of keys. A list's items lie at the list's own path, and "*" stands for any other key.
// Where a key has both a rule and keys below it, the rule is for a plain value.
type fieldRules struct {
	rule  *rule
	below map[string]*fieldRules
}

// rulesOf takes, for each rule, paths such as "wheels.size" with white space between them.
func rulesOf(paths map[*rule]string) *fieldRules {
	root := &fieldRules{}
	for rule, list := range paths {
		for path := range strings.FieldsSeq(list) {
			at := root
			for key := range strings.SplitSeq(path, ".") {
				if at.below == nil {
					at.below = map[string]*fieldRules{}
				}
				if at.below[key] == nil {
					at.below[key] = &fieldRules{}
				}
				at = at.below[key]
			}
			at.rule = rule
		}
	}
	return root
}

// below puts each of the paths under a key.
func below(key, paths string) string {
	return key + "." + strings.Join(strings.Fields(paths), " "+key+".") + " "
}

var noRules = &fieldRules{}

func (r *fieldRules) under(key string) *fieldRules {
	return cmp.Or(r.below[key], r.below["*"], noRules)
}

// A field is a value that no reader took.
type field struct {
	name  string // fit to publish
	value string // with its path; may hold a secret
	rule  *rule
}

// rest returns the fields of all that is not yet taken, and takes it.
func (t table) rest(rules *fieldRules) []field {
	var fields []field
	var visit func(n *document.Node, name, path string, rules *fieldRules)
	visit = func(n *document.Node, name, path string, rules *fieldRules) {
		isContainer := n.Kind == document.Table || n.Kind == document.List
		switch {
		case t.used[n] == taken:
		case isContainer && (rules.below != nil || t.used[n] == opened && rules.rule == nil):
			for _, child := range n.Children {
				if n.Kind == document.List {
					visit(child, name, path, rules)
				} else if t.used[child] != taken {
					visit(child, child.Key, path+shortened(child.Key), rules.under(child.Key))
				}
			}
		case rules.rule == inert:
		case rules.rule != nil:
			for _, value := range spellMembers(n) {
				fields = append(fields, field{name, path + value, rules.rule})
			}
		case rules.below == nil || n.Text != "": // an empty XML element is text, and may stand for a table
			fields = append(fields, field{name, path + spellNode(n), unknown})
		}
	}
	t.open()
	visit(t.Node, t.Key, "", rules)
	t.take()
	return fields
}

// remarks is rest for a whole file.
func (t table) remarks(rules *fieldRules) (remarks []dependency) {
	for _, f := range t.rest(rules) {
		remarks = append(remarks, f.remark())
	}
	return remarks
}

func (f field) remark() dependency { return newRemark("", f.rule, f.reason(), f.value) }

func (f field) reason() string {
	switch f.rule {
	case unknown:
		return "the field " + Quote(f.name) + " changed, and diffpress does not know what it does"
	case guard, limit:
		return Quote(f.name) + " is gone or has changed, and held back what is installed"
	case scripts:
		return "the version is the same, but " + Quote(f.name) + " now lets it run scripts"
	case otherFile:
		return "the version is the same, but another of its files is installed, by its " + f.name
	case content:
		return "a module that is imported from it by URL has other content at the same address, or has lost its hash"
	case metadata:
		return "the version is the same, but the lock file gives it another " + Quote(f.name)
	}
	return Quote(f.name) + " is new or has changed, and bears on what is installed"
}

// shortened keeps a path's cost from growing with its keys.
func shortened(key string) string {
	const longest = 200
	if len(key) > longest {
		return digestOf(key, "")
	}
	return strconv.Quote(key)
}

// spellMembers spells each member of a list or a table apart, so that one that comes is told from one that goes.
func spellMembers(n *document.Node) (values []string) {
	if n.Kind != document.List && n.Kind != document.Table {
		return []string{spellNode(n)}
	}
	for _, child := range n.Children {
		values = append(values, strconv.Quote(child.Key)+spellNode(child))
	}
	return values
}

// spellNode writes a value out in a form that ignores layout and the order of keys.
func spellNode(n *document.Node) string {
	members := make([]string, len(n.Children))
	for i, child := range n.Children {
		members[i] = strconv.Quote(child.Key) + spellNode(child)
	}
	if n.Kind == document.Table {
		slices.Sort(members)
	}
	if len(members) > 0 { // a digest, so that the cost does not grow with the depth
		return digestOf(strings.Join(members, " "), "")
	}
	return fmt.Sprintf("%d%q", n.Kind, n.Text)
}

// compareFields lists the fields in which an entry differs from its forerunner, which may be zero.
func (c *comparison) compareFields(old, new dependency, sameRelease bool) {
	sameDialect := old.dialect == new.dialect
	tell := func(f field, level Level) {
		if level != "" && (!f.rule.ofRelease || sameRelease && sameDialect) {
			c.list(level, f.reason(), []dependency{old}, new)
		}
	}
	for _, f := range missingFrom(old.fields, new.fields) {
		tell(f, f.rule.comes)
	}
	if sameDialect {
		for _, f := range missingFrom(new.fields, old.fields) {
			tell(f, f.rule.goes)
		}
	}
}

// missingFrom returns those of items that are not in known.
func missingFrom[T comparable](known, items []T) []T {
	if slices.Equal(known, items) {
		return nil
	}
	has := make(map[T]bool, len(known))
	for _, item := range known {
		has[item] = true
	}
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return has[item] })
}
