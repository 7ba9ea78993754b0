package signal

import (
	"fmt"
	"strings"
	"testing"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/meta"
	"diffpress/diff/trace"
)

func TestBuildOnly(t *testing.T) {
	var code strings.Builder
	for i := range 30 {
		fmt.Fprintf(&code, "table.limit%c = measure('kind', %d);\n", 'A'+i%26, 100+i)
	}
	const send, spawn = "send('https://collect.example.net/');\n", "require('child_process').exec(job);\n"
	for _, c := range []struct{ name, source, build, want string }{
		{"the same change", "log(1);\n" + send, "log(1);\n" + send, ""},
		{"a place beside a change", "log(1);\n", "log(2);\n", ""},
		{"only a version", "", "// 1.0.1\n", ""},
		{"the build alone", "", "log(2);\n", "The build dist/a.js changed, though none of its sources did."},
		{"a comment is no change", "// log(2);\n", "log(2);\n", "The build dist/a.js changed, though none of its sources did."},
		{"a host", "log(1);\n", "log(1);\n" + send, "A build gained collect.example.net, which its sources lack."},
		{"a capability", "log(1);\n", "log(1);\n" + spawn, "A build gained child_process and child_process.exec, which its sources lack."},
	} {
		// The package has both already, so that no other signal tells of them.
		side := func(source, build string) *tree.Tree {
			return tree.FromMap(tree.Release{}, map[string]string{
				"src/a.ts": code.String() + source, "dist/a.js": code.String() + build, "tool.js": send + spawn,
			})
		}
		comparison := diff.Compare(side("", ""), side(c.source, c.build))
		signals, err := Find(comparison, meta.Comparison{}, Found{Builds: trace.Find(comparison, nil).Trace()}, nil)
		got := ""
		for _, s := range signals {
			got += s.Message
		}
		if got != c.want || err != nil {
			t.Errorf("%s: got %q and %v, want %q", c.name, got, err, c.want)
		}
	}
}
