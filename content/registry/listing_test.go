package registry

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"diffpress/content/cache"
	"diffpress/content/ecosystem"
	"diffpress/content/registry/registrytest"
	"diffpress/content/tree"
)

// FuzzListings serves any bytes as each protocol's listing. The answer is a file or an Error.
func FuzzListings(f *testing.F) {
	f.Add([]byte(`<a href="demo_kit-1.0-py3--.whl#md5=0" data-yanked><a href="demo-kit-1.0.zip">`))
	f.Add([]byte(`{"files": [{"filename": "demo_kit-1.0-1x-a-b-c.whl"}], "versions": {"1.0": {"dist": {"tarball": "x"}}}}`))
	f.Add([]byte(`{"name": "demo-kit", "vers": "1.0.0"}`))
	f.Add([]byte("---\n1.0-java a:> 1|checksum:zz\n"))
	f.Add([]byte("v1.0.0\nv2.0.0+incompatible"))
	f.Add([]byte("<metadata><versioning><versions><version>1.0</version></versions></versioning></metadata>"))
	server := registrytest.New(f)
	f.Fuzz(func(t *testing.T, body []byte) {
		client := New(Options{Cache: cache.New(t.TempDir()), Registries: server.Registries()})
		defer client.Close()
		for eco, subject := range subjects {
			server.Reset()
			server.Fail(subject[1], 1, func(w http.ResponseWriter, _ *http.Request, _ []byte) {
				if json.Valid(body) {
					w.Header().Set("Content-Type", "application/json")
				}
				_, _ = w.Write(body)
			})
			ref := Ref{Package: tree.Package{Ecosystem: eco, Name: subject[0]}, Version: Latest}
			old, _, err := client.Resolve(t.Context(), ref, ref)
			if _, explained := errors.AsType[*Error](err); !explained && (err != nil || old.File == "") {
				t.Errorf("%s: got %+v, %v", eco, old, err)
			}
		}
	})
}

// BenchmarkListing resolves a pair from a packument of 3,000 versions and 12 MB, with an
// empty cache and with a full one.
func BenchmarkListing(b *testing.B) {
	var versions []string
	for i := range 3000 {
		scripts := strings.Repeat(`"task": "tool --with some/options",`, 110)
		versions = append(versions, fmt.Sprintf(`"1.%d.0": {"scripts": {%s "last": ""}, "dist": {"tarball": "/kit-%[1]d.tgz", "shasum": "%040[1]d"}}`, i, scripts))
	}
	server := registrytest.New(b)
	server.Serve("/npm/kit", []byte(`{"versions": {`+strings.Join(versions, ",")+`}}`))
	ref := Ref{Package: tree.Package{Ecosystem: ecosystem.NPM, Name: "kit"}, Version: "1.2999.0"}
	full := b.TempDir()
	for _, c := range []struct {
		name string
		dir  func() string
	}{{"empty", b.TempDir}, {"full", func() string { return full }}} {
		resolve := func(b *testing.B) {
			client := New(Options{Cache: cache.New(c.dir()), Registries: server.Registries()})
			defer client.Close()
			if _, _, err := client.Resolve(b.Context(), ref, ref); err != nil {
				b.Fatal(err)
			}
		}
		b.Run(c.name, func(b *testing.B) {
			resolve(b)
			for b.Loop() {
				resolve(b)
			}
		})
	}
}
