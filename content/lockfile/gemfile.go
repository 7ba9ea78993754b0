package lockfile

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// A gemSection is a section of Gemfile.lock. GEM, GIT, PATH and PLUGIN SOURCE are sources.
type gemSection struct {
	kind    string
	remotes []string
	options map[string]string
}

// mostGemOptions bounds what each gem of a source repeats.
const mostGemOptions = 32

// gemLock gathers Bundler's lock file, line by line.
type gemLock struct {
	section      gemSection
	dependencies []dependency
	bySpec       map[string]int
}

// parseGemfile reads Bundler's lock file.
func parseGemfile(text string, _ state) ([]dependency, error) {
	lock := gemLock{bySpec: map[string]int{}}
	complete := false
	for i, line := range strings.Split(text, "\n") {
		content := strings.TrimSpace(line)
		indent := len(line) - len(strings.TrimLeft(line, " "))
		isSource := slices.Contains([]string{"GEM", "GIT", "PATH", "PLUGIN SOURCE"}, lock.section.kind)
		switch {
		case content == "" || content[0] == '#':
		case indent == 0 && line[0] != '\t' && content == strings.ToUpper(content):
			lock.section = gemSection{kind: content, options: map[string]string{}}
			complete = complete || content == "DEPENDENCIES"
		case indent == 0 || lock.section.kind == "" || isSource && indent != 2 && indent != 4 && indent != 6:
			return nil, failLine(i+1, "this is not a line that Bundler writes")
		case len(lock.section.remotes)+len(lock.section.options) > mostGemOptions:
			return nil, failLine(i+1, "this source has more options than Bundler writes")
		case !isSource:
			lock.otherLine(content)
		case !lock.sourceLine(indent, content):
			return nil, failLine(i+1, `this is not "name (version)"`)
		}
	}
	for spec, at := range lock.bySpec {
		d := &lock.dependencies[at]
		d.allowsPinned(spec, "", d.Pins)
	}
	if !complete {
		return lock.dependencies, missingEnd("DEPENDENCIES")
	}
	return lock.dependencies, nil
}

func (l *gemLock) sourceLine(indent int, content string) (valid bool) {
	name, _, _ := strings.Cut(content, " ")
	switch key, value, _ := strings.Cut(content, ": "); {
	case indent == 2 && key == "remote":
		l.section.remotes = append(l.section.remotes, value)
	case indent == 2 && content != "specs:":
		l.section.options[key] = value
	case indent == 4:
		d, valid := l.section.gem(content)
		d.nodes = []string{name}
		if d.Source.Kind == folder && d.Source.Address == "." {
			d = newProject(name, "", nil)
		}
		l.bySpec[content] = len(l.dependencies)
		l.dependencies = append(l.dependencies, d)
		return valid
	case indent == 6 && len(l.dependencies) > 0:
		last := &l.dependencies[len(l.dependencies)-1]
		last.needs = append(last.needs, name)
	}
	return true
}

func (l *gemLock) otherLine(content string) {
	switch l.section.kind {
	case "DEPENDENCIES":
		name, _, _ := strings.Cut(content, " ")
		l.dependencies = append(l.dependencies, newProject("", "", []string{strings.TrimSuffix(name, "!")}))
	case "CHECKSUMS":
		spec, sums, _ := strings.Cut(content, ") ")
		if at, found := l.bySpec[spec+")"]; found {
			for sum := range strings.SplitSeq(sums, ",") {
				l.dependencies[at].pin(spec+")", sum)
			}
		} else if strings.HasPrefix(content, "bundler (") {
			l.addBundler(content)
		}
	case "BUNDLED WITH":
		l.addBundler(content)
	case "PLATFORMS", "RUBY VERSION":
	default:
		l.dependencies = append(l.dependencies, field{l.section.kind, content, unknown}.remark())
	}
}

func (l *gemLock) addBundler(line string) {
	const reason = "Bundler installs the release of itself that the lock file names, and that is another"
	l.dependencies = append(l.dependencies, newRemark("bundler", addition, reason, line))
}

// gem reads "name (version)" or "name (version-platform)".
func (s gemSection) gem(spec string) (d dependency, valid bool) {
	name, rest, opened := strings.Cut(spec, " (")
	rest, closed := strings.CutSuffix(rest, ")")
	version, platform, _ := strings.Cut(rest, "-")
	d = named(name, version)
	if platform != "" {
		d.artifact = "*-" + platform + ".gem"
	}
	remote := cmp.Or(s.remotes...)
	var known []string
	switch {
	case s.kind == "GIT":
		known = []string{"revision", "ref", "branch", "tag", "glob"}
		d.comesFromGit(remote, cmp.Or(s.options["revision"], s.options["ref"], s.options["branch"], s.options["tag"]), "")
		d.Source.Member = name
		d.detail = s.options["glob"]
		if folder := path.Dir(d.detail); folder != "." && !strings.ContainsAny(folder, "*?[{") {
			d.comesFromGit(remote, d.Source.Revision, folder)
		}
	case s.kind == "PATH":
		d.comesFromPath(remote)
	case s.kind != "GEM":
		d.skip(High, "it comes from a Bundler plugin"+atHost(remote), remote)
	case len(s.remotes) == 1:
		d.comesFromIndex(remote)
	}
	if len(s.remotes) > 1 { // of several, the file does not say which
		remotes := strings.Join(slices.Sorted(slices.Values(s.remotes)), " ")
		d.fields = append(d.fields, field{"remote", digestOf(remotes, ""), risk})
	}
	for _, key := range sortedKeys(s.options) {
		if !slices.Contains(known, key) {
			d.fields = append(d.fields, field{key, key + " " + s.options[key], unknown})
		}
	}
	return d, opened && closed
}
