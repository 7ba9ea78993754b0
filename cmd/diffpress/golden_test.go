package main

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"flag"
	"io"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "record the golden site again")

const goldenFolder = "testdata/golden"

// TestGoldenSite holds all that the example site says: its pages, feed, JSON, patches and summary.
// After a change that is meant to show, run it with -update and read the difference.
func TestGoldenSite(t *testing.T) {
	p := newProject(t)
	if err := os.CopyFS(p.dir, os.DirFS("../../content/example")); err != nil {
		t.Fatal(err)
	}
	manifest, err := os.ReadFile(p.path("diffpress.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	p.write("diffpress.yaml", "base_url: https://site.example/\n"+string(manifest))
	p.build("--offline", "-o", "golden", "--summary", "summary.md")
	if err := os.Rename(p.path("summary.md"), p.path("golden/summary.md")); err != nil {
		t.Fatal(err)
	}

	got := readableSite(t, p.path("golden"))
	if *update {
		recordGolden(t, got)
	}
	recorded := readSite(t, goldenFolder)
	for name := range recorded {
		if _, written := got[name]; !written {
			t.Errorf("%s is no longer written", name)
		}
	}
	for name, text := range got {
		if text != recorded[name] {
			gotLine, wantLine := firstDifference(text, recorded[name])
			t.Errorf("%s differs:\n got %.300s\nwant %.300s", name, gotLine, wantLine)
		}
	}
}

func recordGolden(t *testing.T, files map[string]string) {
	if err := os.RemoveAll(goldenFolder); err != nil {
		t.Fatal(err)
	}
	for name, text := range files {
		project{t, goldenFolder}.write(name, text)
	}
}

func readSite(t *testing.T, folder string) map[string]string {
	files := map[string]string{}
	site := os.DirFS(folder)
	err := fs.WalkDir(site, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(site, name)
		files[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

var (
	themeCode   = regexp.MustCompile(`(?s)(<style>|<script>).*?(</style>|</script>)`)
	themeDigest = regexp.MustCompile(`sha256-[\w+/]+=|[0-9a-f]{8,}(\.css|\.js)\b`)
	packedText  = regexp.MustCompile(`H4sI[A-Za-z0-9+/]+=*`)
	blockStart  = regexp.MustCompile(`<(meta|link|script|section|nav|main|div|p|li|tr|h\d|dt|details|article|entry)\b`)
)

// readableSite returns what the site says, in lines that a diff can show. It leaves out the theme's
// scripts and styles and the output folder's own record, which change with every edit of the program.
func readableSite(t *testing.T, folder string) map[string]string {
	files := map[string]string{}
	for name, text := range readSite(t, folder) {
		switch extension := path.Ext(name); {
		case strings.HasPrefix(name, ".") || strings.Contains(name, "/.") || extension == ".css" || extension == ".js":
			continue
		case extension == ".json":
			var indented bytes.Buffer
			if err := json.Indent(&indented, []byte(text), "", " "); err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			text = indented.String()
		case extension == ".html" || extension == ".xml":
			text = themeCode.ReplaceAllString(text, "$1$2")
			text = packedText.ReplaceAllStringFunc(text, unpackText)
			text = themeDigest.ReplaceAllString(text, "DIGEST$1")
			text = blockStart.ReplaceAllString(text, "\n$0")
		}
		files[name] = text
	}
	return files
}

// unpackText opens a block of a page's rows, and leaves anything else as it is.
func unpackText(packed string) string {
	reader, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(packed)))
	if err != nil {
		return packed
	}
	text, err := io.ReadAll(reader)
	if err != nil {
		return packed
	}
	return string(text)
}

func firstDifference(one, other string) (string, string) {
	for one != "" || other != "" {
		oneLine, oneRest, _ := strings.Cut(one, "\n")
		otherLine, otherRest, _ := strings.Cut(other, "\n")
		if oneLine != otherLine {
			return oneLine, otherLine
		}
		one = oneRest
		other = otherRest
	}
	return "a line end", "none, or the other way round"
}
