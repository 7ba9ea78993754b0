package web

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"testing"

	"diffpress/content/archive"
	"diffpress/content/tree"
	"diffpress/diff/finding"
	"diffpress/diff/inside"
	"diffpress/diff/report"
	"diffpress/render/web/internal/browser"
)

const openedMember = "dep-2.zip!/dep/a.py"

// withBinaries has an archive, a picture in it and one beside it, a module, two repacked files and a closed one.
func withBinaries(t testing.TB) *report.Report {
	side := func(version int, setting string) *tree.Tree {
		var packed, stream bytes.Buffer // which take every write
		w := zip.NewWriter(&packed)
		for _, member := range [][2]string{
			{"dep/a.py", repeated("step#()\n", 9) + "MODE = " + setting + "\n"}, {"icon.png", picture(version)},
		} {
			content, _ := w.Create(member[0])
			io.WriteString(content, member[1])
		}
		w.Close()
		compressor, _ := gzip.NewWriterLevel(&stream, version-1)
		io.WriteString(compressor, "the same words\n")
		compressor.Close()
		return demoTree(fmt.Sprint(version, ".0.0"), map[string]string{
			fmt.Sprint("dep-", version, ".zip"): packed.String(), "logo.png": picture(10 * version),
			"a.txt.gz": stream.String(), "b.txt.gz": stream.String(), "<b>.ttf": "\x00" + setting,
			"a.wasm": "\x00asm\x01\x00\x00\x00\x0a\x01" + fmt.Sprint(version),
		})
	}
	options := inside.Options{Unpack: archive.Unpacker(t.Context()), Limits: tree.Limits(archive.DefaultLimits)}
	return compareTrees(t, side(1, "strict"), side(2, "lenient"), report.Options{Inside: options})
}

func TestHeadlineAndIndexCountWhatIsInside(t *testing.T) {
	rep := withBinaries(t)
	const counts = "4 binaries opened, 1 file of unread machine code, 2 binaries only repacked, 1 binary not opened"
	expectParts(t, readable(t, pageText(t, rendererWith(t, nil), rep, PageOptions{})), "2 lines of logic to read", counts,
		"12 lines changed in 4 files inside binaries", "Not opened: <b>.ttf", "2 files differ only in packing")
	entry := listed("npm:demo", "1.0.0", "2.0.0", 0, 0)
	entry.Summary = rep.Summary
	index := frontOf(t, Site{Index: finding.Run{Pairs: []finding.Pair{entry}}})["index.html"]
	expectParts(t, readable(t, index), counts, "and 4 inside")
}

func TestOpenedFilesInBrowser(t *testing.T) {
	r := rendererWith(t, nil)
	folder := publishFiles(t, r, map[string]string{"index.html": pageText(t, r, withBinaries(t), PageOptions{})})
	browser.Each(t, func(t *testing.T, b *browser.Browser) {
		useFeatures(t, b, browser.FromDisk(folder), feature{"opened files", "index.html", readsOpenedFiles})
	})
}

func readsOpenedFiles(r reader) {
	for path, widths := range map[string]string{"logo.png": "10,20", "dep-2.zip!/icon.png": "1,2"} {
		r.does("location.hash = %q", fileAnchor(path))
		r.Wait(fmt.Sprintf(`(([a, b]) => b && [a.naturalWidth, b.naturalWidth].join() === %q && a.y === b.y && a.x < b.x)(
			document.querySelectorAll(%q))`, widths, card(path, ".images img")))
	}
	r.sees(card("a.wasm", ".fact"), "Instructions are not shown")
	r.sees("#tree button", "dep-2.zip")
	r.types("#search", "lenient\r")
	r.isAt("MODE = lenient")
	r.does("location.hash = '%s-L10'", fileAnchor(openedMember))
	r.isAt("MODE = strict")
	r.Click("#split")
	r.sees(card(openedMember, ".pair mark"), "lenient")
	r.Click(card(openedMember, ".viewed input"))
	r.reload()
	r.sees("#file-count", "1 viewed")
	r.does("location.hash = %q", fileAnchor("b.txt.gz"))
	r.sees("#repacked :target", "b.txt.gz")
}
