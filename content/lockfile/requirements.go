package lockfile

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"
)

const notPinned = `it is not pinned with "=="`

// requirementPattern splits "name[extras] rest".
var requirementPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([A-Za-z0-9][A-Za-z0-9._-]*)\s*(?:\[([^\]]*)\])?\s*($|[@;(<>=!~].*)`)
})

// requirements gathers a requirements file and those that it includes.
type requirements struct {
	from         state
	read         []inclusion // the files so far
	index        string
	dependencies []dependency
	via          map[string][]string // what needs each requirement, by the comments
}

// An inclusion is a file as "-r" or "-c" names it.
type inclusion struct {
	name          string
	asConstraints bool
}

// parseRequirements reads pip's format. A constraint gets a page too, since any package may need what it names.
func parseRequirements(text string, from state) ([]dependency, error) {
	r := requirements{from: from, via: map[string][]string{}}
	if err := r.file(inclusion{name: from.name}, text); err != nil {
		return nil, err
	}
	required := map[string]bool{}
	for _, d := range r.dependencies {
		if !d.isIdle {
			required[pythonName(d.Package.Name)] = true
		}
	}
	pinned := map[string]bool{}
	for i := range r.dependencies {
		d := &r.dependencies[i]
		d.isIdle = !required[pythonName(d.Package.Name)]
		if d.Skip == "" {
			d.comesFromIndex(withoutVariables(r.index))
			pinned[pythonName(d.Package.Name)] = true
		}
	}
	r.dependencies = slices.DeleteFunc(r.dependencies, func(d dependency) bool {
		return d.floating && pinned[pythonName(d.Package.Name)]
	})
	// Where every requirement is pinned and the address can be read, each of them tells of another index.
	if r.index != "" && (withoutVariables(r.index) == "" || slices.ContainsFunc(r.dependencies, isFloating)) {
		r.dependencies = append(r.dependencies, newExtraIndex("--index-url", r.index))
	}
	return withAnnotations(r.dependencies, r.via), nil
}

// parseIncludes reads only what a file includes, and of that only what the state has.
func parseIncludes(text string, from state) ([]dependency, error) {
	var includes []string
	for _, line := range logicalLines(text) {
		if !includePattern().MatchString(line) {
			continue
		}
		if _, err := parseRequirements(line, from); err == nil {
			includes = append(includes, line)
		}
	}
	return parseRequirements(strings.Join(includes, "\n"), from)
}

var includePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(-[rc]|--requirement|--constraint)[ =]*[^\s:]+$`)
})

func isFloating(d dependency) bool { return d.floating }

func (r *requirements) file(in inclusion, text string) error {
	r.read = append(r.read, in)
	readAnnotations(text, r.via)
	for number, line := range logicalLines(text) {
		var err error
		if strings.HasPrefix(line, "-") {
			err = r.option(in.name, line)
		} else {
			err = r.requirement(line, in.asConstraints)
		}
		if _, placed := err.(*fileError); placed {
			return err
		} else if err != nil {
			return &fileError{in.name, failLine(number, err.Error())}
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
