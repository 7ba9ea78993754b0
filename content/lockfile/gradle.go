package lockfile

import (
	"strings"

	"diffpress/content/tree"
)

// parseGradleLock reads gradle.lockfile: a line "group:artifact:version=configurations" for each module.
// The files of Gradle 6, one for each configuration, have no "=".
func parseGradleLock(text string, _ state) ([]dependency, error) {
	var dependencies []dependency
	hasConfigurations := false
	ended := false
	for i, line := range strings.Split(text, "\n") {
		module, configurations, assigned := strings.Cut(strings.TrimSpace(line), "=")
		parts := strings.Split(strings.TrimSpace(module), ":")
		switch {
		case module == "" && !assigned || strings.HasPrefix(module, "#"):
		case parts[0] == "empty" && len(parts) == 1 && assigned:
			ended = true
		case len(parts) != 3 || strings.ContainsAny(parts[0]+parts[1], " \t\"<>{}"):
			return nil, failLine(i+1, `this is not "group:artifact:version=configurations"`)
		default:
			d := named(parts[0]+":"+parts[1], parts[2])
			if assigned {
				d.dependents = strings.Fields(strings.ReplaceAll(configurations, ",", " "))
				d.use.Scope = scopeOfConfigurations(d.dependents)
				hasConfigurations = true
			}
			dependencies = append(dependencies, d)
		}
	}
	if !ended && (hasConfigurations || len(dependencies) == 0) {
		return dependencies, missingEnd(`last line, "empty="`)
	}
	return dependencies, nil
}

// scopeOfConfigurations goes by Gradle's own names: a run-time class path that is not for tests is what ships.
func scopeOfConfigurations(names []string) tree.Scope {
	scope := tree.Development
	for _, name := range names {
		switch lower := strings.ToLower(name); {
		case strings.HasPrefix(name, "test") || strings.Contains(name, "Test"):
		case strings.HasSuffix(lower, "runtimeclasspath"):
			return tree.RunTime
		case !strings.HasSuffix(lower, "annotationprocessor") && name != "classpath":
			scope = ""
		}
	}
	return scope
}
