package rules

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"diffpress/content/document"
	"diffpress/content/lockfile"
	"diffpress/content/vendored"
)

// Changes lists what the change does to the settings in the folders and in those above them, and with
// below also in those beneath them. A file is named by its path from the top of its repository.
// Moves has the new folder of each project that has left its old one.
func (r *Rules) Changes(below bool, moves map[string]string, folders ...string) (changes []lockfile.Unchecked) {
	for _, in := range r.repositories {
		var projects []string
		for _, folder := range folders {
			if name, isInside := in.nameOf(folder); isInside {
				projects = append(projects, name)
			}
		}
		copies := vendored.NewIndex(func(name string) ([]byte, error) { return in.after(r.ctx, name) })
		for _, kind := range settingsFiles {
			for _, file := range in.followed(in.filesOf(kind), moves) {
				// A vendored copy's settings are its authors', and the project's lock file answers for its files.
				isCopied := func(project string) bool {
					found, isCopy := copies.CopyOf(file.name)
					return isCopy && isWithin(found.Lockfile, project)
				}
				counts := func(project string) bool {
					return isWithin(project, file.folder) || below && isWithin(file.folder, project) && !isCopied(project)
				}
				mayDiffer := file.was != "" || in.mayDiffer(file.name)
				if mayDiffer && slices.ContainsFunc(projects, counts) && in.hasFolder(file.folder) {
					old := kind.state(in.before(r.ctx, cmp.Or(file.was, file.name)))
					new := kind.state(in.after(r.ctx, file.name))
					isMoot := func(e *effect, s setting) bool { return in.isMoot(r.ctx, file.folder, e, s) }
					changes = append(changes, kind.compare(file.name, old, new, isMoot)...)
				}
			}
		}
	}
	slices.SortStableFunc(changes, func(a, b lockfile.Unchecked) int {
		return cmp.Compare(a.Package.Name, b.Package.Name)
	})
	return changes
}

// A projectFile is a settings file, and the folder for which it counts.
type projectFile struct {
	name, folder string
	was          string // its name before the project moved, if it did
}

// followed holds each file that has left with its project against the one of that name in the project's new folder.
func (r *repository) followed(files []projectFile, moves map[string]string) []projectFile {
	for _, from := range slices.Sorted(maps.Keys(moves)) {
		oldFolder, wasInside := r.nameOf(from)
		newFolder, isInside := r.nameOf(moves[from])
		for _, old := range slices.Clone(files) {
			if !wasInside || !isInside || old.folder != oldFolder || r.tracks(1, old.name) {
				continue
			}
			name := path.Join(newFolder, strings.TrimPrefix(old.name, oldFolder+"/"))
			if r.tracks(0, old.name) && !r.tracks(0, name) {
				files = slices.DeleteFunc(files, func(f projectFile) bool { return f == old || f.name == name })
				files = append(files, projectFile{name: name, folder: newFolder, was: old.name})
			}
		}
	}
	return files
}

func (r *repository) tracks(side int, name string) bool {
	_, isThere := slices.BinarySearch(r.names[side], name)
	return isThere
}

// filesOf returns the files of a kind that either state has, or may have behind a link to a folder.
func (r *repository) filesOf(kind settingsFile) []projectFile {
	found := map[projectFile]bool{}
	for _, ending := range kind.names {
		first, rest, _ := strings.Cut(ending, "/")
		for _, names := range r.names {
			for _, name := range names {
				if folder, is := cutEnding(name, ending); is {
					found[projectFile{name: name, folder: folder}] = true
				} else if folder, is := cutEnding(name, first); is {
					found[projectFile{name: path.Join(name, rest), folder: folder}] = true
				}
			}
		}
	}
	return slices.SortedFunc(maps.Keys(found), func(a, b projectFile) int { return cmp.Compare(a.name, b.name) })
}

// cutEnding returns the folder that is left of a path without its last parts, whatever their case.
func cutEnding(name, ending string) (folder string, found bool) {
	at := len(name) - len(ending)
	if at < 0 || at > 0 && name[at-1] != '/' || !strings.EqualFold(name[at:], ending) {
		return "", false
	}
	return path.Clean(name[:at]), true
}

