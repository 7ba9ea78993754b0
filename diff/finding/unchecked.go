package finding

import (
	"strings"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/report"
	"diffpress/diff/signal"
)

// Unchecked is the id of a change to what a project installs that no pair stands for.
const Unchecked = "unchecked"

// Skipped is something that has no report. With a level it is an unchecked change, and without one a mere note.
// For a change of a whole file, the package's name is the file's path.
type Skipped struct {
	Package  tree.Package   `json:"package"`
	Version  string         `json:"version,omitempty"`
	Level    signal.Level   `json:"level,omitempty"`
	Reason   string         `json:"reason"`
	Hint     string         `json:"hint,omitempty"`
	Lockfile string         `json:"lockfile"`
	Digest   string         `json:"digest,omitempty"` // of the old and the new entry, to which a review is bound
	Review   *report.Review `json:"review,omitempty"`
}

// Findings returns what there is to say of the change, the gravest first. A mere note has none.
func (s Skipped) Findings() []Finding { return Run{Skipped: []Skipped{s}}.Findings() }

func uncheckedChanges(run Run) (all []Finding) {
	for _, s := range run.Skipped {
		if s.Level == "" {
			continue
		}
		subjects := []Subject{{Package: s.Package, Versions: s.Version}}
		if s.Review.Is(report.Rejected) {
			found := rejectedBy(s.Review)
			found.Subjects = subjects
			all = append(all, found)
		}
		var places []diff.Place
		if s.Lockfile != "" && s.Lockfile != s.Package.Name {
			places = []diff.Place{{Path: s.Lockfile}}
		}
		all = append(all, Finding{
			Places: places,
			ID:     Unchecked, Level: Level(s.Level), Label: "unchecked", Subjects: subjects,
			Text: "Not compared: " + strings.TrimSuffix(s.Reason, ".") + ".", Hint: s.hint(),
			Accepted: reviewedBy(s.Review), Trips: append(ByLevel(Level(s.Level)), OnUnreviewed),
			Warns: s.Level == signal.High,
		})
	}
	return all
}

// hint prefers a way to have the change compared to a way to let it through.
func (s Skipped) hint() string {
	if s.Hint != "" {
		return s.Hint
	}
	return reviewHint(s.Review)
}
