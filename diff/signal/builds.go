package signal

import (
	"slices"

	"diffpress/diff"
	"diffpress/diff/lines"
	"diffpress/diff/token"
	"diffpress/diff/trace"
)

var (
	changedAlone = topic{BuildOnly, Notice,
		"The build %s changed, though none of its sources did.",
		"The builds %s changed, though none of their sources did."}
	gainedAlone = topic{id: BuildOnly, level: Notice, sentence: "A build gained %s, which its sources lack."}
)

// buildOnly reports the builds that changed by themselves, and the hosts and capabilities that only a
// build has. Other places that only a build has are too often a compiler's to raise a signal.
func (r *release) buildOnly() (found []finding) {
	sources := map[string]*program{}
	for i, build := range r.builds {
		if build == nil {
			continue
		}
		change := r.Changes[i]
		if !build.SourcesChanged && build.NotTraced != "" {
			found = append(found, finding{changedAlone, change.Path(), firstEdit(change)})
		}
		for _, place := range build.Places {
			if !build.SourcesChanged {
				found = append(found, finding{changedAlone, change.Path(), place.Place})
			}
		}
		for _, c := range r.gainedAlone(change, build, sources) {
			found = append(found, finding{gainedAlone, c.item, c.place})
		}
	}
	return found
}

// gainedAlone returns the hosts and capabilities at a build's places that neither its sources nor its old self have.
func (r *release) gainedAlone(change *diff.Change, build *trace.Build, sources map[string]*program) []clue {
	var ranges []lines.Range
	for _, place := range build.Places {
		if place.On() == diff.New {
			ranges = append(ranges, lines.Range{Start: place.Start, End: place.End})
		}
	}
	if ranges == nil {
		return nil
	}
	clues := newProgram(change.New, token.JavaScript).clues(ranges, false, func(c clue) bool {
		return c.topic.id == NewHost || c.topic.id == NewCapability
	})
	wanted := newSearch(clues)
	for _, path := range build.Sources {
		if wanted.isOver() {
			return nil
		}
		if sources[path] == nil {
			sources[path] = newProgram(diff.NewSource(r.New.File(path)), token.JavaScript)
		}
		wanted.strike(sources[path], sources[path].whole()[0], false)
	}
	if change.Old != nil {
		old := newProgram(change.Old, token.JavaScript)
		wanted.strike(old, old.whole()[0], false)
	}
	return locate(slices.DeleteFunc(clues, func(c clue) bool { return !wanted.has(c.identity) }), change)
}
