package meta

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"diffpress/diff/token"
)

// The names of License entries, beside the unnamed one that the metadata declares.
const (
	LicenseText       = "text"       // a licence file, by what its wording is known as
	licenseClassifier = "classifier" // Python's, where a field states the licence too
)

func readLicenseFiles(r *reading) {
	pointedTo := map[string]bool{}
	for _, e := range r.entries {
		if e.Kind == License && isPlaceholder(e.Value) {
			for word := range strings.FieldsSeq(e.Value) {
				pointedTo[path.Clean(word)] = true
			}
		}
	}
	count := len(r.entries)
	for _, file := range r.tree.Files {
		if file.IsText() && (pointedTo[file.Path] || isLicenseFile(file.Path)) {
			r.add(Entry{Path: file.Path}.withLicenseText(file.Text))
		}
	}
	for _, e := range r.entries[:count] {
		if len(r.entries) == count && e.text != "" { // the whole text stands in a field, and nowhere else
			r.add(e.withLicenseText(e.text))
		}
	}
}

func (e Entry) withLicenseText(text string) Entry {
	e.Kind = License
	e.Name = LicenseText
	e.Value = cmp.Or(recognise(text), unknownLicense)
	e.text = text
	return e
}

// isLicenseFile knows the package's own licence from those of the code that it bundles.
func isLicenseFile(file string) bool {
	folder, name := cutLast(strings.ToLower(file), "/")
	if top, rest, _ := strings.Cut(folder, "/"); strings.HasSuffix(top, ".dist-info") || top == "meta-inf" {
		folder = rest
	}
	name = strings.TrimPrefix(name, "mit-")
	isNamed := slices.ContainsFunc([]string{"license", "licence", "unlicense", "copying", "eula"}, func(title string) bool {
		return strings.HasPrefix(name, title)
	})
	return (folder == "" || folder == "licenses") && isNamed && !strings.Contains(name, "party") &&
		!token.HasAnySuffix(name, ".go", ".js", ".py", ".rb", ".json")
}

// compareLicenseTexts corrects the change that the names of the licence files give, and reports whether there is any.
// Texts of one name can differ in their terms, and a file that only restates the metadata changes nothing.
func compareLicenseTexts(c Change, old, new []Entry) (Change, bool) {
	switch {
	case c.Old == "" || c.New == "":
		declared := new
		if c.New != "" && statedLicense(old) != "" {
			declared = old
		}
		stated := statedLicense(declared)
		return c, stated == "" || c.New != "" && !isAmong(c.New, stated) && !isAmong(c.New, statedLicense(new))
	case c.Old != c.New:
		if gained := unmatchedText(new, old); gained != nil {
			c.Path = gained.Path
		}
		return c, true
	}
	gained := unmatchedText(new, old)
	lost := unmatchedText(old, new)
	switch {
	case gained != nil && lost != nil:
		c.Path = gained.Path
		c.Line = gained.Line
		c.New = c.New + ", reworded: " + firstDifference(lost.text, gained.text)
	case gained != nil:
		c.Path, c.Line, c.New = gained.Path, gained.Line, c.New+", with more terms in "+gained.Path
	case lost != nil:
		c.New += ", without the terms of " + lost.Path
	}
	return c, c.Old != c.New
}

// statedLicense returns what the metadata declares, if that is more than a pointer to a file.
func statedLicense(entries []Entry) string {
	var names []string
	for _, e := range entries {
		if e.Kind == License && e.Name == "" && !isPlaceholder(e.Value) {
			names = append(names, e.Value)
		}
	}
	return strings.Join(names, listed)
}

// Relicensed returns the first change of licence that is more than another spelling. Its New is
// empty if no licence is stated any more. A placeholder stands for the text that it points to.
func (c Comparison) Relicensed() (Change, bool) {
	textOf := func(entries []Entry) string {
		return merged(entries, nil)[key{kind: License, name: LicenseText}].Value
	}
	for _, change := range c.Changes {
		switch {
		case change.Kind != License:
		case change.Name == LicenseText:
			change.Old = cmp.Or(change.Old, statedLicense(c.Old))
			if change.Old != "" && (change.New != "" || statedLicense(c.New) == "") {
				return change, true
			}
		case change.Name == licenseClassifier:
			if change.Old != "" && change.New != "" && !sameLicense(change.Old, change.New) {
				return change, true
			}
		case statedLicense(c.Old) == "": // the texts are compared, if there are any
		case statedLicense(c.New) == "":
			if text := textOf(c.New); text == "" || text != textOf(c.Old) && !isAmong(text, change.Old) {
				change.New = cmp.Or(change.New, text)
				return change, true
			}
		case !sameLicense(change.Old, change.New):
			return change, true
		}
	}
	return Change{}, false
}
