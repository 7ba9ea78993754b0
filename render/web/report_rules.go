package web

import (
	"html/template"
	"slices"
	"strings"

	"diffpress/diff"
	"diffpress/diff/fold"
	"diffpress/diff/phrase"
	"diffpress/render"
	"diffpress/render/web/internal/sheet"
)

const (
	// openRules is how many repeated edits show at first.
	openRules = 8
	// openRuleLines is how many lines one must fold for that. A smaller one is not worth the room.
	openRuleLines = 20
	// plainRules is how many stand in the page as HTML. The script draws the rest.
	plainRules = 200
	// examplesLimit bounds the bytes of plain examples. The script draws the rest when a rule is opened.
	examplesLimit = 40 << 10
)

// A reportRule is a repeated edit, for the template and, as JSON, for the script.
type reportRule struct {
	ID     string `json:"id"`
	Before string `json:"before"`
	After  string `json:"after"`
	Spread string `json:"spread"`  // "12 sites in 3 files"
	Lines  [5]int `json:"example"` // the card, then the start and end of its old lines and of its new ones
	Sites  []int  `json:"sites"`   // card, side and line of each

	Wildcards []string      `json:"wildcards,omitempty"`
	Example   template.HTML `json:"-"`

	folded int // lines
}

// Marked returns one side of the rule with its wildcards marked, so that a literal $1 does not pass for one.
func (r reportRule) Marked(text string) template.HTML {
	var marks []string
	for _, name := range slices.Backward(r.Wildcards) {
		marks = append(marks, name, "<var>"+name+"</var>")
	}
	return template.HTML(strings.NewReplacer(marks...).Replace(template.HTMLEscapeString(text)))
}

func ruleAnchor(rule fold.Fold) string { return "rule-" + rule.ID }

// addRules lists the repeated edits, those that fold the most lines first.
func (f *reportFiles) addRules() {
	folds := slices.DeleteFunc(slices.Clone(f.report.Folds), func(f fold.Fold) bool { return !f.Recurring })
	slices.SortStableFunc(folds, func(a, b fold.Fold) int { return b.Lines - a.Lines })
	examples := &sheet.Plain{Limit: examplesLimit}
	f.Rules = make([]reportRule, len(folds))
	for i, edit := range folds {
		old, new := edit.Example[diff.Old].Range(), edit.Example[diff.New].Range()
		card := f.byPath[edit.Example[diff.New].Path]
		rule := reportRule{
			ID: ruleAnchor(edit), Before: render.Visible(edit.Before), After: render.Visible(edit.After),
			Lines: [5]int{card.position, old.Start, old.End, new.Start, new.End},
			Sites: make([]int, 0, 3*len(edit.Sites)), Wildcards: edit.Wildcards, folded: edit.Lines,
		}
		files := 0
		for at, site := range edit.Sites {
			rule.Sites = append(rule.Sites, f.byPath[site.Path].position, int(site.On()), site.Line-1)
			if at == 0 || site.Path != edit.Sites[at-1].Path {
				files++
			}
		}
		rule.Spread = phrase.Count(len(edit.Sites), "site") + " in " + phrase.Count(files, "file")
		start := len(examples.HTML)
		examples.Example(card.rows, old, new)
		if !examples.Full() {
			rule.Example = template.HTML(examples.HTML[start:])
		}
		f.Rules[i] = rule
	}
}

// shortRules divides the repeated edits into those that show at first and the others.
func (f *reportFiles) shortRules() shortList[reportRule] {
	open := 0
	for open < min(len(f.Rules), openRules) && f.Rules[open].folded >= openRuleLines {
		open++
	}
	return shortList[reportRule]{f.Rules[:open], f.Rules[open:min(len(f.Rules), plainRules)], len(f.Rules)}
}
