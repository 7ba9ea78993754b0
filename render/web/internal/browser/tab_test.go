package browser

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"
)

// Our pages note the reader's place in the history on a timer, so one may do that while the next is on its way.
func TestOpenOutlastsAChangeOfTheOldPagesHistory(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(100 * time.Millisecond)
		fmt.Fprintf(w, `<!doctype html><meta charset=utf-8><link rel=icon href="data:,"><title>%s</title>
			<script>setInterval(() => history.replaceState(1, ""), 30)</script>`, r.URL.Path)
	}))
	defer server.Close()

	Each(t, func(t *testing.T, b *Browser) {
		tab := b.Tab(t, server.URL)
		for _, path := range []string{"/first", "/second", "/third"} {
			tab.Open(path)
			if title := Eval[string](tab, "document.title"); title != path {
				t.Errorf("opened %s, and the tab shows %s", path, title)
			}
		}
	})
}
