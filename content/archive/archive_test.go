package archive

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"unsafe"

	"diffpress/content/tree"
)

var packers = map[string]func(...item) string{"a.tgz": tgzOf, "a.zip": zipOf}

func numbered(lines int) string {
	var text strings.Builder
	for n := range lines {
		fmt.Fprintf(&text, "line %d\n", n*n)
	}
	return text.String()
}

// promising is a tarball that ends after the start of a file of the given size.
func promising(size int64) string {
	var out bytes.Buffer
	must(0, tar.NewWriter(&out).WriteHeader(&tar.Header{Name: "p/a", Size: size}))
	return gzipped(out.String() + numbered(2000))
}

func TestBadArchives(t *testing.T) {
	whole := tgzOf(file("p/a", numbered(5000)))
	zipped := zipOf(file("a", numbered(5000)))
	flipped := func(data string, at int) string { return data[:at] + string([]byte{^data[at]}) + data[at+1:] }
	gem := gemMembersOf()
	tests := []struct{ data, want string }{
		{"", "the file is empty"},
		{"plain words", "not an archive"},
		{"\n<!DOCTYPE html>", "web page"},
		{"version https://git-lfs.example/spec/v1\n", "Git LFS"},
		{gzipped(numbered(500)), "holds no tar"},
		{whole[:len(whole)/2], "cut off"},
		{whole[:len(whole)-3], "cut off"},
		{flipped(whole, len(whole)-6), "corrupt"},
		{tarOf(file("a", "1"), file("b", "2"))[:1024], "cut off"},
		{flipped(tarOf(file("a", "1"), file("b", "2")), 1030), "corrupt"},
		{tgzOf(file(strings.Repeat("a", 5000), "")), "longer than 4096 bytes"},
		{zipped[:len(zipped)/2], "cut off"},
		{flipped(zipped, 500), "corrupt"},
		{rawZip(zip.FileHeader{UncompressedSize64: 1, CRC32: crc32.ChecksumIEEE([]byte("1"))}, "12"), "longer than its header says"},
		{rawZip(zip.FileHeader{UncompressedSize64: 1, CRC32: 1}, "1"), "checksum"},
		{rawZip(zip.FileHeader{Flags: 1}, ""), "encrypted"},
		{rawZip(zip.FileHeader{Method: 9}, ""), "method 9"},
		{tarOf(append(gem, gem[1])...), `"data.tar.gz" twice`},
	}
	for _, test := range tests {
		_, err := readOne(t.Context(), save(t, "bad.tgz", test.data), DefaultLimits)
		if err == nil || !strings.HasPrefix(err.Error(), "bad.tgz: ") || !strings.Contains(err.Error(), test.want) {
			t.Errorf("want %q, got %v", test.want, err)
		}
	}
	dir := t.TempDir()
	if _, err := readOne(t.Context(), filepath.Join(dir, "gone.whl"), DefaultLimits); !errors.Is(err, os.ErrNotExist) || strings.Contains(err.Error(), dir) {
		t.Errorf("a missing file gives %v", err)
	}
}

func TestNoCutPassesForWhole(t *testing.T) {
	items := []item{file("p/a", "1"), file("p/b", "2")}
	for _, data := range []string{tgzOf(items...), zipOf(items...), tarOf(items...), tarOf(gemMembersOf(items...)...)} {
		path := save(t, "a", data)
		want := listing(must(readOne(t.Context(), path, DefaultLimits)))
		for size := len(data) - 1; size >= 0; size -= 1 + size%8 {
			must(0, os.Truncate(path, int64(size)))
			if got, err := readOne(t.Context(), path, DefaultLimits); err == nil && listing(got) != want {
				t.Fatalf("%d of %d bytes read as %q", size, len(data), listing(got))
			}
		}
	}
}

func TestLimits(t *testing.T) {
	items := []item{file("a", "12345"), file("b", "\x002345"), folder("c/")}
	for name, pack := range packers {
		path := save(t, name, pack(items...))
		for limit, enough := range map[string]int{"unpacked": 10, "entries": 3, "text": 10} {
			for _, amount := range []int{enough, enough - 1} {
				limits := DefaultLimits
				must(0, limits.Set(limit, fmt.Sprint(amount)))
				_, _, err := ReadPair(t.Context(), path, path, limits)
				refusal, refused := errors.AsType[*LimitError](err)
				if refused != (amount < enough) || refused && (refusal.Name != limit || !strings.Contains(refusal.Hint(), "--limit "+limit+"=")) {
					t.Errorf("%s with %s=%d: %v", name, limit, amount, err)
				}
			}
		}
	}
}

func TestLimitsCannotBeDodged(t *testing.T) {
	limits := Limits{Unpacked: 1000, Entries: 10, Text: 1 << 20, TextFile: 1 << 20}
	for about, data := range map[string]string{
		"a header, before its content": promising(20 << 30),
		"hard links":                   tgzOf(file("a", strings.Repeat("x", 600)), hardLink("b", "a")),
		"bytes after the last entry":   gzipped(tarOf(file("a", "")) + strings.Repeat("\x00", 1<<20)),
		"a size past int64":            rawZip(zip.FileHeader{UncompressedSize64: 1 << 63}, ""),
	} {
		if _, err := readOne(t.Context(), save(t, "a", data), limits); !isLimit(err) {
			t.Errorf("%s: %v", about, err)
		}
	}
}

func allocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestAHeaderIsNotTrustedWithMemory(t *testing.T) {
	path := save(t, "a.tgz", promising(120<<20))
	var err error
	if size := allocatedBy(func() { _, err = readOne(t.Context(), path, DefaultLimits) }); err == nil || size > 2*trustedSize {
		t.Errorf("allocated %d bytes, with error %v", size, err)
	}
}

func TestLargeContent(t *testing.T) {
	limits := DefaultLimits
	limits.TextFile = 20 << 20
	contents := map[string]string{
		"library": strings.Repeat("\x00", int(fullBudget)/2+1),
		"icon":    strings.Repeat("\x00", 1<<20),
		"grown":   strings.Repeat("x", 17<<20),
		"huge":    strings.Repeat("y", 21<<20),
	}
	want := "grown 0 true, huge 3 false, icon 2 true, library 2 false, "
	for name, pack := range packers {
		var items []item
		for _, path := range []string{"library", "icon", "grown", "huge"} {
			items = append(items, file(path, contents[path]))
		}
		path := save(t, name, pack(items...))
		var result *tree.Tree
		if size := allocatedBy(func() { result = must(readOne(t.Context(), path, limits)) }); size > 40<<20 {
			t.Errorf("%s: allocated %d bytes", name, size)
		}
		got := ""
		for _, f := range result.Files {
			got += fmt.Sprintf("%s %d %t, ", f.Path, f.Kind, f.Whole())
			if f.SHA256 != sha256.Sum256([]byte(contents[f.Path])) {
				t.Errorf("%s: %s has the wrong digest", name, f.Path)
			}
		}
		if got != want {
			t.Errorf("%s: got %s", name, got)
		}
		if again, err := reread(result); err != nil || !maps.Equal(again, contents) {
			t.Errorf("%s: Reread gives other content, or fails: %v", name, err)
		}
	}
}

func reread(t *tree.Tree) (map[string]string, error) {
	contents := map[string]string{}
	return contents, t.Reread(t.Files, func(f *tree.File, r io.Reader) error {
		data, err := io.ReadAll(r)
		contents[f.Path] = string(data)
		return err
	})
}

func TestRereadFindsTheEntryThatWon(t *testing.T) {
	limits := DefaultLimits
	limits.TextFile = 100
	first := strings.Repeat("1", 9000)
	second := strings.Repeat("2", 9000)
	path := save(t, "a.tgz", tgzOf(file("a", first), hardLink("b", "a"), hardLink("c", "a"), file("a", second)))
	result := must(readOne(t.Context(), path, limits))
	if got, err := reread(result); err != nil || !maps.Equal(got, map[string]string{"a": second, "b": first, "c": first}) {
		t.Errorf("wrong content, or %v", err)
	}
	must(0, os.WriteFile(path, []byte(tgzOf(file("a", second))), 0o644))
	if _, err := reread(result); !errors.Is(err, errChanged) {
		t.Errorf("after a change on disk: %v", err)
	}
}

func TestUnchangedTextIsShared(t *testing.T) {
	small := numbered(10)
	large := numbered(50_000)
	for oldName, packOld := range packers {
		for newName, packNew := range packers {
			oldPath := save(t, oldName, packOld(file("a", small), file("b", large), file("c", "old")))
			newPath := save(t, newName, packNew(file("a", small), file("b2", large), file("c", "new")))
			old, new, err := ReadPair(t.Context(), oldPath, newPath, DefaultLimits)
			must(0, err)
			for i, want := range []bool{true, true, false} {
				if shared := unsafe.StringData(old.Files[i].Text) == unsafe.StringData(new.Files[i].Text); shared != want {
					t.Errorf("%s and %s: %s is shared: %t", oldName, newName, new.Files[i].Path, shared)
				}
			}
		}
	}
}

func TestEqualCRCsHideNothing(t *testing.T) {
	// Adding the CRC's own polynomial to a message leaves its CRC as it was.
	before, after := []byte("harmless"), []byte("harmless")
	for i, b := range []byte{0x41, 0x06, 0x71, 0xdb, 0x01} {
		after[i] ^= b
	}
	header := zip.FileHeader{UncompressedSize64: 8, CRC32: crc32.ChecksumIEEE(before)}
	old, new, err := ReadPair(t.Context(), save(t, "a.zip", rawZip(header, string(before))), save(t, "b.zip", rawZip(header, string(after))), DefaultLimits)
	if err != nil || old.Files[0].Data != string(before) || new.Files[0].Data != string(after) {
		t.Errorf("the sides read alike, or fail: %v", err)
	}
}

func TestNothingAndCancellation(t *testing.T) {
	path := save(t, "a.tgz", tgzOf(file("a", "1")))
	if old, new, err := ReadPair(t.Context(), "", path, DefaultLimits); err != nil || old.Release != (tree.Release{}) || len(old.Files) != 0 || len(new.Files) != 1 {
		t.Errorf("got %+v, %+v, %v", old, new, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := readOne(ctx, path, DefaultLimits); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkReadPair(b *testing.B) {
	var sides [2][]item
	var size int64
	for n := range 500 {
		for side := range sides {
			text := fmt.Sprintln(n, side == 1 && n%10 == 0) + numbered(2000)
			sides[side] = append(sides[side], file(fmt.Sprint("p/", n), text))
			size += int64(len(text))
		}
	}
	for name, pack := range packers {
		old, new := save(b, name, pack(sides[0]...)), save(b, name, pack(sides[1]...))
		b.Run(name, func(b *testing.B) {
			b.SetBytes(size)
			b.ReportAllocs()
			for b.Loop() {
				_, _, err := ReadPair(b.Context(), old, new, DefaultLimits)
				must(0, err)
			}
		})
	}
}
