package preview

import (
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

const page = `<!doctype html><meta http-equiv=Content-Security-Policy content="default-src 'none'"><p>Report`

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
	return NewServer(root)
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
	server.Built([]string{"unknown key <marquee>"})
	if got := get(server, "http://localhost/").Body.String(); !strings.Contains(got, "unknown key &lt;marquee&gt;") {
		t.Errorf("got %s", got)
	}
}
