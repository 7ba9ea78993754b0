package report

import (
	"testing"

	"diffpress/diff"
	"diffpress/diff/signal"
)

func TestReviewAcceptsOnlyWhatItsChainLists(t *testing.T) {
	found := func(id string, paths ...string) signal.Signal {
		s := signal.Signal{ID: id, Place: diff.Place{Path: paths[0]}}
		for _, path := range paths[1:] {
			s.Others = append(s.Others, diff.Place{Path: path})
		}
		return s
	}
	first := Summary{Signals: []signal.Signal{found("binary", "a", "\xff"), found("publisher", "")}}
	second := Summary{Signals: []signal.Signal{found("binary", "b")}}
	chain := []ReviewRecord{{Accepts: first.SignalsToAccept()}, {Accepts: second.SignalsToAccept()}}
	for _, status := range []ReviewStatus{Reviewed, Partly} {
		s := Summary{Signals: []signal.Signal{
			found("binary", "a", "b", "\xff"), found("publisher", ""),
			found("binary", "a", "c"), found("new-host", "a"), found("withdrawn", ""), found("publisher", "a"),
		}}
		s.SetReview(&Review{Status: status, Records: chain})
		for i, got := range s.Signals {
			if want := i < 2 && status == Reviewed; (got.Accepted != "") != want {
				t.Errorf("%s: %+v", status, got)
			}
		}
	}
}
