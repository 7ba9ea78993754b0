package preview

import (
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

const page = `<!doctype html><meta http-equiv=Content-Security-Policy content="default-src 'none'"><main id=content><p>Report`

func newServer(t *testing.T) *Server {
	root := t.TempDir()
	err := os.CopyFS(root, fstest.MapFS{
		"index.html":             {Data: []byte(page)},
		"a/1...2/index.html":     {Data: []byte(page)},
		"a/1...2/changes.patch":  {Data: []byte("<html><script>")},
		".diffpress/record.json": {Data: []byte("{}")},
	})
	if err != nil {
		t.Fatal(err)
	}
	server := NewServer(root, func() { t.Error("it asks for another build") })
	server.Built(Build{})
	return server
}

func get(server *Server, address string) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	server.ServeHTTP(response, httptest.NewRequest(http.MethodGet, address, nil))
	return response
}

func TestStatuses(t *testing.T) {
	server := newServer(t)
	for address, want := range map[string]int{
		"http://localhost:1/":                     http.StatusOK,
		"http://[::1]:1/a/1...2/index.html":       http.StatusOK,
		"http://127.0.0.1/a/1...2":                http.StatusFound,
		"http://127.0.0.1/a/":                     http.StatusNotFound,
		"http://127.0.0.1/.diffpress/record.json": http.StatusNotFound,
		"http://127.0.0.1/../server.go":           http.StatusNotFound,
		"http://rebound.example/":                 http.StatusForbidden,
	} {
		if got := get(server, address).Code; got != want {
			t.Errorf("%s: got %d, want %d", address, got, want)
		}
	}
}

func TestPatchIsPlainText(t *testing.T) {
	if got := get(newServer(t), "http://localhost/a/1...2/changes.patch").Header().Get("Content-Type"); !strings.HasPrefix(got, "text/plain") {
		t.Errorf("got %s", got)
	}
}

func TestMistakesStayText(t *testing.T) {
	server := newServer(t)
	server.Built(Build{Mistakes: []string{"unknown key <marquee>"}})
	if got := get(server, "http://localhost/").Body.String(); !strings.Contains(got, "unknown key &lt;marquee&gt;") {
		t.Errorf("got %s", got)
	}
}

func TestWarningsStandInThePageAsText(t *testing.T) {
	server := newServer(t)
	server.Built(Build{Warnings: []string{"a link to <marquee>"}})
	if got := get(server, "http://localhost/").Body.String(); !strings.Contains(got, "a link to &lt;marquee&gt;</p><p>Report") {
		t.Errorf("got %s", got)
	}
}

func TestASiteThatIsNotThereIsWaitedFor(t *testing.T) {
	rebuilds := 0
	server := NewServer(t.TempDir(), func() { rebuilds++ })
	for want := range 2 { // during the first build, and once what it wrote has gone
		for range 2 {
			if got := get(server, "http://localhost/a/").Code; got != http.StatusServiceUnavailable || rebuilds != want {
				t.Errorf("got %d and %d further builds, want %d", got, rebuilds, want)
			}
		}
		server.Built(Build{})
	}
}
