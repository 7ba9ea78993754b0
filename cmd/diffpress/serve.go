package main

import (
	"context"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"diffpress/cmd/internal/hint"
	"diffpress/cmd/internal/outdir"
	"diffpress/cmd/internal/preview"
	"diffpress/cmd/internal/progress"
	"diffpress/cmd/internal/site"
	"diffpress/content/manifest"
	"diffpress/content/parallel"
	"diffpress/render"
)

func newServeCommand(log *progress.Log) *cobra.Command {
	var flags buildFlags
	var port uint16
	cmd := &cobra.Command{
		Use:   "serve [MANIFEST]",
		Short: "Preview the site, and rebuild it on every change",
		Long: `Build the site and serve it on loopback. When the manifest, the content, the theme,
the reviews or a local package changes, the site is rebuilt and open pages reload.`,
		Example: `  diffpress serve
  diffpress serve reviews --port 4000 --offline`,
		RunE: func(cmd *cobra.Command, args []string) error {
			path, dir := flags.locate(args)
			// Only what an edit can mend is left for the loop to report.
			if err := errors.Join(outdir.Check(dir), flags.apply(manifest.Of())); err != nil {
				return err
			}
			listener, err := listen(port, !cmd.Flags().Changed("port"))
			if err != nil {
				return usageError{hint.With(err, "choose another with --port, or any free one with --port 0")}
			}
			defer listener.Close()
			return flags.serve(cmd.Context(), listener, path, dir, log)
		},
	}
	flags.register(cmd)
	cmd.Flags().Uint16VarP(&port, "port", "p", 4747, "listen on `PORT`; 0 takes any that is free")
	return cmd
}

func listen(port uint16, anyWillDo bool) (net.Listener, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(int(port)))
	if err != nil && anyWillDo {
		return listen(0, false)
	}
	return listener, err
}

// serve builds, waits for a change and builds again, until ctx ends.
func (f *buildFlags) serve(ctx context.Context, listener net.Listener, path, dir string, log *progress.Log) error {
	store, err := openCache()
	if err != nil {
		return err
	}
	watcher, err := preview.NewWatcher(dir, store.Dir())
	if err != nil {
		return err
	}
	defer watcher.Close()
	pages := preview.NewServer(dir, watcher.Wake)
	server := &http.Server{Handler: pages, ReadHeaderTimeout: time.Minute}
	parallel.Start(func() (any, error) { return nil, server.Serve(listener) })
	defer server.Close()

	for {
		m, err := loadManifest(path, dir)
		// Watching starts before building, so that no change is missed in between.
		if err := watcher.Watch(inputsOf(path, m, err)); err != nil {
			log.Warn("%v", err)
		}
		state := "Not built"
		if err == nil {
			err = f.prepare(ctx, m, log, func(build *site.Build) error {
				result, err := build.Into(ctx, dir, log)
				if errors.Is(err, fs.ErrNotExist) { // the folder was deleted meanwhile
					result, err = build.Into(ctx, dir, log)
				}
				if err == nil {
					state = tally(result)
				}
				return err
			})
		}
		if ctx.Err() != nil {
			return nil
		}
		built := preview.Build{Warnings: visible(log.TakeWarnings())}
		if err != nil {
			log.Error(err)
			built.Mistakes = visible(progress.Lines(err))
		} else {
			built.BaseURL = m.BaseURL
		}
		pages.Built(built)
		log.Say("%s: open http://%s/ (Ctrl-C stops)", state, listener.Addr())
		if watcher.Wait(ctx) != nil {
			return nil
		}
	}
}

func visible(lines []string) []string {
	for i, line := range lines {
		lines[i] = render.Visible(line)
	}
	return lines
}

// inputsOf lists what a site is built from on this machine, with an empty path for what it does not have.
// If the manifest failed to load, it lists what could mend that.
func inputsOf(path string, m *manifest.Manifest, failure error) preview.Inputs {
	in := preview.Inputs{Paths: []string{path}}
	if failure != nil {
		mistakes, _ := errors.AsType[manifest.Mistakes](failure)
		for _, mistake := range mistakes {
			in.Paths = append(in.Paths, mistake.Missing)
		}
		return in
	}
	in.Paths = append(in.Paths, m.Reviews)
	in.Linking = []string{m.Content, m.Theme}
	for _, entry := range m.Entries {
		for _, glob := range entry.Options.Uses {
			if !filepath.IsAbs(glob) {
				glob = filepath.Join(m.Dir, glob)
			}
			if !slices.Contains(in.Globs, glob) { // the site's stand in every entry
				in.Globs = append(in.Globs, glob)
			}
		}
		in.Paths = append(in.Paths, pathsOf(entry)...)
		if source := entry.Advisories.Source; entry.Advisories.IsLocal() && !slices.Contains(in.Paths, source) {
			in.Paths = append(in.Paths, source)
		}
		switch source := entry.Source.(type) {
		case manifest.Archives:
			in.Globs = append(in.Globs, filepath.Join(source.Dir, source.Glob))
		case manifest.Pins:
			in.Paths = append(in.Paths, filepath.Join(m.Dir, source.Files[0]))
		case manifest.Lockfile:
			in.Paths = append(in.Paths, source.Path)
			for _, state := range []string{source.Since, source.Until} {
				if state != "" { // if it is a revision, no such file will come
					in.Paths = append(in.Paths, filepath.Join(m.Dir, state))
				}
			}
		}
	}
	return in
}
