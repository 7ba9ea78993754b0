package site

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"

	"diffpress/cmd/internal/outdir"
	"diffpress/cmd/internal/plan"
	"diffpress/cmd/internal/progress"
	"diffpress/content/archive"
	"diffpress/content/manifest"
)

// runThree runs work on pairs called first, second and third, and returns what was logged too.
func runThree(t *testing.T, work func(name string) error) ([]outcome, string, error) {
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", fstest.MapFS{"a/file": {}, "b/file": {}}); err != nil {
		t.Fatal(err)
	}
	m, err := manifest.Parse("diffpress.yaml", []byte(`pairs:
  - {from: a, to: b, name: first}
  - {from: a, to: b, name: second}
  - {from: a, to: b, name: third}`), nil)
	if err != nil {
		t.Fatal(err)
	}
	var logged strings.Builder
	log := progress.New(&logged)
	planner := &plan.Planner{Identities: plan.NewIdentities(archive.DefaultLimits, 2), Limits: archive.DefaultLimits, Log: log}
	planned, err := planner.Make(t.Context(), m)
	if err != nil {
		t.Fatal(err)
	}
	outcomes, err := NewWorkers(planner, 2, log).run(t.Context(), planned.Pairs, func(_ context.Context, pair *plan.Fetched) (outcome, error) {
		return outcome{Page: &outdir.FileSet{Name: pair.Address}}, work(pair.To.Package.Name)
	})
	return outcomes, logged.String(), err
}

func TestPanicFailsItsPairAlone(t *testing.T) {
	outcomes, logged, err := runThree(t, func(name string) error {
		if name == "second" {
			panic("out of range \x1b[2J\ngoroutine 7:\n/home/builder/diff.go:12")
		}
		return nil
	})
	if err != nil || outcomes[0].Page == nil || outcomes[1].Failure == nil || outcomes[2].Page == nil {
		t.Fatalf("got %+v, %v", outcomes, err)
	}
	if cause := outcomes[1].Failure.Cause; !strings.Contains(cause, "out of range") || strings.Contains(cause, "/home") {
		t.Errorf("the published cause is %q", cause)
	}
	if !strings.Contains(logged, "diffpress.yaml:3:5: local:second") || !strings.Contains(logged, "site_test.go") || strings.Contains(logged, "\x1b") {
		t.Errorf("logged %q", logged)
	}
}

func TestFullDiskStopsTheBuild(t *testing.T) {
	_, _, err := runThree(t, func(string) error { return fmt.Errorf("cannot write: %w", syscall.ENOSPC) })
	if !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("got %v", err)
	}
}

func TestSizeWarningNamesTheLargestReports(t *testing.T) {
	var outcomes []outcome
	for n := range int64(8) {
		name := fmt.Sprint("pair", n)
		files := []outdir.File{{Path: name + "/" + pageFile, Size: n * 20e6}, {Path: name + "/" + patchFile, Size: 30e6}}
		outcomes = append(outcomes, outcome{Page: &outdir.FileSet{Name: name, Files: files}}, outcome{Failure: &failure{}})
	}
	if got := sizeWarning(799e6, outcomes); got != "" {
		t.Errorf("warned early: %s", got)
	}
	got := sizeWarning(800e6, outcomes)
	for _, want := range []string{"800 MB", "pair7 (170 MB), pair6 (150 MB)", "pair3 (90 MB).", "patches: false", "240 MB", "context: false"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q lacks %q", got, want)
		}
	}
}
