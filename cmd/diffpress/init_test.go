package main

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"diffpress/content/example"
)

// initInto runs init with the flags, expects the exit status, and returns all that it printed.
func initInto(t *testing.T, dir string, status int, flags ...string) string {
	t.Helper()
	var out strings.Builder
	if got := run(t.Context(), append([]string{"init", dir}, flags...), &out, &out); got != status {
		t.Fatalf("exit %d, want %d:\n%s", got, status, &out)
	}
	return out.String()
}

func filesUnder(t *testing.T, folder fs.FS) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(folder, name)
		files[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestInitWritesASiteThatBuildsOffline(t *testing.T) {
	t.Setenv("DIFFPRESS_CACHE", t.TempDir())
	dir := filepath.Join(t.TempDir(), "new", "site")
	if out := initInto(t, dir, 0); !strings.Contains(out, "replace OWNER/REPO") {
		t.Errorf("it does not say what to fill in:\n%s", out)
	}
	var out strings.Builder
	if status := run(t.Context(), []string{"build", "--offline", dir}, &out, &out); status != 0 ||
		strings.Contains(out.String(), "warning") {
		t.Fatalf("exit %d:\n%s", status, &out)
	}

	// The samples are there to show these things, so a change that loses one should be noticed.
	files := filesUnder(t, os.DirFS(dir))
	for name, parts := range map[string][]string{
		".gitignore":                            {"/public/"},
		"manifest.schema.json":                  {`"pairs"`},
		".github/workflows/diffpress-pages.yml": {"schedule:"},
		"public/index.html":                     {"Also 1 repeated edit"},
		"public/reading.html":                   {"images/ledger.svg"},
		"public/images/ledger.svg":              {"<svg"},
		"public/index.json":                     {`"install-hook"`, `"new-dependency"`, `"accepted"`},

		"public/npm/@example/harbour-sdk/2.3.0...2.4.0/report.json": {`"edit"`, `"version"`, `"build_only"`,
			`"build-only"`, `"used_at"`, `"tag v2.4.0"`, `"not-in-repository"`, `"status":"rejected"`},
		"public/npm/@example/harbour-cli/0.9.0...1.0.0/report.json": {`.zip!/units.js"`, `"stream"`, `"image"`},
		"public/pypi/example-tides/1.0.0...1.1.0/report.json": {`"moved"`, `"rewrapped"`, `"checksum"`,
			`"status":"reviewed"`},
	} {
		for _, part := range parts {
			if !strings.Contains(files[name], part) {
				t.Errorf("%s lacks %s", name, part)
			}
		}
	}
}

func TestInitOverwritesNothing(t *testing.T) {
	dir := t.TempDir()
	mine := map[string]string{".gitignore": "mine", "content/index.md": "mine",
		".github/workflows/diffpress-pages.yml": "mine"}
	for name, text := range mine {
		putFile(t, filepath.Join(dir, name), text)
	}
	out := initInto(t, dir, 0)
	files := filesUnder(t, os.DirFS(dir))
	for name := range mine {
		if files[name] != "mine" || !strings.Contains(out, name+" (already there)") {
			t.Errorf("%s now holds %q, and init said:\n%s", name, files[name], out)
		}
	}
	if files["diffpress.yaml"] == "" {
		t.Error("it wrote no manifest")
	}
}

func TestInitBesideAManifestAddsNoSamples(t *testing.T) {
	dir := t.TempDir()
	putFile(t, filepath.Join(dir, "diffpress.yaml"), "mine")
	out := initInto(t, dir, 0, "--workflow", "shards", "--action", "acme/diffpress@v1")
	files := filesUnder(t, os.DirFS(dir))
	want := []string{".github/workflows/diffpress-shards.yml", "diffpress.yaml", "manifest.schema.json",
		"reviews.schema.json"}
	if got := slices.Sorted(maps.Keys(files)); !slices.Equal(got, want) || files["diffpress.yaml"] != "mine" {
		t.Errorf("the folder holds %q; want %q, with the manifest as it was", got, want)
	}
	if !strings.Contains(files[want[0]], "uses: acme/diffpress@v1") || strings.Contains(out, example.Placeholder) {
		t.Errorf("the action is not filled in:\n%s%s", out, files[want[0]])
	}
}

func TestInitWritesThePullRequestWorkflowAlone(t *testing.T) {
	dir := t.TempDir()
	initInto(t, dir, 0, "--workflow", "pull-request")
	if got := slices.Collect(maps.Keys(filesUnder(t, os.DirFS(dir)))); !slices.Equal(got,
		[]string{".github/workflows/diffpress-pull-request.yml"}) {
		t.Errorf("it wrote %q", got)
	}
}

func TestInitWritesNothingForAWrongCall(t *testing.T) {
	dir := t.TempDir()
	initInto(t, dir, 2, "--action", "no slash")
	initInto(t, dir, 2, "--workflow", "nightly")
	if files := filesUnder(t, os.DirFS(dir)); len(files) > 0 {
		t.Errorf("it wrote %d files", len(files))
	}
}

// TestWorkflowsPassActionlint lints each workflow as init writes it, and again with the action
// as a local one, for which actionlint also checks the inputs and outputs against action.yml.
func TestWorkflowsPassActionlint(t *testing.T) {
	actionlint, err := exec.LookPath("actionlint")
	if err != nil {
		t.Skip("needs actionlint on PATH")
	}
	dir := t.TempDir()
	putFile(t, filepath.Join(dir, ".git", "HEAD"), "") // actionlint finds a repository's root by it
	putFile(t, filepath.Join(dir, "action.yml"), fileText(t, "../../action.yml"))
	for _, name := range example.Workflows {
		initInto(t, dir, 0, "--workflow", name, "--action", "acme/diffpress@v1")
		path := filepath.Join(dir, ".github", "workflows", "diffpress-"+name)
		putFile(t, path+"-local.yml", strings.ReplaceAll(fileText(t, path+".yml"), "acme/diffpress@v1", "./"))
	}
	pages := filepath.Join(dir, ".github", "workflows", "diffpress-pages-local.yml")
	putFile(t, filepath.Join(filepath.Dir(pages), "tags.yml"), string(example.OnNewTags([]byte(fileText(t, pages)), "site/diffpress.yaml")))
	lint := exec.Command(actionlint, "-no-color", "-verbose")
	lint.Dir = dir
	if out, err := lint.CombinedOutput(); err != nil || !strings.Contains(string(out), "Found 0 errors in 7 files") {
		t.Errorf("%v:\n%s", err, out)
	}
}

func putFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func fileText(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestInitCanBeQuiet(t *testing.T) {
	dir := t.TempDir()
	if out := initInto(t, dir, 0, "--quiet"); out != "" || fileText(t, filepath.Join(dir, "diffpress.yaml")) == "" {
		t.Errorf("it printed:\n%s", out)
	}
}
