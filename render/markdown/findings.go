package markdown

import (
	"cmp"
	"slices"
	"strings"

	"diffpress/diff/finding"
	"diffpress/diff/phrase"
	"diffpress/diff/signal"
)

const (
	findingsInSight = 20
	headlineWidth   = 450 // bytes of a finding's text in sight. Its package's collapsed part has the rest
)

var findingNoun = noun{"finding", "findings"}

// addHeadlines gives each finding a line. The lesser ones are collapsed if there are many.
func (s Summary) addHeadlines(document *part, headlines []finding.Finding) {
	first := headlines[:min(len(headlines), findingsInSight)]
	list := document.list("\n", findingNoun, len(first))
	for _, found := range first {
		list.add(forSight, 1, s.headline(found))
	}
	rest := headlines[len(first):]
	title := phrase.Count(len(rest), "more finding")
	high := 0
	for _, found := range rest {
		if found.Level == finding.High {
			high++
		}
	}
	list = document.details(title+parenthesis(tally(high, "high"))).list("\n", findingNoun, len(rest))
	for _, found := range rest {
		list.add(forOverflow, 1, s.headline(found))
	}
}

func (s Summary) headline(found finding.Finding) string {
	line := "- "
	if found.Level == finding.High && found.Label != "" {
		line += "**" + found.Label + "** · "
	}
	line += s.subjects(found) + ": " + sentence(clipTo(found.Text, headlineWidth))
	// A new dependency's name says all, and its place would only be the package's list of them.
	isPlaced := len(found.Subjects) == 1 && len(found.Places) > 0 && found.ID != signal.NewDependency
	if isPlaced && !strings.Contains(found.Text, found.Places[0].Path) {
		line += see(found) + codeSpan(clip(found.Places[0].Path)) + "."
	}
	return line + "\n"
}

// see says whose file a finding's place is in, since a package's “package.json” looks like the reader's.
func see(found finding.Finding) string {
	if found.ID == finding.Unchecked {
		return " See "
	}
	return " See the package's "
}

func (s Summary) subjects(found finding.Finding) string {
	all := found.Subjects
	var names []string
	for _, subject := range all[:min(len(all), finding.NamedSubjects)] {
		name := linkTo(codeSpan(clip(subject.Package.Name)), s.link(subject.Page))
		if len(all) == 1 || found.RepeatsName() {
			name = strings.TrimSpace(name + " " + versions(subject.Versions))
		}
		names = append(names, name)
	}
	return phrase.Series(names, len(all))
}

// inFull is a finding beside its own package, with its id and what stands at its first place.
func inFull(found finding.Finding, abstract *Abstract) string {
	line := sentence(found.Text)
	switch {
	case found.Level == finding.High && found.Accepted == "":
		line = "**high** " + codeSpan(found.ID) + ": " + line
	case found.Level == finding.High, found.Level == finding.Notice:
		line = codeSpan(found.ID) + ": " + line
	}
	if len(found.Places) > 0 {
		first := where(found.Places[0])
		evidence := ""
		if abstract != nil {
			evidence = abstract.Evidence[first]
		}
		if abstract != nil && slices.Contains(abstract.InBinary, first) {
			first = codeSpan(clip(found.Places[0].Path))
		}
		line += see(found) + first
		if more := len(found.Places) - 1 + found.MorePlaces; more > 0 {
			line += " and " + phrase.Count(more, "more place")
		}
		if evidence != "" {
			line += ": " + codeSpan(evidence)
		} else {
			line += "."
		}
	}
	if found.Accepted != "" {
		line += " **Accepted:** " + sentence(found.Accepted)
	} else if found.Hint != "" && found.IsHeadline() {
		line += " Hint: " + codeSpan(clipTo(found.Hint, 3*lineWidth))
	}
	return line
}

// addSkipped lists every change that has no report, also those that a review covers.
func (s Summary) addSkipped(document *part) {
	title := phrase.Count(len(s.Skipped), "change") + " not compared"
	list := document.details(title).list("\n", noun{"change that was not compared", "changes that were not compared"}, len(s.Skipped))
	for _, skipped := range s.Skipped {
		var texts []string
		for _, found := range skipped.Findings() {
			texts = append(texts, inFull(found, nil))
		}
		name := codeSpan(clip(strings.TrimSpace(skipped.Package.Name + " " + skipped.Version)))
		list.add(forOverflow, 1, "- "+name+": "+cmp.Or(strings.Join(texts, " "), sentence(skipped.Reason))+"\n")
	}
}
