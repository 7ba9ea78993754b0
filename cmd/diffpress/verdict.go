package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"diffpress/cmd/internal/hint"
	"diffpress/cmd/internal/outdir"
	"diffpress/cmd/internal/progress"
	"diffpress/cmd/internal/site"
	"diffpress/diff/report"
	"diffpress/diff/signal"
	"diffpress/render"
)

// failOn is the value of --fail-on. Nothing reaches the zero one.
type failOn struct {
	level      signal.Level
	unreviewed bool
}

func (f *failOn) register(cmd *cobra.Command) {
	cmd.Flags().Var(f, "fail-on", "exit with 3 on any in the `LIST`: high or notice, for a signal of at least "+
		"that level that is not accepted; unreviewed, for a pair that is not reviewed")
	choose(cmd, "fail-on", "high", "notice", "unreviewed", "high,unreviewed")
}

func (f *failOn) Set(list string) error {
	var level signal.Level
	for word := range strings.SplitSeq(strings.ToLower(list), ",") {
		word = strings.TrimSpace(word)
		switch word {
		case string(signal.High):
			level = cmp.Or(level, signal.High)
		case string(signal.Notice):
			level = signal.Notice
		case string(report.Unreviewed):
			f.unreviewed = true
		default:
			return errors.New("want high, notice or unreviewed, or several with commas")
		}
	}
	f.level = cmp.Or(level, f.level)
	return nil
}

func (f *failOn) String() string { return "" } // it has no default to show
func (f *failOn) Type() string   { return "list" }

func (f failOn) reachedBy(found signal.Signal) bool { return f.level != "" && found.Reaches(f.level) }

// judge names the pages that fail the run, and returns its exit status as an error.
func (f failOn) judge(result *site.Result, log *progress.Log) (status error) {
	for _, page := range result.Pages {
		// High signals stand first.
		if at := slices.IndexFunc(page.Signals, f.reachedBy); at >= 0 {
			log.Error(fmt.Errorf("%s has a %s signal", path.Dir(page.Page), page.Signals[at].Level))
			status = exitSignal
		}
		status = cmp.Or(f.judgeReview(path.Dir(page.Page), page.Review, log), status)
	}
	if result.Failed > 0 {
		return exitFailure
	}
	return status
}

// judgeReport is judge for a single pair, whose signals it names one by one.
func (f failOn) judgeReport(title string, compared *report.Report, log *progress.Log) (status error) {
	for _, found := range compared.Signals {
		if f.reachedBy(found) {
			log.Error(fmt.Errorf("%s signal %s: %s", found.Level, found.ID, found.Message))
			status = exitSignal
		}
	}
	return cmp.Or(f.judgeReview(title, compared.Review, log), status)
}

func (f failOn) judgeReview(pair string, review *report.Review, log *progress.Log) error {
	if !f.unreviewed || review.Is(report.Reviewed) {
		return nil
	}
	err := fmt.Errorf("%s is not reviewed", pair)
	if review.Is(report.Rejected) {
		err = fmt.Errorf("%s was rejected by %s", pair, review.Records[0].By)
	} else if review.Is(report.Partly) {
		err = fmt.Errorf("%s is reviewed only up to %s", pair, review.Reached)
	}
	if review != nil && review.Command != "" {
		err = hint.With(err, "once you have read it: "+review.Command)
	}
	log.Error(err)
	return exitSignal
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
	status := f.failOn.judge(result, log)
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
		digest, err := result.Digest()
		if err != nil {
			return err
		}
		return writeSummary(w, digest)
	}
}

func writeSummary(w io.Writer, digest render.Digest) (err error) {
	digest.Now, err = now()
	if err != nil {
		return err
	}
	return render.Markdown(w, digest)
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
