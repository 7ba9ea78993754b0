// Package lockfile finds what changed between two states of a lock file. Each change ends as an
// upgrade to report on, a removal, or an unchecked change with its reason.
//
// A lock file under review is a stranger's text. A reader that does not understand
// one fails, since a partial reading would pass for "no changes".
package lockfile

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
)

// A Request names a lock file and two of its states.
type Request struct {
	Path  string
	Was   string // the file's path in the older state, if that is another
	Name  string // what a change of the whole file is listed under; by default, the last part of Path
	Since string // a git revision, "REV..." for the merge base, the path of a copy, or "none"
	Until string // likewise; empty for the file at Path
	Dir   string // where the paths of copies start

	Followed []string // as in File

	// Registries that the user named beat those that the lock file names, wherever
	// a pinned hash shows that the file is the same.
	Registries map[ecosystem.ID]string

	// OnRegistry reports whether an address is on the host of the package's configured registry, or of the
	// public one. It may be nil.
	OnRegistry func(pkg tree.Package, address string) bool
}

// A reading is what one state of a lock file holds.
type reading struct {
	state
	format       format
	dependencies []dependency
	isAbsent     bool
	unfinished   error // its last section is missing
}

// Diff reads both states and compares them. Errors have a Hint.
func Diff(ctx context.Context, request Request) (Changes, error) {
	if _, err := formatOf(request.Path); err != nil {
		return Changes{}, err
	}
	old := reading{isAbsent: true}
	if !strings.EqualFold(request.Since, "none") {
		found, err := locate(ctx, request, cmp.Or(request.Was, request.Path), request.Since)
		if err != nil {
			return Changes{}, err
		}
		defer found.close()
		// A copy that is not there is a mistake, while a revision may be from before the file.
		old, err = request.read(cmp.Or(request.Was, request.Path), found, found.commit != "")
		if err != nil {
			return Changes{}, err
		}
	}
	found, err := locate(ctx, request, request.Path, request.Until)
	if err != nil {
		return Changes{}, err
	}
	defer found.close()
	new, err := request.read(request.Path, found, old.commit != "" && !old.isAbsent)
	if err != nil {
		return Changes{}, err
	}
	// Where both states lack their last section, that is how the file is kept, and nothing was cut off.
	if (old.unfinished == nil) != (new.unfinished == nil) && !new.isAbsent {
		return Changes{}, cmp.Or(old.unfinished, new.unfinished)
	}
	if old.commit != "" {
		request.standIn(&old, new)
		request.standIn(&new, old)
	}
	changes := request.compare(old, new)
	err = request.compareVendored(ctx, old, new, &changes)
	return changes, err
}

func (r Request) read(path string, from state, mayBeAbsent bool) (reading, error) {
	format, err := formatOf(path)
	if err != nil {
		return reading{}, err
	}
	read := reading{state: from, format: format}
	read.dependencies, err = format.read(from)
	switch {
	case err != nil && mayBeAbsent && from.isMissing():
		read.isAbsent = true
	case err != nil && len(read.dependencies) == 0:
		return read, err
	default:
		read.unfinished = err
	}
	read.dependencies = r.apply(read.dependencies)
	return read, nil
}

// standIn gives a state that lacks the file what the project installs there all the same: the lock files
// that the other state's draws together, such as a go.work's modules or the requirements behind "-r".
func (r Request) standIn(lacking *reading, other reading) {
	if !lacking.isAbsent || other.isAbsent || other.format.gathered == nil {
		return
	}
	text, _ := other.text(other.name) // it has just been read
	gathered, _ := other.format.readWith(other.format.gathered, text, lacking.state)
	lacking.dependencies = r.apply(gathered)
}

// apply takes into a state's entries what the request knows beside the file.
func (r Request) apply(dependencies []dependency) []dependency {
	dependencies = slices.DeleteFunc(dependencies, func(d dependency) bool {
		return d.about != "" && contains(r.Followed, d.about)
	})
	for i := range dependencies {
		d := &dependencies[i]
		d.overridden = r.Registries[d.Package.Ecosystem] != ""
		if r.OnRegistry != nil {
			d.claimForRegistry(r.OnRegistry)
		}
	}
	return dependencies
}

func (r Request) compare(old, new reading) Changes {
	c := comparison{
		name:       cmp.Or(r.Name, filepath.Base(r.Path)),
		usual:      r.OnRegistry,
		sameFormat: old.format.usual == new.format.usual,
		isFirst:    old.isAbsent && len(old.dependencies) == 0 && !new.format.isUnread,
		isDeleted:  new.isAbsent,
		isOpen:     new.format.usual == "requirements.txt",
	}
	var changes Changes
	if level := new.levelOfLoss(old); level != "" {
		// Its packages are not removed: they are no longer held to a version.
		const reason = "the lock file is deleted while its project stays, so nothing holds what is installed"
		changes.Unchecked = []Unchecked{UncheckedFile(c.name, level, reason, spell(old.dependencies...), "")}
	} else {
		changes = c.compare(old.dependencies, new.dependencies)
	}
	changes.Since = old.commit
	for i := range changes.Upgrades {
		changes.Upgrades[i].From.Source.loadFrom(old.state)
		changes.Upgrades[i].To.Source.loadFrom(new.state)
	}
	return changes
}

// levelOfLoss is empty unless the state lacks a lock file that held something, and that its project still needs.
func (r reading) levelOfLoss(old reading) Level {
	if !r.isAbsent || !r.format.projectStays(r.state) {
		return ""
	}
	kept := byIdentity(r.dependencies)
	losesPin := func(d dependency) bool {
		after, isKept := kept[d.identity()]
		return d.isComparable() && (!isKept || after.isIdle && !d.isIdle)
	}
	if !slices.ContainsFunc(old.dependencies, losesPin) {
		return ""
	}
	// No installer looks for a list of requirements by itself, so one may well give way to another lock file.
	if r.format.isNamedFreely && r.format.hasNeighbour(r.state) {
		return ""
	}
	return High
}

func (s *Source) loadFrom(from state) {
	if s.Kind == Archive {
		data, _ := from.loadOwn(s.Address) // whoever fetches it says that it is not there
		s.Content = string(data)
	}
}
