package main

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"diffpress/cmd/internal/hint"
	"diffpress/cmd/internal/outdir"
	"diffpress/cmd/internal/progress"
	"diffpress/cmd/internal/site"
	"diffpress/diff/finding"
	"diffpress/diff/signal"
	"diffpress/render/markdown"
)

// failOn is the value of --fail-on. The flag can be repeated.
type failOn struct{ gate finding.Gate }

func (f *failOn) register(cmd *cobra.Command) {
	cmd.Flags().Var(f, "fail-on", "exit with 3 on a rejected release, and on any in the `LIST`: high or notice, for a "+
		"signal or an unchecked change of at least that level; unreviewed; breaking, for a break in your code; a signal's id")
	choose(cmd, "fail-on", slices.Concat(finding.GateValues, []string{"high,unreviewed"}, signal.IDs)...)
}

func (f *failOn) Set(list string) error {
	more, err := finding.ParseGate(list)
	f.gate = append(f.gate, more...)
	return err
}

func (f *failOn) String() string { return "" } // it has no default to show
func (f *failOn) Type() string   { return "list" }

func (f failOn) wantsReviews() bool { return slices.Contains(f.gate, finding.OnUnreviewed) }

// judge names the findings that fail the run, and returns its exit status as an error. Without --fail-on
// it warns of the grave ones that no report tells of.
func (f failOn) judge(run finding.Run, log *progress.Log) (status error) {
	for _, found := range run.Findings() {
		if f.gate.Stops(found) {
			log.Error(hint.With(errors.New(verdictOn(found)), found.Hint))
			status = exitSignal
		} else if len(f.gate) == 0 && found.Warns && found.Accepted == "" {
			log.Warn("%s", verdictOn(found))
		}
	}
	if gaps := run.AdvisoryGaps(); gaps != "" && slices.Contains(f.gate, signal.Advisory) {
		log.Warn("--fail-on %s cannot see everything. %s", signal.Advisory, gaps)
	}
	if slices.ContainsFunc(run.Pairs, func(pair finding.Pair) bool { return pair.Failure != nil }) {
		return exitFailure
	}
	return status
}

// verdictOn ends with the words that a user would look up, or give to --fail-on or "accept".
func verdictOn(found finding.Finding) string {
	if found.NeedsAttention() {
		return fmt.Sprintf("%s (%s, %s)", found.Sentence(), found.ID, found.Level)
	}
	return found.Sentence()
}

// endFlags say what a build or a merge does once the site is written.
type endFlags struct {
	failOn  failOn
	summary string
}

func (f *endFlags) register(cmd *cobra.Command) {
	f.failOn.register(cmd)
	cmd.Flags().StringVar(&f.summary, "summary", "", "also write a Markdown summary of all pairs to `FILE`")
}

// conclude writes the summary and the last line, which ends with next.
func (f *endFlags) conclude(result *site.Result, next string, log *progress.Log) error {
	if err := f.writeSummary(result); err != nil {
		return err
	}
	status := f.failOn.judge(result.Run(), log)
	log.Say("%s: %s", tally(result), next)
	return status
}

func (f *endFlags) writeSummary(result *site.Result) error {
	if f.summary == "" {
		return nil
	}
	return outdir.WriteFile(f.summary, summaryOf(result))
}

func summaryOf(result *site.Result) func(io.Writer) error {
	return func(w io.Writer) error {
		summary, err := result.Summary()
		if err != nil {
			return err
		}
		return writeSummary(w, summary)
	}
}

func writeSummary(w io.Writer, summary markdown.Summary) (err error) {
	summary.Now, err = now()
	if err != nil {
		return err
	}
	return markdown.Write(w, summary)
}

// tally reads like "12 pages (10 reused), 1 failed, 3.4 MB".
func tally(result *site.Result) string {
	text := english.Plural(len(result.Pages), "page", "")
	if result.Reused > 0 {
		text += fmt.Sprintf(" (%d reused)", result.Reused)
	}
	if result.Failed > 0 {
		text += fmt.Sprintf(", %d failed", result.Failed)
	}
	return text + ", " + humanize.Bytes(uint64(result.Size))
}
