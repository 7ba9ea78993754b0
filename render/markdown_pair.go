package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"diffpress/diff/report"
	"diffpress/diff/signal"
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
	digest  Digest
	section *part
	alone   bool // it is the whole summary, and is not collapsed
}

// topics are the parts of an account, in their order.
var topics = []func(account){
	account.facts, account.review, account.signals, account.breaks, account.changelog, account.metadata,
	account.buildOnly, account.edits, account.files, account.logic,
}

func (d Digest) describe(section *part, r *row, alone bool) {
	if f := r.Failure; f != nil {
		rank := forAlarms
		text := codeSpan(clipTo(f.Cause, 3*excerptWidth))
		if f.HashConflict {
			rank = forConflicts
			text = "**The content does not match its hash.** " + text
		}
		if f.Hint != "" {
			text += " Hint: " + codeSpan(clipTo(f.Hint, 3*excerptWidth))
		}
		section.list("\n", "", "failure").add(rank, text+"\n")
		account{r, d, section, alone}.signals() // of an earlier build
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
	if age := a.digest.age(a.Entry); a.alone && age != "" {
		add("Released " + age + " ago.")
	}
	if a.alone && use(a.Use, codeSpan) != "" {
		add("Use: " + use(a.Use, codeSpan) + ".")
	}
	if b := a.Binaries; b != nil && b.NotOpened > 0 {
		add("Not opened: " + names(b.Closed, b.NotOpened) + ".")
	}
	if a.Origin != nil {
		add("Origin: " + sentence(OriginLine(a.Origin)))
	}
	if len(a.Abstract.Strangers) > 0 {
		add("Not as in the commit: " + names(a.Abstract.Strangers, a.Origin.Unexplained()) + ".")
	}
	if len(a.members) > 1 {
		var others []string
		for _, member := range a.members[1:min(len(a.members), 30)] {
			others = append(others, linkTo(codeSpan(clip(member.Package.Name, 0)), a.digest.link(member)))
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
	files := Count(c.Changed, "file")
	binaries := commas(Binaries(&pair.Summary)...)
	if b := pair.Binaries; b != nil && b.Files > 0 {
		files += " and " + Number(b.Files) + " inside"
	}
	kinds := l.ToReadByKind
	code := l.CodeByKind
	return fmt.Sprintf("%s changed in %s: %s.", Count(l.Changed(), "line"), files+parenthesis(commas(binaries,
		tally(share{c.Moved, "renamed"}, share{c.Minified, "minified"}, share{c.ModeOnly, "changed in mode"},
			share{c.NotCompared, "not compared"}))),
		commas("**"+Number(l.Logic())+" logic**", tally(share{code.Types, "types"}, share{code.Data, "data"},
			share{code.Builds, "builds"}, share{kinds.Comments, "comments"}, share{kinds.Tests, "tests"}, share{kinds.Docs, "docs"},
			share{l.Changed() - l.ToRead - l.SetAside, "folded"}, share{l.SetAside, "set aside unproved"})))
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

func (a account) signals() {
	list := a.list("Signals", "signal")
	if a.alone && len(a.Signals) == 0 {
		list.add(forHeadline, "None was raised.\n")
	}
	for i, s := range a.Signals {
		evidence := ""
		if a.Abstract != nil && i < len(a.Abstract.Evidence) {
			evidence = a.Abstract.Evidence[i]
		}
		if line := signalLine(s, evidence); s.Reaches(signal.High) {
			list.add(forAlarms, line)
		} else {
			list.share(signalWeight, 1, line)
		}
	}
}

func signalLine(s signal.Signal, evidence string) string {
	level := ""
	if s.Reaches(signal.High) {
		level = "**high** "
	}
	line := "- " + level + codeSpan(s.ID) + ": " + sentence(s.Message)
	if s.Path != "" {
		line += " See " + where(s.Place) + andSome(len(s.Others)+s.Omitted, "more place")
		if evidence != "" {
			line += ": " + codeSpan(evidence)
		} else {
			line += "."
		}
	}
	if s.Accepted != "" {
		line += " **Accepted:** " + sentence(s.Accepted)
	}
	return line + "\n"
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
		list.share(asideWeight, 1, fmt.Sprintf("- %s (%s)\n", codeSpan(edit.Summary), Count(edit.Lines, "line")))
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
		return commas(listed...) + " and " + Number(total-len(first)) + " more"
	}
	return commas(listed...)
}
