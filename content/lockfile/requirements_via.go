package lockfile

import (
	"strings"
)

// readAnnotations adds to via what pip-compile and uv say needs each requirement:
//
//	idna==3.10
//	    # via
//	    #   -r requirements.in
//	    #   requests
func readAnnotations(text string, via map[string][]string) {
	name := ""
	listing := false
	for line := range strings.Lines(text) {
		code, comment, _ := strings.Cut(line, "#")
		if end := strings.IndexAny(code, "=[ @"); end > 0 {
			name = pythonName(code[:end])
			listing = false
		}
		sources, starts := strings.CutPrefix(strings.TrimSpace(comment)+" ", "via ")
		listing = starts || listing && strings.HasPrefix(comment, "   ")
		if !listing {
			continue
		}
		for source := range strings.SplitSeq(sources, ",") {
			source = strings.TrimSpace(source)
			if source != "" {
				via[name] = append(via[name], source)
			}
		}
	}
}

// withAnnotations links the requirements by what readAnnotations found. A source that is
// not one of them is the project: a file that it includes, or its name.
func withAnnotations(dependencies []dependency, via map[string][]string) []dependency {
	needs := map[string][]string{}
	for _, name := range sortedKeys(via) {
		for _, source := range via[name] {
			if !strings.HasPrefix(source, "-c ") { // a constraint brings nothing in
				needs[pythonName(source)] = append(needs[pythonName(source)], name)
			}
		}
	}
	if len(needs) == 0 {
		return dependencies
	}
	for i := range dependencies {
		name := pythonName(dependencies[i].Package.Name)
		dependencies[i].link = link{nodes: []string{name}, needs: needs[name]}
		delete(needs, name)
	}
	for _, source := range sortedKeys(needs) {
		// A package that the file leaves out, as it does setuptools, is not the project.
		if strings.Contains(source, " ") || len(needs) == 1 {
			dependencies = append(dependencies, newProject("", "", needs[source]))
		}
	}
	return dependencies
}
