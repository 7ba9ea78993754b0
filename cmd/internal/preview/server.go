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

const mistakesPage = `<!doctype html><html lang=en><meta name=color-scheme content="light dark">` +
	`<title>Not built</title><body style="font:16px/1.5 system-ui;margin:3em auto;max-width:60em;padding:0 1em">` +
	`<h1>The site was not built</h1>` +
	`<pre style="white-space:pre-wrap">%s</pre><p>Save a correction, and this page reloads.`

// A Server serves an output folder as GitHub Pages would, and has open pages reload
// after each build. What it adds for that is never written to the folder.
type Server struct {
	root   string
	policy *regexp.Regexp

	mu       sync.Mutex
	build    string
	mistakes []string
}

// NewServer returns a server for the folder at root, which need not exist yet.
func NewServer(root string) *Server {
	return &Server{root: root, policy: regexp.MustCompile(`(?i)<meta http-equiv="?content-security-policy"? content="`)}
}

// Built has the open pages reload. If there are mistakes, they are shown in place of every page.
func (s *Server) Built(mistakes []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.build = rand.Text()
	s.mistakes = mistakes
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// Another site could point its own name at loopback, and so read reports on private packages.
	if host := (&url.URL{Host: r.Host}).Hostname(); host != "localhost" && !net.ParseIP(host).IsLoopback() {
		http.Error(w, "the preview answers only to localhost", http.StatusForbidden)
		return
	}
	s.mu.Lock()
	build := s.build
	mistakes := s.mistakes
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
	case len(mistakes) > 0:
		s.page(w, http.StatusInternalServerError, build,
			fmt.Appendf(nil, mistakesPage, html.EscapeString(strings.Join(mistakes, "\n"))))
	case err != nil || strings.Contains("/"+name, "/."):
		own, err := fs.ReadFile(files, "404.html")
		if err != nil {
			own = []byte(`<!doctype html><title>Not found</title><p>There is no such page. <a href="/">Index</a>`)
		}
		s.page(w, http.StatusNotFound, build, own)
	case info.IsDir():
		http.Redirect(w, r, (&url.URL{Path: "/" + name + "/"}).String(), http.StatusFound)
	case path.Ext(name) == ".html":
		data, err := fs.ReadFile(files, name)
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		s.page(w, http.StatusOK, build, data)
	default:
		// A patch is a stranger's text, and must not be taken for markup.
		w.Header().Set("X-Content-Type-Options", "nosniff")
		if path.Ext(name) == ".patch" {
			w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		}
		http.ServeFileFS(w, r, files, name)
	}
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
