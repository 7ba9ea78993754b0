package markdown

import (
	"strings"

	"diffpress/diff"
	"diffpress/diff/phrase"
	"diffpress/diff/report"
)

// abstractBreaks is how many kinds of breaking change a summary keeps.
const abstractBreaks = 15

// An Interface is a summary's share of the interface, in Markdown.
type Interface struct {
	Lines      []string
	More       int
	Deprecated Names
	Notes      []string
}

func newInterface(r *report.Report) (b Interface) {
	groups := r.Interface.Groups()
	b.More = max(0, len(groups)-abstractBreaks)
	for _, g := range groups[:len(groups)-b.More] {
		var words []string
		if g.Subject != "" {
			words = append(words, codeSpan(clip(g.Subject, 0)))
		}
		words = append(words, g.Text)
		if g.Object != "" {
			words = append(words, codeSpan(clip(g.Object, 0)))
		}
		line := strings.Join(words, " ")
		var members Names
		var uses []diff.Place
		for _, e := range g.Entries {
			members.add(e.Name)
			uses = append(uses, e.UsedAt...)
		}
		if members.Count > 1 {
			line += ": " + members.String()
		}
		if len(uses) > 0 {
			line += ". **Your code** uses it at " + where(uses[0]) + andSome(len(uses)-1, "more place")
		}
		b.Lines = append(b.Lines, line)
	}
	for _, e := range r.Interface.Entries {
		if e.Deprecated {
			b.Deprecated.add(e.Name)
		}
	}
	b.Notes = visible(r.Interface.Notes[:min(len(r.Interface.Notes), 2)])
	return b
}

func isWhollyRead(pair *Entry) bool { return pair.Breaks.Read && pair.Breaks.Notes == 0 }

func (a account) breaks() {
	b := a.Abstract.Interface
	list := a.list("Interface", "interface change")
	list.missing = b.More
	for _, line := range b.Lines {
		list.share(2*usualWeight, 1, "- **Breaks:** "+line+"\n")
	}
	if b.Deprecated.Count > 0 {
		list.share(2*usualWeight, b.Deprecated.Count, "- Newly deprecated: "+b.Deprecated.String()+"\n")
	}
	for _, note := range b.Notes {
		list.share(asideWeight, 0, "- "+sentence(note)+"\n")
	}
	if more := a.Breaks.Notes - len(b.Notes); more > 0 {
		list.share(asideWeight, 0, "- "+phrase.Count(more, "more part")+" could not be read\n")
	}
}
