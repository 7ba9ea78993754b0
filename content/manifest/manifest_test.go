package manifest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"diffpress/content/ecosystem"
	"diffpress/content/git"
	"diffpress/content/registry"
	"diffpress/content/tree"
)

var testSignals = []string{"new-host", "install-hook"}

func parse(t *testing.T, text string) *Manifest {
	t.Helper()
	m, err := Parse("site/diffpress.yaml", []byte(text), testSignals)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func ref(eco ecosystem.ID, name, version string) Release {
	return Release{registry.Ref{Package: tree.Package{Ecosystem: eco, Name: name}, Version: version}}
}

func npm(name, version string) Side { return ref(ecosystem.NPM, name, version) }

func onDisk(path string) Side { return File{filepath.FromSlash(path)} }

func TestSources(t *testing.T) {
	wheel := func(version string) Side {
		side := ref(ecosystem.PyPI, "my-app", version)
		side.Artifact = "*.whl"
		return side
	}
	tests := map[string]Source{
		`package: PyPI:My_App, from: 1.10, to: v2.0, artifact: "*.whl"`:  Pair{From: wheel("1.10"), To: wheel("2.0")},
		`from: pypi:my-app@1.10, to: pypi:my-app@2.0, artifact: "*.whl"`: Pair{From: wheel("1.10"), To: wheel("2.0")},
		`package: npm:a, from: none, to: Latest, prereleases: yes`: Pair{From: Nothing{}, To: npm("a", "latest"),
			Selection: registry.Selection{Prereleases: true}},
		`package: npm:a, from: 1.0.0, to: npm:fork@2.0.0`: Pair{From: npm("a", "1.0.0"),
			To: npm("fork", "2.0.0")},
		`package: npm:a, from: 1.0.0, to: a-2.0.0.tgz`: Pair{From: npm("a", "1.0.0"),
			To: onDisk("site/a-2.0.0.tgz")},
		`package: "pkg:npm/%40s/a@2.0.0", from: 1.0.0`: Pair{From: npm("@s/a", "1.0.0"),
			To: npm("@s/a", "2.0.0")},
		`from: pkg:npm/a@1.0.0, to: https://files.example/a.tgz`: Pair{From: npm("a", "1.0.0"),
			To: URL{"https://files.example/a.tgz"}},
		`from: ../old, to: 'dist\new.zip'`: Pair{From: onDisk("old"),
			To: onDisk("site/dist/new.zip")},
		`package: golang:example.com/m, versions: [1.2.0, v1.10.0]`: Versions{ref(ecosystem.Golang,
			"example.com/m", ""), []string{"v1.2.0", "v1.10.0"}},
		`package: cargo:a, range: ">=1.0", last: 5, yanked: true`: Series{ref(ecosystem.Cargo, "a", ""),
			registry.Selection{Range: ">=1.0", Yanked: true}, 5},
		`package: "maven:org.example:a", last: 1`: Series{Package: ref(ecosystem.Maven,
			"org.example:a", ""), Last: 1},
		`archives: "../dist/*/a-*.whl", last: 2`: Archives{Dir: "dist", Glob: "*/a-*.whl",
			Last: 2},
		`lockfile: yarn.lock, since: 1234e56, until: HEAD`: Lockfile{Path: filepath.Join("site", "yarn.lock"),
			Since: "1234e56", Until: "HEAD"},
	}
	for entry, want := range tests {
		if got := parse(t, "pairs: [{"+entry+"}]").Entries[0].Source; !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\ngot  %+v\nwant %+v", entry, got, want)
		}
	}
}

