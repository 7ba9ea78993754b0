package pkginfo

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"

	"diffpress/content/pkginfo/license"
	"diffpress/content/tree"
)

// The names of License entries, beside the unnamed one that the metadata declares.
const (
	LicenseText       = "text"            // a licence file, by what its wording is known as
	LicenseNotices    = "of bundled code" // the restrictive ones that a licence file gives after its own
	LicenseClassifier = "classifier"      // Python's, where a field states the licence too
)

func readLicenseFiles(r *reading) {
	pointedTo := map[string]bool{}
	for _, e := range r.entries {
		if e.Kind == License && license.IsPlaceholder(e.Value) {
			for word := range strings.FieldsSeq(e.Value) {
				pointedTo[path.Clean(word)] = true
			}
		}
	}
	count := len(r.entries)
	for _, file := range r.tree.Files {
		if file.IsText() && (pointedTo[file.Path] || isLicenseFile(file.Path)) {
			readLicenseFile(r, file)
		}
	}
	for _, e := range r.entries[:count] {
		if len(r.entries) == count && e.Wording != "" { // the whole text stands in a field, and nowhere else
			r.add(e.withLicenseText(e.Wording))
		}
	}
}

// readLicenseFile declares the package's own terms. The notices of bundled code change with each of its
// dependencies, so they are a lesser field, but for the licences among them that restrict a user.
func readLicenseFile(r *reading, file *tree.File) {
	own, notices := license.SplitNotices(file.Text)
	r.add(Entry{Path: file.Path}.withLicenseText(own))
	if notices == "" {
		return
	}
	e := Entry{Kind: Field, Name: "licence notices of bundled code", Path: file.Path, Line: strings.Count(own, "\n") + 1}
	e.LastLine = e.Line + strings.Count(notices, "\n")
	words := strings.Fields(notices)
	sum := sha256.Sum256([]byte(strings.Join(words, " ")))
	e.Value = fmt.Sprintf("%d words, SHA-256 %x…", len(words), sum[:6])
	r.add(e)
	e.Kind = License
	e.Name = LicenseNotices
	for _, name := range license.Restrictive(notices) {
		e.Value = name
		r.add(e)
	}
}

func (e Entry) withLicenseText(text string) Entry {
	e.Kind = License
	e.Name = LicenseText
	e.Value = cmp.Or(license.Recognise(text), license.Unknown)
	e.Wording = text
	return e
}

// isLicenseFile knows the package's own licence from those of the code that it bundles.
func isLicenseFile(file string) bool {
	folder, name := cutLast(strings.ToLower(file), "/")
	if top, rest, _ := strings.Cut(folder, "/"); strings.HasSuffix(top, distInfoSuffix) || top == "meta-inf" {
		folder = rest
	}
	name = strings.TrimPrefix(name, "mit-")
	isNamed := slices.ContainsFunc([]string{"license", "licence", "unlicense", "copying", "eula"}, func(title string) bool {
		return strings.HasPrefix(name, title)
	})
	isCode := slices.Contains([]string{".go", ".js", ".py", ".rb", ".json"}, path.Ext(name))
	return (folder == "" || folder == "licenses") && isNamed && !strings.Contains(name, "party") && !isCode
}

// licenseField makes a declaration of a field that holds a licence's name, or its whole text.
func licenseField(e Entry) Entry {
	if first, _, isText := strings.Cut(strings.TrimSpace(e.Value), "\n"); isText {
		e.Wording = e.Value
		e.Value = cmp.Or(license.Recognise(e.Value), first)
	}
	return e
}
