package uses_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"diffpress/content/parallel"
	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/outline"
	"diffpress/diff/report"
	"diffpress/diff/uses"
)

// A case is a txtar file. Its files stand under old/, new/, both/ or, as the reader's code, own/.
// There, a line with a sure use ends in SURE, and one with a possible use in MAYBE. No other line has any.
type sample struct {
	name     string
	releases map[string]map[string]string
	own      []*tree.File
}

func samples(t testing.TB) (all []sample) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		s := sample{name: strings.TrimSuffix(filepath.Base(path), ".txtar"), releases: map[string]map[string]string{"old": {}, "new": {}}}
		for _, f := range archive.Files {
			place, name, _ := strings.Cut(f.Name, "/")
			for side, files := range s.releases {
				if place == side || place == "both" {
					files[name] = string(f.Data)
				}
			}
			if place == "own" {
				s.own = append(s.own, file(name, string(f.Data)))
			}
		}
		all = append(all, s)
	}
	return all
}

func sampleNamed(t testing.TB, name string) sample {
	for _, s := range samples(t) {
		if s.name == name {
			return s
		}
	}
	t.Fatalf("no sample is called %s", name)
	return sample{}
}

func file(name, text string) *tree.File { return tree.NewFile(name, tree.Regular, text) }

func (s sample) search(t testing.TB, options report.Options) *report.Report {
	r, err := report.Build(tree.FromMap(tree.Release{}, s.releases["old"]), tree.FromMap(tree.Release{}, s.releases["new"]), options)
	if err != nil {
		t.Error(err)
	}
	return r
}

func code(files ...*tree.File) report.Options { return report.Options{Uses: uses.NewCode(files)} }

// marks says of each line with a use whether that is sure, and of which names.
func marks(i outline.Interface) (found, names map[diff.Place]string) {
	found = map[diff.Place]string{}
	names = map[diff.Place]string{}
	for _, e := range i.Entries {
		for mark, places := range map[string][]diff.Place{"SURE": e.UsedAt, "MAYBE": e.MaybeUsedAt} {
			for _, place := range places {
				found[place] = max(found[place], mark)
				names[place] += fmt.Sprintf(" %s%v", e.Name, e.Causes())
			}
		}
	}
	return found, names
}

func TestMarkedLines(t *testing.T) {
	edits := map[string]func(string) string{
		"as it is":    func(text string) string { return text },
		"with CRLF":   func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"with a mark": func(text string) string { return "\ufeff" + strings.TrimSuffix(text, "\n") },
	}
	for _, s := range samples(t) {
		for form, edit := range edits {
			t.Run(s.name+"/"+form, func(t *testing.T) {
				var own []*tree.File
				for _, f := range s.own {
					own = append(own, file(f.Path, edit(f.Text)))
				}
				found, names := marks(s.search(t, code(own...)).Interface)
				for _, f := range s.own {
					for i, line := range strings.Split(f.Text, "\n") {
						want := line[strings.LastIndexByte(line, ' ')+1:]
						if want != "SURE" && want != "MAYBE" {
							want = ""
						}
						if place := (diff.Place{Path: f.Path, Line: i + 1}); found[place] != want {
							t.Errorf("%s:%d: %s: got %q%s", f.Path, i+1, strings.TrimSpace(line), found[place], names[place])
						}
					}
				}
			})
		}
	}
}

func TestFilesAreCounted(t *testing.T) {
	s := sampleNamed(t, "python")
	unrelated := file("a.py", "import other\n")
	got := s.search(t, code(unrelated, file("a.js", "require('demo')"))).Breaks
	if !got.Searched || got.Importers != 0 || got.Unsearched != 0 {
		t.Errorf("with no importer: %+v", got)
	}
	got = s.search(t, code(
		unrelated, file("b.ipynb", "{}"), file("c.kt", ""), file("d.py", "\x00"), file("e.py", "import demo\nf(demo.gone\n"),
	)).Breaks
	if got.Importers != 1 || got.Unsearched != 3 || got.Used != 0 {
		t.Errorf("with a notebook, a binary and an open bracket: %+v", got)
	}
	if got = s.search(t, code(file("a.js", ""))).Breaks; got.Searched {
		t.Errorf("with no Python: %+v", got)
	}
}

