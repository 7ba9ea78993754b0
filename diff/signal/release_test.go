package signal

import (
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/meta"
)

func TestBinaries(t *testing.T) {
	const elf, class = "\x7fELF\x02\x00", "\xca\xfe\xba\xbe\x00\x00\x00\x34"
	expectPairs(t, Binary, []pairCase{
		{"the first, disguised", pair{new: files{"docs/logo.png": elf}}, "high docs/logo.png:0 ELF"},
		{"Windows", pair{new: files{"a.dat": "MZ\x90\x00"}}, "high a.dat:0"},
		{"WebAssembly", pair{new: files{"a": "\x00asm\x01"}}, "high a:0"},
		{"another", pair{old: files{"a.so": elf}, new: files{"b.so": elf + "b"}}, ""},
		{"changed", pair{old: files{"a.so": elf}, new: files{"a.so": elf + "b"}}, ""},
		{"a class among classes", pair{old: files{"A.class": class}, new: files{"B.class": class + "b"}}, ""},
		{"native code among classes", pair{old: files{"A.class": class}, new: files{"a.so": elf}}, "high a.so:0"},
		{"unchanged", pair{old: files{"a.so": elf}, new: files{"a.txt": "a"}}, ""},
		{"a picture", pair{new: files{"a.png": "\x89PNG\r\n\x1a\n\x00"}}, ""},
		{"text that starts alike", pair{new: files{"a.txt": "MZ is Mozambique"}}, ""},
	})
}

func TestExecuteBits(t *testing.T) {
	old, new := pair{old: files{"a.sh": "a", "b.json": "{}", "c.js": "c"}}.trees()
	new.File("b.json").Mode = tree.Executable
	expect(t, find(t, old, new), Executable, "")
	new.File("a.sh").Mode = tree.Executable
	expect(t, find(t, old, new), Executable, "notice a.sh:0")
	expect(t, find(t, new, old), Executable, "")
	for _, file := range new.Files {
		file.Mode = tree.Executable
	}
	expect(t, find(t, old, new), Executable, "")
}

func TestSizeJump(t *testing.T) {
	expectPairs(t, SizeJump, []pairCase{
		{"tripled", pair{new: files{"a.txt": strings.Repeat("a\n", 30000), "b.txt": "b"}}, "notice a.txt:1 60 kB in a.txt, against 30 kB"},
		{"spread over files", pair{new: files{"a.txt": strings.Repeat("a\n", 14000), "b.txt": strings.Repeat("b\n", 14000)}}, ""},
		{"half as much again", pair{new: files{"a.txt": strings.Repeat("a\n", 9000)}}, ""},
	})
	old, new := pair{new: files{"a.txt": strings.Repeat("a\n", 30000)}}.trees()
	new.Version = "1.1.0"
	expect(t, find(t, old, new), SizeJump, "")
}

func TestRecord(t *testing.T) {
	const record = "demo.dist-info/RECORD"
	row := func(path, text string) string {
		sum := sha256.Sum256([]byte(text))
		return fmt.Sprintf("%s,sha256=%s,%d\n", path, base64.RawURLEncoding.EncodeToString(sum[:]), len(text))
	}
	base := row("usage.txt", "") + record + ",,\n"
	wheel := func(new files) pair {
		return pair{ecosystem.PyPI, files{"usage.txt": "", "a.py": "a\n", record: base + row("a.py", "a\n")}, new}
	}
	expectPairs(t, ChecksumMismatch, []pairCase{
		{"agrees", wheel(files{"a.py": "b\n", record: base + row("a.py", "b\n")}), ""},
		{"disagrees", wheel(files{"a.py": "b\n"}), "high a.py:1 disagree"},
		{"leaves out", wheel(files{"b.py": "b\n"}), "high b.py:1 leaves out"},
		{"lists too much", wheel(files{record: base + row("a.py", "a\n") + row("b.py", "")}), "high " + record + ":4 does not hold"},
		{"as before", pair{ecosystem.PyPI, files{"usage.txt": "", "a.py": "a\n", record: base}, files{record: "\n" + base}}, ""},
	})
}

func TestWheelWithoutRecord(t *testing.T) {
	old, new := pair{ecosystem.PyPI, nil, files{metadata: coreHead}}.trees()
	expect(t, find(t, old, new), ChecksumMismatch, "")
	new.Release.File = "demo-1.0.1-py3-none-any.whl"
	expect(t, find(t, old, new), ChecksumMismatch, "high "+metadata+":0 has no")
	old, new = pair{ecosystem.PyPI, files{metadata: coreHead + "\n"}, files{metadata: coreHead}}.trees()
	new.Release.File = "demo-1.0.1-py3-none-any.whl"
	expect(t, find(t, old, new), ChecksumMismatch, "")
}

func TestOddities(t *testing.T) {
	for kind, id := range map[tree.OddityKind]string{
		tree.DuplicateEntry: ArchiveAnomaly, tree.EscapingName: ArchiveAnomaly, tree.EscapingLink: ArchiveAnomaly, tree.WrongChecksum: ChecksumMismatch,
	} {
		old, new := pair{}.trees()
		new.Oddities = []tree.Oddity{{Kind: kind, Path: "a", Detail: "../a"}}
		expect(t, find(t, old, new), id, "high a:0")
		expect(t, find(t, new, old), id, "")
		old.Oddities = new.Oddities
		if kind == tree.EscapingLink {
			expect(t, find(t, old, new), id, "")
		}
	}
}

