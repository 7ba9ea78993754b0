package signal

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"diffpress/content/ecosystem"
	"diffpress/content/pkginfo"
	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/meta"
)

// Every imitation in these tests is harmless, and every host is invented or reserved.

// files maps paths to contents. A gem's specification goes under the name gemSpec.
type files = map[string]string

const gemSpec = "(specification)"

// A pair is two versions: the new one has the old one's files, unless it replaces them.
type pair struct {
	eco      ecosystem.ID
	old, new files
}

func (p pair) trees() (old, new *tree.Tree) {
	build := func(version string, contents files) *tree.Tree {
		spec := contents[gemSpec]
		delete(contents, gemSpec)
		t := tree.FromMap(tree.Release{Package: tree.Package{Ecosystem: p.eco, Name: "demo"}, Version: version, SHA256: version}, contents)
		t.Attached = []tree.Attachment{{File: pkginfo.GemSpec, Text: spec}}
		return t
	}
	before := files{"usage.txt": strings.Repeat("How to use it.\n", 2000)}
	maps.Copy(before, p.old)
	after := maps.Clone(before)
	maps.Copy(after, p.new)
	return build("1.0.0", before), build("1.0.1", after)
}

func find(t testing.TB, old, new *tree.Tree, accepted ...Acceptance) []Signal {
	t.Helper()
	matching := diff.Match(old, new)
	declared := meta.Compare(matching)
	signals, err := Find(matching.Compare(declared.Layout), declared, Found{}, accepted)
	if err != nil {
		t.Fatal(err)
	}
	return signals
}

func describe(signals []Signal) []string {
	var described []string
	for _, s := range signals {
		described = append(described, fmt.Sprintf("%s %s %s:%d %s", s.Level, s.ID, s.Path, s.Line, s.Message))
	}
	return described
}

// expect holds that the signal with this id is raised just as want says, which is
// "LEVEL PATH:LINE" and then some words of the message. An empty want is for silence.
func expect(t *testing.T, signals []Signal, id, want string) {
	t.Helper()
	raised := slices.DeleteFunc(slices.Clone(signals), func(s Signal) bool { return s.ID != id })
	parts := append(strings.SplitN(want, " ", 3), "", "")
	matches := func(s Signal) bool {
		return string(s.Level) == parts[0] && fmt.Sprintf("%s:%d", s.Path, s.Line) == parts[1] && strings.Contains(s.Message, parts[2])
	}
	tooHigh := parts[0] == string(Notice) && slices.ContainsFunc(raised, func(s Signal) bool { return s.Level == High })
	if want == "" && len(raised) > 0 || want != "" && !slices.ContainsFunc(raised, matches) || tooHigh {
		t.Errorf("want %s %q, got %q", id, want, describe(signals))
	}
}

type pairCase struct {
	name string
	pair
	want string
}

func expectPairs(t *testing.T, id string, cases []pairCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			old, new := c.trees()
			expect(t, find(t, old, new), id, c.want)
		})
	}
}

// snippets holds new files of code, by their extension.
type snippets map[string][]string

// expectSnippets holds that each of fires raises the signal with these words, and none of quiet raises it.
func expectSnippets(t *testing.T, id, words string, fires, quiet snippets) {
	t.Helper()
	for want, table := range map[bool]snippets{true: fires, false: quiet} {
		for extension, codes := range table {
			for _, code := range codes {
				old, new := pair{new: files{"a." + extension: code + "\n"}}.trees()
				signals := find(t, old, new)
				raised := slices.ContainsFunc(signals, func(s Signal) bool {
					return s.ID == id && (!want || strings.Contains(s.Message, words) && s.Path == "a."+extension && s.Line > 0)
				})
				if raised != want {
					t.Errorf("%s: %.200q: raised is %v, in %q", extension, code, raised, describe(signals))
				}
			}
		}
	}
}

// npm is a package.json with these fields, which start on its second line.
func npm(fields string) string { return "{\"name\": \"demo\",\n" + fields + "\n}\n" }

const (
	plainNPM   = "{\"name\": \"demo\"}\n"
	plainCrate = "[package]\nname = \"demo\"\n"
	plainGem   = "--- !ruby/object:Gem::Specification\nname: demo\n"
	plainGoMod = "module example.com/demo\n"
	coreHead   = "Metadata-Version: 2.1\nName: demo\n"
	metadata   = "demo.dist-info/METADATA"
	pomPath    = "META-INF/maven/org.example/demo/pom.xml"
)
