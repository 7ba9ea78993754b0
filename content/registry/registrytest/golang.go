package registrytest

import (
	"fmt"

	"golang.org/x/mod/module"
)

func moduleFiles(r Release) map[string]string {
	return r.filesWith(map[string]string{"go.mod": "module " + r.Name + "\n\ngo 1.21\n" + r.eachDependency("\nrequire %s %s\n")})
}

func packModule(r Release) (string, []byte) {
	return r.Version + ".zip", zipOf(r.Name+"@"+r.Version+"/", moduleFiles(r))
}

func moduleStem(name, version string) string {
	escapedName, err := module.EscapePath(name)
	must(err)
	escapedVersion, err := module.EscapeVersion(version)
	must(err)
	return "/golang/" + escapedName + "/@v/" + escapedVersion
}

func modulePath(a Artifact) string { return moduleStem(a.Name, a.Version) + ".zip" }

// indexModule retracts each yanked version in every go.mod that it serves beside a zip.
func indexModule(s *Server, all []Artifact) {
	list := ""
	retractions := ""
	for _, a := range all {
		if !module.IsPseudoVersion(a.Version) {
			list += a.Version + "\n"
		}
		if a.Facts.Yanked {
			retractions += fmt.Sprintf("\nretract %s // %s\n", a.Version, a.Facts.Reason)
		}
	}
	for _, a := range all {
		stem := moduleStem(a.Name, a.Version)
		s.pages[stem+".info"] = jsonPage(object{"Version": a.Version, "Time": a.published()})
		s.pages[stem+".mod"] = textPage(moduleFiles(a.Release)["go.mod"] + retractions)
	}
	s.pages[moduleStem(all[0].Name, "list")] = textPage(list)
}
