package trace

import (
	"sort"
	"strings"

	"diffpress/diff/lines"
	"diffpress/diff/token"
)

// A module is what must be known of a whole script to read a part of it.
type module struct {
	required map[string]bool // the names that it binds to other modules
	lists    []lines.Range   // the bytes of its lists of imported and exported names, in order
}

func readModule(text string) module {
	const reach = 120 // from a declaration's start to its call of require
	m := module{required: map[string]bool{"exports": true}}
	for at := range token.Occurrences(text, "require(") {
		before := text[max(0, at-reach):at]
		if words := strings.Fields(before[strings.LastIndexByte(before, '\n')+1:]); len(words) > 2 && words[2] == "=" {
			m.required[words[1]] = true
		}
	}
	for start := 0; ; {
		skipped := strings.IndexByte(text[start:], '{')
		if skipped < 0 {
			return m
		}
		start += skipped + 1
		if !opensList(text[:start-1]) {
			continue
		}
		end := start
		for end < len(text) && (token.IsWordByte(text[end]) || token.IsSpace(text[end]) || text[end] == ',') {
			end++
		}
		if end < len(text) && text[end] == '}' {
			m.lists = append(m.lists, lines.Range{Start: start, End: end})
		}
	}
}

// opensList reports whether a brace after some text starts a list of imported or exported names.
func opensList(before string) bool {
	before = strings.TrimSuffix(before, " ")
	if strings.HasSuffix(before, "import") || strings.HasSuffix(before, "export") {
		return token.StandsAlone(before, len(before)-len("import"), len(before))
	}
	return strings.HasSuffix(before, "(module.exports =")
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
