package pkginfo

import (
	"cmp"
	"strings"

	"diffpress/content/document"
)

// A fieldSet names the fields that need no Field entry: those that a reader declares in another form, and those
// that are known to change nothing for a dependent. All others get one, so that a field which
// we have never heard of is still compared.
type fieldSet struct {
	keys     map[string]*fieldSet
	prefixes []string
	isWhole  bool // it takes in all that lies below
}

// fields reads paths such as "lib.path", between blanks. A key that ends in "*" stands for all that begin so.
func fields(lists ...string) *fieldSet {
	root := &fieldSet{}
	for name := range strings.FieldsSeq(strings.Join(lists, " ")) {
		set := root
		for key := range strings.SplitSeq(name, ".") {
			set = set.add(key)
		}
		set.isWhole = true
	}
	return root
}

func (s *fieldSet) add(key string) *fieldSet {
	if s.keys == nil {
		s.keys = map[string]*fieldSet{}
	}
	if s.keys[key] == nil {
		s.keys[key] = &fieldSet{}
		if prefix, isPattern := strings.CutSuffix(key, "*"); isPattern {
			s.prefixes = append(s.prefixes, prefix)
		}
	}
	return s.keys[key]
}

// below returns the part of the set under a key, or nil.
func (s *fieldSet) below(key string) *fieldSet {
	if s == nil {
		return nil
	}
	if set := s.keys[key]; set != nil {
		return set
	}
	for _, prefix := range s.prefixes {
		if strings.HasPrefix(key, prefix) {
			return s.keys[prefix+"*"]
		}
	}
	return nil
}

// addOtherFields declares each field of a table that the set does not name. A table that the set knows
// nothing of is split once, so that its row shows the member that changed.
func (r *reading) addOtherFields(d Document, table *document.Node, prefix string, known *fieldSet) {
	for key, value := range table.Fields() {
		set := known.below(key)
		name := Abridged(prefix + key)
		switch {
		case set != nil && set.isWhole:
		case value.Kind == document.Table && (set != nil || known != nil && len(value.Children) > 0):
			r.addOtherFields(d, value, name+".", set)
		case value.Exists():
			e := d.entry(value, Field, name)
			e.Value = cmp.Or(value.InOrder(), `""`)
			r.add(e)
		}
	}
}

// otherSettings returns the members of a declaration's table that the set does not name, for its When.
func otherSettings(table *document.Node, known *fieldSet) string {
	var settings []string
	for key, value := range table.Fields() {
		if known.below(key) == nil {
			settings = append(settings, key+": "+value.InOrder())
		}
	}
	if settings == nil {
		return ""
	}
	return " (" + Abridged(strings.Join(settings, "; ")) + ")"
}
