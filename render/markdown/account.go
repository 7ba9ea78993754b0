package markdown

import (
	"fmt"
	"slices"
	"strings"

	"diffpress/content/forge"
	"diffpress/content/tree"
	"diffpress/diff/finding"
	"diffpress/diff/origin"
	"diffpress/diff/phrase"
	"diffpress/diff/report"
)

// An account is all that the summary says of one row, as it is written.
type account struct {
	*row
	summary Summary
	section *part
	isQuiet bool // it has no row in the table, and waits until those that have are served
}

func (s Summary) addAccount(parent *part, r *row, isQuiet bool) {
	title := r.title(codeTag) + " " + codeTag(clip(r.Subject().Versions))
	if !isQuiet && r.Failure == nil {
		title += ": " + r.Load()
	}
	section := parent.details(title)
	section.admitsGaps = true
	a := account{r, s, section, isQuiet}
	a.listFindings(r.findings, forEvidence)
	a.describe()
}

func (a account) describe() {
	if a.abstract == nil {
		return
	}
	a.review()
	a.breaks()
	a.releaseNotes()
	a.metadata()
	a.buildOnly()
	a.code()
	a.otherFiles()
	a.facts()
}

func (a account) list(title string, of noun, total int) *part {
	return a.section.list("\n**"+title+"**\n\n", of, total)
}

// tier is t for a direct dependency. An indirect one waits, but for the evidence of its findings.
func (a account) tier(t tier) tier {
	switch {
	case !a.isQuiet && a.Use.Relation == tree.Transitive && t > forEvidence:
		return forRest
	case !a.isQuiet:
		return t
	case t < forRest:
		return forQuiet
	}
	return forQuietRest
}

// listFindings gives the findings that need no decision one line together.
func (a account) listFindings(findings []finding.Finding, t tier) {
	list := a.section.list("\n", findingNoun, 0)
	var details []string
	for _, found := range findings {
		switch {
		case found.Level == finding.Detail || found.Level == finding.Unasked:
			// Of many packages, it would be said again and again that there is nothing to say.
			if t == forSight || found.Level == finding.Detail && found.ID != finding.NoSignal {
				details = append(details, inFull(found, a.abstract))
			}
		default:
			own := t
			if found.Level == finding.High {
				own = min(t, forAlarms)
			}
			list.total++
			list.add(a.tier(own), 1, "- "+inFull(found, a.abstract)+"\n")
		}
	}
	if details != nil {
		list.add(a.tier(t), 0, "- "+strings.Join(details, " ")+"\n")
	}
}

// facts says what was compared, and accounts for every changed line.
func (a account) facts() {
	list := a.section.section("\n", "")
	var links []string
	for _, link := range [][2]string{{"Full report", a.summary.link(a.Page)}, {"Release notes", notesLink(a.Links)}, sourceLink(a.Links)} {
		if link[1] != "" {
			links = append(links, linkTo(link[0], link[1]))
		}
	}
	if len(a.members) > 1 {
		const named = 30
		var others []string
		for _, member := range a.members[1:min(len(a.members), named)] {
			others = append(others, linkTo(codeSpan(clip(member.Package.Name)), a.summary.link(member.Page)))
		}
		list.add(a.tier(forEvidence), 0, "This is "+codeSpan(clip(a.Package.Name))+". The same changes, with any binaries "+
			"of their own, are in "+phrase.Series(others, len(a.members)-1)+".\n")
	}
	if links != nil {
		t := forNotes
		if slices.ContainsFunc(a.findings, finding.Finding.NeedsAttention) { // who made it is part of the evidence
			t = forEvidence
		}
		list.add(a.tier(t), 0, strings.Join(links, " · ")+".\n")
	}
	compared := ""
	if a.To.File != "" {
		compared = "Compared " + codeSpan(clip(a.To.File)) + ". "
	}
	list.add(a.tier(forRest), 0, compared+ledger(a.Pair)+"\n")
}

// sourceLink leads only to the known forges, so that a package cannot put an address of its choice into a comment.
func sourceLink(l origin.Links) [2]string {
	switch {
	case l.Compare != "":
		return [2]string{"Commits", l.Compare}
	case l.OnForge():
		return [2]string{"Repository", l.Repository}
	}
	return [2]string{}
}

// notesLink does likewise. For notes that lie elsewhere, the forge's releases stand in.
func notesLink(l origin.Links) string {
	if onForge, _ := forge.Parse(l.Notes); onForge.OnForge() {
		return l.Notes
	}
	repository, _ := forge.Parse(l.Repository)
	return repository.ReleasePage("")
}

func ledger(pair *finding.Pair) string {
	l := pair.AllLines()
	if pair.Counts.Changed == 0 && l.Changed() == 0 {
		return pair.NoFileDiffers() + "."
	}
	files := phrase.Count(pair.Counts.Changed, "file")
	if b := pair.Binaries; b != nil && b.Files > 0 {
		files += " and " + phrase.Number(b.Files) + " inside them"
	}
	kinds := commas(phrase.Number(l.Logic())+" of logic",
		tally(l.CodeByKind.Types, "of types"), tally(l.CodeByKind.Data, "of data"),
		tally(l.ToReadByKind.Comments+l.ToReadByKind.Docs, "of comments and docs"), tally(l.ToReadByKind.Tests, "of tests"),
		tally(l.Changed()-l.ToRead-l.SetAside+l.CodeByKind.Builds, "repeated, generated or reformatted"))
	text := phrase.Count(l.Changed(), "line") + " changed in " + files + ": " + kinds + "."
	if beyond := finding.BeyondLines(&pair.Summary); beyond != nil {
		text += " Also " + commas(beyond...) + "."
	}
	if l.SetAside > 0 {
		text += " Lines set aside are in deleted files, source maps or files that you exclude."
	}
	return text
}

// review quotes the records that bear on the pair.
func (a account) review() {
	if a.Review == nil {
		return
	}
	list := a.list("Reviews", noun{"review", "reviews"}, 0)
	add := func(records []report.ReviewRecord, remark string) {
		for _, r := range records {
			verb := "Reviewed"
			if r.Rejected {
				verb = "**Rejected**"
			}
			line := fmt.Sprintf("- %s %s by %s on %s.", verb, versions(r.From+" → "+r.To), codeSpan(clip(r.By)), sentence(r.Date))
			if r.Note != "" {
				line += " " + codeSpan(clipTo(strings.Join(strings.Fields(r.Note), " "), 2*lineWidth))
			}
			if r.New {
				line += " **This change adds that record.**"
			}
			list.total++
			list.add(a.tier(forEvidence), 1, line+remark+"\n")
		}
	}
	add(a.Review.Lifted, " **This change removes that record.**")
	add(a.Review.Records, "")
	add(a.Review.OtherDigests, " **That was of other files, and does not count.**")
	if a.Review.Is(report.Partly) {
		list.add(a.tier(forEvidence), 0, fmt.Sprintf("- Left to read: %s. Record it with %s\n",
			versions(a.Review.Reached+" → "+a.To.Version), codeSpan(clipTo(a.Review.Command, 3*lineWidth))))
	}
}
