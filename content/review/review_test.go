package review

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
)

var update = flag.Bool("update", false, "write the published schema")

var app = tree.Package{Ecosystem: ecosystem.NPM, Name: "app"}

// side reads "2", or "2b" for other bytes under that version, or "none".
func side(text string) Side {
	if text == "none" {
		return Side{}
	}
	return Side{strings.TrimRight(text, "b") + ".0.0", []string{fmt.Sprintf("%x", sha256.Sum256([]byte(text)))}}
}

// records reads "1>2 2!3": an approval and a rejection. Each has that text as its note.
func records(text string) (all []*Record) {
	for step := range strings.FieldsSeq(text) {
		at := strings.IndexAny(step, ">!")
		all = append(all, &Record{
			Package: app, From: side(step[:at]), To: side(step[at+1:]), Rejected: step[at] == '!',
			By: "a team", Date: "2025-01-31", Note: step,
		})
	}
	return all
}

func notes(lists ...[]*Record) string {
	var all []string
	for _, list := range lists {
		for _, r := range list {
			all = append(all, r.Note)
		}
	}
	return strings.Join(all, " ")
}

func TestJudge(t *testing.T) {
	for _, c := range []struct{ file, pair, chain, reached, others string }{
		{"", "1>2", "", "", ""},
		{"1>2 2>3 2>4 3>4", "1>3", "1>2 2>3", "", ""},
		{"1>2 1>2", "1>2", "1>2 1>2", "", ""},
		{"1>2", "2>1", "", "", ""},
		{"none>2 2>3 none>9", "1>3", "none>2 2>3", "", ""},
		{"none>1 1>2 2>3", "2>3", "2>3", "", ""},
		{"1>2", "none>2", "", "", ""},
		{"1>2 2>1 2>3 3>2", "1>2", "1>2", "", ""},
		{"1>2 2>3 1>9", "1>4", "1>2 2>3", "3.0.0", ""},
		{"1>2 2>3 2!3", "1>4", "1>2", "2.0.0", ""},
		{"4>3 4>5", "4>1", "4>3", "3.0.0", ""},
		{"none>1", "none>2", "none>1", "1.0.0", ""},
		{"1>2b 2>3", "1>3", "1>2b", "2.0.0", ""},
		{"1>2b 1b>2", "1>2", "", "", "1>2b 1b>2"},
		{"1>2 none!2", "1>2", "", "", "none!2"},
		{"1!2 2>3", "1>3", "", "", ""},
		{"1>2 2>3 none!2", "1>3", "", "", ""},
		{"1>2 2>3 3>4 2!3", "1>4", "1>2", "2.0.0", ""},
		{"none>2 2>3 1!2", "1>3", "", "", ""},
		{"1>2 2>3 1!2 1>3", "1>3", "1>3", "", ""},
		{"1!2 2>3", "2>3", "2>3", "", ""},
	} {
		pair := records(c.pair)[0]
		s := NewFile(records(c.file)).Judge(app, pair.From, pair.To)
		if notes(s.Chain) != c.chain || s.Reached.Version != c.reached ||
			notes(s.Rejections, s.Mismatched) != c.others {
			t.Errorf("%s in %q: chain %q to %q, others %q",
				c.pair, c.file, notes(s.Chain), s.Reached.Version, notes(s.Rejections, s.Mismatched))
		}
	}
}

func TestEveryFileOfASideCounts(t *testing.T) {
	file := NewFile(records("1>2"))
	to := side("2")
	to.SHA256 = append(to.SHA256, side("9").SHA256...)
	if s := file.Judge(app, side("1"), to); s.Chain != nil || len(s.Mismatched) != 1 {
		t.Errorf("a jar that nobody read is covered: %+v", s)
	}
}

func TestARejectionHoldsForEveryWheel(t *testing.T) {
	for eco, want := range map[ecosystem.ID]string{ecosystem.PyPI: "1!2", ecosystem.NPM: ""} {
		all := records("1!2")
		all[0].Package.Ecosystem = eco
		file := NewFile(all)
		if got := notes(file.Rejections(all[0].Package, side("2b"))); got != want {
			t.Errorf("%s: another file of the version has %q", eco, got)
		}
		if got := notes(file.Rejections(all[0].Package, Side{Version: "2.0.0"})); got != "1!2" {
			t.Errorf("%s: a file that could not be fetched has %q", eco, got)
		}
	}
}

