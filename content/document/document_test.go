package document

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"
)

var readers = map[string]func(string) (*Node, error){
	"json": JSON, "toml": TOML, "xml": XML, "headers": Headers,
	"yaml":  func(text string) (*Node, error) { return YAML(text, true) },
	"plain": func(text string) (*Node, error) { return YAML(text, false) },
}

// outline writes each value as key=text@line.
func outline(n *Node) string {
	var children []string
	for _, child := range n.Children {
		children = append(children, outline(child))
	}
	text := fmt.Sprintf("%s=%s@%d", n.Key, n.Text, n.Line)
	if children != nil {
		text += "(" + strings.Join(children, " ") + ")"
	}
	return text
}

var samples = []struct{ format, text, want string }{
	{"json", "{\"a\":\n 1,\n\"b\": [true,\nnull, \"\\u0078\\\"\"],\n\"a\": 2}", `=@1(a=2@5 b=@3(=true@3 =@4 =x"@4))`},
	{"json", "{\n\"a\": 1,}", "line 2: not valid JSON: invalid character '}' looking for beginning of object key string"},
	{"json", "7", "=7@1"},
	{"toml", "a.b = 1\n[[c]]\nd = [\n'x',\n{e = true}]\n[[c]]\n[c.f]\n",
		"=@1(a=@1(b=1@1) c=@2(=@2(d=@3(=x@4 =@5(e=true@5))) =@6(f=@7)))"},
	{"toml", "a = 1\n[b]\nc = 1\nc = 2\n", "line 4: not valid TOML: a key is given twice"},
	{"toml", "a = 1\n[[a]]\n", "line 2: not valid TOML: a key is given twice"},
	{"toml", "a = 1\n[b\n", "line 2: not valid TOML: expected ']' to close table name"},
	{"yaml", "a: &x !ruby/object\n  v: 1.10\nb: *x\n---\n- ~\n", "=@0(=@1(a=@1(v=1.10@2) b=@3(v=1.10@2)) =@5(=@5))"},
	{"yaml", "a: &x [*x]\n", "line 1: its YAML aliases repeat too much"},
	{"yaml", "a: 1\na: 2\n", "line 2: a key is given twice"},
	{"plain", "a: &x 1\nb: *x\n", "line 2: it has a YAML alias or merge, which no package manager writes"},
	{"xml", "<?xml version='1.0' encoding='latin1'?>\n<p>\n<a> x&nbsp;y<!-- c --> </a>\n<a/></p>", "p=@2(a=x\u00a0y@3 a=@4)"},
	{"xml", "<p>\n</q>", "line 2: not valid XML: element <p> closed by </q>"},
	{"headers", "Name: a\nLicense: b\n c\nName: d\n\nName: e\n", "=@1(name=a@1 license=b\n c@2 name=d@4)"},
	{"headers", "A: 1\rB: 2\r 3\r\rC: 4", "=@1(a=1@1 b=2\n 3@1)"},
	{"headers", "no field\n", "line 1 is not a field"},
}

func TestReadersKeepLines(t *testing.T) {
	for _, s := range samples {
		for _, text := range []string{s.text, "\ufeff" + strings.ReplaceAll(s.text, "\n", "\r\n")} {
			root, err := readers[s.format](text)
			got := outline(root)
			if err != nil {
				got = err.Error()
			}
			if got != s.want {
				t.Errorf("%s %q:\n got %s\nwant %s", s.format, text, got, s.want)
			}
		}
	}
}

func TestLargeTables(t *testing.T) {
	var text strings.Builder
	for i := range 100 {
		fmt.Fprintf(&text, "K%d: %d\n", i%50, i)
	}
	root, _ := Headers(text.String())
	if got := root.Get("k3").Text + " " + root.Get("k49").Text; got != "3 49" || root.Get("k3", "x").Exists() {
		t.Errorf("got %q", got)
	}
	if _, err := JSON("[[" + strings.Repeat("1,", mostValues) + "1]]"); err != errTooLarge {
		t.Errorf("got %v", err)
	}
}

// No reader may panic, and the library judges the one that walks JSON by hand.
func FuzzReaders(f *testing.F) {
	for _, s := range samples {
		f.Add(s.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, read := range readers {
			root, _ := read(text)
			_ = root.String()
		}
		var want, got any
		if json.Unmarshal([]byte(text), &want) != nil {
			return
		}
		root, _ := JSON(text)
		again, _ := json.Marshal(root.plain())
		if err := json.Unmarshal(again, &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q was read as %s", text, again)
		}
	})
}
