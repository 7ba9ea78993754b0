package archive

import (
	"archive/tar"
	"archive/zip"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
)

// oneFileArchives all hold p/a.txt with the content "one". Go cannot write bzip2
// or a zip's LZMA, so Python's tarfile and zipfile wrote those in testdata.
func oneFileArchives() map[string]string {
	plain := tarOf(file("p/a.txt", "one"))
	toXZ := func(w io.Writer) io.WriteCloser { return must(xz.NewWriter(w)) }
	toZstd := func(w io.Writer) io.WriteCloser { return must(zstd.NewWriter(w)) }
	member := func(method uint16, stored string) string {
		return rawZip(zip.FileHeader{Name: "p/a.txt", Method: method, UncompressedSize64: 3, CRC32: crc32.ChecksumIEEE([]byte("one"))}, stored)
	}
	return map[string]string{
		"tar":                   plain,
		"gzip":                  gzipped(plain),
		"gzip in two members":   gzipped(plain[:513]) + gzipped(plain[513:]),
		"gzip and zeros":        gzipped(plain) + strings.Repeat("\x00", 5000),
		"gzip and a line break": gzipped(plain) + "\n",
		"gzip, no end marker":   gzipped(plain[:1024]),
		"xz":                    through(toXZ, plain),
		"zstd":                  through(toZstd, plain),
		"bzip2":                 string(must(os.ReadFile("testdata/one.tar.bz2"))),
		"zip":                   zipOf(file("p/a.txt", "one")),
		"zip after a script":    "#!/bin/sh\nexit\n" + zipOf(file("p/a.txt", "one")),
		"zip, stored":           member(zip.Store, "one"),
		"zip, xz":               member(methodXZ, through(toXZ, "one")),
		"zip, zstd":             member(methodZstd, through(toZstd, "one")),
		"zip, bzip2":            string(must(os.ReadFile("testdata/one-bzip2.zip"))),
		"zip, lzma":             string(must(os.ReadFile("testdata/one-lzma.zip"))),
	}
}

func TestFormatsAreToldByContent(t *testing.T) {
	for format, data := range oneFileArchives() {
		for _, name := range []string{"download", "a.tgz", "a.zip"} {
			t.Run(format+"/"+name, func(t *testing.T) {
				if got := listing(read(t, name, data)); got != "a.txt=one" {
					t.Errorf("got %q", got)
				}
			})
		}
	}
}