func TestAnotherPackageIsNoStop(t *testing.T) {
	other := tree.Package{Ecosystem: ecosystem.NPM, Name: "other"}
	file := NewFile(records("none>1"))
	if s := file.Judge(other, Side{}, side("2")); s.Chain != nil || file.Newest(other, "").Version != "" {
		t.Errorf("got %+v", s)
	}
}

func TestAChainFromNoneSurvivesANewName(t *testing.T) {
	all := records("none>1 1>2 2>3")
	all[0].Package.Name = "former"
	file := NewFile(all)
	if s := file.Judge(app, Side{}, side("3")); notes(s.Chain) != "none>1 1>2 2>3" {
		t.Errorf("got %q", notes(s.Chain))
	}
}

func TestOtherPackagesCostNothing(t *testing.T) {
	all := records("none>1 1>2")
	for n := range 100 {
		other := records(fmt.Sprint("none>", n+10))[0]
		other.Package.Name = fmt.Sprint("other", n)
		all = append(all, other)
	}
	file := NewFile(all)
	if steps := file.walk(Side{}, file.wholeBefore(file.of[app])); notes(steps) != "none>1 1>2" {
		t.Errorf("the search looks at %q", notes(steps))
	}
}

func change(entry string, rejected bool) *Record {
	return &Record{
		Package: app, Change: Change{"its hash is gone", side(entry).archive()}, Rejected: rejected,
		By: "a team", Date: "2025-01-31", Note: entry,
	}
}

func TestUncheckedChanges(t *testing.T) {
	text, err := add(t, "", append(records("1>2"), change("2", false), change("3", false), change("3", true))...)
	file, _ := Parse("", []byte(text))
	if err != nil || len(file.Records) != 4 {
		t.Fatalf("%v\n%s", err, text)
	}
	for entry, want := range map[string][2]string{"1": {}, "2": {"2", ""}, "3": {"", "3"}} {
		if s := file.JudgeChange(side(entry).archive()); [2]string{notes(s.Chain), notes(s.Rejections)} != want {
			t.Errorf("change %s: %+v", entry, s)
		}
	}
	if s := file.Judge(app, Side{}, side("3")); s.Chain != nil || s.Rejections != nil {
		t.Errorf("a change counts as a release: %+v", s)
	}
	if again, err := add(t, text, change("2", false)); err != nil || again != text {
		t.Errorf("a change is recorded twice: %v\n%s", err, again)
	}
	for old, want := range map[string]string{"change_sha256: ": `no "change_sha256"`, "unchecked: ": `no "unchecked"`} {
		if _, err := Parse("", []byte(strings.Replace(text, old, "# ", 1))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("without %s: %v", old, err)
		}
	}
}

func TestLifted(t *testing.T) {
	earlier := NewFile(append(records("1!2 2!3 3!4 4>5"), change("6", true), change("7", true)))
	now := NewFile(append(records("none!2 2>3"), change("6", true), change("7", false)))
	if got := notes(now.Lifted(earlier)); got != "2!3 3!4 7" {
		t.Errorf("got %q", got)
	}
}

// The file is as a release wrote it. It must open, whole, in every later one.
func TestStoredFile(t *testing.T) {
	for name, want := range map[string]int{"steps.yaml": 3, "changes.yaml": 2} {
		before, _ := os.ReadFile(filepath.Join("testdata", name))
		stored, err := Parse(name, before)
		if err != nil || len(stored.Records) != want {
			t.Fatalf("%s: %v", name, err)
		}
		rewritten, _ := add(t, "", stored.Records...)
		if !strings.HasSuffix(string(before), rewritten) {
			t.Errorf("%s is read as\n%s", name, rewritten)
		}
	}
}

func TestAddFollowsALinkToNothing(t *testing.T) {
	dir := t.TempDir()
	link := filepath.Join(dir, "reviews.yaml")
	if os.Symlink("second.yaml", link) != nil || os.Symlink("shared/all.yaml", filepath.Join(dir, "second.yaml")) != nil {
		t.Skip("needs symbolic links")
	}
	if _, _, err := Add(t.Context(), link, records("1>2")...); err != nil {
		t.Fatal(err)
	}
	file, err := Load(filepath.Join(dir, "shared/all.yaml"))
	if _, isLink := os.Readlink(link); isLink != nil || err != nil || file == nil || notes(file.Records) != "1>2" {
		t.Errorf("the link: %v; its target: %v, %v", isLink, file, err)
	}
}

