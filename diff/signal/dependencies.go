package signal

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/pkginfo"
	"diffpress/content/tree"
	"diffpress/diff/role"
	"diffpress/diff/token"
)

var (
	outsideSource = topic{DependencySource, High,
		"A dependency now comes from outside the registry, whose checks then do not cover it: %s.",
		"Dependencies now come from outside the registry, whose checks then do not cover them: %s."}
	goReplacement = topic{id: DependencySource, level: Notice,
		sentence: "go.mod now replaces %s, which applies only where this module is itself the one being built."}
	addedDependency = topic{id: NewDependency, level: Notice,
		sentence: "Installing now also brings in %s."}
	unusedDependency = topic{NewDependency, Notice,
		"Installing now also brings in %s, although no file imports anything of that name.",
		"Installing now also brings in %s, although no file imports anything of those names."}
)

// importSearches is for how many new dependencies all the code is searched.
const importSearches = 40

func (r *release) dependencies() []finding {
	installed := map[string]bool{}
	sources := map[[2]string]bool{}
	for _, e := range r.declared.Old {
		if e.Kind == pkginfo.Dependency && e.Scope != pkginfo.ForDev {
			installed[realName(e)] = installed[realName(e)] || e.Automatic || e.Scope == pkginfo.ForIndirect && e.Ecosystem != ecosystem.Maven
			sources[[2]string{e.Name, e.Source}] = true
		}
	}
	var findings []finding
	searches := 0
	for _, e := range r.declared.New {
		if e.Kind != pkginfo.Dependency || e.Scope == pkginfo.ForDev {
			continue
		}
		at := r.declarations.Entry(e)
		if e.Source != "" && !sources[[2]string{e.Name, e.Source}] {
			if e.Ecosystem == ecosystem.Golang {
				findings = append(findings, finding{goReplacement, e.Name + " by " + quote(e.Source), at})
			} else {
				findings = append(findings, finding{outsideSource, e.Name + " from " + quote(e.Source), at})
			}
		}
		// What builds an sdist is ordinary tooling, and is not left installed.
		buildsSdist := e.Ecosystem == ecosystem.PyPI && e.Scope == pkginfo.ForBuild
		if !e.Automatic || installed[realName(e)] || buildsSdist || r.declared.Unreadable[path.Base(e.Path)] {
			continue
		}
		installed[realName(e)] = true
		if !r.bringsIn(e) {
			continue
		}
		searches++
		switch {
		case searches <= importSearches && r.lacksImport(e):
			findings = append(findings, finding{unusedDependency, realName(e), at})
		case !r.first || len(r.locks) == 0: // in a lock file, a newcomer's own dependencies are listed as new with it
			findings = append(findings, finding{addedDependency, realName(e), at})
		}
	}
	return findings
}

// bringsIn reports whether a new dependency of the package is news to any project whose lock file makes this upgrade.
func (r *release) bringsIn(e pkginfo.Entry) bool {
	name := r.New.Package.Ecosystem.Normalize(realName(e))
	return len(r.locks) == 0 || slices.ContainsFunc(r.locks, func(lock *tree.Lock) bool {
		if by, arrives := lock.Arrivals[name]; arrives {
			return by == "" || by == r.New.Package.Name
		}
		// Some lock files hold only what the project names, so absence counts only for what may be left out.
		return !lock.Held(name) && e.Scope != pkginfo.ForOptional
	})
}

// realName sees through an npm alias, "npm:other@1", which installs another package under a known name.
func realName(e pkginfo.Entry) string {
	target, aliased := strings.CutPrefix(e.Value, "npm:")
	if at := strings.LastIndexByte(target, '@'); aliased && at > 0 {
		return target[:at]
	} else if aliased {
		return target
	}
	return e.Name
}

// lacksImport reports whether no code names the dependency in the way that an import would.
// Where a package's name says nothing of its modules' names, as in Maven, the answer is no.
func (r *release) lacksImport(e pkginfo.Entry) bool {
	var spellings []string
	name := e.Name
	switch e.Ecosystem {
	case ecosystem.NPM:
		if strings.HasPrefix(name, "@types/") || e.Scope != pkginfo.ForRuntime {
			return false
		}
		spellings = []string{"'" + name + "'", `"` + name + `"`, "`" + name + "`", "'" + name + "/", `"` + name + "/"}
	case ecosystem.Golang:
		spellings = []string{`"` + name}
	case ecosystem.Cargo:
		name = strings.ReplaceAll(cmp.Or(e.Alias, name), "-", "_")
		spellings = []string{name + "::", "use " + name, "crate " + name}
	case ecosystem.Gem:
		spellings = []string{"'" + name, `"` + name, strings.ReplaceAll(name, "-", "/")}
	case ecosystem.PyPI:
		// PyYAML is yaml, python-dateutil is dateutil, and google-auth is google.auth.
		first, _, _ := strings.Cut(strings.TrimPrefix(name, "python-"), "-")
		capitalised := strings.ToUpper(first[:min(len(first), 1)]) + first[min(len(first), 1):]
		for _, module := range []string{first, strings.TrimPrefix(first, "py"), capitalised} {
			spellings = append(spellings, "import "+module, "from "+module, `("`+module, "('"+module)
		}
	default:
		return false
	}
	return !slices.ContainsFunc(r.New.Files, func(file *tree.File) bool {
		if file.Kind == tree.LargeText {
			return true
		}
		isCode := file.IsText() && (role.Runs(file) != nil || strings.HasSuffix(file.Path, "ts"))
		return isCode && !strings.HasSuffix(file.Path, pkginfo.GemspecSuffix) && token.ContainsAny(file.Text, spellings...)
	})
}
