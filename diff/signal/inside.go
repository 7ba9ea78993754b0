package signal

import (
	"slices"

	"diffpress/diff"
	"diffpress/diff/inside"
	"diffpress/diff/lines"
	"diffpress/diff/role"
	"diffpress/diff/view"
)

var (
	// One wrong checksum can keep an archive closed to us, and open to what runs it.
	stayedClosed = topic{NotOpened, High,
		"%s could not be opened, so what changed in it is not shown.",
		"%s could not be opened, so what changed in them is not shown."}
	closedFixture = topic{NotOpened, Notice,
		"The tests' fixture %s could not be opened, so what changed in it is not shown.",
		"The tests' fixtures %s could not be opened, so what changed in them is not shown."}
)

// archiveChecks are those that make sense of a package within a package. Its dependencies, licence,
// size and commands are not those of the release.
var archiveChecks = []func(*release) []finding{
	(*release).installHooks, (*release).startupFiles, (*release).checksums, (*release).anomalies, (*release).unseenCode,
}

// insideFindings raises the signals of what was opened. An archive's members are held against
// its own old version, and compiled code against all compiled code of the old release.
func (r *release) insideFindings() ([]finding, error) {
	opened := r.opened
	if opened == nil {
		return nil, nil
	}
	findings := closedFiles(opened, &inside.Part{Comparison: r.Comparison})
	for _, part := range opened.Parts {
		found, err := partFindings(part)
		if err != nil {
			return nil, err
		}
		findings = append(findings, found...)
		findings = append(findings, closedFiles(opened, part)...)
	}
	findings = append(findings, r.packedCode(opened)...)
	return r.withoutKnownHosts(append(findings, compiledFindings(opened)...)), nil
}

func partFindings(part *inside.Part) ([]finding, error) {
	own := *part.Comparison
	own.Changes = slices.DeleteFunc(slices.Clone(own.Changes), func(c *diff.Change) bool {
		return c.New != nil && view.IsListing(c.New.File)
	})
	r := newRelease(&own, part.Metadata)
	prefix := part.Prefix[diff.New]
	findings, err := r.codeFindings()
	if part.Dormant { // as in a test's own code, only concealment counts
		findings = slices.DeleteFunc(findings, func(f finding) bool { return f.topic.level != High })
	} else if !part.Views {
		for _, check := range archiveChecks {
			findings = append(findings, check(r)...)
		}
	}
	for i := range findings {
		f := &findings[i]
		if f.item == f.Path {
			f.item = prefix + f.item
		}
		f.Place = r.withColumn(*f)
		f.Path = prefix + f.Path
	}
	return findings, err
}

// closedFiles reports the files of a format that is opened, which stayed closed all the same.
func closedFiles(opened *inside.Opened, part *inside.Part) (findings []finding) {
	for _, change := range part.Changes {
		reason := opened.Outcome(change).NotOpened
		if reason == "" || change.New == nil || !view.FormatOf(change.New.File).Opens() {
			continue
		}
		path := part.Prefix[diff.New] + change.Path()
		about := stayedClosed
		if role.Of(path) == role.Test && (part.Dormant || part.Loaded.IsDormant(change.Path())) {
			about = closedFixture
		}
		findings = append(findings, finding{about, path + " (" + reason + ")", diff.Place{Path: path}})
	}
	return findings
}

// closedCompanion reports a plain jar that was not compared. It is what runs, and the sources say nothing of it.
func (r *release) closedCompanion() []finding {
	closed := r.New.ClosedCompanion
	if closed.File == "" {
		return nil
	}
	return []finding{{stayedClosed, closed.File + " (" + closed.Reason + ")", diff.Place{}}}
}

// packedCode is binaries for compiled code that an archive or a stream holds. A new dependency's
// bytecode is not news there, since its jar has been named.
func (r *release) packedCode(opened *inside.Opened) (findings []finding) {
	had := r.hadCode()
	sure := false
	for _, part := range opened.Parts {
		for _, change := range part.Changes {
			if change.New == nil || opened.Outcome(change).Opened == inside.Same || part.Dormant {
				continue
			}
			file := change.New.File
			format := view.FormatOf(file)
			path := part.Prefix[diff.New] + file.Path
			if format.Code == view.NoCode || part.Views && file.View != view.Stream && (file.Of == nil || file.Of.View == "") {
				continue // it is a view of a binary that stands in another part
			}
			if format.Code > had && !r.first && !sure {
				for old := range opened.OldCode() {
					had = max(had, view.FormatOf(old).Code)
					if had == view.Native {
						break
					}
				}
				sure = true
			}
			if format.Code > had && (!r.first || format.Code == view.Native) {
				findings = append(findings, r.compiledFile(path, format))
			}
		}
	}
	return findings
}

// withoutKnownHosts leaves out the hosts that the package's own old files name.
func (r *release) withoutKnownHosts(findings []finding) []finding {
	var hosts []clue
	for _, f := range findings {
		if f.topic == *newHosts {
			hosts = append(hosts, clue{identity: identity{newHosts, f.item}})
		}
	}
	wanted := newSearch(hosts)
	for _, file := range r.Old.Files {
		wanted.strikeHosts(file.Text, lines.Range{End: len(file.Text)})
	}
	return slices.DeleteFunc(findings, func(f finding) bool { return f.topic == *newHosts && !wanted.hosts[f.item] })
}
