// Package preview shows a site on loopback while its author works on it.
package preview

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"html"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// buildPath answers with the name of the latest build. Pages poll it, since
// a browser gives all its tabs only six lasting connections to one host.
const buildPath = "/.diffpress/build"

const reloadScript = `<script>setInterval(async()=>{try{` +
	`if(await(await fetch(%q)).text()!=%q)location.reload()}catch{}},400)</script>`

// ownPage takes a title, which is also its heading, and a body.
const ownPage = `<!doctype html><html lang=en><meta name=color-scheme content="light dark">` +
	`<title>%[1]s</title><body style="font:16px/1.5 system-ui;margin:3em auto;max-width:60em;padding:0 1em"><h1>%[1]s</h1>%s`

// A Build is how the latest build went.
type Build struct {
	Mistakes []string // shown in place of every page
	Warnings []string // shown at the top of every page
	BaseURL  string   // where the site is to be published, if that is known
}

// A Server serves an output folder as GitHub Pages would, and has open pages reload
// after each build. What it adds for that is never written to the folder.
type Server struct {
	root    string
	rebuild func()
	policy  *regexp.Regexp

	mu       sync.Mutex
	name     string // of the latest build
	latest   Build
	building bool // the site is not there yet, or has gone, and a build is under way
}

// NewServer returns a server for the folder at root, which is being built and need not exist yet.
// It calls rebuild, which must not wait, if it finds that the site has been deleted.
func NewServer(root string, rebuild func()) *Server {
	policy := regexp.MustCompile(`(?i)<meta http-equiv="?content-security-policy"? content="`)
	return &Server{root: root, rebuild: rebuild, policy: policy, building: true}
}

// Built has the open pages reload.
func (s *Server) Built(build Build) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.name = rand.Text()
	s.latest = build
	s.building = false
}

// isBuilding reports whether a page that is missing may yet come. If the whole site is missing, it sees to that.
func (s *Server) isBuilding(files fs.FS) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, err := fs.Stat(files, "index.html"); err != nil && !s.building {
		s.building = true
		s.rebuild()
	}
	return s.building
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// Another site could point its own name at loopback, and so read reports on private packages.
	if host := (&url.URL{Host: r.Host}).Hostname(); host != "localhost" && !net.ParseIP(host).IsLoopback() {
		http.Error(w, "the preview answers only to localhost", http.StatusForbidden)
		return
	}
	s.mu.Lock()
	build := s.name
	latest := s.latest
	s.mu.Unlock()
	w.Header().Set("Cache-Control", "no-store")

	name := strings.TrimPrefix(path.Clean("/"+r.URL.Path), "/")
	if strings.HasSuffix(r.URL.Path, "/") {
		name = path.Join(name, "index.html")
	}
	files := os.DirFS(s.root)
	info, err := fs.Stat(files, name)
	switch {
	case r.URL.Path == buildPath:
		io.WriteString(w, build)
	case len(latest.Mistakes) > 0:
		list := `<pre style="white-space:pre-wrap">` + html.EscapeString(strings.Join(latest.Mistakes, "\n")) + "</pre>"
		s.page(w, http.StatusInternalServerError, build,
			fmt.Appendf(nil, ownPage, "The site was not built", list+"<p>Save a correction, and this page reloads."))
	case err != nil && s.isBuilding(files):
		s.page(w, http.StatusServiceUnavailable, build,
			fmt.Appendf(nil, ownPage, "The site is being built", "<p>This page reloads when that is done."))
	case err != nil || strings.Contains("/"+name, "/."):
		s.page(w, http.StatusNotFound, build, notFoundPage(files, latest.BaseURL))
	case info.IsDir():
		http.Redirect(w, r, (&url.URL{Path: "/" + name + "/"}).String(), http.StatusFound)
	case path.Ext(name) == ".html":
		data, err := fs.ReadFile(files, name)
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		s.page(w, http.StatusOK, build, withWarnings(data, latest.Warnings))
	default:
		// A patch is a stranger's text, and must not be taken for markup.
		w.Header().Set("X-Content-Type-Options", "nosniff")
		if path.Ext(name) == ".patch" {
			w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		}
		http.ServeFileFS(w, r, files, name)
	}
}

// notFoundPage returns the site's own if it has one. That links to the published site, since a host serves it at
// any depth; here its links stay within the preview.
func notFoundPage(files fs.FS, baseURL string) []byte {
	own, err := fs.ReadFile(files, "404.html")
	if err != nil || baseURL == "" {
		return fmt.Appendf(nil, ownPage, "There is no such page", `<p><a href="/">Index</a>`)
	}
	return []byte(strings.NewReplacer(baseURL, "/", html.EscapeString(baseURL), "/").Replace(string(own)))
}

// withWarnings puts them at the start of a page's main part, in the theme's own styles.
func withWarnings(page []byte, warnings []string) []byte {
	at := bytes.Index(page, []byte("<main"))
	if at < 0 {
		return page
	}
	at += bytes.IndexByte(page[at:], '>') + 1
	var notes []byte
	for _, warning := range warnings {
		notes = fmt.Appendf(notes, `<p role=note><span class="badge notice">warning</span> %s</p>`, html.EscapeString(warning))
	}
	return slices.Insert(page, at, notes...)
}

// page sends a page with the reload script. That goes right after the doctype, where
// the page's content security policy does not yet hold; the policy is widened to let it poll.
func (s *Server) page(w http.ResponseWriter, status int, build string, page []byte) {
	if at := s.policy.FindIndex(page[:min(len(page), 8<<10)]); at != nil {
		page = slices.Insert(page, at[1], []byte("connect-src 'self';")...)
	}
	start := 0
	if bytes.HasPrefix(page, []byte("<!")) {
		start = bytes.IndexByte(page, '>') + 1
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	w.Write(page[:start])
	fmt.Fprintf(w, reloadScript, buildPath, build)
	w.Write(page[start:])
}
