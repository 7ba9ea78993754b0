package markdown

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"diffpress/diff/finding"
	"diffpress/diff/phrase"
	"diffpress/diff/report"
)

// How much room a list gets beside the others, once there is too little for all.
const (
	asideWeight  = 1
	usualWeight  = 3
	signalWeight = 10
	wholeWeight  = 15 // of logic that can be shown whole, after which nothing is left to read
	shortLogic   = 30 // lines, which get room before all else that is shared
)

// An account is the details of one row, as they are written.
type account struct {
	*row
	summary Summary
	section *part
	alone   bool // it is the whole summary, and is not collapsed
}

// topics are the parts of an account, in their order.
var topics = []func(account){
	account.facts, account.findings, account.review, account.breaks, account.changelog, account.metadata,
	account.buildOnly, account.edits, account.files, account.logic,
}

func (d Summary) describe(section *part, r *row, alone bool) {
	if r.Failure != nil {
		account{r, d, section, alone}.findings()
		return
	}
	for _, topic := range topics {
		topic(account{r, d, section, alone})
	}
}

func (a account) list(title, noun string) *part {
	if a.alone {
		return a.section.list("\n### "+title+"\n\n", "", noun)
	}
	return a.section.list("\n**"+title+"**\n\n", "", noun)
}

// facts says what was compared, and accounts for every changed line.
func (a account) facts() {
	facts := a.section.list("\n", "", "note")
	add := func(text string) {
		if text != "" {
			facts.share(wholeWeight, 1, "- "+text+"\n")
		}
	}
	add(ledger(a.Entry))
	size := humanize.Bytes(uint64(a.Abstract.NewSize.Bytes))
	if old := humanize.Bytes(uint64(a.Abstract.OldSize.Bytes)); old != size && !isNothing(a.From) {
		size = old + " → " + size
	}
	if a.To.File != "" {
		add("Compared " + codeSpan(clip(a.To.File, 0)) + ", " + size + " unpacked" + links(a.Entry) + ".")
	}
	if age := a.summary.age(a.Entry); a.alone && age != "" {
		add("Released " + age + " ago.")
	}
	if a.alone && use(a.Use, codeSpan) != "" {
		add("Use: " + use(a.Use, codeSpan) + ".")
	}
	if len(a.Abstract.Strangers) > 0 {
		add("Not as in the commit: " + names(a.Abstract.Strangers, a.Origin.Unexplained()) + ".")
	}
	if len(a.members) > 1 {
		var others []string
		for _, member := range a.members[1:min(len(a.members), 30)] {
			others = append(others, linkTo(codeSpan(clip(member.Package.Name, 0)), a.summary.link(member)))
		}
		add("This is " + codeSpan(clip(a.Package.Name, 0)) + ". With the same changes, and any binaries of their own: " +
			commas(append(others, tally(share{len(a.members) - 1 - len(others), "more"}))...) + ".")
	}
}

// links leads only to the known forges, so that a package cannot put an address of its choice into a comment.
func links(pair *Entry) string {
	switch l := pair.Links; {
	case l.Compare != "":
		return "; " + linkTo("commits between", l.Compare)
	case l.OnForge():
		return "; " + linkTo("repository", l.Repository)
	}
	return ""
}

func ledger(pair *Entry) string {
	l := pair.AllLines()
	c := pair.Counts
	if c.Changed == 0 && l.Changed() == 0 {
		return "No file differs."
	}
	files := phrase.Count(c.Changed, "file")
	if b := pair.Binaries; b != nil && b.Files > 0 {
		files += " and " + phrase.Number(b.Files) + " inside"
	}
	kinds := l.ToReadByKind
	code := l.CodeByKind
	return fmt.Sprintf("%s changed in %s: %s.", phrase.Count(l.Changed(), "line"), files+parenthesis(commas(finding.BeyondLines(&pair.Summary)...)),
		commas("**"+phrase.Number(l.Logic())+" logic**", tally(share{code.Types, "types"}, share{code.Data, "data"},
			share{code.Builds, "builds"}, share{kinds.Comments, "comments"}, share{kinds.Tests, "tests"}, share{kinds.Docs, "docs"},
			share{l.Changed() - l.ToRead - l.SetAside, "folded"}, share{l.SetAside, "set aside unread"})))
}

