package signal

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"diffpress/content/pkginfo"
	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/record"
)

var (
	wrongDigest = topic{id: ChecksumMismatch, level: High,
		sentence: "The package's own checksums disagree with %s, which suggests a change after it was built."}
	unlistedFile = topic{id: ChecksumMismatch, level: High,
		sentence: "RECORD leaves out %s, which suggests an addition after the wheel was built."}
	missingFile = topic{id: ChecksumMismatch, level: High,
		sentence: "RECORD lists %s, which the wheel does not hold."}
	missingRecord = topic{id: ChecksumMismatch, level: High,
		sentence: "The wheel has no %s, so nothing vouches for its files."}

	oddityTopics = map[tree.OddityKind]topic{
		tree.DuplicateEntry: {id: ArchiveAnomaly, level: High,
			sentence: "The archive stores %s twice with different content, so tools can disagree on what it holds; the last is shown."},
		tree.EscapingName: {id: ArchiveAnomaly, level: High,
			sentence: "The archive names a place outside the package's folder, which unpacking could overwrite: %s."},
		tree.EscapingLink: {id: ArchiveAnomaly, level: High,
			sentence: "The archive has a link that leads outside the package's folder: %s."},
		tree.HeaderMismatch: {id: ArchiveAnomaly, level: High,
			sentence: "The zip's index and its members' own headers disagree on %s, " +
				"so installers can differ on what it holds; the index is shown."},
		tree.WrongChecksum: {id: ChecksumMismatch, level: High,
			sentence: "The gem's checksums disagree with %s or leave it out, which suggests a change after it was built."},
	}
)

// checksums reports a wheel's faults, but not those that an unchanged file had before.
func (r *release) checksums() []finding {
	findings := r.recordFaults(diff.New)
	for _, change := range r.Changes {
		isMetadata := change.New != nil && pkginfo.IsWheelFile(change.Path(), pkginfo.WheelMetadata)
		if !isMetadata || !strings.HasSuffix(r.New.Release.File, ".whl") {
			continue
		}
		if record := recordBeside(change.New); r.New.File(record) == nil && !lackedRecord(r.Old, change.Old) {
			findings = append(findings, finding{missingRecord, record, diff.Place{Path: change.Path()}})
		}
	}
	if len(findings) == 0 {
		return nil
	}
	old := map[finding]bool{}
	for _, f := range r.recordFaults(diff.Old) {
		old[finding{topic: f.topic, item: f.item}] = true
	}
	return slices.DeleteFunc(findings, func(f finding) bool {
		return old[finding{topic: f.topic, item: f.item}] && r.changed[f.item] == nil
	})
}

func recordBeside(metadata *diff.Source) string {
	return path.Join(path.Dir(metadata.Path), pkginfo.WheelRecord)
}

func lackedRecord(old *tree.Tree, metadata *diff.Source) bool {
	return metadata != nil && old.File(recordBeside(metadata)) == nil
}

func (r *release) recordFaults(side diff.Side) []finding {
	var findings []finding
	for _, checked := range r.Records[side] {
		add := func(about topic, faults []record.Fault) {
			for _, fault := range faults {
				at := r.place(checked.Path, fault.Line+1)
				if change := r.changed[fault.Path]; change != nil {
					at = firstEdit(change)
				}
				findings = append(findings, finding{about, fault.Path, at})
			}
		}
		add(wrongDigest, checked.Wrong)
		add(unlistedFile, checked.Unlisted)
		add(missingFile, checked.Missing)
	}
	return findings
}

// anomalies reports what the archive's reader saw. A link that was there before is not news;
// a duplicate always is, since the copy that lost is in no diff.
func (r *release) anomalies() []finding {
	old := map[tree.Oddity]bool{}
	for _, oddity := range r.Old.Oddities {
		old[oddity] = oddity.Kind == tree.EscapingLink || oddity.Kind == tree.EscapingName && r.changed[oddity.Path] == nil
	}
	var findings []finding
	for _, oddity := range r.New.Oddities {
		item := oddity.Path
		switch oddity.Kind {
		case tree.EscapingName:
			item = quote(cmp.Or(oddity.Detail, oddity.Path))
		case tree.EscapingLink:
			item += " to " + quote(oddity.Detail)
		}
		if about, known := oddityTopics[oddity.Kind]; known && !old[oddity] {
			findings = append(findings, finding{about, item, diff.Place{Path: oddity.Path}})
		}
	}
	return findings
}
