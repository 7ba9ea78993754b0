package inside_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"diffpress/content/archive"
	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/inside"
	"diffpress/diff/report"
)

type files = map[string]string

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func zipAt(method uint16, members files) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(members)) {
		must(must(w.CreateHeader(&zip.FileHeader{Name: name, Method: method})).Write([]byte(members[name])))
	}
	must(0, w.Close())
	return out.String()
}

func zipOf(members files) string { return zipAt(zip.Deflate, members) }

func gzipAt(level int, data string) string {
	var out bytes.Buffer
	w := must(gzip.NewWriterLevel(&out, level))
	must(w.Write([]byte(data)))
	must(0, w.Close())
	return out.String()
}

func gzipOf(data string) string { return gzipAt(gzip.BestSpeed, data) }

func tgzOf(members files) string {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(members)) {
		must(0, w.WriteHeader(&tar.Header{Name: name, Size: int64(len(members[name])), Mode: 0o644}))
		must(w.Write([]byte(members[name])))
	}
	must(0, w.Close())
	return gzipOf(out.String())
}

func sized(data string) string { return string([]byte{byte(len(data))}) + data }

// wasmOf is compiled code that imports one function and holds one string.
func wasmOf(imported, text string) string {
	return "\x00asm\x01\x00\x00\x00\x02" + sized("\x01"+sized("env")+sized(imported)+"\x00\x00") + "\x0b" + sized("\x00"+text+"\x00")
}

func compareTrees(t *testing.T, old, new *tree.Tree, limits archive.Limits) *report.Report {
	t.Helper()
	options := inside.Options{Unpack: archive.Unpacker(t.Context()), Limits: tree.Limits(limits)}
	r := must(report.Build(old, new, report.Options{Inside: options}))
	flat, _ := r.Flat()
	for _, ledger := range []*report.Report{r, r.Inside, flat} {
		if ledger == nil {
			continue
		}
		counted := ledger.Lines.ToRead
		for _, folded := range ledger.Folds {
			counted += folded.Lines
		}
		if counted != ledger.Lines.Changed() || flat.Lines != r.AllLines() {
			t.Errorf("the ledger does not add up: %+v", ledger.Lines)
		}
		for _, f := range ledger.Files {
			if f.Binary && (f.Opened == "") == (f.NotOpened == "") {
				t.Errorf("%s has opened %q and not_opened %q", f.Path(), f.Opened, f.NotOpened)
			}
		}
	}
	return r
}

func treeOf(version string, contents files) *tree.Tree {
	return tree.FromMap(tree.Release{Version: version, SHA256: version}, contents)
}

func compare(t *testing.T, old, new files) *report.Report {
	t.Helper()
	return compareTrees(t, treeOf("1.0", old), treeOf("1.1", new), archive.DefaultLimits)
}

// spell gives a line for each of the package's binaries, and after ">" for each file inside.
func spell(r *report.Report) string {
	var rows []string
	add := func(lead string, f *report.File) {
		if f.Status == diff.Renamed {
			lead += f.Old.Path + " => "
		}
		row := fmt.Sprint(lead, f.Path(), " ", f.Opened, f.NotOpened, " ", f.View())
		if len(f.Edits) > 0 {
			row += fmt.Sprintf(" +%d -%d", f.Added, f.Deleted)
		}
		rows = append(rows, strings.Join(strings.Fields(row), " "))
	}
	for _, f := range r.Files {
		if f.Binary {
			add("", f)
		}
	}
	if r.Inside != nil {
		for _, f := range r.Inside.Files {
			add("> ", f)
		}
	}
	return strings.Join(rows, "\n")
}

func layers(count int, data string) string {
	for range count {
		data = gzipOf(data)
	}
	return data
}

func literal(imported string) string {
	module := wasmOf(imported+"_with_a_long_name", strings.Repeat("x", 120))
	return "load('" + base64.StdEncoding.EncodeToString([]byte(module)) + "')\n"
}

