package signal

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"diffpress/diff"
	"diffpress/diff/meta"
)

var fragments = strings.Split("eval|exec|atob|b64decode|require|import|from|as|os|system|getattr|global[|Function|fetch|'|\"|`|(|)|[|]|{|}|,|.|::|=|;|+| |\n|\t|\\|#|//|/*|"+
	"https://|a.example|203.0.113.5|//[|@|_0x1a2b|![]+|\\x61|\u202e|\u200b|\xff|_TOKEN|process.env|.npmrc|./|../|__dirname|mod|#[cfg(test)]|base64 -d|%x|"+strings.Repeat(" ", 150), "|")

// Detectors step to and fro around their triggers, so any soup of them must keep within the text.
func TestAnyTextGivesEvidenceThatIsThere(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	soup := func() string {
		var text strings.Builder
		for range random.IntN(30) {
			text.WriteString(fragments[random.IntN(len(fragments))])
		}
		return text.String()
	}
	raised := 0
	for range 1500 {
		p := pair{old: files{"usage.txt": ""}, new: files{}}
		for _, name := range []string{"a.js", "setup.py", "a.rb", "a.go", "a.rs", "a.java", "a.sh", "a.c", "a.pth", "a.vue"} {
			p.old[name], p.new[name] = soup(), soup()
		}
		old, new := p.trees()
		for _, s := range find(t, old, new) {
			raised++
			if s.Side == "new" && s.Line > diff.NewSource(new.File(s.Path)).Lines.Len() || strings.ContainsAny(s.Message, "\n\u202e") {
				t.Fatalf("%+v for %q", s, p.new[s.Path])
			}
		}
	}
	if raised < 1000 {
		t.Errorf("only %d signals were raised, so the detectors were hardly reached", raised)
	}
}

func TestMatcherAgreesWithPlainSearch(t *testing.T) {
	var m matcher[int]
	phrases := []string{"net", "exec", "execSync", "_0xa"}
	for i, phrase := range phrases {
		m.add(phrase, i)
	}
	const text = "exec('net').execSync(_0xa) net"
	var found []int
	m.find(text, 0, len(text), func(at int, _ string, _ int) bool {
		found = append(found, at)
		return true
	})
	if want := []int{0, 6, 12, 12, 21, 27}; !slices.Equal(found, want) {
		t.Errorf("got %v, want %v", found, want)
	}
}

// BenchmarkFind scans ordinary code, and shapes that would be quadratic without the detectors'
// bounds. A shape's throughput should be the same at both sizes.
func BenchmarkFind(b *testing.B) {
	for _, shape := range [][2]string{
		{"ordinary", "function add(left, right) {\n  return table.get(left).value + right; // sum\n}\n"},
		{"nested sinks", "eval("}, {"flows", "a=atob(b);eval(c);"}, {"comments", "fetch/**/"}, {"blanks", " "}, {"brackets", "![]+"},
		{"hosts", "'http://a.example',"}, {"dots", "a."}, {"invisible", "'a\u200bb'"}, {"imports", "require('./a');"},
	} {
		for _, size := range []int{1 << 19, 1 << 21} {
			b.Run(fmt.Sprintf("%s/%d", shape[0], size), func(b *testing.B) {
				old, new := pair{new: files{"a.js": strings.Repeat(shape[1], size/len(shape[1])), "README.md": "a"}}.trees()
				c := diff.Compare(old, new)
				b.SetBytes(int64(size))
				for b.Loop() {
					if _, err := Find(c, meta.Comparison{}, Found{}, nil); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
