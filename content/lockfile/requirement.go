package lockfile

import (
	"cmp"
	"errors"
	"net/url"
	"path"
	"slices"
	"strings"

	"diffpress/content/archive"
)

// requirement reads a line that names a package, an address or a path.
func (r *requirements) requirement(line string, isConstraint bool) error {
	line, options, _ := strings.Cut(line, " --")
	match := requirementPattern().FindStringSubmatch(strings.TrimSpace(line))
	if match == nil || match[3] == "" && archive.Suffix(match[1]) != "" {
		if !isPlace(strings.Fields(line)[0]) {
			return errors.New("this is not a requirement")
		}
		r.unnamed(strings.TrimSpace(line), options)
		return nil
	}
	d := named(match[1], "")
	d.isIdle = isConstraint
	specifier, marker, _ := strings.Cut(match[3], ";")
	d.markers = []string{marker}
	specifier = strings.Trim(strings.ReplaceAll(specifier, " ", ""), "()")
	for clause := range strings.SplitSeq(specifier, ",") {
		if version, is := strings.CutPrefix(clause, "=="); is && !strings.Contains(version, "*") {
			d.Version = strings.TrimPrefix(version, "=")
		}
	}
	switch {
	case strings.HasPrefix(specifier, "@"):
		d.Version = ""
		d.comesFromRequirement(specifier[1:])
	case strings.HasPrefix(specifier, "=") && !strings.HasPrefix(specifier, "=="):
		return errors.New(`a version is pinned with "==", not "="`)
	case d.Version == "":
		clauses := strings.Split(specifier+","+match[2], ",")
		slices.Sort(clauses)
		d.floats(notPinned, strings.Join(clauses, ","))
	}
	d.allowsRequired(options)
	// An extra brings in further packages. A file with hashes or a compiler's comments holds those too.
	if len(d.Pins) == 0 && len(r.via) == 0 && !d.floating {
		for _, extra := range strings.Fields(strings.ReplaceAll(match[2], ",", " ")) {
			d.fields = append(d.fields, field{"[" + extra + "]", pythonName(extra), addition})
		}
	}
	r.dependencies = append(r.dependencies, d)
	return nil
}

// isPlace reports whether a word can be a path or an address.
func isPlace(word string) bool {
	return (strings.ContainsAny(word, `/\`) || word[0] == '.' || archive.Suffix(word) != "") &&
		!strings.ContainsAny(word, `<>"`)
}

// unnamed adds a requirement that is only an address or a path.
func (r *requirements) unnamed(address, options string) {
	if project, _, _ := strings.Cut(address, "["); project == "." {
		return
	}
	name := "unnamed"
	if parsed, err := url.Parse(withoutVariables(address)); err == nil && parsed.Path != "" {
		name, _, _ = strings.Cut(path.Base(parsed.Path), "@")
	}
	if _, egg, found := strings.Cut(address, "egg="); found {
		name, _, _ = strings.Cut(egg, "&")
	}
	d := named(name, "")
	d.comesFromRequirement(address)
	if d.Source.Kind == URL || d.Source.Kind == Archive { // so that the next version's file follows this one's
		d.Package.Name, d.Version = distributionOf(name)
	}
	d.allowsRequired(options)
	r.dependencies = append(r.dependencies, d)
}

// distributionOf reads the name of a wheel or an sdist.
func distributionOf(file string) (name, version string) {
	words := strings.Split(file[:len(file)-len(archive.Suffix(file))], "-")
	for i := 1; i < len(words); i++ {
		if isVersion(words[i]) {
			return strings.Join(words[:i], "-"), words[i]
		}
	}
	return strings.Join(words, "-"), ""
}

// comesFromRequirement reads an address, which may end with extras or with a hash.
func (d *dependency) comesFromRequirement(address string) {
	if !strings.Contains(address, "#") && strings.HasSuffix(address, "]") {
		address, _, _ = strings.Cut(address, "[")
	}
	d.comesFromAddress(address)
	_, fragment, _ := strings.Cut(address, "#")
	for option := range strings.SplitSeq(fragment, "&") {
		if algorithm, _, _ := strings.Cut(option, "="); strength[algorithm] > 0 {
			d.pin("", strings.Replace(option, "=", ":", 1))
		}
	}
}

// allowsRequired reads the options that follow a requirement, from after the first "--".
func (d *dependency) allowsRequired(options string) {
	for option := range strings.SplitSeq(options, " --") {
		words := strings.Fields(strings.Replace(option, "=", " ", 1))
		if len(words) == 2 && words[0] == "hash" {
			d.pin("", words[1])
		} else if len(words) > 0 {
			name := "--" + words[0]
			d.fields = append(d.fields, field{name, strings.Join(words, " "), cmp.Or(pipOptions[name], unknown)})
		}
	}
	d.allowsPinned("", "", d.Pins)
}
