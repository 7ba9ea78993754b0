package outline

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/lines"
	"diffpress/diff/token"
)

// Reads reports whether a file of this name is in a language whose interface is read.
func Reads(path string) bool {
	l := newFile(&tree.File{Path: path}).language
	return l != nil && l.entries != nil
}

// FindUses gives each entry that is removed or changed the lines where the user's own files use it.
//
// Only a file that imports the package counts. There, a name of a module counts if the import binds
// it, or it follows a name that the import binds. Types are not inferred, so a member counts after any dot.
func (i *Interface) FindUses(own []*tree.File) {
	if i.language == nil || len(own) == 0 {
		return
	}
	byImport := map[string][]*Entry{}
	for _, name := range i.imports {
		byImport[name] = nil
	}
	for at := range i.Entries {
		if e := &i.Entries[at]; e.Change != Added || e.Breaking {
			byImport[e.route.imported] = append(byImport[e.route.imported], e)
		}
	}
	patterns := map[string]*regexp.Regexp{}
	for _, stored := range own {
		f := newFile(stored)
		if f.language != i.language {
			continue
		}
		isImporter := false
		for imported, entries := range byImport {
			if imported == "" || !strings.Contains(f.Text, imported) {
				continue
			} else if patterns[imported] == nil {
				quoted := regexp.QuoteMeta(strings.ToValidUTF8(imported, "?"))
				patterns[imported] = regexp.MustCompile(fmt.Sprintf(i.language.imports, quoted))
			}
			if u := newUser(f, patterns[imported], imported); u != nil {
				u.mark(entries)
				isImporter = true
			}
		}
		if isImporter {
			i.importers++
		}
	}
	i.sort()
}

// A user is one of the user's files, with what its imports of the package bind.
type user struct {
	*file
	bound      map[string]string // by the file's name for a word, the package's
	statements [][]int
	hasStar    bool
}

func newUser(f *file, pattern *regexp.Regexp, imported string) *user {
	u := &user{file: f, bound: map[string]string{}}
	c := f.Cursor()
	for _, match := range pattern.FindAllStringIndex(f.Text, -1) {
		first := c.Next(token.Piece{End: match[0]})
		if first.Start < match[0] || first.Start >= match[1] { // within a string or a comment
			continue
		}
		u.statements = append(u.statements, match)
		for p := range c.Pieces(match[0], match[1]) {
			before := c.Previous(p)
			u.hasStar = u.hasStar || p.Is("*") && !c.Next(p).Is("as") || p.Is(".") && p == first
			if !p.IsWord() {
				continue
			} else if u.bound[p.Text] = p.Text; before.Is("as") || before.Is(":") {
				u.bound[p.Text] = c.Previous(before).Text
			}
		}
	}
	if u.statements == nil {
		return nil
	}
	return u
}

func (u *user) mark(entries []*Entry) {
	byWord := map[string][]*Entry{}
	text := lines.Split(u.Text)
	add := func(e *Entry, offset int) {
		place := diff.Place{Path: u.Path, Line: text.LineAt(offset) + 1}
		if len(e.UsedAt) == 0 || e.UsedAt[len(e.UsedAt)-1] != place {
			e.UsedAt = append(e.UsedAt, place)
		}
	}
	for _, e := range entries {
		r := e.route
		if e.Change == Added { // what breaks is the use of its owner
			r = r.parent
		}
		if r.name == r.imported || r.parent == nil && e.Kind == string(module) || r.word == "default" {
			for _, statement := range u.statements {
				add(e, u.Cursor().Next(token.Piece{End: statement[0]}).Start)
			}
		} else {
			word := strings.TrimSuffix(r.word, "!")
			byWord[word] = append(byWord[word], e)
		}
	}
	c := u.Cursor()
	for p := range c.Pieces(0, len(u.Text)) {
		if !p.IsWord() {
			continue
		}
		before := c.Previous(p)
		isMember := before.Is(".", "?.", "::")
		word := p.Text
		if original, isBound := u.bound[word]; isBound && !isMember {
			word = original
		}
		for _, e := range byWord[word] {
			if u.uses(e, p, before, isMember) {
				add(e, p.Start)
				u.markPassed(e, p, text)
			}
		}
	}
}

// markPassed looks for the entry's removed parameters among the keywords of a call to it.
func (u *user) markPassed(e *Entry, callee token.Piece, text lines.Text) {
	if !u.language.named || e.Change != Changed || !u.Cursor().Next(callee).Is("(") {
		return
	}
	for _, argument := range u.List(u.Next(callee.End, len(u.Text))) {
		name := argument[0]
		if argument.At(1).Is("=") && slices.Contains(e.Reasons, Reason{ParameterRemoved, name.Text}) {
			if e.PassedAt == nil {
				e.PassedAt = map[string][]diff.Place{}
			}
			e.PassedAt[name.Text] = append(e.PassedAt[name.Text], diff.Place{Path: u.Path, Line: text.LineAt(name.Start) + 1})
		}
	}
}

func (u *user) uses(e *Entry, p, before token.Piece, isMember bool) bool {
	r := e.route
	c := u.Cursor()
	if e.Change == Added {
		r = r.parent
	}
	_, isBound := u.bound[p.Text]
	switch {
	case !r.inModule: // a key of a literal, or a keyword argument
		return isMember || isBound || e.Kind == string(field) && c.Next(p).Is(":", "=")
	case !isMember:
		return isBound || u.hasStar && !before.Is("def", "class", "fn", "func", "function")
	}
	qualifier := c.Previous(before)
	_, isBound = u.bound[qualifier.Text]
	isImport := slices.ContainsFunc(u.statements, func(s []int) bool { return s[0] <= qualifier.Start && qualifier.Start < s[1] })
	return isBound || isImport || r.parent != nil && qualifier.Text == r.parent.word
}
