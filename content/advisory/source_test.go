package advisory

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"diffpress/content/cache"
)

var samples = []*record{made("A", "introduced=0 fixed=1.10.0"), made("B", "introduced=1.10.0"), made("C", "introduced=0")}

func zipOf(records ...*record) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, r := range records {
		member, _ := archive.CreateHeader(&zip.FileHeader{Name: r.ID + ".json", Method: zip.Store})
		member.Write(encode(r))
	}
	archive.Close()
	return packed.Bytes()
}

// A server answers on loopback, and remembers what it was sent.
type server struct {
	*httptest.Server
	mutex sync.Mutex
	sent  []string
}

func serve(t *testing.T, answer func(w http.ResponseWriter, token string)) *server {
	s := &server{}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.sent = append(s.sent, r.Method+" "+r.URL.String()+" "+string(body))
		var query struct {
			Token string `json:"page_token"`
		}
		_ = json.Unmarshal(body, &query)
		answer(w, query.Token)
	}))
	t.Cleanup(s.Close)
	return s
}

// inPages gives each of the samples a page, and has a page with only a token before each.
func inPages(w http.ResponseWriter, token string) {
	page, _ := strconv.Atoi(token)
	reply := map[string]any{}
	if page%2 == 1 {
		reply["vulns"] = samples[page/2 : page/2+1]
	}
	if page+1 < 2*len(samples) {
		reply["next_page_token"] = strconv.Itoa(page + 1)
	}
	w.Write(encode(reply))
}

func TestEverySourceGivesTheSame(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "all.zip"), zipOf(samples...))
	write(t, filepath.Join(dir, "mixed", "npm", "all.zip"), zipOf(samples[:2]...))
	write(t, filepath.Join(dir, "mixed", "own", "C.JSON"), append([]byte("\ufeff"), encode(samples[2])...))
	write(t, filepath.Join(dir, "mixed", "own", "._C.json"), []byte("\x00\x05"))
	write(t, filepath.Join(dir, "mixed", "index", "modules.json"), []byte(`[{"path": "demo"}]`))
	store := cache.New(t.TempDir())
	for _, from := range []string{
		folderOf(t, samples...), filepath.Join(dir, "all.zip"), filepath.Join(dir, "mixed"), serve(t, inPages).URL + "/",
	} {
		for _, offline := range []bool{false, true} {
			if got := upgrade(t, newClient(t, store, offline), from); lists(got) != "A|B|C" || got.Notes != nil {
				t.Errorf("%s, offline %v: got %s, %q", from, offline, lists(got), got.Notes)
			}
		}
	}
}

func TestOnlyPublicNamesLeaveByDefault(t *testing.T) {
	public := serve(t, func(w http.ResponseWriter, _ string) { fmt.Fprint(w, "{}") })
	c := newClient(t, cache.New(t.TempDir()), false)
	c.Public = public.URL
	secret := Release{Package: Package{"npm", "@team/secret"}, Version: "1.0.0"}
	open := Release{Package: demo, Version: "1.0.0", Public: true}
	if got := c.LookUp(t.Context(), "", open, secret); got.NotAsked == "" || public.sent != nil {
		t.Fatalf("got %+v, sent %q", got, public.sent)
	}
	for range 2 {
		if got := c.LookUp(t.Context(), "", secret, open); lists(got) != "||" || got.Named {
			t.Errorf("got %+v", got)
		}
	}
	if want := []string{`POST /v1/query {"package":{"ecosystem":"npm","name":"demo"}}`}; !slices.Equal(public.sent, want) {
		t.Errorf("sent %q", public.sent)
	}
}

