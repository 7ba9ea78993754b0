package view

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"regexp"
	"slices"
	"strings"
	"testing"

	"diffpress/content/tree"
	"diffpress/diff/view/internal/raw"
)

func TestCatalogAgainstMsgunfmt(t *testing.T) {
	for _, flags := range [][]string{nil, {"--endianness=big", "--no-hash"}} {
		catalog := compileCatalog(t, flags...)
		messages, tables, _ := strings.Cut(list(t, content(catalog)), "\ntables ")
		if want := run(t, "msgunfmt", "--no-wrap", catalog); messages != want || tables == "" {
			t.Errorf("got\n%s\nwant\n%s", messages, want)
		}
	}
}

func TestWasm(t *testing.T) {
	listing := list(t, demoWasm)
	expectLines(t, listing, `import send from "env" function`, `import heap from "env" memory`, `import calls from "env" table`,
		`import top from "a b" global`, "export start function", `string "https://demo.test/in"`, `string "written by a test"`)
	if sections := values(listing, "section"); len(sections) != 5 || !strings.HasPrefix(sections[4], "custom producers 29 bytes") {
		t.Errorf("got the sections %q", sections)
	}
}

func TestWasmComponent(t *testing.T) {
	section := func(id byte, body string) string {
		return string(binary.AppendUvarint([]byte{id}, uint64(len(body)))) + body
	}
	inner := wasmComponent + section(1, demoWasm)
	listing := list(t, wasmComponent+section(10, "\x01\x00\x0ewasi:cli/stdin\x05\x00")+section(4, inner))
	expectLines(t, listing, "format WebAssembly component", `import send from "env" function`, `string "wasi:cli/stdin"`)
	for range 3 * deepestComponent {
		inner = wasmComponent + section(4, inner)
	}
	if listing := list(t, inner); strings.Count(listing, "format ") != deepestComponent+1 {
		t.Errorf("a deep component gives\n%s", listing)
	}
}

// A file that stays closed raises a high signal, so a valid one must open, or be of no format that opens.
func TestValidFilesAreNotDamaged(t *testing.T) {
	const objects = "!<arch>\nsome_symbol_name\x00"
	universal := "\xca\xfe\xba\xbe\x00\x00\x00\x01" + strings.Repeat("\x00", 11) + "\x1c\x00\x00\x00\x19\x00\x00\x00\x02" + objects
	expectLines(t, list(t, universal), "format static library", `string "some_symbol_name"`)
	expectLines(t, list(t, pictures()[0]+strings.Repeat("\x00", LargestImage)), "size 5 x 3")
	for _, data := range []string{"MZ" + strings.Repeat("\x00", 200), wasmMagic + "\x02\x00\x00\x00"} {
		if format := FormatOf(tree.NewFile("a", tree.Regular, data)); format.Opens() || format.Code != Native {
			t.Errorf("%q is taken for %s", data[:8], format.Name)
		}
	}
}

func TestEmbeddedWasm(t *testing.T) {
	encode := base64.StdEncoding.EncodeToString
	text := "const probe = '" + encode([]byte(demoWasm[:8])) + "';\nload(\"data:application/wasm;base64," + encode([]byte(demoWasm+strings.Repeat("x", 50))) + `")`
	if got := EmbeddedWasm(text); !slices.Equal(got, []string{demoWasm + strings.Repeat("x", 50)}) {
		t.Errorf("got %q", got)
	}
}

// pictures are all 5 by 3.
func pictures() []string {
	canvas := image.NewGray(image.Rect(0, 0, 5, 3))
	var asPNG, asJPEG, asGIF bytes.Buffer
	must(0, errors.Join(png.Encode(&asPNG, canvas), jpeg.Encode(&asJPEG, canvas, nil), gif.Encode(&asGIF, canvas, nil)))
	const webP = "RIFF\x16\x00\x00\x00WEBP"
	return []string{asPNG.String(), asJPEG.String(), asGIF.String(),
		webP + "VP8X\x0a\x00\x00\x00\x00\x00\x00\x00\x04\x00\x00\x02\x00\x00",
		webP + "VP8L\x0a\x00\x00\x00\x2f\x04\x80\x00\x00",
		webP + "VP8 \x0a\x00\x00\x00\x00\x00\x00\x9d\x01\x2a\x05\x00\x03\x00"}
}

func TestImages(t *testing.T) {
	for i, name := range []string{"PNG", "JPEG", "GIF", "WebP", "WebP", "WebP"} {
		expectLines(t, list(t, pictures()[i]), "format "+name, "size 5 x 3")
	}
	bitmap := "BM" + strings.Repeat("\x00", 12) + "\x28\x00\x00\x00" + "\x05\x00\x00\x00" + "\xfd\xff\xff\xff"
	expectLines(t, list(t, bitmap), "format BMP", "size 5 x 3")
}

func TestDamageAndLimits(t *testing.T) {
	for _, whole := range []string{demoWasm, content(compileCatalog(t)), content(compileLibrary(t))} {
		if _, err := tryList(whole[:len(whole)-9], 1<<20); err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("a cut-off %q gives %v", whole[:4], err)
		}
		if _, err := tryList(whole, 100); err != raw.ErrTooLong {
			t.Errorf("%q past the limit gives %v", whole[:4], err)
		}
	}
}

func TestStrings(t *testing.T) {
	sentences := strings.Repeat("one more sentence of a long run, ", 3)
	var run strings.Builder
	for i := range 40 {
		run.WriteString(sentences[i:] + "https://demo.test/" + raw.Number(i) + " ")
	}
	var found raw.Strings
	found.SkipHinted("GetTickCount")
	found.Scan("\x00#cGetTickCount\x00"+strings.Repeat("X", 2000), true)
	found.Scan("short\x00%$#@!+-*\x0010.1.2.3\x00\x00w\x00i\x00d\x00e\x00l\x00y\x00\x00"+run.String(), true)
	out := &raw.Listing{Limit: 1 << 20}
	found.List(out)
	listing := out.String()
	expectLines(t, listing, `string "10.1.2.3"`, `string "widely"`)
	if regexp.MustCompile(`short|%\$#|GetTick|XXX`).MatchString(listing) ||
		strings.Count(listing, "https://demo.test/") != 40 || out.Lines < 10 {
		t.Errorf("got\n%s", listing)
	}
}

func TestName(t *testing.T) {
	stored := tree.NewFile("a.json.xz.gz", tree.Regular, "\x1f\x8b\x00")
	if got := Name(Of(Of(stored, Stream, "\x00"), Stream, "{}")); got != "a.json" || Name(stored) != stored.Path {
		t.Errorf("got %q", got)
	}
}
