package plan

import (
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"diffpress/content/advisory"
	"diffpress/content/cache"
)

func TestNoPrivateNameReachesThePublicService(t *testing.T) {
	p := newProject(t)
	var asked atomic.Int32
	public := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		asked.Add(1)
		w.Write([]byte("{}"))
	}))
	defer public.Close()
	p.Advisories = &advisory.Client{Registry: p.Registry, Cache: cache.New(t.TempDir()), Public: public.URL}
	lookUp := func(entry, source string) (notAsked string) {
		fetched, err := p.Fetch(t.Context(), p.pairs("{" + entry + ", advisories: '" + source + "'}")[0])
		p.check(err)
		return fetched.Advisories.NotAsked
	}
	entries := []string{"package: npm:app, from: 1.0.0, to: 2.0.0", "from: app-1.0.0.tgz, to: app-2.0.0.tgz"}
	for _, entry := range entries {
		if lookUp(entry, "true") == "" || asked.Load() != 0 {
			t.Fatalf("%s was asked about", entry)
		}
	}
	for _, entry := range entries {
		if reason := lookUp(entry, public.URL); reason != "" || asked.Load() != 1 {
			t.Errorf("%s, with the server named: %d questions, %q", entry, asked.Load(), reason)
		}
	}
}
