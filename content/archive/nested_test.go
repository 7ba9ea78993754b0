package archive

import (
	"archive/zip"
	"compress/gzip"
	"io"
	"strings"
	"testing"
	"unsafe"

	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"

	"diffpress/content/tree"
)

func unpack(t testing.TB, name, data string) (tree.Contents, error) {
	return Unpacker(t.Context())(name, data, tree.Limits{Unpacked: 64 << 20, Entries: 100, Text: 8 << 20, TextFile: 8 << 20})
}

func zstdOf(data string) string {
	return through(func(w io.Writer) io.WriteCloser { return must(zstd.NewWriter(w)) }, data)
}

func gzipWith(header gzip.Header, data string) string {
	return through(func(w io.Writer) io.WriteCloser {
		compressor := gzip.NewWriter(w)
		compressor.Header = header
		return compressor
	}, data)
}

func TestUnpack(t *testing.T) {
	for name, data := range oneFileArchives() {
		hasMore := name == "zip after a script" || name == "gzip and a line break"
		if got := must(unpack(t, name, data)); got.Members == nil || len(got.Members.Files) != 1 || hasMore != (got.Other != "") {
			t.Errorf("%s: got %+v", name, got)
		}
	}
	got := must(unpack(t, "a.tgz", tgzOf(file("package/package.json", `{"name":"a","version":"1"}`))))
	if got.Members.File("package/package.json") == nil || got.Members.Version != "1" || got.Cost.Entries != 1 {
		t.Errorf("the top folder or the identity is lost: %+v", got.Members)
	}
	long := strings.Repeat("line\n", 1<<20)
	for want, data := range map[string]string{"": gzipped(""), "ab": gzipped("a") + gzipped("b"), long: zstdOf(long)} {
		if got := must(unpack(t, "a.gz", data)); got.Members != nil || got.Stream != want || got.Cost.Text != int64(len(want)) {
			t.Errorf("got %d bytes, want %d", len(got.Stream), len(want))
		}
	}
}

func TestUnpackAccountsForEveryByte(t *testing.T) {
	plainZip := zipOf(file("a", "1"), file("b", "2"))
	plainTar := tarOf(file("a", "1"))
	withHeader := func(header zip.FileHeader) string {
		return zipWith(func(w *zip.Writer) { must(io.WriteString(must(w.CreateHeader(&header)), "1")) })
	}
	for where, data := range map[string]string{
		"after the end of the stream":    gzipped("a") + "payload",
		"in the gzip header":             gzipWith(gzip.Header{Comment: "payload"}, plainTar),
		"as the name in the gzip header": gzipped("a") + gzipWith(gzip.Header{Name: "payload"}, ""),
		"in skippable frames":            zstdOf("a") + "\x5a\x2a\x4d\x18\x07\x00\x00\x00payload" + zstdOf("b"),
		"after the end of the tar":       gzipped(plainTar + "payload"),
		"as the padding of members":      plainTar[:600] + "payload" + plainTar[607:],
		"in pax records":                 tarOf(item{"", "payload", 'g', 0}, file("a", "1")),
		"before the first member":        "#!/bin/sh\npayload\n" + plainZip,
		"after the index":                plainZip + "payload",

		"in members that a later one replaces":        tarOf(file("payload", "1"), file("payload", "2")),
		"in the comments and extra fields of members": withHeader(zip.FileHeader{Name: "a", Comment: "payload"}),
		"after the compressed data of members":        rawZip(zip.FileHeader{Method: zip.Deflate}, "\x03\x00payload"),
	} {
		got, err := unpack(t, "a", data)
		if err != nil || !strings.HasPrefix(got.Other, where+": ") || !strings.Contains(got.Other, "payload") {
			t.Errorf("%s: got %q, %v", where, got.Other, err)
		}
	}
	if got := must(unpack(t, "a.json.gz", gzipWith(gzip.Header{Name: "a.json"}, "{}")+"\x00\x00")); got.Other != "" {
		t.Errorf("packing is taken for more: %q", got.Other)
	}
}

func TestAnXZStreamMustBeWhole(t *testing.T) {
	whole := through(func(w io.Writer) io.WriteCloser { return must(xz.NewWriter(w)) }, "one")
	if got, err := unpack(t, "a.xz", whole+"\x00\x00\x00\x00"+whole); err != nil || got.Stream != "oneone" {
		t.Errorf("two streams read as %q, %v", got.Stream, err)
	}
	for size := xz.HeaderLen; size < len(whole); size++ {
		if got, err := unpack(t, "a.xz", whole[:size]); err == nil {
			t.Errorf("%d of %d bytes read as %q", size, len(whole), got.Stream)
		}
	}
}