func TestAddKeepsTheFileReadable(t *testing.T) {
	before := "format: 1\n" + strings.Repeat("#"+strings.Repeat("-", 1022)+"\n", MaxBytes/1024-1)
	r := records("1>2")[0]
	r.Note = strings.Repeat("x", 1024)
	if after, err := add(t, before, r); err == nil || !strings.Contains(err.Error(), "past the limit") || after != before {
		t.Errorf("got %v, and a file of %d bytes", err, len(after))
	}
}

func TestNewest(t *testing.T) {
	for _, c := range []struct{ file, upTo, want string }{
		{"", "", ""},
		{"2>3 1>2", "", "3.0.0"},
		{"1>2 3>4", "", "2.0.0"},
		{"none>1 2>3", "", "1.0.0"},
		{"1>2 none>10", "", "10.0.0"},
		{"1>2 2>3 3>4", "3.0.0", "3.0.0"},
		{"1>2 2>3 2!3", "", "2.0.0"},
		{"1>2 2>3 3>4 2!3", "", "2.0.0"},
		{"1>2 2>3 3>4 2!3 2>4", "", "4.0.0"},
	} {
		if got := NewFile(records(c.file)).Newest(app, c.upTo).Version; got != c.want {
			t.Errorf("%q up to %q: got %q, want %q", c.file, c.upTo, got, c.want)
		}
	}
}

func written(steps, indent string) (text string) {
	for _, r := range records(steps) {
		text += indent + strings.ReplaceAll(strings.TrimSpace(r.yaml()), "\n", "\n"+indent) + "\n"
	}
	return text
}

func add(t *testing.T, before string, all ...*Record) (after string, err error) {
	path := filepath.Join(t.TempDir(), "reviews.yaml")
	if err := os.WriteFile(path, []byte(before), 0o644); err != nil {
		t.Fatal(err)
	}
	_, _, err = Add(t.Context(), path, all...)
	data, _ := os.ReadFile(path)
	if left, _ := os.ReadDir(filepath.Dir(path)); len(left) != 1 {
		t.Errorf("left behind: %v", left)
	}
	return string(data), err
}

func TestAddKeepsEveryLine(t *testing.T) {
	plain := "# Ours.\nformat: 1\nreviews:\n  # About 3.\n" + written("2>3", "  ") + "\n  # About 5.\n" + written("4>5",
		"  ")
	for name, before := range map[string]string{
		"plain":        plain,
		"windows":      byteOrderMark + strings.ReplaceAll(plain, "\n", "\r\n"),
		"old mac":      strings.ReplaceAll(plain, "\n", "\r"),
		"mixed ends":   strings.Replace(plain, "# Ours.\n", "# Ours.\r\n#\u2028#\u0085#\r", 1),
		"no final end": strings.TrimSpace(plain),
		"not indented": "reviews:\n" + written("2>3 4>5", "") + "# Last.\nformat: 1\n",
		"lone dashes":  strings.ReplaceAll(plain, "  - package", "  -\n    package"),
	} {
		after, err := add(t, before, records("9>10 3>4 none>1 2>3 1>2")...)
		file, _ := Parse("", []byte(after))
		if err != nil || notes(file.Records) != "none>1 1>2 2>3 3>4 4>5 9>10" {
			t.Fatalf("%s: %v\n%s", name, err, after)
		}
		rest := after
		for line := range strings.Lines(strings.ReplaceAll(before, "\r", "\r\n")) {
			line = strings.Replace(line, "\r\n", "\r", 1)
			var kept bool
			_, rest, kept = strings.Cut(rest, line)
			if !kept {
				t.Errorf("%s: %q is lost from\n%s", name, line, after)
			}
		}
		if name == "plain" && !strings.Contains(after, "# About 5.\n"+written("4>5", "  ")) {
			t.Errorf("a comment was parted from its record:\n%s", after)
		}
	}
	for _, before := range []string{"", "# Ours.", "format: 1\n", "format: 1\nreviews: [] # none yet\n",
		"reviews:\nformat: 1"} {
		after, err := add(t, before, records("1>2 2>3")...)
		if file, _ := Parse("", []byte(after)); err != nil || notes(file.Records) != "1>2 2>3" {
			t.Errorf("%q: %v\n%s", before, err, after)
		}
	}
}

