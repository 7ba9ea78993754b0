package archive

import (
	"crypto/sha256"
	"os"
	"path"
	"path/filepath"
	"testing"
)

// FuzzRead holds any archive that reads at all to what the analyses rely on.
func FuzzRead(f *testing.F) {
	for _, data := range oneFileArchives() {
		f.Add([]byte(data), "", "")
	}
	f.Add([]byte(tarOf(gemMembersOf(file("a", "1"))...)), "", "")
	f.Add([]byte("1"), "package/../x", "../y")
	limits := Limits{Unpacked: 1 << 20, Entries: 100, Text: 1 << 20, TextFile: 10_000}
	onDisk := filepath.Join(f.TempDir(), "a.tgz")

	f.Fuzz(func(t *testing.T, data []byte, name, target string) {
		// Checksums stop most changes to an archive's bytes, so names get a way in of their own.
		if name != "" && len(name) < maxName && name[len(name)-1] != '/' {
			data = []byte(zipOf(file("package/package.json", string(data)), file(name, "1"), symlink("package/link", target)))
		}
		must(0, os.WriteFile(onDisk, data, 0o644))
		_, identifyErr := Identify(t.Context(), onDisk, limits)
		result, err := readOne(t.Context(), onDisk, limits)
		if err != nil {
			return
		}
		contents, err := reread(result)
		if err != nil || identifyErr != nil {
			t.Fatalf("it reads, but Reread gives %v and Identify %v", err, identifyErr)
		}
		for i, file := range result.Files {
			if file.Path != path.Clean(file.Path) || file.Path == "." || path.IsAbs(file.Path) || climbs(file.Path) {
				t.Errorf("the path %q is not plain", file.Path)
			}
			if i > 0 && result.Files[i-1].Path >= file.Path {
				t.Errorf("%q is out of order", file.Path)
			}
			if content := contents[file.Path]; sha256.Sum256([]byte(content)) != file.SHA256 || int64(len(content)) != file.Size {
				t.Errorf("%q has the wrong size or digest", file.Path)
			}
		}
	})
}
