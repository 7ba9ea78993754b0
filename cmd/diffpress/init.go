package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"diffpress/cmd/internal/progress"
	"diffpress/content/example"
	"diffpress/content/manifest"
	"diffpress/content/review"
	"diffpress/diff/signal"
)

func newInitCommand(log *progress.Log) *cobra.Command {
	var action, workflow string
	var ownReleases bool
	cmd := &cobra.Command{
		Use:   "init [DIR]",
		Short: "Start a site, with a workflow that publishes it",
		Long: `Start a site in DIR, or in the current folder: a commented manifest that builds
with no network, its sample packages and Markdown pages, JSON Schemas for editors,
a .gitignore and a GitHub workflow. Nothing is overwritten. Beside a manifest that
is already there, only the schemas and the workflow are written. The pull-request
workflow needs no site, and is written alone.

With --git, the site shows what changed between the tags of the repository that it
lies in. It has no samples, and its workflow runs on each new tag.`,
		Example: `  diffpress init reviews
  diffpress init --git --action acme/diffpress@v1.0.0
  diffpress init --action acme/diffpress --workflow pull-request`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			text, err := example.Workflow(workflow, action)
			if err != nil {
				return usageError{err}
			}
			// Printed at the end, since a closed pipe would stop the program with half a site written.
			var said bytes.Buffer
			defer said.WriteTo(cmd.OutOrStdout())
			start := starter{dir: ".", out: &said, log: log}
			if log.Quiet {
				start.out = io.Discard
			}
			if len(args) > 0 {
				start.dir = args[0]
			}
			workflowPath := ".github/workflows/diffpress-" + workflow + ".yml"
			if !ownReleases {
				return start.run(workflowPath, text)
			} else if workflow != "pages" {
				return usageError{errors.New(`--git goes only with the workflow "pages"`)}
			}
			return start.startOwnReleases(cmd.Context(), workflowPath, text)
		},
	}
	cmd.Flags().StringVar(&action, "action", "",
		"the `OWNER/REPO[@REF]` on GitHub that holds diffpress, for the workflow")
	cmd.Flags().StringVar(&workflow, "workflow", "pages",
		"the `name` of the workflow to write: "+strings.Join(example.Workflows, ", "))
	cmd.Flags().BoolVar(&ownReleases, "git", false, "start a site of the releases of this git repository")
	choose(cmd, "workflow", example.Workflows...)
	return cmd
}

// A starter writes a site's first files into a folder, and tells of each.
type starter struct {
	dir string
	out io.Writer
	log *progress.Log
}

func (s starter) run(workflowPath string, workflow []byte) error {
	// A workflow that is given a lock file needs no site around it.
	reviews := bytes.Contains(workflow, []byte("lockfile:"))
	if !reviews {
		if err := s.writeSite(); err != nil {
			return err
		}
	}
	if err := s.writeWorkflow(workflowPath, workflow); err != nil {
		return err
	}
	if reviews {
		fmt.Fprintf(s.out, "- Push %s. It finds the lock files that a pull request changes.\n", workflowPath)
		return nil
	}
	fmt.Fprintf(s.out, "- List your packages in %s, and preview the site with \"diffpress serve\" in its folder.\n",
		progress.Inert(filepath.Join(s.dir, manifest.DefaultFile)))
	fmt.Fprintln(s.out, `- On GitHub, set Settings > Pages > Source to "GitHub Actions", and push.`)
	return nil
}

// writeWorkflow writes the last file, and begins the list of what is left to do.
func (s starter) writeWorkflow(path string, workflow []byte) error {
	wrote, err := s.write(path, workflow)
	if err != nil {
		return err
	}
	fmt.Fprintln(s.out, "\nNext:")
	if wrote && bytes.Contains(workflow, []byte(example.Placeholder)) {
		fmt.Fprintf(s.out, "- In %s, replace %s with the GitHub repository that holds diffpress.\n", path, example.Placeholder)
	}
	return nil
}

func (s starter) ignoreOutput() error {
	wrote, err := s.write(".gitignore", []byte("/public/\n"))
	if err == nil && !wrote {
		fmt.Fprintln(s.out, "       see that it lists /public/, where the site is built")
	}
	return err
}

func (s starter) writeSite() error {
	if _, err := os.Lstat(filepath.Join(s.dir, manifest.DefaultFile)); err == nil {
		s.tell(manifest.DefaultFile, false)
	} else if err := s.writeExample(); err != nil {
		return err
	}
	_, err := s.write(manifest.SchemaFile, manifest.Schema(signal.IDs))
	if err == nil {
		_, err = s.write(review.SchemaFile, review.Schema())
	}
	return err
}

// writeExample writes the manifest last, so that a run that fails midway can be repeated.
func (s starter) writeExample() error {
	s.warnOfOwnContent()
	wroteSamples := false
	err := fs.WalkDir(example.Site, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == manifest.DefaultFile {
			return err
		}
		data, _ := example.Site.ReadFile(name) // it is embedded
		if !strings.HasPrefix(name, "samples/") {
			_, err = s.write(name, data)
			return err
		}
		wrote, err := s.create(name, data)
		wroteSamples = wroteSamples || wrote
		return err
	})
	if err != nil {
		return err
	}
	s.tell("samples/", wroteSamples)

	if err := s.ignoreOutput(); err != nil {
		return err
	}
	data, _ := example.Site.ReadFile(manifest.DefaultFile)
	_, err = s.write(manifest.DefaultFile, data)
	return err
}

// warnOfOwnContent names the pages that are there already, since the example's manifest publishes their folder.
func (s starter) warnOfOwnContent() {
	const mostNamed = 5
	folder := os.DirFS(s.dir)
	files, _ := doublestar.Glob(folder, "content/**/*.{md,markdown}", doublestar.WithCaseInsensitive())
	pages := slices.DeleteFunc(files, func(name string) bool {
		own, _ := fs.ReadFile(folder, name)
		ours, err := example.Site.ReadFile(name)
		return strings.Contains(name, "/.") || err == nil && bytes.Equal(own, ours)
	})
	if len(pages) > mostNamed {
		pages = append(pages[:mostNamed], fmt.Sprintf("%d more", len(pages)-mostNamed))
	}
	if len(pages) > 0 {
		s.log.Warn(`the pages that are in content/ already will be published, drafts too: %s; `+
			`to keep them out, name another folder under "content" in %s`, english.WordSeries(pages,
			"and"), manifest.DefaultFile)
	}
}

// write creates a file unless one is there, and says which it did.
func (s starter) write(name string, data []byte) (wrote bool, err error) {
	wrote, err = s.create(name, data)
	if err == nil {
		s.tell(name, wrote)
	}
	return wrote, err
}

func (s starter) tell(name string, wrote bool) {
	if wrote {
		fmt.Fprintln(s.out, "wrote ", name)
	} else {
		fmt.Fprintln(s.out, "kept  ", name, "(already there)")
	}
}

func (s starter) create(name string, data []byte) (created bool, err error) {
	path := filepath.Join(s.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return false, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(path) // the next run would keep half a file
	}
	return err == nil, err
}
