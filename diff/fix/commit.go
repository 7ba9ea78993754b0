package fix

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"diffpress/content/forge"
	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/role"
)

const (
	mostCommits   = 20 // that are read for one pair
	shortestMatch = 10 // bytes of a line; a shorter one, such as "} else {", stands anywhere
)

// A Repository is the one that a package comes from.
type Repository struct {
	Name string // the last part of its address, or "" if that is not known
	// Added returns the lines that a commit adds, by path. If there is no such commit, the error is fs.ErrNotExist.
	Added func(id string) (map[string][]string, error)
}

// A commitReader finds the lines of fixing commits among a pair's changes.
type commitReader struct {
	repository *Repository // may be nil
	changes    []*diff.Change
	read       int
	failure    error // the first; no commit is asked for after it
}

// placesOf returns where the pair adds what the advisory's commits add.
func (r *commitReader) placesOf(advisory tree.Advisory) (places []Place) {
	for _, link := range advisory.Fixes {
		id := r.commitIn(link)
		if id == "" || r.failure != nil || r.read == mostCommits {
			continue
		}
		r.read++
		added, err := r.repository.Added(id)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			r.failure = err
		}
		for _, found := range matchCommit(r.changes, added) {
			if !slices.ContainsFunc(places, func(known Place) bool { return known.Place == found }) {
				places = append(places, Place{Place: found, Commit: id})
			}
		}
	}
	return places[:min(len(places), mostPlaces)]
}

// commitIn returns the id in a link to a commit's page, unless that is of another project.
func (r *commitReader) commitIn(link string) string {
	address, _ := forge.Parse(link)
	if r.repository == nil || !address.OnForge() {
		return ""
	}
	if name := r.repository.Name; name != "" && !strings.EqualFold(name, path.Base(address.Path())) {
		return ""
	}
	return forge.CommitIn(link)
}

// matchCommit returns a line of each edit that adds lines which the commit adds to a file of the same name, the edit with
// most of them first. A line that the release adds more often than the commit could be another change's, and does not count.
func matchCommit(changes []*diff.Change, added map[string][]string) []diff.Place {
	inCommit := map[string]map[string]int{}
	for file, lines := range added {
		name := path.Base(file)
		if inCommit[name] == nil {
			inCommit[name] = map[string]int{}
		}
		for _, line := range lines {
			if text := strings.TrimSpace(line); len(text) >= shortestMatch {
				inCommit[name][text]++
			}
		}
	}
	var places []diff.Place
	weights := map[diff.Place]int{}
	for _, change := range changes {
		wanted := inCommit[path.Base(change.Path())]
		if wanted == nil || change.New == nil || change.Role() != role.Code {
			continue
		}
		for _, matched := range matchEdits(change, wanted) {
			places = append(places, change.Place(diff.New, matched[0]))
			weights[places[len(places)-1]] = len(matched)
		}
	}
	slices.SortStableFunc(places, func(a, b diff.Place) int { return weights[b] - weights[a] })
	return places
}

// matchEdits returns the wanted lines of each edit that has any.
func matchEdits(change *diff.Change, wanted map[string]int) (matches [][]int) {
	textOf := func(line int) string { return strings.TrimSpace(change.New.Lines.Line(line)) }
	inRelease := map[string]int{}
	for _, edit := range change.Edits {
		for line := edit.New.Start; line < edit.New.End; line++ {
			inRelease[textOf(line)]++
		}
	}
	for _, edit := range change.Edits {
		matched := slices.DeleteFunc(codeLines(change.New, edit.New), func(line int) bool {
			return inRelease[textOf(line)] > wanted[textOf(line)]
		})
		if len(matched) > 0 {
			matches = append(matches, matched)
		}
	}
	return matches
}
