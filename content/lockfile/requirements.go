package lockfile

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"diffpress/content/archive"
	"diffpress/content/registry"
)

const maxIncludes = 100

// requirementPattern splits "name[extras] rest".
var requirementPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([A-Za-z0-9][A-Za-z0-9._-]*)\s*(?:\[[^\]]*\])?\s*($|[@;(<>=!~].*)`)
})

// requirements gathers a requirements file and those that it includes.
type requirements struct {
	from         state
	read         []string // the files so far
	index        string
	dependencies []dependency
	via          map[string][]string // what needs each requirement, by the comments
}

// parseRequirements reads pip's format. Constraints count as requirements: better
// a page too many than an upgrade missed.
func parseRequirements(text string, from state) ([]dependency, error) {
	r := requirements{from: from, via: map[string][]string{}}
	if err := r.file(from.name, text); err != nil {
		return nil, err
	}
	pinned := map[string]bool{}
	for i := range r.dependencies {
		if d := &r.dependencies[i]; d.Skip == "" {
			d.comesFromIndex(r.index)
			pinned[pythonName(d.Package.Name)] = true
		}
	}
	r.dependencies = slices.DeleteFunc(r.dependencies, func(d dependency) bool {
		return d.floating && !d.remark && pinned[pythonName(d.Package.Name)]
	})
	return withAnnotations(r.dependencies, r.via), nil
}

func (r *requirements) file(name, text string) error {
	r.read = append(r.read, name)
	readAnnotations(text, r.via)
	for number, line := range logicalLines(text) {
		var err error
		if strings.HasPrefix(line, "-") {
			err = r.option(name, line)
		} else {
			err = r.requirement(line)
		}
		if _, placed := err.(*fileError); placed {
			return err
		} else if err != nil {
			return &fileError{name, failLine(number, err.Error())}
		}
	}
	return nil
}

// logicalLines joins continued lines and drops comments, in pip's order. It yields each with its first line's number.
func logicalLines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		var joined strings.Builder
		first := 1
		for i, line := range strings.Split(text+"\n", "\n") {
			line = strings.TrimRight(strings.ReplaceAll(line, "\t", " "), " ")
			if strings.HasPrefix(strings.TrimSpace(line), "#") {
				line = ""
			}
			start, continues := strings.CutSuffix(line, `\`)
			joined.WriteString(start)
			if continues {
				continue
			}
			whole, _, _ := strings.Cut(joined.String(), " #")
			whole = strings.TrimSpace(whole)
			if whole != "" && !yield(first, whole) {
				return
			}
			joined.Reset()
			first = i + 2
		}
	}
}

// option reads a line of options, each written "-x VALUE", "-xVALUE", "--name VALUE" or "--name=VALUE".
func (r *requirements) option(file, line string) error {
	for words := strings.Fields(line); len(words) > 0; {
		option, value, _ := strings.Cut(words[0], "=")
		if !strings.HasPrefix(option, "--") && len(words[0]) > 2 {
			option = words[0][:2]
			value = words[0][2:]
		}
		words = words[1:]
		if value == "" && len(words) > 0 && !strings.HasPrefix(words[0], "-") {
			value = words[0]
			words = words[1:]
		}
		value = strings.Trim(value, `"'`)
		switch option {
		case "-r", "--requirement", "-c", "--constraint":
			if err := r.include(file, value); err != nil {
				return err
			}
		case "-e", "--editable":
			r.unnamed(value)
		case "-i", "--index-url":
			r.index = withoutVariables(value)
		case "--extra-index-url", "-f", "--find-links":
			place := cmp.Or(hostOf(withoutVariables(value)), "another place")
			reason := "pip may now take any package from " + place + ", which diffpress does not ask"
			r.dependencies = append(r.dependencies, newRemark(option, reason, value))
		case "--hash":
			return errors.New(`a hash stands alone: the line above must end with "\"`)
		case "--no-index", "--pre", "--prefer-binary", "--require-hashes", "--no-require-hashes", "--no-binary",
			"--only-binary", "--trusted-host", "--use-feature", "--all-releases", "--only-final",
			"-C", "--config-settings":
		default: // pip keeps gaining options
			const unknown = "this is not an option that diffpress knows"
			if len(option) < 4 || option[2] == '-' || strings.Trim(option, "-abcdefghijklmnopqrstuvwxyz") != "" {
				return errors.New(unknown)
			}
			r.dependencies = append(r.dependencies, newRemark(option, unknown, value))
		}
	}
	return nil
}

