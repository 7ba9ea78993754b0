package finding

import (
	"strings"

	"diffpress/content/tree"
	"diffpress/diff/outline"
	"diffpress/diff/phrase"
)

// breaksText sums up what was found of the interface.
func breaksText(p *Pair) string {
	c := p.Breaks
	switch {
	case !c.Read:
		return "The public interface was not read"
	case c.Breaking+c.MayBreak > 0:
	case c.Notes > 0:
		return strings.TrimSuffix(strings.TrimSpace("No breaking change found in what could be read. "+p.Unread), ".")
	case c.Deprecated > 0:
		return "No breaking change found; " + phrase.Count(c.Deprecated, "name") + " deprecated"
	default:
		return "No breaking change found"
	}
	text := countBreaks(c) + inYourCode(c)
	if c.Used+c.MaybeUsed > 0 || len(p.Broken) == 0 { // a finding of their own names those
		return text
	}
	text += ": " + p.Broken[0].Text
	if len(p.Broken) > 1 {
		text += ", and more"
	}
	return text
}

func countBreaks(c outline.Counts) string {
	if c.Breaking == 0 {
		return phrase.Count(c.MayBreak, "change") + " that may break"
	}
	text := phrase.Count(c.Breaking, "breaking change")
	if c.Within != "" {
		text += " in a " + c.Within + " release"
	}
	if c.MayBreak > 0 && c.Used == 0 {
		text += " and " + phrase.Number(c.MayBreak) + " that may break"
	}
	return text
}

// inYourCode says what the search of the reader's code found, as the end of a sentence. It is empty if there was none.
func inYourCode(c outline.Counts) string {
	var text string
	switch {
	case c.Used > 0:
		text = ", " + phrase.Number(c.Used) + " in your code"
	case c.MaybeUsed > 0:
		text = ", " + phrase.Number(c.MaybeUsed) + " possibly in your code"
	case c.Importers > 0:
		text = ", none found in your code"
	case c.Searched && c.Unsearched > 0:
		text = ", but no file that was searched imports the package"
	case c.Searched:
		text = ", but no file of yours imports the package"
	}
	if c.Unsearched > 0 {
		text += " (" + phrase.Count(c.Unsearched, "file") + " of yours could not be searched)"
	}
	return text
}

// IsOnInterface reports whether the finding is one of those that Compatibility sums up.
func (f Finding) IsOnInterface() bool { return f.Section == "interface" }

// IsNotImported reports whether the reader's code has no import of the package, by a search or else by the lock file's word.
func (p *Pair) IsNotImported() bool {
	c := p.Breaks
	return c.Importers == 0 && (c.Searched && c.Unsearched == 0 || p.Use.Relation == tree.Transitive)
}

// Compatibility answers "Does it break my code?" in a few words.
func (p *Pair) Compatibility() (words string, isGrave bool) {
	c := p.Breaks
	switch {
	case p.IsNew() || p.Failure != nil:
		return "", false
	case c.Used > 0:
		return "breaks your code", true
	case c.MaybeUsed > 0:
		return "may break your code", false
	case p.unseenUse().label != "":
		return p.unseenUse().label, false
	case p.IsNotImported(): // what breaks in it is for the package that uses it to mind
		return "", false
	case !c.Read:
		return "API not checked", false
	case c.Breaking+c.MayBreak == 0 && c.Notes > 0:
		return "API only partly checked", false
	case c.Breaking+c.MayBreak == 0:
		return "no API break found", false
	case isSearched(c) && c.Unsearched == 0:
		return "no break found in your code", false
	case c.Breaking == 0:
		return phrase.Count(c.MayBreak, "change") + " that may break", false
	}
	return phrase.Count(c.Breaking, "breaking change"), false
}
