package preview

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"diffpress/render/web"
)

// The real index is served, since its content security policy is what could stop the reload.
func TestOpenPageReloadsAfterABuild(t *testing.T) {
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("needs chromium on PATH")
	}
	renderer, err := web.New(nil)
	if err != nil {
		t.Fatal(err)
	}
	files, err := renderer.Front(web.Site{})
	if err != nil {
		t.Fatal(err)
	}
	root := t.TempDir()
	for _, file := range files {
		if err := os.WriteFile(filepath.Join(root, file.Path), file.Data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	pages := NewServer(root, func() {})
	requests := make(chan string, 1000)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		pages.ServeHTTP(w, r)
		requests <- r.URL.Path
	}))
	defer server.Close()

	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	ctx, release := chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium), chromedp.NoSandbox,
		chromedp.Flag("no-proxy-server", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))...)
	defer release()
	ctx, closeTab := chromedp.NewContext(ctx)
	defer closeTab()
	if err := chromedp.Do(ctx, chromedp.Navigate(server.URL)); err != nil {
		t.Fatal(err)
	}
	// loadsUntil counts the loads of the page up to the next request for path.
	loadsUntil := func(path string) (loads int) {
		for {
			select {
			case <-ctx.Done():
				t.Fatalf("no request for %s", path)
			case got := <-requests:
				if got == "/" {
					loads++
				}
				if got == path {
					return loads
				}
			}
		}
	}
	if loads := loadsUntil(buildPath) + loadsUntil(buildPath); loads != 1 {
		t.Errorf("%d loads with no build", loads)
	}
	pages.Built(Build{Mistakes: []string{"a mistake"}})
	loadsUntil("/")
	pages.Built(Build{})
	loadsUntil("/")
}