func TestSettings(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, DefaultFile)
	err := errors.Join(os.Mkdir(filepath.Join(dir, "pages"), 0o755), os.WriteFile(path, []byte(`
title: 2.10
base_url: https://example.org/reviews
content: pages/
theme: .
registries: {PyPI: https://pypi.example/simple/}
mirrors: {git+https://forge.example/: mirrors/}
limits: {unpacked: 16GiB, entries: 1_000_000, text: 2 GB, text_file: 1MiB, download: 3KiB, listing: 4}
exclude: "**/*.snap"
patches: false
x-shared: &shared {context: false, name: shared}
pairs:
  - <<: *shared
    from: a
    to: b
    name: app
    slug: /app/spring/
    notes: |
      Two
      lines
    exclude: [/dist/]
    accept: [{signal: New-Host, path: ./a.py, reason: Ours.}]
  - {from: b, to: c, patches: true}
`), 0o644))
	got, loadErr := Load(path, testSignals)
	if err = errors.Join(err, loadErr); err != nil {
		t.Fatal(err)
	}
	side := func(name string) Side { return File{filepath.Join(dir, name)} }
	want := &Manifest{
		Dir: dir, Title: "2.10", BaseURL: "https://example.org/reviews/", Content: filepath.Join(dir, "pages"),
		Theme:      dir,
		Reviews:    filepath.Join(dir, ReviewsFile),
		Mirrors:    git.Mirrors{"https://forge.example/": filepath.Join(dir, "mirrors")},
		Registries: map[ecosystem.ID]string{ecosystem.PyPI: "https://pypi.example/simple/"},
		Entries: []Entry{{
			Position: Position{path, 13, 5}, Source: Pair{From: side("a"), To: side("b")},
			Name: "app", Slug: "app/spring", Options: Options{
				Inside: true,
				Notes:  "Two\nlines", Exclude: []string{"**/*.snap", "dist/**"},
				Accept: []Acceptance{{Signal: "new-host", Path: "a.py", Reason: "Ours."}},
			},
		}, {
			Position: Position{path, 23, 5}, Source: Pair{From: side("b"), To: side("c")},
			Options: Options{Exclude: []string{"**/*.snap"}, Patches: true, Context: true, Inside: true},
		}},
	}
	archive := &want.Limits.Archive
	registry := &want.Limits.Registry
	archive.Unpacked = 16 << 30
	archive.Entries = 1e6
	archive.Text = 2e9
	archive.TextFile = 1 << 20
	registry.DownloadBytes = 3 << 10
	registry.ListingBytes = 4
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestAsPeopleSaveIt(t *testing.T) {
	const clean = "title: Café 🎉\npairs:\n  - package: pypi:requests\n    from: 1.10\n    to: 2.0\n    notes: |\n      a\n      b\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	settled := func(text string) *Manifest {
		m := parse(t, text)
		m.Entries[0].Position = Position{}
		return m
	}
	for about, text := range map[string]string{
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"a mark":           "\ufeff" + clean,
		"UTF-16":           utf16,
		"document markers": "---\n" + clean + "---\n",
		"spellings": strings.NewReplacer("pypi:requests", `" PyPI:Requests "`, "1.10", "v1.10\u00a0  ", "to:",
			"to :").Replace(clean),
		"a pkg: URL": strings.Replace(clean, "pypi:", "pkg:pypi/", 1),
		"JSON":       "\ufeff{\r\n\t\"$schema\":\"a\\/b\",\r\n\t\"title\":\"Caf\\u00e9 \\ud83c\\udf89\",\r\n\t\"pairs\":[{\"package\":\"pypi:requests\",\"from\":1.10,\"to\":\"2.0\",\"notes\":\"a\\nb\"}]\r\n}",
	} {
		t.Run(about, func(t *testing.T) {
			if got, want := settled(text), settled(clean); !reflect.DeepEqual(got, want) {
				t.Errorf("got  %+v\nwant %+v", got, want)
			}
		})
	}
}

func TestLimitsOnTheManifest(t *testing.T) {
	bomb := "x-0: &a0 {name: a}\n"
	for n := 1; n < 30; n++ {
		bomb += fmt.Sprintf("x-%d: &a%[1]d {<<: [*a%d, *a%[2]d, *a%[2]d]}\n", n, n-1)
	}
	for text, want := range map[string]string{
		bomb + "pairs: [*a29]":                        "passes the limit of 64 MiB",
		"pairs: [&a {<<: *a}]":                        `"<<" cannot merge this`,
		strings.Repeat("[", 1e5):                      "not valid YAML",
		strings.Repeat("a,", 1e6):                     "more lines and items than the limit",
		strings.Repeat("#", 5e6):                      "larger than the limit of 4 MiB",
		"pairs: [" + strings.Repeat("a,", 5000) + "]": "stopped after 1000 mistakes",
		"pairs: [&a {from: a, to: b, notes: " + strings.Repeat("x", 1e6) + "}" + strings.Repeat(", *a",
			99) + "]": "passes the limit of 64 MiB",
	} {
		if _, err := Parse("m", []byte(text), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %.200v", want, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range mistakeCases(f) {
		f.Add(c.manifest)
	}
	f.Add([]byte("pairs: [{package: npm:a, versions: [1, 2]}, {from: a, to: pkg:gem/b@1}, {package: pypi:c, range: '>1'}]"))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := Parse("m", data, testSignals)
		if err != nil {
			for _, mistake := range err.(Mistakes) {
				if mistake.Position.Line < 1 || mistake.Hint() == "" {
					t.Errorf("%q has no line or no hint", mistake)
				}
			}
			return
		}
		for _, entry := range m.Entries {
			if pair, is := entry.Source.(Pair); entry.Source == nil ||
				is && (pair.To == Nothing{} || hasVersions(pair.To) && pair.To.Named().Version == "") {
				t.Errorf("accepted an entry that names nothing: %+v", entry)
			}
		}
	})
}