func TestOpen(t *testing.T) {
	text := strings.Repeat("a line of text\n", 50)
	deep := func(data string) string {
		return tgzOf(files{"a": "a\n", "b.jar": zipOf(files{"c/d.json.gz": gzipOf(data)})})
	}
	for name, test := range map[string]struct {
		old, new files
		want     string
	}{
		"a stream": {files{"a.gz": gzipOf("1\n")}, files{"a.gz": gzipOf("2\n")}, "a.gz changed\n> a.gz stream +1 -1"},
		"compressed again": {
			files{"a.gz": gzipAt(0, text), "b.zip": zipAt(zip.Store, files{"c.gz": gzipAt(0, text)})},
			files{"a.gz": gzipAt(9, text), "b.zip": zipOf(files{"c.gz": gzipAt(9, text)})}, "a.gz same\nb.zip same"},
		"stamped again": {files{"a.gz": gzipOf(text)}, files{"a.gz": gzipOf(text)[:4] + "\x01" + gzipOf(text)[5:]}, "a.gz same"},
		"more bytes": {files{"a.gz": gzipOf(text)}, files{"a.gz": gzipOf(text) + "tail\n"},
			"a.gz changed\n> a.gz!/(other bytes) +2 -0"},
		"another format":      {files{"a": zipOf(files{"b": text})}, files{"a": tgzOf(files{"b": text})}, "a changed\n> a!/(packing) +1 -1"},
		"not packed any more": {files{"a.gz": gzipOf(text)}, files{"a.gz": text}, "a.gz changed\n> a.gz!/(packing) +1 -1"},
		"a folder's entry is lost": {files{"a.zip": zipOf(files{"x/": "", "x/b": text, "c": text})},
			files{"a.zip": zipOf(files{"x/b": text, "c": text})}, "a.zip changed\n> a.zip!/(packing) +0 -1"},
		"a folder goes with its entry": {files{"a.zip": zipOf(files{"x/": "", "x/b": "1\n", "c": text})},
			files{"a.zip": zipOf(files{"c": text})}, "a.zip changed\n> a.zip!/x/b +0 -1"},
		"a second one with the same members": {files{"p-1.0.zip": zipOf(files{"b": text})},
			files{"p-1.0.zip": zipOf(files{"b": text}), "p-1.1.zip": zipAt(zip.Store, files{"b": text})},
			"p-1.1.zip changed\n> p-1.1.zip!/(packing) +1 -1"},
		"three deep": {files{"a.tgz": deep("1\n")}, files{"a.tgz": deep("2\n")},
			"a.tgz changed\n> a.tgz!/b.jar changed\n> a.tgz!/b.jar!/c/d.json.gz changed stream +1 -1"},
		"four layers": {files{"a": layers(4, "1\n")}, files{"a": layers(4, "2\n")}, "a changed\n> a stream +1 -1"},
		"five layers": {files{"a": layers(5, "1\n")}, files{"a": layers(5, "2\n")}, "a it lies more than 4 layers deep"},
		"top folders that differ by a version": {
			files{"d-1.2.tgz": tgzOf(files{"d-1.2/a": "1\n", "d-1.2/b": text})},
			files{"d-1.3.tgz": tgzOf(files{"d-1.3/a": "2\n", "d-1.3/b": text})},
			"d-1.2.tgz changed\nd-1.3.tgz changed\n> d-1.3.tgz!/(packing) +1 -1\n> d-1.3.tgz!/a +1 -1"},
		"top folders that differ otherwise": {files{"a.zip": zipOf(files{"x/b": text})}, files{"a.zip": zipOf(files{"y/b": text})},
			"a.zip changed\n> a.zip!/x/b => a.zip!/y/b"},
		"added and deleted": {files{"a.zip": zipOf(files{"x/b": "1\n"})}, files{"c.gz": gzipOf("2\n")},
			"a.zip changed\nc.gz changed\n> a.zip!/x/b +0 -1\n> c.gz stream +1 -0"},
		"each with the nearest": {
			files{"l-0a1b2c3d.so.6.1": wasmOf("f", "the first of two"), "l-ffffffff.so.7.1": wasmOf("g", "second")},
			files{"l-0a1b2c3d.so.6.1": wasmOf("f", "the first of two"), "l-ffffeeee.so.7.2": wasmOf("h", "second")},
			"l-ffffeeee.so.7.2 changed\nl-ffffffff.so.7.1 changed\n> l-ffffffff.so.7.1 => l-ffffeeee.so.7.2 wasm +2 -2"},
		"compiled code in a stream": {files{"a.gz": gzipOf(wasmOf("f", ""))}, files{"a.gz": gzipOf(wasmOf("g", ""))},
			"a.gz changed\n> a.gz wasm +2 -2"},
		"an unknown format": {files{"a": "\x001", "b.gz": gzipOf("\x001")}, files{"a": "\x002", "b.gz": gzipOf("\x002")},
			"a an unknown format\nb.gz changed\n> b.gz it holds an unknown format stream"},
		"the new side is damaged": {files{"a": wasmOf("f", "")}, files{"a": wasmOf("f", "")[:12]},
			"a it is damaged: a part reaches past the end"},
		"the old side is damaged": {files{"a.zip": "PK\x03\x04\x00"}, files{"a.zip": zipOf(files{"b": "1\n"})},
			"a.zip changed\n> a.zip +0 -1\n> a.zip!/b +1 -0"},
		"a literal that stays": {files{"a.js": literal("f")}, files{"a.js": "//\n" + literal("f")}, ""},
		"a literal":            {files{"a.js": literal("f")}, files{"a.js": literal("g")}, "> a.js wasm +2 -2"},
	} {
		if got := spell(compare(t, test.old, test.new)); got != test.want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, test.want)
		}
	}
}

