package meta

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"
)

// LicenseText is the name of the License entry that comes from a licence file's wording,
// as opposed to the unnamed one that the metadata declares.
const LicenseText = "text"

// unknownLicense is the value of a licence file that has none of the licensePhrases.
const unknownLicense = "not a well-known licence"

// licensePhrases tell the well-known texts apart. The phrase that comes first in a file
// wins, since the licences of bundled code follow the package's own.
var licensePhrases = [][2]string{
	{"business source license", "BUSL"}, {"server side public license", "SSPL"}, {"elastic license", "Elastic"},
	{"functional source license", "FSL"}, {"polyform", "PolyForm"},
	{"gnu affero general public license", "AGPL"}, {"gnu lesser general public license", "LGPL"},
	{"gnu library general public license", "LGPL"}, {"gnu general public license", "GPL"},
	{"mozilla public license", "MPL"}, {"eclipse public license", "EPL"}, {"apache license", "Apache"},
	{"permission is hereby granted free of charge", "MIT"}, {"redistribution and use in source and binary forms", "BSD"},
	{"distribute this software for any purpose with or without fee", "ISC"},
	{"free and unencumbered software", "Unlicense"}, {"creative commons", "Creative Commons"}, {"blue oak model license", "Blue Oak"},
}

// licenseHead is how much of a licence file is read.
const licenseHead = 4000

func readLicenseFiles(r *reading) {
	for _, file := range r.tree.Files {
		folder, name := cutLast(file.Path, "/")
		top, _, _ := strings.Cut(folder, "/")
		if folder != "" && folder != "META-INF" && !strings.HasSuffix(top, ".dist-info") || strings.Count(folder, "/") > 1 {
			continue
		}
		name = strings.ToLower(name)
		named := strings.HasPrefix(name, "license") || strings.HasPrefix(name, "licence") || strings.HasPrefix(name, "copying") || strings.HasPrefix(name, "mit-license")
		if named && file.IsText() && !strings.Contains(name, "party") && !slices.Contains([]string{".go", ".js", ".py", ".rb", ".json"}, path.Ext(name)) {
			r.add(Entry{Kind: License, Name: LicenseText, Value: cmp.Or(recognise(file.Text), unknownLicense), Path: file.Path})
		}
	}
}

func licenseWords(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
}

func recognise(text string) string {
	words := strings.Join(licenseWords(text[:min(len(text), licenseHead)]), " ")
	name, first := "", len(words)
	for _, known := range licensePhrases {
		if at := strings.Index(words, known[0]); at >= 0 && at < first {
			name, first = known[1], at
		}
	}
	if strings.Contains(words, "commons clause") {
		name = strings.TrimSpace(name + " with Commons Clause")
	}
	return name
}

// licenseTitle shortens a field that holds a licence's whole text.
func licenseTitle(value string) string {
	first, _, long := strings.Cut(strings.TrimSpace(value), "\n")
	if long {
		return cmp.Or(recognise(value), first)
	}
	return first
}

// licenseFiller are the words that differ between spellings of one licence's name.
var licenseFiller = strings.Fields("the license licence licenses licensed software version v gnu clause or and only later " +
	"osi approved new revised modified simplified 0 http https www org txt html php opensource expat dual")

// SameLicense reports whether two declarations are spellings of one licence, such as
// "Apache 2.0" and "Apache-2.0". A name without a version matches that name with any.
func SameLicense(a, b string) bool {
	namesA, versionsA := licenseTerms(a)
	namesB, versionsB := licenseTerms(b)
	return slices.Equal(namesA, namesB) && (len(versionsA) == 0 || len(versionsB) == 0 || slices.Equal(versionsA, versionsB))
}

func licenseTerms(declared string) (names, versions []string) {
	abbreviated := strings.NewReplacer(
		"affero general public", "agpl", "lesser general public", "lgpl", "general public", "gpl",
		"mozilla public", "mpl", "eclipse public", "epl", "python software foundation", "psf", "iscl", "isc",
		"historical permission notice and disclaimer", "hpnd", "gplv", "gpl ", "apache2", "apache 2", "v2", "2", "v3", "3",
	).Replace(strings.Join(licenseWords(declared), " "))
	for word := range strings.FieldsSeq(abbreviated) {
		switch {
		case slices.Contains(licenseFiller, word):
		case strings.Trim(word, "0123456789") == "":
			versions = append(versions, word)
		default:
			names = append(names, word)
		}
	}
	slices.Sort(names)
	slices.Sort(versions)
	return slices.Compact(names), slices.Compact(versions)
}
