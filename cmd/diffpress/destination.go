package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"diffpress/cmd/internal/outdir"
	"diffpress/cmd/internal/progress"
	"diffpress/content/parallel"
	"diffpress/diff/report"
	"diffpress/render"
	"diffpress/render/markdown"
	"diffpress/render/web"
)

const (
	htmlFormat     = "html"
	jsonFormat     = "json"
	patchFormat    = "patch"
	markdownFormat = "markdown"
)

var formats = []string{htmlFormat, jsonFormat, patchFormat, markdownFormat}

// A destination is where diff's one output goes, and in which format.
type destination struct {
	file   string // "" and "-" are standard output
	format string
}

func (d *destination) register(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&d.file, "output", "o", "", "write to `FILE` (default: standard output)")
	cmd.Flags().StringVarP(&d.format, "format", "f", "",
		"write `FORMAT`: html, json, patch or markdown (default: by FILE's extension, else html)")
	choose(cmd, "format", formats...)
}

func (d *destination) settleFormat(usual string) error {
	byExtension := map[string]string{".html": htmlFormat, ".json": jsonFormat, ".patch": patchFormat,
		".diff": patchFormat, ".md": markdownFormat}
	d.format = cmp.Or(strings.ToLower(d.format), byExtension[strings.ToLower(filepath.Ext(d.file))], usual)
	if !slices.Contains(formats, d.format) {
		return fmt.Errorf("unknown format %q: want %s", d.format, strings.Join(formats, ", "))
	}
	return nil
}

// presenter returns the format's writer. For a page it starts to load the theme, which is then ready with the report.
func (d *destination) presenter() func(io.Writer, *report.Report) error {
	switch d.format {
	case jsonFormat:
		return render.JSON
	case patchFormat:
		return func(w io.Writer, r *report.Report) error { return render.Patch(w, r.Comparison) }
	case markdownFormat:
		return func(w io.Writer, r *report.Report) error { return writeSummary(w, markdown.OfReport(r)) }
	}
	load := parallel.Start(func() (*web.Renderer, error) { return web.New(nil) })
	return func(w io.Writer, r *report.Report) error {
		renderer, err := load()
		if err != nil {
			return err
		}
		return renderer.Report(w, r, web.PageOptions{Standalone: true})
	}
}

// send writes the output. A terminal is no place for a page, which goes to a file named after
// the pair's address instead; nor for a package's control bytes, which it gets as escapes.
func (d *destination) send(stdout io.Writer, address string, log *progress.Log, write func(io.Writer) error) error {
	file := d.file
	terminal := progress.IsTerminal(stdout)
	if file == "" && terminal && d.format == htmlFormat {
		file = strings.ReplaceAll(address, "/", "-") + ".html"
	}
	if file != "" && file != "-" {
		err := outdir.WriteFile(file, write)
		if err == nil {
			log.Say("Wrote %s", file)
		}
		return err
	}
	if !terminal {
		return outdir.Stream(stdout, write)
	}
	var whole bytes.Buffer
	if err := write(&whole); err != nil {
		return err
	}
	return outdir.Stream(stdout, func(w io.Writer) error { return writeVisible(w, whole.String()) })
}

// writeVisible escapes all control characters but tabs and line feeds.
func writeVisible(w io.Writer, text string) error {
	for line := range strings.Lines(text) {
		cells := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		for i, cell := range cells {
			cells[i] = render.Visible(cell)
		}
		if _, err := fmt.Fprintln(w, strings.Join(cells, "\t")); err != nil {
			return err
		}
	}
	return nil
}