// withoutVariables drops credentials that pip would take from the environment, and
// the whole address if more of it depends on that. To expand them would let a pull
// request send any secret to any host.
func withoutVariables(address string) string {
	scheme, rest, _ := strings.Cut(address, "://")
	if credentials, host, found := strings.Cut(rest, "@"); found && strings.Contains(credentials, "${") {
		address = scheme + "://" + host
	}
	if strings.Contains(address, "${") {
		return ""
	}
	return address
}

// include reads only what is named like a requirements file, since its lines may be published.
func (r *requirements) include(file, target string) error {
	name := path.Join(path.Dir(file), strings.ReplaceAll(target, `\`, "/"))
	switch {
	case registry.IsURL(target):
		place := cmp.Or(hostOf(withoutVariables(target)), "an address")
		reason := "pip reads more requirements or constraints from there, which diffpress does not"
		r.dependencies = append(r.dependencies, newRemark(place, reason, target))
		return nil
	case strings.Contains(target, ":") || path.IsAbs(target),
		!slices.Contains([]string{".txt", ".in", ".pip", ".lock"}, path.Ext(name)):
		const reason = "it is not read: diffpress includes only .txt, .in, .pip and .lock files, by a relative path"
		r.dependencies = append(r.dependencies, newCaveat(path.Base(name), reason))
		return nil
	case slices.Contains(r.read, name):
		return nil
	case len(r.read) > maxIncludes:
		return fmt.Errorf("more than %d files are included", maxIncludes)
	}
	text, err := r.from.text(name)
	if _, placed := err.(*fileError); placed {
		return err
	} else if err != nil {
		return fmt.Errorf("cannot include %q: %v", target, err)
	}
	return r.file(name, text)
}

func (r *requirements) requirement(line string) error {
	line, options, _ := strings.Cut(line, " --")
	match := requirementPattern().FindStringSubmatch(strings.TrimSpace(line))
	if match == nil || match[2] == "" && archive.Suffix(match[1]) != "" {
		if !isPlace(strings.Fields(line)[0]) {
			return errors.New("this is not a requirement")
		}
		r.unnamed(strings.TrimSpace(line))
		return nil
	}
	d := named(match[1], "")
	specifier, _, _ := strings.Cut(match[2], ";")
	specifier = strings.Trim(strings.ReplaceAll(specifier, " ", ""), "()")
	for clause := range strings.SplitSeq(specifier, ",") {
		if version, is := strings.CutPrefix(clause, "=="); is && !strings.Contains(version, "*") {
			d.Version = strings.TrimPrefix(version, "=")
		}
	}
	switch {
	case strings.HasPrefix(specifier, "@"):
		d.Version = ""
		d.comesFromAddress(specifier[1:])
	case strings.HasPrefix(specifier, "=") && !strings.HasPrefix(specifier, "=="):
		return errors.New(`a version is pinned with "==", not "="`)
	case d.Version == "":
		d.Skip = `it is not pinned with "=="`
		d.origin = specifier
		d.floating = true
	}
	words := strings.Fields(strings.ReplaceAll("--"+options, "=", " "))
	for i, word := range words[:len(words)-1] {
		if word == "--hash" {
			d.pin("", words[i+1])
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
func (r *requirements) unnamed(address string) {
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
	d.comesFromAddress(address)
	r.dependencies = append(r.dependencies, d)
}
