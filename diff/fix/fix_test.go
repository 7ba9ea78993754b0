package fix

import (
	"fmt"
	"strings"
	"testing"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/outline"
)

// placesIn compares files in which each "~old|new~" stands for the two versions' texts.
func placesIn(files map[string]string, advisory tree.Advisory) string {
	return placesFrom(files, advisory, nil)
}

func placesFrom(files map[string]string, advisory tree.Advisory, repository *Repository) string {
	var sides [2]*tree.Tree
	for side := range sides {
		texts := map[string]string{}
		for name, text := range files {
			for i, piece := range strings.Split(text, "~") {
				if i%2 == 1 {
					piece = strings.Split(piece, "|")[side]
				}
				texts[name] += piece
			}
		}
		sides[side] = tree.FromMap(tree.Release{Package: tree.Package{Name: "code.example/demo"}}, texts)
	}
	c := diff.Compare(sides[diff.Old], sides[diff.New])
	declarations := outline.Read(c, nil).Declarations
	var places []string
	found, _ := Find(c, declarations, repository, []tree.Advisory{advisory})
	for _, p := range found[0] {
		place := strings.TrimSpace(fmt.Sprintf("%s:%s:%d %s", p.Path, p.Side, p.Line, p.Declaration))
		if p.Edits > 0 {
			place += fmt.Sprintf(" (%d edits)", p.Edits)
		}
		places = append(places, place)
	}
	return strings.Join(places, ", ")
}

func TestDeclarationsThatAGoRecordLists(t *testing.T) {
	const code = `package a

func (r *Reader) Parse() int {
	// ~Goes on|Stops~ at the limit.
	return ~0|100~
}

func Load() int {
	return new(Reader).Parse() // a caller
}

func Reworded() {
	// ~Teh|The~ same.
}

var limit = ~1|2~

func Parse() int { return ~1|2~ }

func skip() {
~	again()
|~	done()
}
`
	files := map[string]string{"a/b.go": code, "a/b_test.go": code, "other/b.go": code}
	for names, want := range map[string]string{
		"Load Reader.Parse Reworded": "a/b.go:new:5 Reader.Parse",
		"Reader.Parse skip":          "a/b.go:old:21 skip", // the exported one is taken for a caller
		"Reader.Parse Parse":         "",                   // either may be the caller
	} {
		var symbols []tree.Symbol
		for name := range strings.FieldsSeq(names) {
			symbols = append(symbols, tree.Symbol{Import: "code.example/demo/a", Name: name})
		}
		if got := placesIn(files, tree.Advisory{Symbols: symbols}); got != want {
			t.Errorf("%s: got %q, want %q", names, got, want)
		}
	}
}

func TestTheLineThatIsLikeTheRestOfTheFix(t *testing.T) {
	files := map[string]string{"a.py": `def read_body():
    ~start()|start_early()~
    go_on()
    ~a == b|equal_fold(a, b)~
def read_head():
    ~c == d|equal_fold(c, d)~
def read_tail():
    ~start()|start_late()~
    go_on()
    ~e|max_depth~
`}
	got := placesIn(files, tree.Advisory{Details: "read_body, read_head and read_tail lack a max_depth."})
	if want := "a.py:new:4 read_body, a.py:new:6 read_head, a.py:new:10 read_tail"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestNoLineIsSingledOutOnWeakEvidence(t *testing.T) {
	const body = `def read_body():
    ~a|new_timer(a)~
    go_on(old_limit)
    ~b|min(b, old_limit)~
def read_head():
    ~c|new_timer(c)~
`
	advisory := tree.Advisory{Details: "read_body and read_head ignore old_limit."}
	for rest, want := range map[string]string{
		"": "a.py:new:2 read_body, a.py:new:6 read_head",
		// The shared name came with another change, and the record's was there before.
		"def write():\n    ~d|new_timer(d)~\n": "a.py:new:6 read_head, a.py:new:2 read_body (2 edits)",
	} {
		if got := placesIn(map[string]string{"a.py": body + rest}, advisory); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestDeclarationsThatAPathNames(t *testing.T) {
	files := map[string]string{
		"src/list.rs": "impl<T> List<T> {\n    pub fn grow(&self) { ~a|b~() }\n}\npub fn grow() { ~a|b~() }\n",
		"src/read.rs": "pub fn parse() { ~a|b~() }\n",
		"src/date.rs": "pub fn parse() { ~a|b~() }\n",
	}
	got := placesIn(files, tree.Advisory{Symbols: []tree.Symbol{{Name: "demo::List::grow"}, {Name: "demo::read::parse"}}})
	if want := "src/list.rs:new:2 List::grow, src/read.rs:new:1 parse"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestDeclarationsThatProseNames(t *testing.T) {
	files := map[string]string{"demo/a.py": `class Session:
    limit = ~1|2~
    def set_proxy(self): return ~1|2~
    def close_all(self): return ~1|2~
    def send(self): return ~1|2~
class Pool:
    def close_all(self): return ~1|2~
def get(): return ~1|2~
`}
	for prose, want := range map[string]string{
		"A leak in `set_proxy`, seen through get(url).": "demo/a.py:new:3 Session.set_proxy, demo/a.py:new:8 get",
		"When `demo.Session.send` is called":            "demo/a.py:new:5 Session.send",
		"You can get a `Session` to send it":            "",
		"Either close_all":                              "",
		"An example:\n```\nget(url)\n```\n":             "",
		"See https://a.example/set_proxy":               "",
	} {
		if got := placesIn(files, tree.Advisory{Details: prose}); got != want {
			t.Errorf("%q: got %q, want %q", prose, got, want)
		}
	}
}

func TestLinesThatNameTheAdvisory(t *testing.T) {
	files := map[string]string{
		"CHANGES.md": "~|- Bound it ([CVE-2099-1](https://a.example/CVE-2099-1)).\n- Another, CVE-2099-12.\n~- Earlier: CVE-2099-1.\n",
		"index.js":   "~|// See DEMO-ab-cd.\n~run()\n",
	}
	got := placesIn(files, tree.Advisory{ID: "DEMO-ab-cd", Aliases: []string{"CVE-2099-1"}})
	if want := "index.js:new:1, CHANGES.md:new:1"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheLinesThatAFixingCommitAdds(t *testing.T) {
	files := map[string]string{"demo/a.py": `def send_all():
    ~|log("an unrelated change")
    ~go_on()
    ~|return False_Or_Not
    ~go_on(2)
def connect():
    ~|pool = pool_for(settings)
    return False_Or_Not
    ~go_on(3)
`}
	id := strings.Repeat("a", 40)
	var asked []string
	repository := &Repository{Name: "Demo", Added: func(id string) (map[string][]string, error) {
		asked = append(asked, id)
		return map[string][]string{"src/demo/a.py": {"pool = pool_for(settings)", "  return False_Or_Not"}}, nil
	}}
	advisory := tree.Advisory{Details: "Seen in send_all.", Fixes: []string{
		"https://github.com/team/other/commit/" + strings.Repeat("b", 40), "https://github.com/team/demo/pull/1/commits/" + id + "#diff",
	}}
	if got := placesFrom(files, advisory, repository); got != "demo/a.py:new:7" || len(asked) != 1 || asked[0] != id {
		t.Errorf("got %q, having asked for %q", got, asked)
	}
}
