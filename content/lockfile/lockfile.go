// Package lockfile finds what changed between two states of a lock file: the
// upgrades to report on, and everything that cannot be reported, with the reason.
//
// A lock file under review is a stranger's text. A reader that does not understand
// one fails, since a partial reading would pass for "no changes".
package lockfile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"diffpress/content/document"
	"diffpress/content/ecosystem"
	"diffpress/content/tree"
)

// A Request names a lock file and two of its states.
type Request struct {
	Path  string
	Since string // a git revision, "REV..." for the merge base, the path of a copy, or "none"
	Until string // likewise; empty for the file at Path
	Dir   string // where the paths of copies start

	// Registries that the user named beat those that the lock file names, wherever
	// a pinned hash shows that the file is the same.
	Registries map[ecosystem.ID]string

	// OnRegistry reports whether an address is on the host of the package's registry. It may be nil.
	OnRegistry func(pkg tree.Package, address string) bool
}

// Diff reads both states and compares them. Errors have a Hint.
func Diff(ctx context.Context, request Request) (Changes, error) {
	name := filepath.Base(request.Path)
	format, err := formatOf(name)
	if err != nil {
		return Changes{}, err
	}
	var sides [2][]dependency
	var unfinished []error
	var commits [2]string
	for i, when := range []string{request.Since, request.Until} {
		if i == 0 && strings.EqualFold(when, "none") {
			continue
		}
		state, err := locate(ctx, request, when)
		if err != nil {
			return Changes{}, err
		}
		commits[i] = state.commit
		sides[i], err = format.read(state)
		if err != nil && i == 0 && state.isUnborn() {
			continue
		} else if err != nil && len(sides[i]) == 0 {
			return Changes{}, err
		} else if err != nil {
			unfinished = append(unfinished, err)
		}
		for k := range sides[i] {
			sides[i][k].overridden = request.Registries[format.eco] != ""
			if request.OnRegistry != nil {
				sides[i][k].claimForRegistry(request.OnRegistry)
			}
		}
	}
	// Where both states lack their last section, that is how the file is kept, and nothing was cut off.
	if len(unfinished) == 1 {
		return Changes{}, unfinished[0]
	}
	changes := compare(sides[0], sides[1])
	changes.Since = commits[0]
	return changes, nil
}

// A format is one kind of lock file.
type format struct {
	usual    string
	patterns []string // of lower-case names; loose, since people keep copies under names like yarn.old.lock
	eco      ecosystem.ID
	parse    func(text string, from state) ([]dependency, error)
	spans    bool // parse reads further files
}

var formats = []format{
	{"package-lock.json", []string{"*package-lock*", "*npm-shrinkwrap*"}, ecosystem.NPM, parsePackageLock, false},
	{"pnpm-lock.yaml", []string{"*pnpm-lock*"}, ecosystem.NPM, parsePnpm, false},
	{"yarn.lock", []string{"*yarn*.lock*"}, ecosystem.NPM, parseYarn, false},
	{"uv.lock", []string{"*uv*.lock*", "*.py.lock"}, ecosystem.PyPI, parseUV, false},
	{"poetry.lock", []string{"*poetry*.lock*"}, ecosystem.PyPI, parsePoetry, false},
	{"pylock.toml", []string{"*pylock*"}, ecosystem.PyPI, parsePylock, false},
	{"requirements.txt", []string{"*.txt", "*requirements*"}, ecosystem.PyPI, parseRequirements, true},
	{"Cargo.lock", []string{"*cargo*.lock*"}, ecosystem.Cargo, parseCargo, false},
	{"go.mod", []string{"*.mod", "go.mod*"}, ecosystem.Golang, parseGoMod, true},
	{"Gemfile.lock", []string{"*gemfile*.lock*", "gems.locked*"}, ecosystem.Gem, parseGemfile, false},
	{"gradle.lockfile", []string{"*.lockfile*"}, ecosystem.Maven, parseGradleLock, false},
	{"libs.versions.toml", []string{"*versions*.toml*"}, ecosystem.Maven, parseCatalog, false},
	{"pom.xml", []string{"*pom*.xml*", "*.pom"}, ecosystem.Maven, parsePOM, true},
	{"go.work", []string{"*.work", "go.work*"}, ecosystem.Golang, parseGoWork, true},
	{"Pipfile.lock", []string{"*pipfile*.lock*"}, ecosystem.PyPI, parsePipfile, false},
	{"pdm.lock", []string{"*pdm*.lock*"}, ecosystem.PyPI, parsePDM, false},
	{"deno.lock", []string{"*deno*.lock*"}, ecosystem.NPM, parseDeno, false},
	{"bun.lock", []string{"*bun*.lock*"}, ecosystem.NPM, parseBun, false},
}

