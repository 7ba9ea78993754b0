package lockfile

import (
	"encoding/base64"
	"encoding/hex"
	"errors"
	"slices"
	"strings"
)

func parseYarn(text string, from state) ([]dependency, error) {
	if strings.Contains("\n"+text, "\n__metadata:") {
		return parseBerry(text, from)
	}
	entries, err := parseClassicYarn(text)
	return withYarnProject(entries, from), err
}

// A yarnEntry is a block of Yarn 1's own format.
type yarnEntry struct {
	line  int
	specs []string // in its header
	link
	fields map[string]string
}

func parseClassicYarn(text string) ([]dependency, error) {
	var entries []yarnEntry
	section := ""
	for i, line := range strings.Split(text, "\n") {
		content := strings.TrimSpace(line)
		switch indent := len(line) - len(strings.TrimLeft(line, " ")); {
		case content == "" || content[0] == '#':
		case indent == 0 && line[0] != '\t' && strings.HasSuffix(content, ":"):
			specs := splitSpecs(strings.TrimSuffix(content, ":"))
			entries = append(entries, yarnEntry{line: i + 1, specs: specs, fields: map[string]string{}})
		case indent == 0 || indent%2 != 0 || len(entries) == 0 || strings.Count(content, `"`)%2 != 0:
			return nil, failLine(i+1, "this is neither an entry's header nor one of its fields")
		default:
			key, value, _ := strings.Cut(content, " ")
			key, value = strings.Trim(key, `":`), strings.Trim(value, `" `)
			if indent == 2 {
				section = key
			}
			entries[len(entries)-1].add(section, key, value, indent == 2)
		}
	}
	if len(entries) == 0 && !strings.Contains(text, "# yarn lockfile v1") {
		return nil, errors.New("it is empty")
	}
	var dependencies []dependency
	for i, entry := range entries {
		if entry.fields["version"] == "" && i == len(entries)-1 { // the file may be cut off
			return nil, failLine(entry.line, "this entry has no version")
		}
		dependencies = append(dependencies, entry.dependency())
	}
	return dependencies, nil
}

// add takes one of an entry's fields, or a line below the field called section.
func (e *yarnEntry) add(section, key, value string, isField bool) {
	switch {
	case isField:
		e.fields[key] = value
	case section == "dependencies":
		e.demands = append(e.demands, demand{key, key + "@" + value})
		fallthrough
	case section == "optionalDependencies":
		e.needs = append(e.needs, key+"@"+value)
	default:
		e.fields[section+" "+key] = value
	}
}

// splitSpecs reads a header: each "name@range" that an entry answers.
func splitSpecs(header string) []string {
	specs := strings.Split(header, ",")
	for i := range specs {
		specs[i] = strings.Trim(specs[i], `" `)
	}
	return specs
}

func (e yarnEntry) dependency() dependency {
	name, wanted := splitSpec(e.specs[0])
	for _, spec := range e.specs { // an alias that overrides a plain range stands after it
		_, target := splitSpec(spec)
		if alias, isAlias := npmAlias(target); isAlias {
			name, wanted = splitSpec(alias)
		}
	}
	d := named(name, e.fields["version"])
	resolved := e.fields["resolved"]
	d.link = e.link
	d.nodes = e.specs
	d.ranges = e.specs
	address, fragment, _ := strings.Cut(resolved, "#")
	integrity := e.fields["integrity"]
	// After a repository's address the fragment is a commit, and resolvedAt ignores the hash.
	if sum, err := hex.DecodeString(fragment); err == nil && len(sum) > 0 {
		integrity += " sha1-" + base64.StdEncoding.EncodeToString(sum)
	}
	if resolved == "" && strings.ContainsAny(wanted, ":/") {
		resolved = wanted
	} else if address != "" && !strings.Contains(address, ":") { // an archive in the offline mirror, or a path
		resolved = address
	}
	d.resolvedAt(resolved, integrity)
	// Yarn writes its own alias of the public registry, which a mirror would not
	// replace. With a hash to go by, the configured registry serves as well.
	if len(d.Pins) > 0 {
		d.standIn = d.Registry
		d.Registry = ""
	}
	for _, key := range sortedKeys(e.fields) {
		known := []string{"version", "resolved", "integrity", "dependencies", "optionalDependencies", "uid", "name"}
		if !slices.Contains(known, key) {
			d.fields = append(d.fields, field{key, key + " " + e.fields[key], unknown})
		}
	}
	return d
}