func isWithin(inner, outer string) bool {
	return outer == "." || strings.HasPrefix(inner+"/", outer+"/")
}

// hasFolder reports whether the change leaves any file in a folder. A project that is gone installs nothing.
func (r *repository) hasFolder(folder string) bool {
	names := r.names[1]
	at, _ := slices.BinarySearch(names, folder+"/")
	return folder == "." || at < len(names) && isWithin(names[at], folder)
}

// isMoot reports whether the other files of a project take the sting out of a new setting: it turns off a lock
// file that is not there, or trusts a package that another file trusted before.
func (r *repository) isMoot(ctx context.Context, folder string, e *effect, s setting) bool {
	switch e {
	case unlocking:
		return !slices.ContainsFunc([]string{"package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml"}, func(name string) bool {
			return r.tracks(1, path.Join(folder, name))
		})
	case trust:
		return r.trustedBefore(ctx, folder)[s]
	}
	return false
}

func (r *repository) trustedBefore(ctx context.Context, folder string) map[setting]bool {
	if r.trusted[folder] == nil {
		r.trusted[folder] = map[setting]bool{}
		for _, kind := range settingsFiles {
			if slices.ContainsFunc(kind.rows, func(row row) bool { return row.effect == trust }) {
				old := kind.state(r.before(ctx, path.Join(folder, kind.names[0])))
				for _, s := range kind.byEffect(old.settings, nil)[trust] {
					r.trusted[folder][s] = true
				}
			}
		}
	}
	return r.trusted[folder]
}

// A state is a settings file at one time. One that is not there has no settings.
type state struct {
	text     string
	settings []setting
	err      error // why it cannot be read
}

func (f settingsFile) state(data []byte, err error) state {
	if errors.Is(err, fs.ErrNotExist) {
		return state{}
	}
	s := state{text: document.PlainText(data), err: err}
	if err == nil && strings.TrimSpace(s.text) != "" {
		s.settings, s.err = f.read(s.text)
	}
	return s
}

// compare gives one change for each effect whose settings differ. What could not be read before counts as new.
func (f settingsFile) compare(
	name string, old, new state, isMoot func(*effect, setting) bool,
) (changes []lockfile.Unchecked) {
	if new.err != nil && (old.text != new.text || old.err == nil) {
		reason := "changed, and cannot be read" // a parser's own words may quote a password
		if errors.Is(new.err, errLeadsAway) {
			reason = new.err.Error()
		}
		return []lockfile.Unchecked{lockfile.UncheckedFile(name, lockfile.High, reason, old.text, new.text)}
	}
	if old.text == new.text {
		return nil
	}
	lost := f.byEffect(old.settings, new.settings)
	gained := f.byEffect(new.settings, old.settings)
	for _, e := range effects {
		gained[e] = slices.DeleteFunc(gained[e], func(s setting) bool { return isMoot(e, s) })
		if reason := e.describe(lost[e], gained[e]); reason != "" {
			changes = append(changes, lockfile.UncheckedFile(name, e.level, reason, spell(lost[e]), spell(gained[e])))
		}
	}
	return changes
}

// byEffect groups those of the settings that the others lack.
func (f settingsFile) byEffect(settings, others []setting) map[*effect][]setting {
	effectOf := f.classifier()
	classified := func(s setting) (*effect, setting) {
		e := effectOf(s)
		if e == trust {
			s = trusted(s)
		}
		return e, s
	}
	shared := map[setting]bool{}
	for _, s := range others {
		_, s = classified(s)
		shared[s] = true
	}
	groups := map[*effect][]setting{}
	for _, s := range settings {
		if e, s := classified(s); !shared[s] {
			groups[e] = append(groups[e], s)
		}
	}
	return groups
}

// spell writes settings out for a digest, the same in whatever order the file has them.
func spell(settings []setting) string {
	var lines []string
	for _, s := range settings {
		lines = append(lines, fmt.Sprintf("%q %q %d", s.name, s.value, s.turn))
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}