func (a account) review() {
	review := a.Review
	if review == nil {
		return
	}
	list := a.list("Review", "review record")
	describe := func(verb string, r report.ReviewRecord) string {
		line := fmt.Sprintf("- %s %s → %s by %s on %s.", verb, codeSpan(clip(r.From, 0)), codeSpan(clip(r.To, 0)),
			codeSpan(clip(r.By, 0)), codeSpan(clip(r.Date, 0)))
		if r.Note != "" {
			line += " " + codeSpan(clipTo(strings.Join(strings.Fields(r.Note), " "), 2*excerptWidth))
		}
		if r.New {
			line += " **This change adds that record.**"
		}
		return line + "\n"
	}
	for _, r := range review.Lifted {
		list.add(forAlarms, describe("**This change removes the rejection** of", r))
	}
	for _, r := range review.Records {
		if r.Rejected {
			list.add(forAlarms, describe("**Rejected**", r))
		} else {
			list.share(signalWeight, 1, describe("Reviewed", r))
		}
	}
	for _, r := range review.OtherDigests {
		list.share(signalWeight, 1, describe("**Other files** with these versions were reviewed:", r))
	}
	if review.Is(report.Partly) {
		list.share(signalWeight, 1, fmt.Sprintf("- Left to read: %s → %s. Record it with %s\n",
			codeSpan(clip(review.Reached, 0)), codeSpan(clip(a.To.Version, 0)), codeSpan(clipTo(review.Command, 3*excerptWidth))))
	}
}

func (a account) findings() {
	list := a.list("Findings", "finding")
	for _, found := range a.Findings() {
		if found.Level == finding.Unasked || found.Level == finding.Detail && !a.alone && found.Section == "" {
			continue
		}
		evidence := ""
		if a.Abstract != nil && len(found.Places) > 0 {
			evidence = a.Abstract.Evidence[where(found.Places[0])]
		}
		line := "- " + findingText(found, evidence) + "\n"
		switch {
		case found.ID == finding.Failed && a.Failure.HashConflict:
			list.add(forConflicts, line)
		case found.Level == finding.High && found.Accepted == "":
			list.add(forAlarms, line)
		default:
			list.share(signalWeight, 1, line)
		}
	}
}

func findingText(found finding.Finding, evidence string) string {
	line := sentence(found.Text)
	if found.Level != finding.Detail {
		line = codeSpan(found.ID) + ": " + line
	}
	if found.Level == finding.High && found.Accepted == "" {
		line = "**high** " + line
	}
	if len(found.Places) > 0 {
		line += " See " + where(found.Places[0]) + andSome(len(found.Places)-1+found.MorePlaces, "more place")
		if evidence != "" {
			line += ": " + codeSpan(evidence)
		} else {
			line += "."
		}
	}
	if found.Accepted != "" {
		line += " **Accepted:** " + sentence(found.Accepted)
	} else if found.Hint != "" && found.Level != finding.Detail {
		line += " Hint: " + codeSpan(clipTo(found.Hint, 3*excerptWidth))
	}
	return line
}

func (a account) changelog() {
	log := a.Abstract.Changelog
	if isNothing(a.From) && !a.alone { // a whole history is no news
		return
	}
	list := a.list("Changelog", "changelog line").fenced("text", log.Lines)
	list.missing = log.More
	for _, line := range log.Lines {
		list.share(2*usualWeight, 1, line+"\n")
	}
}

func (a account) edits() {
	list := a.list("Repeated edits", "repeated edit")
	list.missing = a.Abstract.MoreEdits
	for _, edit := range a.Abstract.Edits {
		list.share(asideWeight, 1, fmt.Sprintf("- %s (%s)\n", codeSpan(edit.Summary), phrase.Count(edit.Lines, "line")))
	}
}

func (a account) files() {
	list := a.list("Files", "file")
	weight := asideWeight
	if a.Abstract.MoreLines > 0 { // then the changed declarations tell more than any excerpt
		weight = 2 * usualWeight
	}
	for _, group := range a.Abstract.Files {
		list.share(weight, 1, "- "+group+"\n")
	}
}

func (a account) logic() {
	var texts []string
	for _, e := range a.Abstract.Excerpts {
		texts = append(texts, e.Diff)
	}
	list := a.list(cmp.Or(a.Abstract.ExcerptsOf, "Logic"), "line").fenced("diff", texts)
	weight := wholeWeight
	list.missing = a.Abstract.MoreLines
	if list.missing > 0 {
		weight = 2 * usualWeight
	} else if logic := a.AllLines().Logic(); 0 < logic && logic <= shortLogic {
		weight *= 3
	}
	for _, e := range a.Abstract.Excerpts {
		list.share(weight, e.Lines, e.Diff)
	}
}

// names lists the first few of total names as code.
func names(first []string, total int) string {
	listed := slices.Clone(first)
	for i := range listed {
		listed[i] = codeSpan(clip(listed[i], 0))
	}
	if total > len(first) {
		return commas(listed...) + " and " + phrase.Number(total-len(first)) + " more"
	}
	return commas(listed...)
}
