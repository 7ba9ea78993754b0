package main

import (
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

func TestManualLinks(t *testing.T) {
	for _, fault := range manualFaults(t, os.DirFS("../..")) {
		t.Error(fault)
	}
}

func TestManualFaultsAreFound(t *testing.T) {
	got := manualFaults(t, fstest.MapFS{
		"README.md":     {Data: []byte("[a](docs/a.md#the-x-flag) [b](docs/a.md#gone) ![c](c.png) [d](https://d.example/) `[e](e.md)`")},
		"docs/a.md":     {Data: []byte("# The `x` flag\n\n# Twice\n\n# Twice\n\n| [up](../README.md) [f](#twice-1) [g](#twice-2) |\n|---|")},
		"docs/alone.md": {},
	})
	want := []string{
		"README.md: c.png does not exist",
		"README.md: docs/a.md#gone names no heading",
		"docs/a.md: #twice-2 names no heading",
		"docs/alone.md: no other page links to it",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// manualFaults lists the relative links that lead nowhere, and the files in docs that no link leads to.
func manualFaults(t *testing.T, root fs.FS) (faults []string) {
	names, err := doublestar.Glob(root, "{README.md,docs/**}", doublestar.WithFilesOnly())
	if err != nil {
		t.Fatal(err)
	}
	pages := map[string]manualPage{}
	for _, name := range names {
		if path.Ext(name) == ".md" {
			pages[name] = readManualPage(t, root, name)
		}
	}
	linked := map[string]bool{"README.md": true}
	for name, page := range pages {
		for _, link := range page.links {
			target := name
			if link.Path != "" {
				target = path.Join(path.Dir(name), link.Path)
				linked[target] = true
			}
			if _, err := fs.Stat(root, target); err != nil {
				faults = append(faults, fmt.Sprintf("%s: %s does not exist", name, link))
			} else if link.Fragment != "" && !pages[target].anchors[link.Fragment] {
				faults = append(faults, fmt.Sprintf("%s: %s names no heading", name, link))
			}
		}
	}
	for _, name := range names {
		if !linked[name] {
			faults = append(faults, name+": no other page links to it")
		}
	}
	slices.Sort(faults)
	return faults
}

type manualPage struct {
	links   []*url.URL // the relative ones
	anchors map[string]bool
}

func readManualPage(t *testing.T, root fs.FS, name string) manualPage {
	source, err := fs.ReadFile(root, name)
	if err != nil {
		t.Fatal(err)
	}
	page := manualPage{anchors: map[string]bool{}}
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	err = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		var err error
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Heading:
			page.addHeading(string(node.Lines().Value(source)))
		case *ast.Link:
			err = page.addLink(string(node.Destination))
		case *ast.Image:
			err = page.addLink(string(node.Destination))
		}
		return ast.WalkContinue, err
	})
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return page
}

func (p *manualPage) addLink(destination string) error {
	link, err := url.Parse(destination)
	if err == nil && !link.IsAbs() {
		p.links = append(p.links, link)
	}
	return err
}

var notInAnchors = regexp.MustCompile(`[^\pL\pN _-]`)

// addHeading gives a heading the anchor that GitHub does, which numbers the repeats.
func (p *manualPage) addHeading(title string) {
	plain := strings.ReplaceAll(notInAnchors.ReplaceAllString(strings.ToLower(title), ""), " ", "-")
	anchor := plain
	for n := 1; p.anchors[anchor]; n++ {
		anchor = fmt.Sprintf("%s-%d", plain, n)
	}
	p.anchors[anchor] = true
}
