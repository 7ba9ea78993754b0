package view

import (
	"strings"
	"testing"
	"unicode/utf8"
)

// fuzzListing holds a parser to its promises on any bytes: no panic, a listing within its limit that
// is plain text, and, where only the bytes themselves count as the same, another listing for other bytes.
func fuzzListing(f *testing.F, exact bool, seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed), uint16(len(seed)/2))
	}
	f.Fuzz(func(t *testing.T, data []byte, at uint16) {
		const limit = 1 << 20
		listing, err := tryList(string(data), limit)
		if err != nil {
			return
		}
		if len(listing) > limit || !utf8.ValidString(listing) || strings.ContainsAny(listing, "\x00\r") {
			t.Fatalf("a listing of %d bytes is too long, or is not plain text: %q", len(listing), listing)
		}
		changed := []byte(string(data) + "!")
		if exact && int(at) < len(data) {
			changed = changed[:len(data)]
			changed[at] ^= 1
		}
		if other, _ := tryList(string(changed), limit); other == listing {
			t.Fatalf("a change at byte %d, or at the end, is hidden:\n%s", at, listing)
		}
	})
}

func contents(paths []string) (all []string) {
	for _, path := range paths {
		all = append(all, content(path))
	}
	return all
}

func FuzzClass(f *testing.F) {
	fuzzListing(f, false, contents(compileJava(f, "testdata/Demo.java"))...)
}

func FuzzNative(f *testing.F) {
	seeds := append(shipped(f, "debug/pe/testdata/*no-symbols-exec"), shipped(f, "debug/elf/testdata/*-exec")...)
	fuzzListing(f, true, append(contents(append(seeds, compileLibrary(f))), machOSamples(f)...)...)
}

func FuzzWasm(f *testing.F) { fuzzListing(f, true, demoWasm) }

func FuzzCatalog(f *testing.F) {
	fuzzListing(f, false, content(compileCatalog(f)), content(compileCatalog(f, "--endianness=big", "--no-hash")))
}

func FuzzImage(f *testing.F) { fuzzListing(f, true, pictures()...) }
