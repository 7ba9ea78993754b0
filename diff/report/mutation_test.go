package report_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"diffpress/content/tree"
	"diffpress/diff/report"
)

var (
	mutations    = flag.Int("mutations", 2500, "pairs of programs that TestNoMutationHides makes in each language")
	mutationSeed = flag.Uint64("mutation-seed", 1, "the seed of TestNoMutationHides")
)

// A mutator makes small programs, and changes them where comments, strings and layout meet.
type mutator struct {
	*rand.Rand
	pieces, marks []string
}

func (m mutator) program() (text string) {
	for range 1 + m.IntN(3) {
		text += m.pieces[m.IntN(len(m.pieces))]
	}
	return text
}

// mutate makes one change. Most places are at the edge of a line or beside a mark.
func (m mutator) mutate(text string) string {
	at := m.IntN(len(text) + 1)
	if near := strings.IndexAny(text[at:], []string{"\n", "\n#/*\"'`\\", " "}[m.IntN(3)]); near >= 0 {
		at += near + m.IntN(2)
	}
	lines := strings.SplitAfter(text, "\n")
	line := m.IntN(len(lines))
	other := m.IntN(len(lines))
	mark := strings.NewReplacer("⏎", "\n", "␍", "\r").Replace(m.marks[m.IntN(len(m.marks))])
	switch m.IntN(10) {
	case 0, 1:
		return text[:at] + mark + text[at:]
	case 2:
		return text[:at] + []string{" ", "\t", "\n", "\n\n", "z", "\u2028", "\u00a0"}[m.IntN(7)] + text[at:]
	case 3:
		return text[:at] + text[min(at+1, len(text)):]
	case 4:
		lines = slices.Delete(lines, line, line+1)
	case 5:
		lines = slices.Insert(lines, line, strings.Trim(mark, "\n")+"\n")
	case 6:
		lines[line] = strings.Repeat("  ", m.IntN(3)) + strings.TrimLeft(lines[line], " \t")
	case 7: // break two lines elsewhere
		lines[line] = strings.Replace(lines[line], "\n", " ", 1)
		lines[other] = strings.Replace(lines[other], " ", "\n", m.IntN(2))
	case 8:
		run := slices.Clone(lines[line:min(line+1+m.IntN(5), len(lines))])
		lines = slices.Delete(lines, line, line+len(run))
		lines = slices.Insert(lines, min(other, len(lines)), run...)
	case 9:
		return strings.ReplaceAll(text, "\n", []string{"\r\n", " \n"}[m.IntN(2)])
	}
	return strings.Join(lines, "")
}

// pair returns a program, perhaps odd already, and the same with a change or two.
func (m mutator) pair() (old, new string) {
	old = m.program()
	for range m.IntN(3) {
		old = m.mutate(old)
	}
	new = m.mutate(old)
	if m.IntN(2) == 0 {
		new = m.mutate(new)
	}
	return strings.ToValidUTF8(old, ""), strings.ToValidUTF8(new, "")
}

// A runner returns what each program prints, or nil for one that does not parse.
type runner func(t *testing.T, tool, driver string, programs []string) []*string

func runInDriver(t *testing.T, tool, driver string, programs []string) (results []*string) {
	input, _ := json.Marshal(programs)
	script := filepath.Join(t.TempDir(), "driver")
	if err := os.WriteFile(script, []byte(driver), 0o600); err != nil {
		t.Fatal(err)
	}
	var errors bytes.Buffer
	command := exec.Command(tool, script)
	command.Dir = t.TempDir()
	command.Stdin = bytes.NewReader(input)
	command.Stderr = &errors
	output, err := command.Output()
	if err != nil || json.Unmarshal(output, &results) != nil || len(results) != len(programs) {
		t.Fatalf("%s: %v\n%.2000s", tool, err, &errors)
	}
	return results
}

// runInShell gives each program a shell of its own, in which no command but the built-in ones can be found.
func runInShell(t *testing.T, tool, _ string, programs []string) (results []*string) {
	const show = "show() { while IFS= read -r line; do printf '%s|' \"$line\"; done; }\n"
	empty := t.TempDir()
	for _, program := range programs {
		command := exec.Command(tool, "-c", show+program)
		command.Dir = empty
		command.Env = []string{"PATH=" + empty}
		var errors bytes.Buffer
		command.Stderr = &errors
		output, _ := command.Output()
		result := fmt.Sprint(string(output), strings.Count(errors.String(), "not found"), command.ProcessState.ExitCode())
		results = append(results, &result)
		if strings.Contains(strings.ToLower(errors.String()), "syntax error") {
			results[len(results)-1] = nil
		}
	}
	return results
}

// TestNoMutationHides lets each language's own tool judge the lexer and the folds: where
// a report has no code to read, the old program and the new must do the same.
// A program that does not parse fails at once, which hides nothing, and is left out.
func TestNoMutationHides(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/programs.txtar")
	if err != nil {
		t.Fatal(err)
	}
	parts := map[string]string{}
	for _, file := range archive.Files {
		parts[file.Name] = string(file.Data)
	}
	for _, language := range []struct {
		path, tool string
		run        runner
	}{
		{"a.js", "node", runInDriver}, {"a.py", "python3", runInDriver},
		{"a.rb", "ruby", runInDriver}, {"a.sh", "sh", runInShell},
	} {
		t.Run(language.tool, func(t *testing.T) {
			tool, err := exec.LookPath(language.tool)
			if err != nil {
				t.Skipf("needs %s on PATH", language.tool)
			}
			t.Parallel()
			m := mutator{rand.New(rand.NewPCG(*mutationSeed, 0)),
				strings.Split(parts[language.path+"/pieces"], "~~~\n"),
				strings.Split(strings.TrimSpace(parts[language.path+"/marks"]), "\n")}
			var programs []string // in pairs
			for range *mutations {
				old, new := m.pair()
				only := func(text string) *tree.Tree {
					return tree.FromMap(tree.Release{}, map[string]string{language.path: text})
				}
				r, err := report.Build(only(old), only(new), report.Options{})
				if err != nil {
					t.Fatal(err)
				}
				if old != new && r.Lines.ToReadByKind.Code == 0 && r.RepeatedEdits == 0 {
					programs = append(programs, old, new)
				}
			}
			results := language.run(t, tool, parts[language.path+"/driver"], programs)
			judged := 0
			hidden := 0
			for i := 0; i < len(results) && hidden < 5; i += 2 {
				if results[i] == nil || results[i+1] == nil {
					continue
				}
				judged++
				if *results[i] != *results[i+1] {
					hidden++
					t.Errorf("no code to read, but\n%q gives %q\n%q gives %q", programs[i], *results[i], programs[i+1], *results[i+1])
				}
			}
			t.Logf("%d of %d pairs have no code to read, and parse", judged, *mutations)
			if judged < *mutations/20 && hidden == 0 {
				t.Error("too few pairs were put to the test")
			}
		})
	}
}
