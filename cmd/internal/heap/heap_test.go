package heap_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	_ "diffpress/cmd/internal/heap"
)

// initTrace starts this test binary anew, and returns the runtime's trace of its initialisation.
func initTrace(t *testing.T, settings ...string) string {
	command := exec.Command(os.Args[0], "-test.run=^$")
	command.Env = append(settings, "GODEBUG=inittrace=1,gctrace=1")
	trace, err := command.CombinedOutput()
	if err != nil {
		t.Fatal(err, string(trace))
	}
	return string(trace)
}

func TestItComesBeforeOtherPackages(t *testing.T) {
	trace := initTrace(t)
	if collected := strings.Index(trace, "(forced)"); collected < 0 || collected > strings.Index(trace, "init regexp/syntax @") {
		t.Errorf("no collection before any pattern could be compiled:\n%s", trace)
	}
}

func TestTheUsersSettingsAreLeftAlone(t *testing.T) {
	for _, setting := range []string{"GOGC=50", "GOMEMLIMIT=1GiB"} {
		if trace := initTrace(t, setting); strings.Contains(trace, "(forced)") {
			t.Errorf("it tuned in spite of %s:\n%s", setting, trace)
		}
	}
}
