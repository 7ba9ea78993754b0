package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"diffpress/diff"
	"diffpress/diff/signal"
)

// A ReviewStatus says how far people have read a pair.
type ReviewStatus string

// The statuses.
const (
	Rejected   ReviewStatus = "rejected"   // a record rejects the new archive
	Reviewed   ReviewStatus = "reviewed"   // a chain of records leads to it, from the old archive or from none
	Partly     ReviewStatus = "partly"     // a chain leads from the old archive to a version between the two
	Unreviewed ReviewStatus = "unreviewed" // otherwise
)

// A Review is what the reviews file says of a pair. Its text is a user's, and not yet made visible.
type Review struct {
	Status  ReviewStatus   `json:"status"`
	Records []ReviewRecord `json:"records"`           // the rejections, or the chain from old to new
	Reached string         `json:"reached,omitempty"` // of Partly: the step from this version to the new one is left
	Command string         `json:"command,omitempty"` // for a shell: records the step that is left, if one is

	OtherDigests []ReviewRecord `json:"other_digests,omitempty"` // of these versions, but of other files
	Lifted       []ReviewRecord `json:"lifted,omitempty"`        // rejections that "since" has, and that are gone
}

// A ReviewRecord says that someone read one step.
type ReviewRecord struct {
	From     string           `json:"from,omitempty"` // a version, or "none"; that of an unchecked change has no sides
	To       string           `json:"to,omitempty"`
	Rejected bool             `json:"rejected,omitempty"`
	By       string           `json:"by"`
	Date     string           `json:"date"`
	Note     string           `json:"note,omitempty"`
	Accepts  []ReviewedSignal `json:"accepts,omitempty"`
	New      bool             `json:"new,omitempty"` // "since" lacks it: it came with the change
}

// A ReviewedSignal is a signal in one file, a fact from the registry, which has no path, or one advisory.
type ReviewedSignal struct {
	ID       string `json:"signal"`
	Path     string `json:"path,omitempty"`
	Advisory string `json:"advisory,omitempty"`
}

// reviewed spells the path as a text file can hold it.
func reviewed(found signal.Signal, place diff.Place) ReviewedSignal {
	return ReviewedSignal{found.ID, strings.ToValidUTF8(place.Path, "\ufffd"), found.Advisory}
}

// Is reports whether the review has that status. A pair with no review is unreviewed.
func (r *Review) Is(status ReviewStatus) bool {
	return r == nil && status == Unreviewed || r != nil && r.Status == status
}

// SignalsToAccept returns what a review of this report accepts: each signal, in each of its files.
func (s *Summary) SignalsToAccept() (all []ReviewedSignal) {
	for _, found := range s.Signals {
		for _, place := range append([]diff.Place{found.Place}, found.Others...) {
			all = append(all, reviewed(found, place))
		}
	}
	slices.SortFunc(all, func(a, b ReviewedSignal) int {
		return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(a.Path, b.Path), cmp.Compare(a.Advisory, b.Advisory))
	})
	return slices.Compact(all)
}

// SetReview adds a review, which may be nil. A reviewed pair's signal is accepted if the chain's records list
// it for every one of its files. So one that arises later, from the registry or the repository, still counts.
func (s *Summary) SetReview(review *Review) {
	s.Review = review
	if !review.Is(Reviewed) {
		return
	}
	listed := map[ReviewedSignal]*ReviewRecord{}
	for i, record := range review.Records {
		for _, accepted := range record.Accepts {
			listed[accepted] = &review.Records[i]
		}
	}
	for i, found := range s.Signals {
		unlisted := func(place diff.Place) bool { return listed[reviewed(found, place)] == nil }
		if found.Accepted == "" && !unlisted(found.Place) && !slices.ContainsFunc(found.Others, unlisted) {
			record := listed[reviewed(found, found.Place)]
			s.Signals[i].Accepted = fmt.Sprintf("Reviewed by %s on %s.", record.By, record.Date)
		}
	}
}
