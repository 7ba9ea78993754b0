package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// BenchmarkRealPairs builds each manifest in $DIFFPRESS_PAGES from nothing. Its CPU profile is .ci/release.pgo.
func BenchmarkRealPairs(b *testing.B) {
	manifests, _ := filepath.Glob(filepath.Join(os.Getenv("DIFFPRESS_PAGES"), "*.yaml"))
	if len(manifests) == 0 {
		b.Skip("set DIFFPRESS_PAGES to the folder that the benchmark's -pages has filled")
	}
	tuneCollector()
	for b.Loop() {
		for _, manifest := range manifests {
			b.Setenv("DIFFPRESS_CACHE", b.TempDir())
			var errors strings.Builder
			if run(b.Context(), []string{"build", manifest, "--offline", "-o", b.TempDir()}, io.Discard, &errors) != 0 {
				b.Fatal(&errors)
			}
		}
	}
}
