package plan

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/manifest"
	"diffpress/content/review"
	"diffpress/diff/finding"
	"diffpress/diff/report"
)

// ChangeRecord returns an unchecked change as a record names it, with nothing yet of who looked at it.
// Its digest takes in the package, since two packages may have entries that read the same.
func ChangeRecord(change finding.Skipped) *review.Record {
	digest := sha256.Sum256(fmt.Appendf(nil, "%q %q", change.Package, change.Digest))
	return &review.Record{
		Package: change.Package,
		Change:  review.Change{Reason: change.Reason, SHA256: fmt.Sprintf("%x", digest)},
	}
}

// reviewUnchecked says of each unchecked change whether it is reviewed, and if not, how to record that.
// The command is the start of that command line, or nil if there is none to publish.
func (p *Planner) reviewUnchecked(changes []finding.Skipped, earlier *review.File, command []string) {
	for i := range changes {
		change := &changes[i]
		if change.Level == "" {
			continue
		}
		line := ""
		if command != nil {
			line = commandLine(append(slices.Clone(command), nameArgument(*change)))
		}
		if p.Reviews != nil {
			standing := p.Reviews.JudgeChange(ChangeRecord(*change).Change.SHA256)
			// A rejected release stays so, by whatever way it comes.
			if rejections := p.Reviews.Rejections(change.Package, review.Side{Version: change.Version}); rejections != nil {
				standing = review.Standing{Rejections: rejections}
			}
			change.Review = reviewOf(standing, earlier)
		}
		if change.Review == nil && change.Hint == "" && line != "" {
			change.Hint = "once you have checked it: " + line
		} else if change.Review != nil && change.Review.Is(report.Unreviewed) {
			change.Review.Command = line
		}
	}
}

// nameArgument names a change as "diffpress review --since" reads it: a file by its path alone.
func nameArgument(change finding.Skipped) string {
	if change.Package.Ecosystem == ecosystem.Local && !strings.HasPrefix(change.Package.Name, "-") {
		return change.Package.Name
	}
	return change.Package.String()
}

// sinceCommand returns the command that reviews a proposal, or nil if it would tell of a path outside the project.
func sinceCommand(m *manifest.Manifest, proposal *Proposal) []string {
	words := []string{"diffpress", "review"}
	for _, path := range proposal.Lockfiles {
		name, isBelow := m.Below(path)
		if !isBelow {
			return nil
		}
		words = append(words, "--lockfile", name)
	}
	for _, state := range []string{proposal.Since, proposal.Until} {
		if filepath.IsAbs(state) || strings.HasPrefix(state, "..") {
			return nil
		}
	}
	since := proposal.Since
	if proposal.Rules != nil && strings.HasPrefix(since, "HEAD") { // which is another commit for whoever runs this
		since = proposal.Rules.Since()
	}
	words = append(words, "--since", since)
	if proposal.Until != "" {
		words = append(words, "--until", proposal.Until)
	}
	if file, isBelow := m.Below(m.Reviews); isBelow && file != manifest.ReviewsFile {
		words = append(words, "--reviews", file)
	}
	return words
}
