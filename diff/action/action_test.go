package action_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
	"diffpress/diff/report"
)

type files = map[string]string

func compare(t *testing.T, old, new files, pin tree.Pin) *report.Report {
	t.Helper()
	var trees [2]*tree.Tree
	for i, content := range []files{old, new} {
		release := tree.Release{Package: tree.Package{Ecosystem: ecosystem.Git, Name: "setup"}, Commit: fmt.Sprint(i), SHA256: fmt.Sprint(i)}
		trees[i] = tree.FromMap(release, content)
		trees[i].Pin = pin
	}
	r, err := report.Build(trees[0], trees[1], report.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func using(target string) tree.Pin {
	step := tree.Step{Target: target, Path: "ci.yml", Line: 1, Inputs: map[string]int{"a": 2}, Outputs: map[string][]int{"a": {3}}}
	return tree.Pin{Steps: []tree.Step{step}}
}

func TestInterface(t *testing.T) {
	const workflow = ".github/workflows/x.yml"
	for _, c := range []struct{ target, old, new, want string }{
		{"", "inputs: {A: {}, b: {}}", "inputs: {}", "inputs.A removed breaks 2; inputs.b removed breaks"},
		{"", "inputs: {a: {description: x}}", "inputs: {A: {description: y, required: false}}", "inputs.A changed"},
		{"", "inputs: {a: {description: x}}", "inputs: {a: {description: y, default: ''}}", ""},
		{"", "inputs: {a: {}}", "inputs: {a: {required: true}, b: {required: true}}", "inputs.b added breaks 1; inputs.a changed breaks"},
		{"", "", "inputs: {b: {required: true, default: x}}", "inputs.b added"},
		{"", "inputs: {a: {default: 1}, b: {default: 1}}", "inputs: {a: {default: 2}, b: {default: 2}}", "inputs.b changed may 1; inputs.a changed may"},
		{"", "inputs: {b: {}}", "inputs: {b: {default: 'false'}}", "inputs.b changed"},
		{"", "inputs: {a: {}}", "inputs: {a: {deprecationMessage: no}}", "inputs.a changed 2"},
		{"sub", "outputs: {a: {}, b: {value: 1}}", "outputs: {b: {value: 2}}", "sub/outputs.a removed breaks 3"},
		{workflow, "on: {workflow_call: {inputs: {a: {type: string}}}}", "on: {workflow_call: {inputs: {a: {type: number}}, secrets: {s: {required: true}}}}",
			workflow + "/secrets.s added breaks; " + workflow + "/inputs.a changed may 2"},
		{"", "inputs: {a: {}}", "inputs: [", "note"},
	} {
		path := strings.TrimPrefix(c.target+"/action.yml", "/")
		if c.target == workflow {
			path = workflow
		}
		found := compare(t, files{path: c.old + "\n"}, files{path: c.new + "\n"}, using(c.target)).Interface
		got := slices.Repeat([]string{"note"}, len(found.Notes))
		for _, e := range found.Entries {
			text := e.Name + " " + string(e.Change) + map[bool]string{true: " breaks"}[e.Breaking] + map[bool]string{true: " may"}[e.MayBreak]
			for _, place := range slices.Concat(e.UsedAt, e.MaybeUsedAt) {
				text += fmt.Sprint(" ", place.Line)
			}
			got = append(got, text)
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("from %q to %q: got %q, want %q", c.old, c.new, got, c.want)
		}
	}
	if r := compare(t, files{"sub/action.yml": "name: x"}, files{"a.js": ""}, using("sub")); r.Breaks.Used != 1 {
		t.Errorf("an action that is gone gives %+v", r.Interface)
	}
}

func signals(r *report.Report) (found []string) {
	for _, s := range r.Signals {
		found = append(found, string(s.Level)+" "+s.ID)
	}
	return found
}

func TestATokenThatIsNewlyTaken(t *testing.T) {
	input := func(value string) string { return "inputs:\n  auth:\n    default: " + value + "\n" }
	const step = "runs:\n  using: composite\n  steps:\n  - run: ./a\n    env:\n      T: "
	for _, c := range []struct {
		old, new string
		raises   bool
	}{
		{input("x"), input("${{ github.token }}"), true},
		{"name: x", input("${{ github.server_url == 'a' && github['token'] || '' }}"), true},
		{input("x"), input("${{ toJSON(secrets) }}"), true},
		{input("x"), input("${{ github.repository }} github.token"), false},
		{input("${{ github.token }}"), input("${{ inputs.a || github.token }}"), false},
		{step + "x", step + "${{ github.token }}", true},
	} {
		got := signals(compare(t, files{"action.yml": c.old}, files{"action.yml": c.new}, using("")))
		if slices.Contains(got, "notice new-capability") != c.raises {
			t.Errorf("from %q to %q: got %q", c.old, c.new, got)
		}
	}
}

func TestWhatARunnerGoesBy(t *testing.T) {
	old := files{"action.yml": "runs: {using: node20, main: test/a.js}\n", "test/a.js": "one();\n", "package.json": "{}", ".gitattributes": "a text\n"}
	new := files{
		"action.yml": "runs: {using: node24, main: test/a.js}\n", "test/a.js": "two();\n", ".gitattributes": "b export-ignore\n",
		"package.json": `{"scripts": {"postinstall": "x"}, "engines": {"node": ">=24"}}`,
	}
	r := compare(t, old, new, using(""))
	for _, f := range r.Files {
		if f.Path() != "package.json" && f.Kind != report.Logic {
			t.Errorf("%s is %s", f.Path(), f.Kind)
		}
	}
	if changes := r.Metadata.Changes; len(changes) != 1 || changes[0].New != "node24" || signals(r) != nil {
		t.Errorf("got %+v and %q", changes, signals(r))
	}

	const docker = "runs: {using: docker, image: Dockerfile}\n"
	r = compare(t, files{"action.yml": docker, "Dockerfile": "FROM a:1\n"}, files{"action.yml": docker, "Dockerfile": "FROM a:2\n"}, using(""))
	if changes := r.Metadata.Changes; len(changes) != 1 || changes[0].New != "a:2" {
		t.Errorf("another base image gives %+v", changes)
	}

	composite := "runs:\n  using: composite\n  steps:\n  - uses: o/a@v1\n"
	r = compare(t, files{"action.yml": composite}, files{"action.yml": composite + "  - uses: o/b@v1\n"}, using(""))
	if got := signals(r); !slices.Equal(got, []string{"notice new-dependency"}) {
		t.Errorf("a further action gives %q", got)
	}
}

func TestAPinAgainstItsComment(t *testing.T) {
	for _, c := range []struct{ says, tags, branches, want string }{
		{"v4.2.1", "v4 v4.2.1", "", ""},
		{"v4", "v4.2.1", "", ""},
		{"4.2.1", "v4.2.1", "", ""},
		{"main", "", "main", ""},
		{"", "", "main", ""},
		{"v4.2.1", "", "main", "high pin-mismatch"},
		{"v4.2.1", "v4.2.10", "", "notice pin-mismatch"},
		{"v4", "", "", "notice pin-mismatch"},
		{"", "", "", "notice pin-mismatch"},
	} {
		claim := tree.Claim{Path: "ci.yml", Says: c.says, Tags: strings.Fields(c.tags), Branches: strings.Fields(c.branches)}
		r := compare(t, files{"a.txt": "1"}, files{"a.txt": "2"}, tree.Pin{Claims: []tree.Claim{claim}})
		if got := strings.Join(signals(r), "; "); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
