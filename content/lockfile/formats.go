package lockfile

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"diffpress/content/ecosystem"
)

// A format is one kind of file that says what a project installs. Its globs are in lower case, have spaces
// between them, and match the end of a path.
type format struct {
	usual string
	found string // the other names under which it is looked for in a repository
	loose string // further names that a user may give, since people keep copies under names like yarn.old.lock
	eco   ecosystem.ID
	parse parser
	// gathered reads the lock files that a text draws together, in a state that has those and lacks the file itself.
	gathered parser

	search func(text string) []statement // of most unread formats

	parts   string // the further files that parse may read
	project string // the files beside it that make a project; empty if it is the project's own file
	locks   string // the sections of those files of which it holds every package

	isNamedFreely bool // an installer is told its name
	fillsGaps     bool // its installer resolves an entry's need that no entry answers, and its reader sets no demands
	isUnread      bool // it is only searched for what may name a dependency
}

const (
	archives    = "*.tgz *.gz *.tar *.whl *.zip *.bz2 *.xz"
	nodeParts   = archives + " *.patch *.diff"
	packageJSON = "package.json package.yaml package.json5"
	nodeNeeds   = "dependencies devDependencies"
	pyProject   = "pyproject.toml"
)

// formats are tried in order: first by the names under which they are found, and then by the loose ones.
var formats = slices.Concat(lockFormats, unreadFormats)

var lockFormats = []format{
	{
		usual: "package-lock.json", found: "npm-shrinkwrap.json", loose: "*package-lock* *npm-shrinkwrap*",
		eco: ecosystem.NPM, parse: parsePackageLock, parts: nodeParts, project: packageJSON, locks: nodeNeeds,
	}, {
		usual: "pnpm-lock.yaml", loose: "*pnpm-lock*",
		eco: ecosystem.NPM, parse: parsePnpm, parts: nodeParts,
		project: packageJSON + " pnpm-workspace.yaml", locks: nodeNeeds,
	}, {
		usual: "yarn.lock", loose: "*yarn*.lock*",
		eco: ecosystem.NPM, parse: parseYarn, parts: nodeParts, project: packageJSON, locks: nodeNeeds,
	}, {
		usual: "uv.lock", found: "*.py.lock", loose: "*uv*.lock*",
		eco: ecosystem.PyPI, parse: parseUV, parts: archives, project: pyProject + " *.py",
		locks: "project.dependencies project.optional-dependencies.* dependency-groups.* tool.uv.dev-dependencies",
	}, {
		usual: "poetry.lock", loose: "*poetry*.lock*",
		eco: ecosystem.PyPI, parse: parsePoetry, parts: archives, project: pyProject,
		locks: "project.dependencies " + poetryNeeds,
	}, {
		usual: "pylock.toml", found: "pylock.*.toml", loose: "*pylock*",
		eco: ecosystem.PyPI, parse: parsePylock, parts: archives, project: "*", isNamedFreely: true,
	}, {
		usual: "requirements.txt",
		found: "*requirements*.{txt,in,lock,pip} *constraints*.{txt,lock} " +
			"{requirements,constraints}/**/*.{txt,in,lock}",
		loose: "*.txt *requirements*",
		eco:   ecosystem.PyPI, parse: parseRequirements, gathered: parseIncludes,
		parts: "*", project: "*", isNamedFreely: true,
	}, {
		usual: "Cargo.lock", loose: "*cargo*.lock*",
		eco: ecosystem.Cargo, parse: parseCargo, project: "cargo.toml", fillsGaps: true,
		locks: cargoNeeds + below("target.*", cargoNeeds),
	}, {
		usual: "go.mod", found: "go.*.mod", loose: "*.mod go.mod*",
		eco: ecosystem.Golang, parse: parseGoMod, parts: "*",
	}, {
		usual: "Gemfile.lock", found: "gems.locked *.gemfile.lock gemfile[._-]*.lock",
		loose: "*gemfile*.lock* gems.locked*", eco: ecosystem.Gem, parse: parseGemfile, project: "gemfile gems.rb",
		fillsGaps: true,
	}, {
		usual: "gradle.lockfile", found: "*.lockfile", loose: "*.lockfile*",
		eco: ecosystem.Maven, parse: parseGradleLock, project: "*.gradle *.gradle.kts",
	}, {
		usual: "libs.versions.toml", found: "*.versions.toml", loose: "*versions*.toml*",
		eco: ecosystem.Maven, parse: parseCatalog,
	}, {
		usual: "pom.xml", loose: "*pom*.xml* *.pom",
		eco: ecosystem.Maven, parse: parsePOM, parts: "*",
	}, {
		usual: "go.work", loose: "*.work go.work*",
		eco: ecosystem.Golang, parse: parseGoWork, gathered: parseModulesApart, parts: "*",
	}, {
		usual: "Pipfile.lock", loose: "*pipfile*.lock*",
		eco: ecosystem.PyPI, parse: parsePipfile, parts: archives, project: "pipfile", locks: "packages",
	}, {
		usual: "pdm.lock", found: "pdm.*.lock", loose: "*pdm*.lock*",
		eco: ecosystem.PyPI, parse: parsePDM, parts: archives, project: pyProject, locks: "project.dependencies",
	}, {
		usual: "deno.lock", loose: "*deno*.lock*",
		eco: ecosystem.NPM, parse: parseDeno, project: "deno.json deno.jsonc package.json",
	}, {
		usual: "bun.lock", loose: "*bun*.lock*",
		eco: ecosystem.NPM, parse: parseBun, parts: nodeParts, project: packageJSON, locks: nodeNeeds,
	},
}