// CheckName says why a file of that name cannot be read as a lock file, or returns nil.
func CheckName(name string) error {
	_, err := formatOf(name)
	return err
}

func formatOf(name string) (format, error) {
	var known []string
	for _, f := range formats {
		for _, pattern := range f.patterns {
			if matched, _ := path.Match(pattern, strings.ToLower(name)); matched {
				return f, nil
			}
		}
		known = append(known, f.usual)
	}
	message := fmt.Sprintf("%q is not named like a lock file that diffpress reads", name)
	return format{}, &Error{message, "it reads " + strings.Join(known, ", ")}
}

// read returns dependencies beside an error only if that is a missingEnd.
func (f format) read(from state) ([]dependency, error) {
	text, err := from.text(from.name)
	var dependencies []dependency
	if err == nil {
		dependencies, err = f.parse(text, from)
	}
	if _, readable := err.(missingEnd); err != nil && !readable {
		dependencies = nil
	}
	for i := range dependencies {
		dependencies[i].settle(f.eco)
	}
	dependencies = linked(dependencies)
	if err != nil {
		place := path.Base(from.name)
		if in, is := err.(*fileError); is {
			place = in.name
			err = in.cause
		}
		if at, is := err.(*document.Error); is && at.Line > 0 {
			place = fmt.Sprintf("%s:%d", place, at.Line)
			err = errors.New(at.Message)
		}
		hint := fmt.Sprintf("it is read as a %s; let the package manager write it again", f.usual)
		if errors.Is(err, fs.ErrNotExist) {
			hint = `check the path; for a lock file that is new, compare since "none"`
		}
		return dependencies, &Error{fmt.Sprintf("%s%s: %v", place, from.suffix, err), hint}
	}
	return dependencies, nil
}

// text loads a file as UTF-8 with LF line ends. PowerShell writes "pip freeze" as UTF-16.
func (s state) text(name string) (string, error) {
	data, err := s.load(name)
	if failure, is := errors.AsType[*fs.PathError](err); is {
		err = failure.Err // the index shows the message, so it holds no path of this machine
	}
	if err != nil {
		return "", err
	}
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	if at := strings.Index("\n"+text, "\n<<<<<<< "); at >= 0 {
		return "", &fileError{name, failLine(1+strings.Count(text[:at], "\n"), "a merge conflict is not resolved")}
	}
	return text, nil
}

// An Error says why a lock file could not be read.
type Error struct{ message, hint string }

func (e *Error) Error() string { return e.message }

// Hint says what the user can do.
func (e *Error) Hint() string { return e.hint }

// A missingEnd names the section that a format's tool always writes last, in a file that is otherwise readable.
type missingEnd string

func (section missingEnd) Error() string {
	return "it has no " + string(section) + ", so it may be cut off"
}

// A fileError is a fault in another file than the lock file itself.
type fileError struct {
	name  string
	cause error
}

func (e *fileError) Error() string { return e.cause.Error() }

// inFile places a fault in the named file, unless it has a place.
func inFile(name string, err error) error {
	if _, placed := err.(*fileError); placed || err == nil {
		return err
	} else if errors.Is(err, fs.ErrNotExist) { // which would read as if the lock file itself were missing
		err = errors.New("no such file")
	}
	return &fileError{name, err}
}

func failLine(line int, message string) error { return &document.Error{Line: line, Message: message} }
