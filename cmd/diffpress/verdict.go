package main

import (
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"diffpress/cmd/internal/outdir"
	"diffpress/cmd/internal/progress"
	"diffpress/cmd/internal/site"
	"diffpress/diff/signal"
	"diffpress/render"
)

// failOn is the value of --fail-on. Nothing reaches the empty one.
type failOn signal.Level

func (f *failOn) register(cmd *cobra.Command) {
	cmd.Flags().Var(f, "fail-on", "exit with 3 if a signal that is not accepted has this level or a higher one")
	choose(cmd, "fail-on", string(signal.High), string(signal.Notice))
}

func (f *failOn) Set(text string) error {
	level := signal.Level(strings.ToLower(strings.TrimSpace(text)))
	if level != signal.High && level != signal.Notice {
		return errors.New("want high or notice")
	}
	*f = failOn(level)
	return nil
}

func (f *failOn) String() string { return string(*f) }
func (f *failOn) Type() string   { return "high|notice" }

func (f failOn) reachedBy(found signal.Signal) bool {
	return f != "" && found.Reaches(signal.Level(f))
}

// judge names the pages that reach the level, and returns the run's exit status as an error.
func (f failOn) judge(result *site.Result, log *progress.Log) (status error) {
	for _, page := range result.Pages {
		// High signals stand first.
		if at := slices.IndexFunc(page.Signals, f.reachedBy); at >= 0 {
			log.Error(fmt.Errorf("%s has a %s signal", path.Dir(page.Page), page.Signals[at].Level))
			status = exitSignal
		}
	}
	if result.Failed > 0 {
		return exitFailure
	}
	return status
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
	if f.summary != "" {
		if err := outdir.WriteFile(f.summary, summaryOf(result)); err != nil {
			return err
		}
	}
	status := f.failOn.judge(result, log)
	log.Say("%s: %s", tally(result), next)
	return status
}

func summaryOf(result *site.Result) func(io.Writer) error {
	return func(w io.Writer) error {
		digest, err := result.Digest()
		if err != nil {
			return err
		}
		return render.Markdown(w, digest)
	}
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
