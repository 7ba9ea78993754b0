package archive

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"diffpress/content/tree"
)

// An item is an entry to pack. A link's content is its target.
type item struct {
	name, content string
	kind          byte
	mode          int64
}

func file(name, content string) item    { return item{name, content, tar.TypeReg, 0o644} }
func program(name, content string) item { return item{name, content, tar.TypeReg, 0o755} }
func symlink(name, target string) item  { return item{name, target, tar.TypeSymlink, 0o777} }
func hardLink(name, target string) item { return item{name, target, tar.TypeLink, 0o644} }
func folder(name string) item           { return item{name, "", tar.TypeDir, 0o755} }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func tarOf(items ...item) string {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	for _, it := range items {
		header := &tar.Header{Name: it.name, Typeflag: it.kind, Mode: it.mode}
		switch it.kind {
		case tar.TypeReg:
			header.Size = int64(len(it.content))
		case tar.TypeXGlobalHeader:
			header = &tar.Header{Typeflag: it.kind, PAXRecords: map[string]string{"comment": it.content}}
		default:
			header.Linkname = it.content
		}
		must(0, w.WriteHeader(header))
		must(io.WriteString(w, it.content[:header.Size]))
	}
	must(0, w.Close())
	return out.String()
}

func through(writer func(io.Writer) io.WriteCloser, data string) string {
	var out bytes.Buffer
	w := writer(&out)
	must(io.WriteString(w, data))
	must(0, w.Close())
	return out.String()
}

func gzipped(data string) string {
	return through(func(w io.Writer) io.WriteCloser { return must(gzip.NewWriterLevel(w, gzip.BestSpeed)) }, data)
}

func tgzOf(items ...item) string { return gzipped(tarOf(items...)) }

func zipWith(fill func(*zip.Writer)) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	fill(w)
	must(0, w.Close())
	return out.String()
}

func zipOf(items ...item) string {
	return zipWith(func(w *zip.Writer) {
		for _, it := range items {
			header := &zip.FileHeader{Name: it.name, Method: zip.Deflate}
			header.SetMode(fs.FileMode(it.mode))
			if it.kind == tar.TypeSymlink {
				header.SetMode(fs.ModeSymlink | 0o777)
			}
			must(io.WriteString(must(w.CreateHeader(header)), it.content))
		}
	})
}

// rawZip stores one member's bytes under whatever header it is given.
func rawZip(header zip.FileHeader, stored string) string {
	header.Name = cmp.Or(header.Name, "a.txt")
	header.CompressedSize64 = uint64(len(stored))
	return zipWith(func(w *zip.Writer) { must(io.WriteString(must(w.CreateRaw(&header)), stored)) })
}

const demoSpec = "--- !ruby/object:Gem::Specification\nname: demo\nversion: !ruby/object:Gem::Version\n  version: '1.10'\n"

func gemMembersOf(items ...item) []item {
	members := []item{file(gemSpec, gzipped(demoSpec)), file(gemData, tgzOf(items...))}
	sums := "---\nSHA256:\n"
	for _, m := range members {
		sums += fmt.Sprintf("  %s: %x\n", m.name, sha256.Sum256([]byte(m.content)))
	}
	return append(members, file(gemChecksums, gzipped(sums)))
}

func save(t testing.TB, name, data string) string {
	path := filepath.Join(t.TempDir(), name)
	must(0, os.WriteFile(path, []byte(data), 0o644))
	return path
}

func read(t *testing.T, name, data string) *tree.Tree {
	t.Helper()
	result, err := readOne(t.Context(), save(t, name, data), DefaultLimits)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// listing spells a tree as "path=content" for files, with * after a program's path
// and @ after a link's, then "!kind:path" for oddities.
func listing(t *tree.Tree) string {
	var words []string
	for _, f := range t.Files {
		words = append(words, f.Path+map[tree.Mode]string{tree.Executable: "*", tree.Symlink: "@"}[f.Mode]+"="+f.Data)
	}
	for _, o := range t.Oddities {
		words = append(words, fmt.Sprintf("!%s:%s", o.Kind, o.Path))
	}
	return strings.ReplaceAll(strings.Join(words, " "), outsideFolder, "OUT/")
}

// readOne reads one archive or folder, as ReadPair does two.
func readOne(ctx context.Context, path string, limits Limits) (*tree.Tree, error) {
	_, t, err := ReadPair(ctx, "", path, limits)
	return t, err
}
