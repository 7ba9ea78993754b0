package lockfile

import (
	"cmp"
	"slices"
	"strings"

	"diffpress/content/document"
	"diffpress/content/ecosystem"
	"diffpress/content/tree"
)

// This file holds a lock file against the project's own file, such as package.json. What that asks for and the lock
// file lacks, the installer resolves anew. So to drop an entry is not to remove its package, and a lock file that
// changes has not thereby followed the project's file.

// A want is the release that a statement asks for.
type want struct {
	name     string // the package's own, where the statement gives it an alias
	versions string // a range; may be empty

	isConditional bool // a lock file may rightly lack it
}

// plainKeys leave a dependency that is written as a table one release of a registry, on every platform.
var plainKeys = strings.Fields("version package features default-features default_features optional extras")

// wantOf reads `name = range`, `name = {version = range, …}`, npm's alias, or a Python requirement in a list.
func wantOf(n *document.Node) want {
	if n.Kind == document.Table {
		isOther := func(member *document.Node) bool { return !slices.Contains(plainKeys, member.Key) }
		return want{cmp.Or(n.Get("package").Text, n.Key), n.Get("version").Text, slices.ContainsFunc(n.Children, isOther)}
	}
	if match := requirementPattern().FindStringSubmatch(n.Text); n.Key == "" && match != nil {
		versions, _, hasMarker := strings.Cut(match[3], ";")
		return want{match[1], strings.Trim(versions, "() "), hasMarker}
	}
	if alias, isAlias := npmAlias(n.Text); isAlias {
		name, versions := splitSpec(alias)
		return want{name: name, versions: versions}
	}
	isOther := n.Kind != document.Text || n.Key == "python" || strings.ContainsAny(n.Text, ":/")
	return want{name: n.Key, versions: n.Text, isConditional: isOther}
}

// holdings are a lock file's packages, by name.
type holdings map[string][]dependency

func holdingsOf(entries []dependency) holdings {
	held := holdings{}
	for _, d := range entries {
		if d.remark == nil {
			held[d.Package.Name] = append(held[d.Package.Name], d)
		}
	}
	return held
}

// meets reports whether one of the entries is what is wanted. A range that cannot be read, such as a tag, takes any.
func (w want) meets(entries []dependency) bool {
	return slices.ContainsFunc(entries, func(d dependency) bool {
		if d.Skip != "" {
			return true
		}
		for _, eco := range []ecosystem.ID{d.Package.Ecosystem, ecosystem.NPM} { // Poetry has ranges like npm's
			_, isValid := eco.Canonical(d.Version)
			if inRange := eco.Range(w.versions, true); inRange != nil && isValid {
				return inRange(d.Version)
			}
		}
		return true
	})
}

// contradicts reports whether the lock file has something else in the place of what a statement asks for.
func (h holdings) contradicts(eco ecosystem.ID, s statement) bool {
	held := h[eco.Normalize(s.want.name)]
	isAlias := s.want.name != "" && s.want.name != s.name
	return (len(held) > 0 || isAlias) && !s.want.meets(held)
}

// unmetWants returns a remark for each package that the project beside a lock file needs, and that no entry answers.
func (f format) unmetWants(entries []dependency, from state) (remarks []dependency) {
	// Under another name it is a copy, or the lock file of a script or of some groups.
	if f.locks == "" || from.name != f.usual && f.eco != ecosystem.NPM {
		return nil
	}
	statements, files := f.projectStatements(from)
	overridden := map[string]bool{}
	for _, s := range statements {
		if strings.Contains(s.section, "override") || s.section == "resolutions" {
			name, _ := splitSpec(strings.TrimPrefix(s.name, "**/"))
			overridden[f.eco.Normalize(name)] = true
		}
	}
	held := holdingsOf(entries)
	for i, s := range statements {
		isLocked := slices.Contains(strings.Fields(f.locks), s.section) && !s.want.isConditional
		if isLocked && !overridden[f.eco.Normalize(s.name)] && !s.isAnsweredBy(held[f.eco.Normalize(s.want.name)]) {
			reason := files[i] + " asks for a version of it that the lock file does not hold"
			remark := newRemark(f.eco.Normalize(s.name), risk, reason, s.want.name+" "+s.want.versions)
			remark.settle(f.eco)
			remarks = append(remarks, remark)
		}
	}
	return remarks
}

// projectStatements returns what the project's files beside a lock file say, and the file of each statement.
func (f format) projectStatements(from state) (statements []statement, files []string) {
	for _, project := range unreadFormats {
		if project.search == nil || !matches(f.project, project.usual) {
			continue
		}
		text, _ := from.text(project.usual) // a copy of a lock file may have none
		for _, s := range project.search(text) {
			statements = append(statements, s)
			files = append(files, project.usual)
		}
	}
	return statements, files
}

// isAnsweredBy takes the entries of the package that a need of the project's own names.
func (s statement) isAnsweredBy(entries []dependency) bool {
	hasRanges := func(d dependency) bool { return len(d.ranges) > 0 }
	if s.name == s.want.name && slices.ContainsFunc(entries, hasRanges) {
		return slices.ContainsFunc(entries, func(d dependency) bool {
			return slices.Contains(d.ranges, s.name+"@"+s.want.versions) || d.Source.Kind == folder
		})
	}
	// A version that is there for another package does not keep the project's own from being resolved.
	direct := slices.DeleteFunc(slices.Clone(entries), func(d dependency) bool { return d.use.Relation != tree.Direct })
	if len(direct) > 0 {
		entries = direct
	}
	return s.want.meets(entries)
}
