package signal

import (
	"slices"
	"strings"

	"diffpress/diff/token"
)

// referenceWords mark the address of a page for people, or the identifier of a schema.
var referenceWords = strings.Fields("docs doc documentation manual guide wiki faq homepage issues readthedocs schema schemas spec specs")

// isReference reports whether a URL is a link to documentation or a schema's identifier. Anyone can put "docs"
// into an address. So it must also stand as a plain value, in a file that has no means to fetch it.
func (s *scanner) isReference(host string, start, end int) bool {
	const longestPath, longestName = 100, 40
	span := s.SpanAt(start)
	if span.Kind != token.String || s.dialect == shell {
		return false
	}
	name := s.Before(int(span.Start), longestName)
	name = name[strings.LastIndexAny(name, "\n,;{")+1:]
	address := host + s.Text[end:max(end, min(int(span.End), end+longestPath))]
	words := strings.FieldsFunc(strings.ToLower(name+" "+address), func(c rune) bool { return c < 'a' || c > 'z' })
	isNamedSo := slices.ContainsFunc(words, func(word string) bool { return slices.Contains(referenceWords, word) })
	isValue := s.Previous(s.PieceAt(start)).Is("=", ":") && !strings.Contains(name, "(")
	return isNamedSo && isValue && !s.reachesOut()
}

// reachesOut reports whether any code of the file opens a connection or starts a program. It is worked out once.
func (p *program) reachesOut() bool {
	if p.isOutgoing == nil {
		found := false
		s := scanner{program: p, report: func(c clue) bool {
			found = found || c.topic == network || c.topic == processes
			return !found
		}}
		s.scan(p.whole()[0])
		p.isOutgoing = &found
	}
	return *p.isOutgoing
}