func TestAServerThatFailsIsNoAnswer(t *testing.T) {
	for reply, want := range map[string]string{
		"503":                       "answered 503 Service Unavailable for the list of advisories (tried 4 times)",
		"404":                       "answered 404",
		"<html>Sign in":             "is not the JSON that was asked for",
		`{"message": "no quota"}`:   "is not in OSV's format",
		`{"vulns": {}}`:             "is not in OSV's format",
		"null":                      "is not in OSV's format",
		`{"next_page_token": "on"}`: "has more than 100 pages",
	} {
		working := true
		s := serve(t, func(w http.ResponseWriter, token string) {
			status, err := strconv.Atoi(reply)
			switch {
			case working:
				inPages(w, token)
			case err == nil:
				w.WriteHeader(status)
			default:
				fmt.Fprint(w, reply)
			}
		})
		store := cache.New(t.TempDir())
		address := strings.Replace(s.URL, "://", "://user:secret@", 1)
		upgrade(t, newClient(t, store, false), address)
		s.mutex.Lock()
		working = false
		s.mutex.Unlock()
		got := upgrade(t, newClient(t, store, false), address)
		if !strings.Contains(got.Error, want) || got.Remaining != nil || strings.Contains(fmt.Sprint(got), "secret") {
			t.Errorf("%s: got %+v", reply, got)
		}
	}
}

func TestOfflineWithNothingCached(t *testing.T) {
	s := serve(t, inPages)
	got := upgrade(t, newClient(t, cache.New(t.TempDir()), true), s.URL)
	if !strings.Contains(got.Error, "not in the cache") || s.sent != nil {
		t.Errorf("got %+v, sent %q", got, s.sent)
	}
}

func TestDamagedRecordsAreCounted(t *testing.T) {
	dir := folderOf(t, samples...)
	whole := string(encode(made("D", "introduced=0")))
	for i, damaged := range []string{
		"", whole[:len(whole)-1], `{"id": "D", "affected": "demo"}`, `{"id": "D", "affected": [{"package": "demo"}]}`,
		strings.Replace(whole, `"0"`, "0", 1), strings.Replace(whole, `"D"`, `"<b>"`, 1),
	} {
		write(t, filepath.Join(dir, fmt.Sprint(i, ".json")), []byte(damaged))
	}
	store := cache.New(t.TempDir())
	for range 2 {
		got := upgrade(t, newClient(t, store, false), dir)
		if lists(got) != "A|B|C" || !slices.Equal(got.Notes, []string{"6 records of the source could not be read."}) {
			t.Errorf("got %s, %q", lists(got), got.Notes)
		}
	}
}

func TestADamagedZipIsAnError(t *testing.T) {
	whole := zipOf(samples...)
	path := filepath.Join(t.TempDir(), "all.zip")
	store := cache.New(t.TempDir())
	write(t, path, whole)
	upgrade(t, newClient(t, store, false), path)
	for _, damaged := range [][]byte{nil, whole[:len(whole)/2], bytes.Replace(whole, []byte("1.10.0"), []byte("1.11.0"), 1)} {
		write(t, path, damaged)
		for _, store := range []*cache.Cache{store, cache.New(t.TempDir())} {
			if got := upgrade(t, newClient(t, store, false), path); !strings.HasPrefix(got.Error, "all.zip is no zip, or is damaged") {
				t.Errorf("got %+v", got)
			}
		}
	}
}

func TestTheIndexFollowsTheFiles(t *testing.T) {
	dir := t.TempDir()
	store := cache.New(t.TempDir())
	elsewhere := &record{ID: "A", Affected: []entry{about(Package{"npm", "omed"}, "introduced=0")}}
	for _, step := range []struct {
		file    string
		content []byte
		want    string
	}{
		{"all.zip", zipOf(elsewhere), "||"},
		{"all.zip", zipOf(made("A", "introduced=0")), "||A"},
		{"B.json", encode(samples[1]), "|B|A"},
		{"B.json", encode(elsewhere), "||A"},
	} {
		write(t, filepath.Join(dir, step.file), step.content)
		if got := lists(upgrade(t, newClient(t, store, false), dir)); got != step.want {
			t.Errorf("after %s changed: got %s, want %s", step.file, got, step.want)
		}
	}
}
