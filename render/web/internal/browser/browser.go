// Package browser drives Chromium and Firefox for the tests of the pages. A tab fails its test
// when a page logs an error or asks for anything outside the site under test.
package browser

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// testTimeout ends a test whose browser has stopped answering.
const testTimeout = 3 * time.Minute

// A Browser is one running browser, with an empty profile.
type Browser struct {
	// open makes a tab that tells of its requests and errors until it is closed.
	open func(watcher) (driver, error)
}

// A driver is one tab, in its browser's protocol.
type driver interface {
	navigate(address string) error
	reload() error
	back() error
	evaluate(expression string) (json []byte, err error) // awaits a promise
	drag(from, to Point) error                           // a click, if they are the same
	press(key rune) error
	resize(width, height int64) error
	emulate(medium, scheme string) error
	disableScripts() error
	close()
}

type watcher struct{ requested, logged func(string) }

// Each runs test in Chromium and in Firefox. Starting takes far longer than opening a tab,
// so subtests should share the browser.
func Each(t *testing.T, test func(*testing.T, *Browser)) {
	t.Run("chromium", func(t *testing.T) { test(t, Chromium(t)) })
	t.Run("firefox", func(t *testing.T) { test(t, Firefox(t)) })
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
	driver, err := b.open(watcher{
		logged: func(message string) { t.Errorf("console: %s", message) },
		requested: func(address string) {
			if !strings.HasPrefix(address, site) && !strings.HasPrefix(address, "data:") {
				t.Errorf("request outside the site: %s", address)
			}
		},
	})
	tab := &Tab{t: t, driver: driver, site: site}
	tab.check(err)
	t.Cleanup(func() {
		_, _ = driver.evaluate("localStorage.clear()") // a tab without a page has none
		driver.close()
	})
	tab.Resize(1280, 800)
	return tab
}
