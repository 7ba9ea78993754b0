package archive

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// lateMetadata is a tarball whose package.json follows several chunks of text.
func lateMetadata(first string) string {
	return tgzOf(file("package/a.js", first+strings.Repeat("a line\n", chunkSize/2)),
		file("package/package.json", `{"name": "late", "version": "1.0.0"}`), file("package/z.js", numbered(30_000)))
}

func TestABookmarkChangesNoResult(t *testing.T) {
	whole := lateMetadata("a")
	badSum := whole[:len(whole)-8] + "\x00\x00\x00\x00" + whole[len(whole)-4:]
	for name, test := range map[string]struct {
		identified, read string
		room             int64
		kept             int
	}{
		"the same file":      {whole, whole, bookmarkRoom, 1},
		"replaced meanwhile": {whole, lateMetadata("b"), bookmarkRoom, 1},
		"damaged meanwhile":  {whole, badSum, bookmarkRoom, 1},
		"now a zip":          {whole, zipOf(file("a.js", "a")), bookmarkRoom, 1},
		"cut further on":     {whole[:len(whole)-100], whole[:len(whole)-100], bookmarkRoom, 1},
		"a wrong checksum":   {badSum, badSum, bookmarkRoom, 1},
		"room runs out":      {whole, whole, 3 * chunkSize, 0},
		"no room":            {whole, whole, 0, 0},
		"early metadata":     {tgzOf(file("package/package.json", `{"name": "a", "version": "1"}`)), whole, bookmarkRoom, 0},
	} {
		t.Run(name, func(t *testing.T) {
			taken := bookmarkRoom - test.room
			marks := &Bookmarks{used: taken}
			path := save(t, "late.tgz", test.identified)
			must(marks.Identify(t.Context(), path, DefaultLimits))
			if len(marks.byPath) != test.kept {
				t.Errorf("%d bookmarks, want %d", len(marks.byPath), test.kept)
			}
			if err := os.WriteFile(path, []byte(test.read), 0o666); err != nil {
				t.Fatal(err)
			}
			outcome := func(marks *Bookmarks) string {
				old, new, err := marks.ReadPair(t.Context(), path, path, DefaultLimits)
				if err != nil {
					return err.Error()
				}
				return fmt.Sprint(old.Release, listing(old), new.Release, listing(new))
			}
			if got, want := outcome(marks), outcome(new(Bookmarks)); got != want {
				t.Errorf("got %.300s, want %.300s", got, want)
			}
			if marks.used != taken || len(marks.byPath) > 0 {
				t.Errorf("%d bytes are still held", marks.used-taken)
			}
		})
	}
}

func TestABookmarkSparesTheInflating(t *testing.T) {
	marks := new(Bookmarks)
	path := save(t, "late.tgz", lateMetadata("a"))
	must(marks.Identify(t.Context(), path, DefaultLimits))
	marks.byPath[path].chunks[0][blockSize] = '!' // the first byte of the first file
	_, read, err := marks.ReadPair(t.Context(), "", path, DefaultLimits)
	if err != nil || read.File("a.js").Data[0] != '!' {
		t.Errorf("the recorded bytes were not used (%v)", err)
	}
}
