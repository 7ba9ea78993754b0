// Package browser drives Chromium for the tests of the pages. A tab fails its test
// when a page logs an error or asks for anything outside the site under test.
package browser

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

// testTimeout ends a test whose browser has stopped answering.
const testTimeout = 3 * time.Minute

// A Browser is one Chromium, with an empty profile.
type Browser struct{ ctx context.Context }

// Start runs Chromium until the test ends, or skips the test if there is none.
// Starting takes far longer than opening a tab, so subtests should share one.
func Start(t testing.TB) *Browser {
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("needs chromium on PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium refuses to start as root otherwise
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, cancel := chromedp.NewContext(allocator)
	t.Cleanup(func() { cancel(); release() })
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	return &Browser{ctx}
}

// FromDisk returns the address of a folder, with a final slash.
func FromDisk(folder string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(folder), "/") + "/"}).String()
}

// Serve serves a folder on loopback under a sub-path, as GitHub Pages would, and returns its address.
func Serve(t testing.TB, folder string) string {
	const subPath = "/owner/reviews/"
	server := httptest.NewServer(http.StripPrefix(subPath, http.FileServer(http.Dir(folder))))
	t.Cleanup(server.Close)
	return server.URL + subPath
}

// EachOrigin runs test twice: with the folder's address on disk, and on a server.
func EachOrigin(t *testing.T, folder string, test func(t *testing.T, site string)) {
	t.Run("disk", func(t *testing.T) { test(t, FromDisk(folder)) })
	t.Run("server", func(t *testing.T) { test(t, Serve(t, folder)) })
}

// Tab opens an empty tab of 1280 by 800 pixels for the site at the given address.
// The site's storage is emptied when the test ends.
func (b *Browser) Tab(t testing.TB, site string) *Tab {
	ctx, closeTab := chromedp.NewContext(b.ctx)
	ctx, cancel := context.WithTimeout(ctx, testTimeout)
	tab := &Tab{t: t, ctx: ctx, site: site}
	tab.Resize(1280, 800)
	messages, requests := chromedp.Console(ctx), chromedp.Events(ctx, network.RequestWillBeSent)
	var watchers sync.WaitGroup
	watchers.Go(func() {
		for message, err := range messages {
			if err == nil && message.Type != chromedp.ConsoleLog {
				t.Errorf("console: %v", message)
			}
		}
	})
	watchers.Go(func() {
		for event, err := range requests {
			if err == nil && !strings.HasPrefix(event.Request.URL, site) && !strings.HasPrefix(event.Request.URL, "data:") {
				t.Errorf("request outside the site: %s", event.Request.URL)
			}
		}
	})
	t.Cleanup(func() {
		_, _ = chromedp.Run(ctx, chromedp.Evaluate[any]("localStorage.clear()")) // a tab without a page has none
		closeTab()
		cancel()
		watchers.Wait()
	})
	return tab
}
