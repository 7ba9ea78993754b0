package meta

import (
	"cmp"
	"strings"

	"diffpress/content/pkginfo"
	"diffpress/content/pkginfo/license"
	"diffpress/diff"
)

// compareLicenses reports whether a row on the licence says more than another spelling does, and may reword it.
func (c Comparison) compareLicenses(change Change) (Change, bool) {
	switch {
	case change.Name == pkginfo.LicenseText:
		return compareLicenseTexts(change, c.Old, c.New)
	case change.Old == "" || change.New == "": // a classifier that comes or goes only restates the field
		return change, change.Name != pkginfo.LicenseClassifier
	}
	return change, !license.Same(change.Old, change.New)
}

// compareLicenseTexts corrects the change that the names of the licence files give, and reports whether there is any.
// Texts of one name can differ in their terms, and a file that only restates the metadata changes nothing.
func compareLicenseTexts(c Change, old, new []pkginfo.Entry) (Change, bool) {
	switch {
	case c.Old == "" || c.New == "":
		declared := new
		if c.New != "" && statedLicense(old) != "" {
			declared = old
		}
		stated := statedLicense(declared)
		return c, stated == "" || c.New != "" && !license.IsAmong(c.New, stated) && !license.IsAmong(c.New, statedLicense(new))
	case c.Old != c.New:
		if gained := unmatchedText(new, old); gained != nil {
			c.Path = gained.Path
			c.declared[diff.New] = declaration{*gained}
		}
		return c, true
	}
	gained := unmatchedText(new, old)
	lost := unmatchedText(old, new)
	switch {
	case gained != nil && lost != nil:
		c = reworded(c, *lost, *gained)
	case gained != nil:
		c.Path = gained.Path
		c.declared[diff.New] = declaration{*gained}
		c.New += ", with more terms in " + gained.Path
	case lost != nil:
		c.New += ", without the terms of " + lost.Path
	}
	return c, c.Old != c.New
}

// reworded quotes the first words that differ, and points at their line if the text is a file of its own.
func reworded(c Change, old, new pkginfo.Entry) Change {
	found := license.FirstDifference(old.Wording, new.Wording)
	c.Rewording = "now has “" + pkginfo.Abridged(found.Words) + "”"
	side := diff.New
	at := new
	if found.IsLoss {
		c.Rewording = "has lost “" + pkginfo.Abridged(found.Words) + "”"
		side = diff.Old
		at = old
	}
	c.New += ", reworded: " + c.Rewording
	if at.Line == 0 {
		at.Line = found.Line
	}
	c.declared = [2]declaration{}
	c.declared[side] = declaration{at}
	c.Place = diff.Place{Path: at.Path, Side: side.String(), Line: at.Line}
	return c
}

// statedLicense returns what the metadata declares, if that is more than a pointer to a file.
func statedLicense(entries []pkginfo.Entry) string {
	var names []string
	for _, e := range entries {
		if e.Kind == pkginfo.License && e.Name == "" && !license.IsPlaceholder(e.Value) {
			names = append(names, e.Value)
		}
	}
	return strings.Join(names, license.Separator)
}

// Relicensed returns the first change of licence that is more than another spelling. Its New is
// empty if no licence is stated any more. A placeholder stands for the text that it points to.
func (c Comparison) Relicensed() (Change, bool) {
	textOf := func(entries []pkginfo.Entry) string {
		return byKey(entries, nil)[pkginfo.Key{Kind: pkginfo.License, Name: pkginfo.LicenseText}].value()
	}
	for _, change := range c.Changes {
		switch {
		case change.Kind != pkginfo.License:
		case change.Name == pkginfo.LicenseText:
			change.Old = cmp.Or(change.Old, statedLicense(c.Old))
			if change.Old != "" && (change.New != "" || statedLicense(c.New) == "") {
				return change, true
			}
		case change.Name == pkginfo.LicenseNotices:
			if !license.IsAmong(change.New, change.Old) && change.New != "" {
				return change, true
			}
		case change.Name == pkginfo.LicenseClassifier:
			if change.Old != "" && change.New != "" && !license.Same(change.Old, change.New) {
				return change, true
			}
		case statedLicense(c.Old) == "": // the texts are compared, if there are any
		case statedLicense(c.New) == "":
			if text := textOf(c.New); text == "" || text != textOf(c.Old) && !license.IsAmong(text, change.Old) {
				change.New = cmp.Or(change.New, text)
				return change, true
			}
		case !license.Same(change.Old, change.New):
			return change, true
		}
	}
	return Change{}, false
}

// unmatchedText returns the first licence text whose terms none of the others has, or nil.
func unmatchedText(entries, others []pkginfo.Entry) *pkginfo.Entry {
	texts, wordings := licenseTexts(entries)
	_, otherWordings := licenseTexts(others)
	if at := license.Unmatched(wordings, otherWordings); at >= 0 {
		return &texts[at]
	}
	return nil
}

func licenseTexts(entries []pkginfo.Entry) (texts []pkginfo.Entry, wordings []string) {
	for _, e := range entries {
		if e.Kind == pkginfo.License && e.Name == pkginfo.LicenseText {
			texts = append(texts, e)
			wordings = append(wordings, e.Wording)
		}
	}
	return texts, wordings
}
