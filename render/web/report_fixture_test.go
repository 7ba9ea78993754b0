package web

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
	"diffpress/diff/report"
)

func rendererWith(t testing.TB, overrides map[string]string) *Renderer {
	t.Helper()
	r, err := New(folderOf(overrides))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func demoTree(version string, files map[string]string) *tree.Tree {
	release := tree.Release{Package: tree.Package{Ecosystem: ecosystem.NPM, Name: "demo"}, Version: version,
		File: "demo-" + version + ".tgz", SHA256: strings.Repeat(version[:1], 64), Size: 2048}
	return tree.FromMap(release, files)
}

func compareTrees(t testing.TB, old, new *tree.Tree, options report.Options) *report.Report {
	t.Helper()
	rep, err := report.Build(old, new, options)
	if err != nil {
		t.Fatal(err)
	}
	return rep
}

func compare(t testing.TB, old, new map[string]string) *report.Report {
	t.Helper()
	return compareTrees(t, demoTree("1.0.0", old), demoTree("2.0.0", new), report.Options{})
}

func pageText(t testing.TB, r *Renderer, rep *report.Report, options PageOptions) string {
	t.Helper()
	var text strings.Builder
	if err := r.Report(&text, rep, options); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// publishFiles writes pages and the renderer's assets into a new folder.
func publishFiles(t testing.TB, r *Renderer, pages map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for _, asset := range must(r.Assets()) {
		pages[asset.Path] = string(asset.Data)
	}
	for name, text := range pages {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

// repeated fills format with each number from 1 to n.
func repeated(format string, n int) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.ReplaceAll(format, "#", fmt.Sprint(i+1)))
	}
	return text.String()
}

func picture(width int) string {
	var data bytes.Buffer
	_ = png.Encode(&data, image.NewGray(image.Rect(0, 0, width, 8))) // a buffer takes every write
	return data.String()
}

const awkwardText = "\ufeffmarked\r\n\t  two  spaces  </pre></script><b>&amp;\n\nzero\u200bwidth \u202e bell\a\nok 👩‍🔬 ÉCOLE\nlast"

// sampleReport has one of everything that a page can show.
func sampleReport(t testing.TB) *report.Report {
	core := "function main() {\n" + repeated("  step#(\"text #\", #); // note\n", 200) + "}\n"
	helper := "function helper(list) {\n  const seen = new Set();\n  for (const item of list) seen.add(item.name);\n  const sorted = [...seen].sort();\n  return sorted.join(separator);\n}\n"
	table := repeated("register(\"entry-#\", handlers.number#, { retries: # });\n", 30)
	bundle := repeated("function fun#(A,B){return A.size+B*#}", 40)
	old := map[string]string{
		"package.json":  `{"name": "demo", "dependencies": {"left": "^1.0.0"}}` + "\n",
		"CHANGELOG.md":  "# Changes\n\n## 1.0.0\n\nFirst.\n",
		"lib/core.js":   core,
		"lib/rules.js":  repeated("const value# = legacy.fetch(key#);\n", 12),
		"lib/folded.js": repeated("export const item# = legacy.fetch(name#);\n", 5),
		"lib/from.js":   helper + repeated("stay#();\n", 12),
		"lib/to.js":     repeated("other#();\n", 12),
		"lib/table.js":  table,
		"lib/gone.js":   "first();\nremoved.forGood();\n",
		"old/name.txt":  "The same words.\n",
		"app.min.js":    strings.NewReplacer("A", "a", "B", "b").Replace(bundle),
		"latin.txt":     "gr\xfcn\nB\xe4r\n",
		"logo.png":      picture(16),
		"run.sh":        "echo hello\n",
		"latest":        "v1",
	}
	new := map[string]string{
		"package.json":  `{"name": "demo", "dependencies": {"left": "^2.0.0"}, "scripts": {"postinstall": "node lib/core.js"}}` + "\n",
		"CHANGELOG.md":  "# Changes\n\n## 2.0.0\n\nNow **faster**.\n\n## 1.0.0\n\nFirst.\n",
		"lib/core.js":   strings.NewReplacer(`"text 50"`, `"needle `+strings.Repeat("long ", 60)+`"`, "step150(", "leap150(").Replace(core),
		"lib/rules.js":  strings.Replace(repeated("const value# = modern.fetch(key#);\n", 12), "(key7)", "(key7, secret)", 1),
		"lib/folded.js": repeated("export const item# = modern.fetch(name#);\n", 5),
		"lib/from.js":   repeated("stay#();\n", 12),
		"lib/to.js":     repeated("other#();\n", 12) + helper,
		"lib/table.js":  table,
		"lib/table2.js": strings.Replace(table, "register(\"entry-15\", handlers.number15, { retries: 15 });\n", "", 1),
		"new/name.txt":  "The same words.\n",
		"app.min.js":    strings.NewReplacer("B*27}", "x*27+extra()}", "A", "e", "B", "x").Replace(bundle),
		"latin.txt":     "gr\xfcn\nB\xf6r\n",
		"<awkward>.txt": awkwardText,
		"logo.png":      picture(24),
		"run.sh":        "echo hello\n",
		"latest":        "v2",
	}
	before, after := demoTree("1.0.0", old), demoTree("2.0.0", new)
	after.File("run.sh").Mode, before.File("latest").Mode, after.File("latest").Mode = tree.Executable, tree.Symlink, tree.Symlink
	return compareTrees(t, before, after, report.Options{Notes: "Needed for **clusters**."})
}

// largeReport is too long to draw whole, in rows, in files and in rules.
func largeReport(t testing.TB) *report.Report {
	old := map[string]string{"big.txt": "first\n"}
	new := map[string]string{"big.txt": "first\n" + repeated("row # of the big file\n", 120_000)}
	old["rules.js"] = repeated("first(before#a);\nsecond(1, before#a);\nthird(x, y, before#a);\nkeep#();\n", plainRules+20)
	new["rules.js"] = strings.ReplaceAll(old["rules.js"], "before", "after")
	for _, name := range []string{"long1.txt", "long2.txt"} { // taller than their estimates, once wrapped
		new[name] = repeated(name+" line # "+strings.Repeat("word ", 150)+"\n", 200)
	}
	for i := range 3000 {
		name := fmt.Sprintf("many/file%04d.txt", i)
		old[name], new[name] = fmt.Sprintf("was%d\n", i), fmt.Sprintf("now%d\n", i)
	}
	return compare(t, old, new)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