func TestAnyTextComesBack(t *testing.T) {
	for _, text := range []string{"a: b #c", "two\n\n# lines\n  - deep", "space \nat an end", "\x1b[2J\u2028\r\n.",
		"1.10", "null"} {
		r := records("1>2")[0]
		r.By = text
		r.Note = text
		r.To.Version = text
		r.Accepts = []Signal{{ID: "binary", Path: " " + text + "\n\n"}, {ID: "publisher"}, {ID: "advisory", Advisory: "DEMO-1"}}
		r.To.SHA256 = append(r.To.SHA256, strings.Repeat("1", 64))
		after, err := add(t, "", r)
		if err == nil {
			after, err = add(t, after, records("2>3 none>1")...)
		}
		if file, _ := Parse("", []byte(after)); err != nil || !file.Has(r) {
			t.Errorf("%q: %v\n%s", text, err, after)
		}
	}
}

func TestMistakesHaveTheirLineAndStopTheWriting(t *testing.T) {
	good := "format: 1\nreviews:\n" + written("1!2", "  ")
	for _, c := range []struct{ old, new, want string }{
		{"format: 1", "format: 2", `:1: the format is "2"`},
		{"format: 1\n", "", `:1: the file has no "format"`},
		{"rejected", "rejectd", `:6: unknown key "rejectd"`},
		{"rejected: true", "rejected:", `:6: "rejected" is ""`},
		{"    by:", "<<<<<<< HEAD\n    by:", ":7: a merge conflict"},
		{"    by:", "\tby:", ":7: not valid YAML"},
		{"    by:", "    to: 3\n    by:", ":7: a key is given twice"},
		{"2025-01-31", "Friday", `:8: "Friday" is not a date`},
		{"npm:app", "app", `:3: "app" is not a package`},
		{"from_sha256: ", "from_sha256: 0", ":10: "},
		{"from_sha256: ", "from_sha256: #", `:3: a record has no "from_sha256"`},
		{"reviews:", "---\nreviews:", ":3: a second YAML document"},
		{good, `{"format": 1, "reviews": []}`, ":1: cannot add a record"},
	} {
		before := strings.Replace(good, c.old, c.new, 1)
		if after, err := add(t, before, records("2>3")...); err == nil || !strings.Contains(err.Error(), c.want) ||
			after != before {
			t.Errorf("%q: got %v, want %s; the file is now\n%s", c.new, err, c.want, after)
		}
	}
}

func FuzzInsert(f *testing.F) {
	f.Add("# Ours.\nformat: 1\nreviews:\n" + written("1>2 3!4", "  "))
	f.Add("{reviews: [], format: 1}")
	f.Add("reviews: &a\r" + written("1>2", "") + "format: 1\n...\n")
	f.Fuzz(func(t *testing.T, before string) {
		after, file, _, err := insert("", before, records("2>3"))
		if err == nil && len(file.Judge(app, side("2"), side("3")).Chain) == 0 && file.Rejections(app, side("3")) == nil {
			t.Errorf("the record is not in\n%s", after)
		}
	})
}

func TestWritersTakeTurns(t *testing.T) {
	path := filepath.Join(t.TempDir(), "reviews.yaml")
	var writers sync.WaitGroup
	for n := range 12 {
		writers.Go(func() {
			if _, _, err := Add(t.Context(), path, records(fmt.Sprint(n, ">", n+1))...); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	if file, err := Load(path); err != nil || len(file.Judge(app, side("0"), side("12")).Chain) != 12 {
		t.Errorf("a record is lost: %v", err)
	}
}

func TestPublishedSchemaIsCurrent(t *testing.T) {
	const path = "../../docs/" + SchemaFile
	if *update {
		os.WriteFile(path, Schema(), 0o644)
	}
	if text, _ := os.ReadFile(path); string(text) != string(Schema()) {
		t.Error("the schema in docs is out of date: run this test with -update")
	}
}
