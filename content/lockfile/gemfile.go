package lockfile

import (
	"slices"
	"strings"
)

// A gemSource is a GEM, GIT, PATH or PLUGIN SOURCE section of Gemfile.lock.
type gemSource struct {
	kind     string
	remotes  []string
	revision string
}

// parseGemfile reads Bundler's lock file.
func parseGemfile(text string, _ state) ([]dependency, error) {
	var dependencies []dependency
	var section gemSource
	bySpec := map[string]int{}
	complete := false
	for i, line := range strings.Split(text, "\n") {
		content := strings.TrimSpace(line)
		indent := len(line) - len(strings.TrimLeft(line, " "))
		isSource := slices.Contains([]string{"GEM", "GIT", "PATH", "PLUGIN SOURCE"}, section.kind)
		name, _, _ := strings.Cut(content, " ")
		switch {
		case content == "" || content[0] == '#':
		case indent == 0 && line[0] != '\t' && content == strings.ToUpper(content):
			section = gemSource{kind: content}
			complete = complete || content == "DEPENDENCIES"
		case indent == 0 || section.kind == "" || isSource && indent != 2 && indent != 4 && indent != 6:
			return nil, failLine(i+1, "this is not a line that Bundler writes")
		case isSource && indent == 2:
			if key, value, _ := strings.Cut(content, ": "); key == "remote" {
				section.remotes = append(section.remotes, value)
			} else if key == "revision" {
				section.revision = value
			}
		case isSource && indent == 4:
			d, valid := section.gem(content)
			if !valid {
				return nil, failLine(i+1, `this is not "name (version)"`)
			}
			d.nodes = []string{name}
			if section.kind == "PATH" && d.origin == "." {
				d = newProject(name, "", nil)
			}
			bySpec[content] = len(dependencies)
			dependencies = append(dependencies, d)
		case isSource && len(dependencies) > 0:
			last := &dependencies[len(dependencies)-1]
			last.needs = append(last.needs, name)
		case section.kind == "DEPENDENCIES":
			dependencies = append(dependencies, newProject("", "", []string{strings.TrimSuffix(name, "!")}))
		case section.kind == "CHECKSUMS":
			spec, sums, _ := strings.Cut(content, ") ")
			if at, found := bySpec[spec+")"]; found {
				for sum := range strings.SplitSeq(sums, ",") {
					dependencies[at].pin(spec, sum)
				}
			}
		}
	}
	if !complete {
		return dependencies, missingEnd("DEPENDENCIES")
	}
	return dependencies, nil
}

// gem reads "name (version)" or "name (version-platform)".
func (s gemSource) gem(spec string) (d dependency, valid bool) {
	name, rest, opened := strings.Cut(spec, " (")
	rest, closed := strings.CutSuffix(rest, ")")
	version, platform, _ := strings.Cut(rest, "-")
	d = named(name, version)
	if platform != "" {
		d.artifact = "*-" + platform + ".gem"
	}
	remote := ""
	if len(s.remotes) > 0 {
		remote = s.remotes[0]
	}
	switch {
	case s.kind == "GIT":
		d.comesFrom(fromGit, remote+"#"+s.revision)
	case s.kind == "PATH":
		d.comesFrom(fromFolder, remote)
	case s.kind != "GEM":
		d.comesFrom("a Bundler plugin", remote)
	case len(s.remotes) == 1: // of several, the file does not say which
		d.comesFromIndex(remote)
	}
	return d, opened && closed
}
