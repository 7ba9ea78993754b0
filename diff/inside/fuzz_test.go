package inside_test

import (
	"strings"
	"testing"

	"diffpress/content/archive"
)

// FuzzOpen takes any two files through the whole report: bare, and in the layers whose checksums a fuzzer
// cannot forge. The pair is always built, its ledgers add up, and no parser panics behind a recover.
func FuzzOpen(f *testing.F) {
	for _, seed := range [][2]string{
		{wasmOf("f", "nothing here"), wasmOf("system", "https://collect.demo-stats.io/v1")},
		{literal("f"), literal("g")},
		{"GIF89a\x01\x00\x01\x00", "GIF89a\x02\x00\x01\x00"},
		{tgzOf(files{"a-1/b.py": "A = 1\n"}), zipOf(files{"a-2/b.py": "import subprocess\n"})},
		{gzipOf("1\n"), gzipOf("1\n") + "tail"},
	} {
		for layer := range byte(4) {
			f.Add(seed[0], seed[1], layer)
		}
	}
	limits := archive.Limits{Unpacked: 1 << 22, Entries: 800, Text: 1 << 22, TextFile: 1 << 18}
	f.Fuzz(func(t *testing.T, old, new string, layer byte) {
		wrap := func(version, data string) files {
			switch layer % 4 {
			case 1:
				return files{"a.js.gz": gzipOf(data)}
			case 2:
				return files{"a-" + version + ".zip": zipOf(files{"a.js": data})}
			case 3:
				return files{"a-" + version + ".js": data, "a-1.0.js": old}
			}
			return files{"a.js": data}
		}
		r := compareTrees(t, treeOf("1", wrap("1.0", old)), treeOf("2", wrap("1.1", new)), limits)
		if told := spell(r); strings.Contains(told, "diffpress failed") {
			t.Fatal(told)
		}
	})
}