func TestLayout(t *testing.T) {
	gem := gemMembersOf(program("bin/a", "1"))
	tests := []struct{ about, name, data, want string }{
		{"an empty tar", "a.tar", tarOf(), ""},
		{"an empty zip", "a.zip", zipOf(), ""},
		{"only one folder is dropped", "a.tgz", tgzOf(folder("p/"), file("p/q/a", "1")), "q/a=1"},
		{"a lone file", "a.tgz", tgzOf(file("a", "1")), "a=1"},
		{"two top folders stay", "a.tgz", tgzOf(file("p/a", "1"), file("q/a", "2")), "p/a=1 q/a=2"},
		{"dots and slashes", "a.tgz", tgzOf(folder("./"), file("./p//a", "1"), file("p/./a", "1"), file("p/x/../b", "2")), "a=1 b=2"},
		{"a pax global header", "a.tgz", tgzOf(item{kind: tar.TypeXGlobalHeader, content: "c"}, file("p/a", "1")), "a=1"},
		{"a name that starts like bzip2", "a.tar", tarOf(file("BZh9", "1")), "BZh9=1"},
		{"modes", "a.tgz", tgzOf(program("a", "1"), item{"b", "2", tar.TypeReg, 0o655}, item{"c", "", tar.TypeFifo, 0o644}), "a*=1 b=2 c="},
		{"the last duplicate wins", "a.tgz", tgzOf(file("a", "1"), file("a", "2"), file("a", "3")), "a=3 !duplicate-entry:a"},
		{"a link over a file", "a.tgz", tgzOf(file("a", "b"), symlink("a", "b")), "a@=b !duplicate-entry:a"},
		{"hard links", "a.tgz", tgzOf(program("p/a", "1"), hardLink("p/b", "./p/a"), hardLink("p/c", "p/b")), "a*=1 b*=1 c*=1"},
		{"a hard link out", "a.tgz", tgzOf(hardLink("p/a", "/etc/x")), "a@=/etc/x !escaping-link:a"},
		{"links inside", "a.tgz", tgzOf(symlink("p/d/a", "../b"), symlink("p/loop", "loop")), "d/a@=../b loop@=loop"},
		{"a link out", "a.tgz", tgzOf(symlink("p/a", "../x")), "a@=../x !escaping-link:a"},
		{"a link out through a link", "a.tgz", tgzOf(symlink("p/a", "."), symlink("p/b", "a/..")), "a@=. b@=a/.. !escaping-link:b"},
		{"a name that climbs", "a.tgz", tgzOf(file("p/../../b", "2"), file("p/a", "1")), "OUT/p/(up)/(up)/b=2 a=1 !escaping-name:OUT/p/(up)/(up)/b"},
		{"a name that leaves only the wrapper", "a.tgz", tgzOf(file("p/a", "1"), file("p/../b", "2")), "OUT/p/(up)/b=2 a=1 !escaping-name:OUT/p/(up)/b"},
		{"a name that climbs on Windows", "a.tgz", tgzOf(file("p/a", "1"), file(`p/..\b`, "2")), "OUT/p/(up)/b=2 a=1 !escaping-name:OUT/p/(up)/b"},
		{"absolute names", "a.zip", zipOf(file("/p/a", "2"), file(`C:\b`, "3"), file("p/a", "1")), "OUT/C:/b=3 OUT/p/a=2 a=1 !escaping-name:OUT/p/a !escaping-name:OUT/C:/b"},
		{"what macOS adds", "a.zip", zipOf(file("p/a", "1"), file("__MACOSX/p/._a", "2")), "OUT/__MACOSX/p/._a=2 a=1"},
		{"entries after the end marker", "a.tgz", gzipped(tarOf(file("p/a", "1")) + tarOf(file("p/b", "2"))), "a=1 b=2"},
		{
			"npm merges top folders", "a.tar.gz", tgzOf(file("package/package.json", "{}"), file("package/a", "1"), file("x/a", "2"), file("b", "3")),
			"OUT/b=3 a=2 package.json={} !duplicate-entry:a",
		},
		{"npm, under any name", "demo-1.0.0.tgz", tgzOf(file("y/package.json", `{"name":"demo"}`), file("x/a", "2")), `a=2 package.json={"name":"demo"}`},
		{"a project is not npm's", "demo-1.0.0.tgz", tgzOf(file("y/package.json", `{"name":"web"}`), file("x/a", "2")), `x/a=2 y/package.json={"name":"web"}`},
		{"backslashes in a zip", "a.zip", zipOf(folder(`p\`), file(`p\q\a`, "1"), symlink(`p\b`, "q")), "b@=q q/a=1"},
		{"a wheel by content", "a", zipOf(file("d-1.dist-info/METADATA", "m"), symlink("d-1.dist-info/a.py", "run()")), "d-1.dist-info/METADATA=m d-1.dist-info/a.py=run()"},
		{"a jar", "a.jar", zipOf(file("com/A.java", "1")), "com/A.java=1"},
		{"a wheel behind a tarball", "a.whl", tgzOf(file("a", "decoy")) + zipOf(file("a", "real")), "a=real"},
		{"a Go module", "a.zip", zipOf(program("example.com/A/m@v1.0.0/x/a.go", "1")), "x/a.go=1"},
		{"a gem", "a", tarOf(append(gem, file(gemData+".sig", "s"))...), "bin/a*=1"},
		{"a gem with a stray member", "a.gem", tarOf(append(gem, file("extra", "2"))...), "OUT/extra=2 bin/a*=1"},
		{"a gem with other data", "a.gem", tarOf(gem[0], file(gemData, tgzOf(file("b", "2"))), gem[2]), "b=2 !wrong-checksum:data.tar.gz"},
		{"a gem with no checksums", "a.gem", tarOf(gem[:2]...), "bin/a*=1"},
		{"a gem with too few", "a.gem", tarOf(gem[0], gem[1], file(gemChecksums, gzipped("{}"))), "bin/a*=1 !wrong-checksum:data.tar.gz !wrong-checksum:metadata.gz"},
	}
	for _, test := range tests {
		t.Run(test.about, func(t *testing.T) {
			if got := listing(read(t, test.name, test.data)); got != test.want {
				t.Errorf("got  %s\nwant %s", got, test.want)
			}
		})
	}
}

func TestFolder(t *testing.T) {
	root := t.TempDir()
	for name, mode := range map[string]os.FileMode{".git/HEAD": 0o644, "p/.git/HEAD": 0o644, "p/.hidden": 0o644, "p/run": 0o755} {
		must(0, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o755))
		must(0, os.WriteFile(filepath.Join(root, name), []byte("1"), mode))
	}
	must(0, os.Symlink("..", filepath.Join(root, "p/up")))
	first := must(readOne(t.Context(), root, DefaultLimits))
	if got, want := listing(first), "p/.git/HEAD=1 p/.hidden=1 p/run*=1 p/up@=.."; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if identified := must(Identify(t.Context(), root, DefaultLimits)); identified != first.Release {
		t.Errorf("Identify gives %+v, Read %+v", identified, first.Release)
	}
	must(0, os.Chmod(filepath.Join(root, "p/run"), 0o644))
	if must(readOne(t.Context(), root, DefaultLimits)).SHA256 == first.SHA256 {
		t.Error("the folder's digest ignores a mode")
	}
}
