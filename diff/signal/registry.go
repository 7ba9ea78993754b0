package signal

import (
	"cmp"
	"strings"

	"diffpress/content/tree"
)

var (
	lostProvenance = topic{id: ProvenanceLost, level: High,
		sentence: "The registry has a record of how %s was built, and none for this release, " +
			"which may have been published another way."}
	otherPublisher = topic{id: Publisher, level: Notice, sentence: "This release was published by %s."}
	otherWorkflow  = topic{id: Publisher, level: Notice,
		sentence: "This release came through another trusted publisher, which may be another repository or workflow: %s."}
	otherRepository  = topic{id: Publisher, level: Notice, sentence: "This release was built in %s."}
	unreadProvenance = topic{id: Publisher, level: Notice,
		sentence: "The registry's record of how %s was built could not be read, so a change of publisher would not show."}
	relocated = topic{id: Publisher, level: Notice,
		sentence: "This release only points to %s, whose files are compared here and may have other owners."}
	yanked     = topic{id: Withdrawn, level: Notice, sentence: "This release has been yanked from its registry%s."}
	deprecated = topic{id: Withdrawn, level: Notice, sentence: "This release is marked as deprecated%s."}
	archived   = topic{id: Withdrawn, level: Notice, sentence: "The project is archived, and expects no more releases."}
)

// registryFacts compares what the registry says of the two releases. A side that came from a file has no facts.
func (r *release) registryFacts() (findings []finding) {
	old, new := cmp.Or(r.Old.Facts, &tree.Facts{}), r.New.Facts
	if new == nil {
		return nil
	}
	findings = r.listing()
	raise := func(holds bool, about topic, item string) {
		if holds {
			findings = append(findings, finding{topic: about, item: item})
		}
	}
	differ := func(a, b string) bool { return a != "" && b != "" && a != b }
	artifact := func(coordinates string) string { return coordinates[:strings.LastIndexByte(coordinates, ':')+1] }
	reason := ""
	if new.Reason != "" {
		reason = ": " + quote(new.Reason)
	}
	raise(old.Attested && !new.Attested, lostProvenance, cmp.Or(r.Old.Version, "the old release"))
	raise(differ(old.Publisher, new.Publisher), otherPublisher,
		quote(new.Publisher)+", and the old one by "+quote(old.Publisher))
	raise(differ(old.TrustedPublisher, new.TrustedPublisher), otherWorkflow,
		quote(new.TrustedPublisher)+", where the old one had "+quote(old.TrustedPublisher))
	raise(builtElsewhere(old, new), otherRepository,
		quote(new.Source.Repository)+", and the old one in "+quote(old.Source.Repository))
	raise(old.Attested && new.ProvenanceUnread, unreadProvenance, "this release")
	raise(new.Attested && old.ProvenanceUnread && !new.ProvenanceUnread, unreadProvenance, "the old release")
	raise(new.Relocated != "" && artifact(new.Relocated) != artifact(old.Relocated), relocated, quote(new.Relocated))
	raise(new.Yanked, yanked, reason)
	raise(new.Deprecated && !new.Yanked, deprecated, reason)
	raise(new.Archived, archived, "")
	return findings
}

// builtElsewhere reports whether provenance names another repository, though the publisher reads the same.
// For npm, every repository on one forge has the same publisher.
func builtElsewhere(old, new *tree.Facts) bool {
	samePublisher := old.Publisher == new.Publisher && old.TrustedPublisher == new.TrustedPublisher
	return samePublisher && old.Source.Attested && new.Source.Attested &&
		!strings.EqualFold(old.Source.Repository, new.Source.Repository)
}
