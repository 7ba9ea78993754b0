package prose

import (
	"net/url"
	"strings"
	"testing"
)

func TestChangelog(t *testing.T) {
	const rel = ` rel="nofollow noreferrer"`
	for markdown, want := range map[string]string{
		"# 1.2":                           "<h3>1.2</h3>",
		"## a\n#### b\n### c\n# d":        "<h3>a</h3>\n<h4>b</h4>\n<h4>c</h4>\n<h3>d</h3>",
		"\ufeff**bold** \xff":             "<p><strong>bold</strong> \ufffd</p>",
		"<script>run()</script>":          "<p>&lt;script&gt;run()&lt;/script&gt;</p>",
		"Fix <img src=x onerror=run()>":   "<p>Fix &lt;img src=x onerror=run()&gt;</p>",
		"<!-- hidden -->":                 "<p>&lt;!-- hidden --&gt;</p>",
		"[a](https://example.com/)":       `<p><a href="https://example.com/"` + rel + `>a</a></p>`,
		"see https://example.com/x":       `<p>see <a href="https://example.com/x"` + rel + `>https://example.com/x</a></p>`,
		"![a](https://example.com/a.png)": `<p><a href="https://example.com/a.png"` + rel + `>a</a></p>`,
		"![](data:image/png;base64,AAAA)": "<p>image</p>",
		"[a](javascript:run())":           "<p>a</p>",
		"[a](JaVa&#x53;cript:run())":      "<p>a</p>",
		"[a](java&#9;script:run())":       "<p>a</p>",
		"<javascript:run()>":              "<p>javascript:run()</p>",
		"a \u202egnp.exe&#x202c;":         `<p>a <span class="x">U+202E</span>gnp.exe<span class="x">U+202C</span></p>`,
		"[a](mailto:b '\u202e')":          `<p><a href="mailto:b" title="U+202E"` + rel + `>a</a></p>`,
		"a\u00a0b 👩‍🔬":                    "<p>a\u00a0b 👩‍🔬</p>",
		"[a](docs/a.md)":                  "<p>a</p>",

		"[![badge](https://example.com/b.svg)](https://example.com/)": `<p><a href="https://example.com/"` + rel + `>badge</a></p>`,
	} {
		if got := strings.TrimSpace(Changelog(markdown)); got != want {
			t.Errorf("%q:\n got %s\nwant %s", markdown, got, want)
		}
	}
}

func TestNotesKeepRelativeLinks(t *testing.T) {
	got := Notes("[a](../policy.html) [b](//example.com/) [c](file:///etc)", func(*url.URL) {})
	if strings.Count(got, "<a ") != 1 || !strings.Contains(got, `href="../policy.html"`) {
		t.Errorf("got %s", got)
	}
}

func TestTablesNeedNoInlineStyle(t *testing.T) {
	if got := Changelog("| a |\n|--:|\n| 1 |\n"); !strings.Contains(got, `<td align="right">1</td>`) {
		t.Errorf("got %s", got)
	}
}

func TestTextShowsWhatIsInvisible(t *testing.T) {
	if got := Text("<b>\u202e\r\n"); got != `&lt;b&gt;<span class="x">U+202E</span>`+"\r\n" {
		t.Errorf("got %q", got)
	}
}

func TestNoWordsAreLost(t *testing.T) {
	for markdown, want := range map[string]string{
		"| a | b |\n|-|-|\n| 1 | `x || y` is gone |\n| 2 |\n":  "<td><code>x || y</code> is gone</td>",
		"Text\n| a |\n|-|\n| 1 | 2 | 3\r\n| 4 |\n\nMore":       "<td>1 | 2 | 3</td>\n</tr>\n<tr>\n<td>4</td>",
		"- item\n\n  | a |\n  |-|\n  | 1 | 2 |\n- next":        "<td>1 | 2</td>",
		"> | a |\n> |-|\n> | 1 | 2 |\n> | 3 |\n# Next":         "<td>1 | 2</td>\n</tr>\n<tr>\n<td>3</td>",
		"| a |\n|-|\n| 1 | 2 |\n```\ncode\n```":                "<td>1 | 2</td>",
		"[Security]: upgrade-now":                              "<p>[Security]: upgrade-now</p>",
		"- [Breaking]: <b> 'at once'":                          "[Breaking]: &lt;b&gt; 'at once'",
		"See [Security].\n\n[Security]: upgrade-now":           "<p>See Security.</p>\n<p>[Security]: upgrade-now</p>",
		"[a]\n\n[A]: https://a.example/\n[a]: reverted\n\nEnd": "</a></p>\n<p>[a]: reverted</p>\n<p>End</p>",
	} {
		if got := Changelog(markdown); !strings.Contains(got, want) {
			t.Errorf("%q:\n got %s\nwant %s", markdown, got, want)
		}
	}
}