// matches reports whether one of the globs matches the end of a path.
func matches(globs, file string) bool {
	file = strings.TrimLeft(strings.ToLower(filepath.ToSlash(file)), "/")
	name := path.Base(file)
	for glob := range strings.FieldsSeq(globs) {
		subject := name
		if strings.Contains(glob, "/") {
			glob = "**/" + glob
			subject = file
		}
		if doublestar.MatchUnvalidated(glob, subject) {
			return true
		}
	}
	return false
}

// CheckName says why a file of that name cannot be read as a lock file, or returns nil.
func CheckName(file string) error {
	f, err := formatOf(file)
	if err == nil && f.isUnread {
		return notALockFile(file)
	}
	return err
}

// foundFormat returns the format of a file that has a name in common use.
func foundFormat(file string) (format, bool) { return foundAmong(formats, file) }

func foundAmong(formats []format, file string) (format, bool) {
	for _, f := range formats {
		if strings.EqualFold(filepath.Base(file), f.usual) || matches(f.found, file) {
			return f, true
		}
	}
	return format{}, false
}

func formatOf(file string) (format, error) {
	found, isFound := foundFormat(file)
	// The folder counts for less than the name, as in requirements/poetry-3.9.lock.
	_, isFoundByName := foundFormat(filepath.Base(file))
	for _, f := range formats {
		if !isFoundByName && matches(f.loose, file) {
			return f, nil
		}
	}
	if !isFound {
		return format{}, notALockFile(file)
	}
	return found, nil
}

func notALockFile(file string) error {
	var known []string
	for _, f := range lockFormats {
		known = append(known, f.usual)
	}
	message := fmt.Sprintf("%q is not named like a lock file that diffpress reads", filepath.Base(file))
	return &Error{message, "it reads " + strings.Join(known, ", ")}
}

// projectStays reports whether a state has the project that the lock file is for.
func (f format) projectStays(in state) bool {
	return slices.ContainsFunc(in.list("."), func(name string) bool { return matches(f.project, name) })
}

// projectFile returns the usual name of the file that makes a project of the lock file's folder, or "" if any may.
func (f format) projectFile() string {
	name, _, _ := strings.Cut(f.project, " ")
	if strings.Contains(name, "*") {
		return ""
	}
	return name
}

// hasNeighbour reports whether a lock file of the same ecosystem lies in the state's folder, or the one above.
func (f format) hasNeighbour(in state) bool {
	return slices.ContainsFunc(slices.Concat(in.list("."), in.list("..")), func(name string) bool {
		other, found := foundAmong(lockFormats, name)
		return found && other.eco == f.eco && !other.isNamedFreely
	})
}
