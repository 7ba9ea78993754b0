package web

import (
	"strings"
	"testing"
)

func TestABuildsCardListsItsPlaces(t *testing.T) {
	source := repeated("table.limit# = measure('kind#', #);\n", 80)
	minified := strings.NewReplacer("\n", "", " ", "").Replace(source)
	page := pageText(t, rendererWith(t, nil), compare(t,
		map[string]string{"src/a.ts": source, "a.min.js": minified},
		map[string]string{"src/a.ts": source, "a.min.js": strings.Replace(minified, "'kind70'", "'<b>'", 1)},
	), PageOptions{})
	for part, count := range map[string]int{
		"Built from src/a.ts, which did not change.":      1,
		"do not explain all that changed in 1 built file": 1,
		"<code>measure(&#39;&lt;b&gt;&#39;,70</code>":     1,
		fileAnchor("a.min.js") + "-R1C":                   3, // the signal, the overview and the card
	} {
		if got := strings.Count(page, part); got < count {
			t.Errorf("the page has %q %d times, want %d", part, got, count)
		}
	}
	if strings.Contains(page, "'<b>'") {
		t.Error("a build's text became markup")
	}
}
