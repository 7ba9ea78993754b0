package web

import (
	"fmt"
	"testing"

	"diffpress/render/web/internal/browser"
)

func TestManyPagesTakeOneRowOnAPhone(t *testing.T) {
	pages := map[string]string{}
	for n := range 9 {
		pages[fmt.Sprint(n, ".md")] = fmt.Sprint("# A page with a long title, number ", n)
	}
	folder := publishFront(t, Site{Content: contentOf(t, pages)})
	browser.Each(t, func(t *testing.T, b *browser.Browser) {
		tab := b.Tab(t, browser.FromDisk(folder))
		tab.Resize(360, 640)
		tab.Open(indexPath)
		tab.CheckNoSidewaysScroll()
		if height := browser.Eval[float64](tab, `document.querySelector(".masthead").offsetHeight`); height > 110 {
			t.Errorf("the masthead is %.0f pixels tall", height)
		}
	})
}