func TestRegistryFacts(t *testing.T) {
	type facts = tree.Facts
	for _, c := range []struct {
		id       string
		old, new *facts
		want     string
	}{
		{ProvenanceLost, &facts{Attested: true}, &facts{}, "high :0 1.0.0"},
		{ProvenanceLost, &facts{}, &facts{Attested: true}, ""},
		{ProvenanceLost, &facts{Attested: true}, nil, ""},
		{Publisher, &facts{Publisher: "bot-a"}, &facts{Publisher: "bot-b"}, "notice :0 “bot-b”, and the old one by “bot-a”"},
		{Publisher, &facts{}, &facts{Publisher: "bot-b"}, ""},
		{Publisher, &facts{Attested: true}, &facts{Attested: true, ProvenanceUnread: true}, "notice :0 this release was built could not be read"},
		{Publisher, &facts{Attested: true, ProvenanceUnread: true}, &facts{Attested: true}, "notice :0 the old release was built"},
		{Publisher, &facts{}, &facts{Attested: true, ProvenanceUnread: true}, ""},
		{Publisher, &facts{Source: tree.Source{Repository: "a", Attested: true}}, &facts{Source: tree.Source{Repository: "b", Attested: true}}, "notice :0 built in “b”"},
		{Withdrawn, nil, &facts{Yanked: true, Reason: "bad\x1b"}, `notice :0 yanked from its registry: “bad\x1b”.`},
		{Withdrawn, &facts{}, &facts{Deprecated: true}, "notice :0 deprecated."},
		{Withdrawn, &facts{Yanked: true}, &facts{}, ""},
	} {
		old, new := pair{}.trees()
		old.Facts, new.Facts = c.old, c.new
		expect(t, find(t, old, new), c.id, c.want)
	}
}

func TestAgainstNothing(t *testing.T) {
	_, new := npmPair(none, `"license": "MIT", "scripts": {"install": "true"}`, nil, files{"a.node": "\x7fELF\x00", "a.js": "fetch(u)\n"}).trees()
	signals := find(t, &tree.Tree{}, new)
	for id, want := range map[string]string{InstallHook: "high package.json:2", Binary: "notice a.node:0", NewCapability: "notice a.js:1", License: "", SizeJump: ""} {
		expect(t, signals, id, want)
	}
}

func TestAcceptingOneFileLeavesTheOthers(t *testing.T) {
	old, new := pair{new: files{"lib/a.js": "u = 'https://a.example'", "lib/b.js": "u = 'https://b.example';;", "c.js": "v = 'https://a.example'\n"}}.trees()
	signals := find(t, old, new, Acceptance{Signal: NewHost, Path: "lib/**", Reason: "Our mirror."}, Acceptance{Signal: Binary})
	at := func(path string) diff.Place { return diff.Place{Path: path, Side: "new", Line: 1} }
	want := []Signal{
		{NewHost, Notice, at("c.js"), "Code names a new host, which it may contact: a.example.", nil, 0, "", ""},
		{NewHost, Notice, at("lib/a.js"), "Code names new hosts, which it may contact: a.example and b.example.", []diff.Place{at("lib/b.js")}, 0, "Our mirror.", ""},
	}
	if !reflect.DeepEqual(signals, want) {
		t.Fatalf("got %+v", signals)
	}
	for _, wrong := range []Acceptance{{Signal: "new-hosts"}, {Signal: NewHost, Path: "["}} {
		if _, err := Find(diff.Compare(old, new), meta.Comparison{}, Found{}, []Acceptance{wrong}); err == nil {
			t.Errorf("%v was taken", wrong)
		}
	}
}

// withLargeFile adds a file that the tree has not kept.
func withLargeFile(t *tree.Tree, text string, failure error) *tree.Tree {
	file := &tree.File{Path: "z.js", Mode: tree.Regular, Kind: tree.LargeText, Size: int64(len(text)), SHA256: sha256.Sum256([]byte(text)), Data: text[:tree.HeadSize]}
	t.Files = append(t.Files, file)
	t.Reread = func(_ []*tree.File, visit func(*tree.File, io.Reader) error) error {
		return errors.Join(failure, visit(file, strings.NewReader(text)))
	}
	return t
}

func TestTextTooLargeToDiff(t *testing.T) {
	const known, added = "get('https://a.example');", "eval(atob(p));get('https://b.example');"
	filler := func(size int) string { return strings.Repeat("f('a;b');", size/9) }
	for name, lead := range map[string]string{
		"across the end of a chunk": filler(chunkSize - 20),
		"across the cut":            filler(chunkSize - chunkOverlap - 20),
		"after a very long string":  "s='" + strings.Repeat("a;", chunkSize*3/4) + "';",
	} {
		t.Run(name, func(t *testing.T) {
			old, new := pair{}.trees()
			signals := find(t, withLargeFile(old, filler(1<<16)+known, nil), withLargeFile(new, lead+added+known+filler(1<<16), nil))
			expect(t, signals, Obfuscation, "high z.js:0")
			expect(t, signals, NewHost, "notice z.js:0 contact: b.example.")
		})
	}
	old, new := pair{}.trees()
	if _, err := Find(diff.Compare(old, withLargeFile(new, filler(1<<16), io.ErrUnexpectedEOF)), meta.Comparison{}, Found{}, nil); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("a file that could not be scanned gave %v", err)
	}
}
