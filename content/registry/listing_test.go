package registry

import (
	"fmt"
	"strings"
	"testing"

	"diffpress/content/cache"
	"diffpress/content/registry/registrytest"
	"diffpress/content/tree"
)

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
	ref := Ref{Package: tree.Package{Ecosystem: tree.NPM, Name: "kit"}, Version: "1.2999.0"}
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
