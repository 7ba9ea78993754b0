package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"diffpress/cmd/internal/outdir"
	"diffpress/cmd/internal/plan"
	"diffpress/cmd/internal/progress"
	"diffpress/cmd/internal/site"
)

// printPlan lists each page's address and the two files behind it.
func printPlan(stdout io.Writer, build *site.Build, log *progress.Log) error {
	var status error
	err := outdir.Stream(stdout, func(w io.Writer) error {
		line := func(words ...string) {
			fmt.Fprintln(w, progress.Inert(strings.TrimRight(strings.Join(words, " "), " ")))
		}
		pairs, _ := build.Shard.Select(build.Plan.Pairs)
		for _, pair := range pairs {
			if pair.Err != nil {
				log.Error(site.Blame(pair, pair.Err))
				status = exitFailure
				continue
			}
			line(pair.Address)
			line("  from", cmp.Or(pair.From.File, "nothing"), digestOf(pair.From))
			line("  to  ", pair.To.File, digestOf(pair.To))
		}
		for _, p := range build.Plan.Removed {
			line("removed", p.Package.String(), p.Version)
		}
		for _, p := range build.Plan.Skipped {
			line("skipped", p.Package.String(), p.Version+":", p.Reason)
		}
		return nil
	})
	return cmp.Or(err, status)
}

func digestOf(side plan.Side) string {
	if side.SHA256 != "" {
		return "sha256:" + side.SHA256
	}
	return side.Hash
}
