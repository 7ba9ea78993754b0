package signal

import (
	"fmt"
	"slices"
	"testing"

	"diffpress/content/tree"
)

func TestAdvisoriesThatRaiseASignal(t *testing.T) {
	known := &tree.Advisories{
		Fixed: []tree.Advisory{{ID: "FIXED", Malware: true}},
		Introduced: []tree.Advisory{
			{ID: "UNRATED", Aliases: []string{"CVE-1"}}, {ID: "LOW", Severity: tree.Low},
			{ID: "OLD", Severity: tree.High, Informational: "unmaintained"},
		},
		Remaining: []tree.Advisory{{ID: "KEPT", Severity: tree.Critical}, {ID: "MAL", Severity: tree.Low, Malware: true}},
	}
	var got []string
	for _, s := range advisories(known, []Acceptance{{Signal: Advisory, Advisory: "CVE-1", Reason: "Unused."}, {Signal: Binary}}) {
		got = append(got, fmt.Sprint(s.Advisory, " ", s.Level, " ", s.Accepted))
	}
	if want := []string{"UNRATED high Unused.", "LOW notice ", "OLD notice ", "MAL high "}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
