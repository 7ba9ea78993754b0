package trace

import (
	"slices"
	"sort"
	"strings"

	"diffpress/diff"
	"diffpress/diff/imports"
	"diffpress/diff/lines"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// A module is what must be known of a whole script to read a part of it.
type module struct {
	required map[string]bool // the names that it binds to other modules
	lists    []lines.Range   // the bytes of its lists of imported and exported names, in order
}

func readModule(source *diff.Source) module {
	m := module{required: map[string]bool{"exports": true}}
	f := syntax.NewReader(source.Text, source.Language, source.Spans)
	lastList := -1
	for _, one := range imports.Read(f) {
		if one.Called && one.Name.Exists() && !one.Item.Starts("import") {
			m.required[one.Name.Text] = true
		} else if one.Braces.Exists() && one.Braces.Start != lastList {
			lastList = one.Braces.Start
			m.addList(source.Text, one.Braces.Start+len("{"))
		}
	}
	// Bundlers list a module's exports in such objects.
	for _, opening := range [...]string{"module.exports = {", "/*#__PURE__*/Object.freeze({"} {
		for at := range token.Occurrences(source.Text, opening) {
			m.addList(source.Text, at+len(opening))
		}
	}
	slices.SortFunc(m.lists, func(a, b lines.Range) int { return a.Start - b.Start })
	return m
}

// addList notes the list that starts at an offset, if it has nothing but names up to its closing brace.
func (m *module) addList(text string, start int) {
	end := start
	for end < len(text) && (token.IsWordByte(text[end]) || token.IsSpace(text[end]) || text[end] == ',' || text[end] == ':') {
		end++
	}
	if end < len(text) && text[end] == '}' {
		m.lists = append(m.lists, lines.Range{Start: start, End: end})
	}
}

// mark tells the atoms that only tie modules together.
func (m module) mark(atoms []atom) {
	if len(atoms) == 0 {
		return
	}
	lists := m.lists[sort.Search(len(m.lists), func(i int) bool { return m.lists[i].End > int(atoms[0].start) }):]
	for i := range atoms {
		a := &atoms[i]
		for len(lists) > 0 && lists[0].End <= int(a.start) {
			lists = lists[1:]
		}
		followed := func(by int, key string) bool { return i+by < len(atoms) && atoms[i+by].is(key) }
		switch {
		case len(lists) > 0 && lists[0].Start <= int(a.start) && a.kind == name && a.key != "as" && a.key != "type":
			a.proof = listed
		case len(lists) > 0 && lists[0].Start <= int(a.start), a.is("import") && followed(1, "{"),
			a.kind == quoted && a.key == "use strict":
			a.proof = nearby
		case a.kind == name && i > 0 && atoms[i-1].is(";", "{") && followed(1, ";"): // a field's declaration
			a.proof = listed
		case a.is("var"):
			markHoisted(atoms[i+1:])
		case a.proof != inOrder || a.member || !followed(1, "."):
		case m.required[a.text] && i+2 < len(atoms) && atoms[i+2].key == a.key:
			a.proof = nearby
		case a.kind == name && m.required[a.text],
			a.is("this") && followed(3, "="): // a field, moved to the constructor
			a.proof = qualifier
		}
	}
}

// markHoisted marks the names of "var _a, b_fn;", which a compiler declares for a class's private members.
func markHoisted(list []atom) {
	for end := 1; end < len(list); end += 2 {
		if a := &list[end-1]; a.kind != name || a.text[0] != '_' && !strings.HasSuffix(a.text, "_fn") {
			return
		}
		if list[end].is(",") {
			continue
		}
		for i := 0; i < end && list[end].is(";"); i += 2 {
			if list[i].proof == inOrder {
				list[i].proof = listed
			}
		}
		return
	}
}
