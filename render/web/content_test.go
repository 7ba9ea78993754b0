package web

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"diffpress/diff/finding"
)

func TestContentLinksWorkOnTheSite(t *testing.T) {
	for typed, want := range map[string]string{
		"../policy.md#rules":              "../policy.html#rules",
		"/policy.md":                      "../policy.html",
		"../policy":                       "../policy.html",
		"../policy.html":                  "../policy.html",
		"./":                              "index.html",
		"..":                              "../index.html",
		"/?show=high":                     "../index.html?show=high",
		"<my notes.md>":                   "my%20notes.html",
		"my%20notes.md":                   "my%20notes.html",
		"#top":                            "#top",
		"form.txt":                        "form.txt",
		"../quay/1.1.0/":                  "../quay/1.1.0/index.html",
		"/quay/1.1.0/report.json":         "../quay/1.1.0/report.json",
		"https://example.org/a.md?b=1&c=": "https://example.org/a.md?b=1&amp;c=",
		"javascript:alert(1)":             "",
	} {
		site := Site{Index: mixedIndex(), Content: contentOf(t, map[string]string{
			"policy.md": "", "team/index.md": "", "team/my notes.md": "", "team/form.txt": "", "team/a.md": "[link](" + typed + ")",
		})}
		page := site.Content.pages[slices.IndexFunc(site.Content.pages, func(p *contentPage) bool { return p.file == "team/a.md" })]
		if !strings.Contains(string(page.Body), `href="`+want+`"`) || site.Warnings() != nil {
			t.Errorf("%s gives %s with warnings %q; want %s", typed, page.Body, site.Warnings(), want)
		}
	}
}

func TestContentPublishesOnlyFilesThatItUses(t *testing.T) {
	files := frontOf(t, Site{Content: contentOf(t, map[string]string{
		"index.md": "![Logo](img/logo.png) [a](.env) [b](index.json) [c](../outside.txt)", "a/b.md": "![Logo](/img/logo.png)",
		"img/logo.png": "picture", "img/stray.png": "", ".env": "", ".drafts/c.md": "", "index.json": "mine",
	})})
	expectParts(t, files["a/b.html"], "src=../img/logo.png", "href=../index.html")
	if files["img/logo.png"] != "picture" || files[indexJSONPath] == "mine" {
		t.Errorf("the logo is %q, and index.json %q", files["img/logo.png"], files[indexJSONPath])
	}
	for _, name := range []string{"img/stray.png", ".env", ".drafts/c.html", "../outside.txt"} {
		if _, published := files[name]; published {
			t.Errorf("published %s", name)
		}
	}
}

func TestContentWarnsWithFileAndLine(t *testing.T) {
	site := Site{Content: contentOf(t, map[string]string{
		"a.md": "---\ntitle: A\n---\n<!-- a comment -->\n\nSee\n[this](polcy.md).\n\n![chart](https://example.org/c.png)\n\nSome <b>bold</b> text.\n\n<div>\nblock\n</div>\n",
	})}
	want := []string{"a.md:9: a page loads nothing", "a.md:11: raw HTML", "a.md:13: raw HTML", "a.md:7: the site has no polcy.md"}
	if got := site.Warnings(); !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("the warnings are %q; want %q", got, want)
	}
	page := frontOf(t, site)["a.html"]
	expectParts(t, page, "<a href=https://example.org/c.png>chart</a>", "<h1>A</h1>")
	if strings.Contains(page, "<img") || strings.Contains(page, "<b>") {
		t.Errorf("the page has a remote image or raw HTML:\n%s", page)
	}
}

func TestNavigation(t *testing.T) {
	content := contentOf(t, map[string]string{
		"index.md": "# Home", "about us.md": "no heading", "b.md": "# The `b` page &amp; \\*more\\*", "team/index.md": "", "team/deep.md": "# Deep",
		"z.md": "---\ntitle: First\nweight: -1\ndate: 2025-01-01\n---\n# A longer heading",
	})
	want := []Link{{"First", "z.html"}, {"about us", "about%20us.html"}, {"The b page & *more*", "b.html"}, {"team", "team/index.html"}}
	if !slices.Equal(content.Navigation, want) {
		t.Errorf("the navigation is %q; want %q", content.Navigation, want)
	}
	files := frontOf(t, Site{Content: content})
	expectParts(t, files["b.html"], "<a href=b.html aria-current=page>")
	if n := strings.Count(files[indexPath], "<h1"); n != 1 || !strings.Contains(files[indexPath], ">Home</h1>") {
		t.Errorf("the index has %d main headings; want the introduction's alone", n)
	}
}

func TestHeadingsAreNamedAsOnGitHub(t *testing.T) {
	page := contentOf(t, map[string]string{"a.md": "# Größe & `Zeit`\n## Notes\n## Notes\n## [Notes](https://example.org)\n## ?"}).pages[0]
	expectParts(t, string(page.Body), `id="größe--zeit"`, `id="notes"`, `id="notes-1"`, `id="notes-2"`, `id="heading"`)
}

func TestContentAsPeopleSaveIt(t *testing.T) {
	const clean = "---\ntitle: Café\n---\n# Rules\n\n```\none\ntwo\n```\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	want := contentOf(t, map[string]string{"a.md": clean}).pages[0]
	for _, saved := range []string{"\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), utf16} {
		if got := contentOf(t, map[string]string{"a.md": saved}).pages[0]; *got != *want || got.Title != "Café" {
			t.Errorf("%q gives %+v; want %+v", saved, got, want)
		}
	}
}

func TestContentMistakesNameTheFile(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"a.md: its address a.html is taken by A.markdown": {"a.md": "", "A.markdown": ""},
		"404.md: its address 404.html is taken":           {"404.md": ""},
		`a.md:3: "weight" must be a whole number`:         {"a.md": "---\ntitle: a\nweight: heavy\n---\n"},
		`a.md:2: "title" must be text`:                    {"a.md": "---\ntitle: [draft]\n---\n"},
		`a.md:3: the front matter must have`:              {"a.md": "---\nweight: 1\ntitle: a: b\n---\n"},
	} {
		if _, err := rendererWith(t, nil).ReadContent(folderOf(files)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v; want %s", err, want)
		}
	}
}

func TestContentCannotReplaceAReport(t *testing.T) {
	renderer, err := New(nil)
	if err != nil {
		t.Fatal(err)
	}
	_, err = renderer.Front(Site{
		Content: contentOf(t, map[string]string{"quay/2/index.md": ""}),
		Index:   finding.Run{Pairs: []finding.Pair{listed("npm:quay", "1", "2", 1, 1)}},
	})
	if err == nil || !strings.Contains(err.Error(), "quay/2/index.html is both") {
		t.Errorf("got %v", err)
	}
}