// Only the stored bytes make a member another's twin: its sizes and checksum can be forged.
func TestUnpackSharesOnlyTrueTwins(t *testing.T) {
	open := Unpacker(t.Context())
	read := func(data string) (tree.Contents, error) { return open("a.zip", data, tree.Limits(DefaultLimits)) }
	text := strings.Repeat("a line\n", 100)
	first := must(read(zipOf(file("a", text))))
	second := must(read(zipOf(file("b", text), file("c", "1"))))
	if a, b := first.Members.File("a"), second.Members.File("b"); unsafe.StringData(a.Data) != unsafe.StringData(b.Data) {
		t.Error("equal members are held twice")
	}
	header := zip.FileHeader{Name: "a", UncompressedSize64: 1, CRC32: 0x83dcefb7}
	must(read(rawZip(header, "1")))
	if got, err := read(rawZip(header, "2")); err == nil {
		t.Errorf("a forged member reads as %s", listing(got.Members))
	}
}

func TestUnpackRefuses(t *testing.T) {
	bomb := strings.Repeat(gzipped(strings.Repeat("a\n", 1<<20)), 200)
	for data, want := range map[string]string{
		bomb: `share of the limit "text"`, gzipped("text")[:15]: "cannot be read", zipOf(file("a", "1"))[:40]: "no index",
		tgzOf(file("a", strings.Repeat("a", 5<<20)), file("b", strings.Repeat("b", 5<<20))): `share of the limit "text"`,
	} {
		var err error
		size := allocatedBy(func() { _, err = unpack(t, "a", data) })
		if err == nil || !strings.Contains(err.Error(), want) || size > 40<<20 {
			t.Errorf("got %v with %d MiB, want %s", err, size>>20, want)
		}
	}
}

func TestHeadersThatDisagreeWithTheIndex(t *testing.T) {
	whole := zipOf(file("p/a", "1"), file("p/main.js", "2"))
	stored := rawZip(zip.FileHeader{Name: "hidden.js"}, "")
	sized := rawZip(zip.FileHeader{Name: "b", UncompressedSize64: 1, CRC32: 0x83dcefb7}, "1")
	for data, want := range map[string]string{
		whole: "a=1 main.js=2",
		strings.Replace(whole, "main.js", "mail.js", 1):      "a=1 main.js=2 !header-mismatch:main.js",
		stored[:30+len("hidden.js")] + zipOf(file("a", "1")): "a=1 !header-mismatch:hidden.js",
		sized:                            "b=1",
		sized[:18] + "\x00" + sized[19:]: "b=1 !header-mismatch:b",
		sized[:8] + "\x08" + sized[9:]:   "b=1 !header-mismatch:b",
	} {
		if got := listing(read(t, "a.zip", data)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// FuzzUnpack covers the view "stream" and nested archives: no panic, no content past the limit, and no hidden tail.
func FuzzUnpack(f *testing.F) {
	for _, data := range oneFileArchives() {
		f.Add([]byte(data))
	}
	f.Add([]byte(tarOf(gemMembersOf(file("a", "1"))...)))
	f.Add([]byte(gzipWith(gzip.Header{Name: "b", Extra: []byte("x")}, "a") + gzipped("b")))
	f.Add([]byte(zstdOf("a") + "\x5a\x2a\x4d\x18\x01\x00\x00\x00p"))
	f.Fuzz(func(t *testing.T, data []byte) {
		open := func(data string) (tree.Contents, error) {
			return Unpacker(t.Context())("a", data, tree.Limits{Unpacked: 1 << 18, Entries: 100, Text: 1 << 18, TextFile: 1 << 16})
		}
		got, err := open(string(data))
		if err != nil {
			return
		}
		if len(got.Stream) > 1<<16 {
			t.Fatalf("the stream has %d bytes", len(got.Stream))
		}
		longer, err := open(string(data) + "tail")
		sameMembers := got.Members == nil && longer.Members == nil ||
			got.Members != nil && longer.Members != nil && listing(got.Members) == listing(longer.Members)
		if err == nil && sameMembers && longer.Stream == got.Stream && longer.Other == got.Other {
			t.Fatal("bytes at the end are hidden")
		}
	})
}
