package web

import (
	"cmp"
	"html"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
)

// headingIDs names headings as GitHub does, so that a link to one works both in the
// repository and on the site. goldmark's own names drop every letter outside ASCII.
// It maps each name that is taken to the number of its repeats.
type headingIDs map[string]int

var linkTarget = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\]\([^)]*\)`) })

func (taken headingIDs) Generate(heading []byte, _ ast.NodeKind) []byte {
	base := cmp.Or(strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark):
			return unicode.ToLower(r)
		}
		return -1
	}, linkTarget().ReplaceAllString(string(heading), "")), "heading")

	for id := base; ; id = base + "-" + strconv.Itoa(taken[base]) {
		if _, used := taken[id]; !used {
			taken[id] = 0
			return []byte(id)
		}
		taken[base]++
	}
}

func (taken headingIDs) Put(id []byte) { taken[string(id)] = 0 }

// plainText returns what a reader sees of a node, without its formatting.
func plainText(node ast.Node, source []byte) string {
	if text, ok := node.(*ast.Text); ok {
		if text.IsRaw() {
			return string(text.Value(source))
		}
		return html.UnescapeString(string(util.UnescapePunctuations(text.Value(source))))
	}
	var plain strings.Builder
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		plain.WriteString(plainText(child, source))
	}
	return plain.String()
}