func TestSwitchedOff(t *testing.T) {
	r := must(report.Build(treeOf("1", files{"a.gz": gzipOf("1")}), treeOf("2", files{"a.gz": gzipOf("2")}), report.Options{}))
	if r.Inside != nil || r.Binaries != nil || spell(r) != "a.gz" {
		t.Errorf("got %s", spell(r))
	}
}

func signals(r *report.Report) (found []string) {
	for _, s := range r.Signals {
		if s.ID != "size-jump" {
			found = append(found, fmt.Sprintf("%s %s %s:%d", s.Level, s.ID, s.Path, s.Line))
		}
	}
	return found
}

func TestSignals(t *testing.T) {
	const hidden = "import base64\nexec(base64.b64decode('cHJpbnQoMSk='))\n"
	plain := wasmOf("f", "nothing here")
	starts := wasmOf("system", "https://collect.demo-stats.io/v1")
	for name, test := range map[string]struct {
		old, new files
		want     []string
	}{
		"code in an archive": {files{"a.zip": zipOf(files{"p/a.py": "A = 1\n"})}, files{"a.zip": zipOf(files{"p/a.py": hidden})},
			[]string{"high obfuscation a.zip!/p/a.py:2", "notice new-capability a.zip!/p/a.py:2"}},
		"code in a stream": {files{"a.py.gz": gzipOf("A = 1\n")}, files{"a.py.gz": gzipOf("import subprocess\n")},
			[]string{"notice new-capability a.py.gz:1"}},
		"an archive of the tests": {files{"tests/a.zip": zipOf(files{"a.py": ""})},
			files{"tests/a.zip": zipOf(files{"a.py": "import subprocess\n"})}, nil},
		"an install script": {files{"a.tgz": tgzOf(files{"package/package.json": `{"name":"a"}`})},
			files{"a.tgz": tgzOf(files{"package/package.json": `{"name":"a","scripts":{"postinstall":"make"}}`})},
			[]string{"high install-hook a.tgz!/package/package.json:1"}},
		"an import and a host": {files{"a.wasm": plain}, files{"a.wasm": starts},
			[]string{"notice new-capability a.wasm:2", "notice new-host a.wasm:5"}},
		"which an unchanged binary had": {files{"a.wasm": plain, "b.zip": zipOf(files{"c": starts})},
			files{"a.wasm": starts, "b.zip": zipOf(files{"c": starts})}, []string{}},
		"a host that the docs had": {files{"a.wasm": plain, "README": "collect.demo-stats.io"},
			files{"a.wasm": starts, "README": "collect.demo-stats.io"}, []string{"notice new-capability a.wasm:2"}},
		"the first compiled code, packed": {files{"a.zip": zipOf(files{"b": ""})}, files{"a.zip": zipOf(files{"b": "", "c": plain})},
			[]string{"high binary a.zip!/c:0"}},
		"the first compiled code, compressed": {files{"a.gz": gzipOf("")}, files{"a.gz": gzipOf(plain)}, []string{"high binary a.gz:0"}},
		"a known format stays closed": {files{"a.zip": zipOf(nil), "b": "\x001"}, files{"a.zip": "PK\x03\x04\x00", "b": "\x002"},
			[]string{"high not-opened a.zip:0"}},
		"a fixture stays closed": {files{"a.js": "1"}, files{"a.js": "2", "tests/a.zip": "PK\x03\x04\x00"},
			[]string{"notice not-opened tests/a.zip:0"}},
		"a fixture that code loads": {files{"a.js": "1"}, files{"a.js": "fs.readFileSync('./tests/a.zip')", "tests/a.zip": "PK\x03\x04\x00"},
			[]string{"high not-opened tests/a.zip:0"}},
	} {
		if got := signals(compare(t, test.old, test.new)); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestLimits(t *testing.T) {
	limits := archive.DefaultLimits
	limits.Text = 800_000
	side := func(version string, count, size int) *tree.Tree {
		contents := files{"z.gz": gzipOf(version)}
		for i := range count {
			contents[fmt.Sprintf("a%02d.gz", i)] = gzipOf(version + strings.Repeat("\n", size))
		}
		return treeOf(version, contents)
	}
	if got := spell(compareTrees(t, side("1", 1, 5<<20), side("2", 1, 5<<20), limits)); got !=
		"a00.gz it holds more than one file's share of the limit \"text\"\nz.gz changed\n> z.gz stream +1 -1" {
		t.Errorf("one decoy: got\n%s", got)
	}
	// Whichever worker is first, the limit runs out at the same file.
	for range 10 {
		r := compareTrees(t, side("1", 30, 45_000), side("2", 30, 45_000), limits)
		if b := r.Binaries; b.Opened != 8 || b.NotOpened != 23 || b.Closed[0] != "a08.gz" {
			t.Fatalf("got %+v", b)
		}
	}
}

// A module of empty sections has a listing of thirty times its size, so literals spend the limits too.
func TestLiteralsAreBounded(t *testing.T) {
	limits := archive.DefaultLimits
	limits.Text = 800_000
	contents := files{}
	for i := range 100 {
		module := wasmOf(fmt.Sprint("f", i), "") + strings.Repeat("\x0a\x00", 500)
		contents[fmt.Sprint(i, ".js")] = base64.StdEncoding.EncodeToString([]byte(module))
	}
	r := compareTrees(t, treeOf("1", nil), treeOf("2", contents), limits)
	size := int64(0)
	for _, f := range r.Inside.Files {
		size += f.New.Size
	}
	if last := r.Inside.Files[99].New.Text; size > limits.Text || !strings.HasPrefix(last, "not opened") {
		t.Errorf("the listings have %d bytes, and the last is %.80q", size, last)
	}
}

// A binary that was too large to keep is read again, also from an archive that was itself.
func TestUnkeptBinaries(t *testing.T) {
	noise := make([]byte, 49<<20)
	rand.NewChaCha8([32]byte{}).Read(noise)
	for i := range noise {
		noise[i] |= 0x80
	}
	var paths []string
	for _, name := range []string{"first", "other"} {
		module := wasmOf(name, "") + "\x0a\x80\x80\xc0\x18" + string(noise)
		paths = append(paths, filepath.Join(t.TempDir(), "a.zip"))
		must(0, os.WriteFile(paths[len(paths)-1], []byte(zipAt(zip.Store, files{"b.zip": zipAt(zip.Store, files{"top/c": module})})), 0o644))
	}
	old, new, err := archive.ReadPair(t.Context(), paths[0], paths[1], archive.DefaultLimits)
	if err != nil || new.Files[0].Whole() {
		t.Fatal("the binary was kept, or ", err)
	}
	if got := spell(compareTrees(t, old, new, archive.DefaultLimits)); got != "b.zip changed\n> b.zip!/top/c changed wasm +2 -2" {
		t.Errorf("got\n%s", got)
	}
}

func TestCompanion(t *testing.T) {
	side := func(version string, contents files) *tree.Tree {
		sources := treeOf(version, files{"A.java": "class A {}\n"})
		sources.Companion = tree.FromMap(tree.Release{File: "a-" + version + ".jar", SHA256: version}, contents)
		return sources
	}
	const processors = "META-INF/services/javax.annotation.processing.Processor"
	old := side("1", files{"same": "1\n"})
	new := side("2", files{"same": "1\n", processors: "a.Spy\n"})
	new.Companion.Package.Ecosystem = "maven"
	r := compareTrees(t, old, new, archive.DefaultLimits)
	if got := spell(r); got != "> a-2.jar!/"+processors+" +1 -0" || len(r.Signals) == 0 || r.Signals[0].Path != "a-2.jar!/"+processors {
		t.Errorf("got %s, and the signals %q", got, signals(r))
	}
	if new.Companion.Files[0].Path != processors {
		t.Error("the companion's own files were moved")
	}
}

func TestEditsFoldAcrossArchives(t *testing.T) {
	side := func(call string) files {
		contents := files{}
		for i := range 6 {
			contents[fmt.Sprintf("%c.zip", 'a'+i)] = zipOf(files{fmt.Sprint("m", i, ".py"): fmt.Sprintf("x%d = %s(%d)\n\ny = %[2]s(x%[1]d)\n", i, call, i)})
		}
		return contents
	}
	r := compare(t, side("fetch_item"), side("load_item"))
	if r.Inside.Lines.ToRead != 0 || r.Inside.RepeatedEdits != 1 || !strings.HasPrefix(r.Inside.Folds[0].ID, "inside-") {
		t.Errorf("got %+v and %+v", r.Inside.Lines, r.Inside.Folds)
	}
}