func TestImportPastTheEntriesIsCounted(t *testing.T) {
	deep := code(file("a.js", "require('demo/lib/v4')"), file("b.js", "import 'demo/style.css'"), file("c.js", "import 'demo-kit'"))
	if got := sampleNamed(t, "typescript").search(t, deep).Breaks; got.Importers != 2 || got.Unsearched != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestEveryFileImportsGlobals(t *testing.T) {
	if got := sampleNamed(t, "types").search(t, code(file("a.ts", "describe()"))).Breaks; got.Importers != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestOwnModuleHidesThePackage(t *testing.T) {
	got := sampleNamed(t, "python").search(t, code(file("demo.py", "gone = 1\n"), file("a.py", "from demo import gone\n"))).Breaks
	if got.Importers != 0 || got.Used != 0 {
		t.Errorf("got %+v", got)
	}
}

func TestTransitiveCopies(t *testing.T) {
	for name, want := range map[string][2]bool{"python": {true, true}, "typescript": {false, true}, "rust": {false, false}} {
		s := sampleNamed(t, name)
		options := code(s.own...)
		options.Relation = tree.Transitive
		if got := s.search(t, options).Breaks; [2]bool{got.Used > 0, got.Importers > 0} != want {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestOtherCopyIsNotImported(t *testing.T) {
	s := sampleNamed(t, "typescript")
	got := s.search(t, report.Options{Uses: uses.NewCode(s.own).WithOtherCopy()}).Breaks
	if !got.Searched || got.Importers+got.Used+got.MaybeUsed > 0 {
		t.Errorf("got %+v", got)
	}
}

func TestUseIsGivenToTheReasonThatFailsIt(t *testing.T) {
	s := sample{releases: map[string]map[string]string{}}
	for side, header := range map[string]string{"old": "F(a int) int", "new": "F() string"} {
		s.releases[side] = map[string]string{"go.mod": "module example.com/demo\n", "a.go": "package demo\nfunc " + header + "\n"}
	}
	r := s.search(t, code(file("a.go", "package a\nimport \"example.com/demo\"\nvar _ = demo.F(1)\n")))
	groups := r.Interface.Groups()
	if len(groups) != 2 || groups[0].Reason.Kind != outline.ParameterRemoved || groups[0].Used != 1 || groups[1].Used != 0 {
		t.Errorf("got %+v", groups)
	}
}

func TestKeywordHasItsOwnLine(t *testing.T) {
	r := sampleNamed(t, "python").search(t, code(file("a.py", "import demo\ndemo.get(\n  1,\n  proxies=2)\n")))
	if e := r.Interface.Entries[0]; fmt.Sprint(e.UsedAt[0].Line, e.PassedAt["proxies"][0].Line) != "2 4" {
		t.Errorf("got %+v", e)
	}
}

func TestPairsShareTheCode(t *testing.T) {
	all := samples(t)
	var own []*tree.File
	for _, s := range all {
		for _, f := range s.own {
			own = append(own, file(s.name+"/"+f.Path, f.Text))
		}
	}
	shared := code(own...)
	parallel.Each(2*len(all), func(i int) {
		s := all[i/2]
		if got, want := s.search(t, shared).Breaks, s.search(t, code(own...)).Breaks; got != want {
			t.Errorf("%s: got %+v, want %+v", s.name, got, want)
		}
	})
}

// Each input is one of the reader's files. FuzzWalk is far quicker at what needs no package.
func FuzzSearch(f *testing.F) {
	type target struct {
		sample
		path string
	}
	var targets []target
	for _, s := range samples(f) {
		for _, own := range s.own {
			f.Add(uint8(len(targets)), own.Text)
			targets = append(targets, target{s, own.Path})
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		target := targets[int(which)%len(targets)]
		found, _ := marks(target.search(t, code(file(target.path, text))).Interface)
		for place := range found {
			if place.Line < 1 || place.Line > strings.Count(text, "\n")+1 {
				t.Errorf("%+v is no line", place)
			}
		}
	})
}

func TestAPossibleUseIsGivenOnlyToTheChangeThatItMeets(t *testing.T) {
	own := file("app.py", "import demo\ndemo.serve('x', loop=None)\ndemo.Int(missing=1)\n")
	var got []string
	for _, g := range sampleNamed(t, "python-keywords").search(t, code(own)).Interface.Groups() {
		for _, place := range g.MaybeUsedAt {
			got = append(got, fmt.Sprintf("%s:%d", g.Subject, place.Line))
		}
	}
	if want := "missing:3 loop:2"; strings.Join(got, " ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
