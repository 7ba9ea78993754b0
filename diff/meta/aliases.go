package meta

import "diffpress/content/pkginfo"

// Entry is one declaration of one version.
type Entry = pkginfo.Entry

// The kinds and scopes by which presenters sort changes.
const (
	Dependency = pkginfo.Dependency
	Script     = pkginfo.Script
	ForRuntime = pkginfo.ForRuntime
	ForDev     = pkginfo.ForDev
)

// InstallScripts is pkginfo.InstallScripts.
func InstallScripts(entries []Entry) []Entry { return pkginfo.InstallScripts(entries) }
