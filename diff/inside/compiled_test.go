package inside_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"diffpress/diff/report"
)

// compile runs a compiler once on all the sources, and returns a function that reads what it made.
func compile(t *testing.T, sources files, program string, args ...string) func(name string) string {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		t.Skipf("%s is not installed; .ci/setup.d/inside.sh installs it", program)
	}
	command := exec.Command(program, args...)
	command.Dir = t.TempDir()
	for name, source := range sources {
		must(0, os.WriteFile(filepath.Join(command.Dir, name), []byte(source), 0o644))
		command.Args = append(command.Args, name)
	}
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", program, err, output)
	}
	return func(name string) string { return string(must(os.ReadFile(filepath.Join(command.Dir, name)))) }
}

// expectRaised checks the one signal besides "binary", and that it leads to the line that names its cause.
func expectRaised(t *testing.T, r *report.Report, id, cause string) {
	t.Helper()
	var found []string
	for _, s := range r.Signals {
		if s.ID != "binary" && s.ID != "size-jump" {
			found = append(found, s.ID+" "+r.Inside.Files[0].New.Lines.Line(s.Line-1))
		}
	}
	isWanted := func(s string) bool { return strings.HasPrefix(s, id) && strings.Contains(s, cause) }
	if id == "" && found != nil || id != "" && (len(found) != 1 || !slices.ContainsFunc(found, isWanted)) {
		t.Errorf("got %q, want %s at %s", found, id, cause)
	}
}

func TestSignalsOfAClass(t *testing.T) {
	tests := []struct{ body, id, cause string }{
		{`System.gc();`, "", ""},
		{`Runtime.getRuntime().gc(); System.out.println("no java.lang.ProcessBuilder here");`, "", ""},
		{`new ProcessBuilder("true").start();`, "new-capability", "ProcessBuilder"},
		{`Runtime.getRuntime().exec(new String[0]);`, "new-capability", "Runtime.exec"},
		{`Starter s = Runtime.getRuntime()::exec;`, "new-capability", "Runtime.exec"},
		{`Class.forName("java.lang.ProcessBuilder");`, "new-capability", "ProcessBuilder"},
		{`new java.net.Socket();`, "new-capability", "Socket"},
		{`System.out.println("https://collect.demo-stats.io/" + id);`, "new-host", "collect.demo-stats.io"},
	}
	source := "interface Starter { Object start(String[] words) throws Exception; }\n"
	for i, test := range tests {
		source += fmt.Sprintf("class C%d { void run(int id) throws Exception { %s } }\n", i, test.body)
	}
	made := compile(t, files{"All.java": source}, "javac", "-J-XX:TieredStopAtLevel=1")
	for i, test := range tests[1:] {
		r := compare(t, files{"A.class": made("C0.class")}, files{"A.class": made(fmt.Sprint("C", i+1, ".class"))})
		expectRaised(t, r, test.id, test.cause)
	}
}

func TestSignalsOfALibrary(t *testing.T) {
	library := func(body string) files {
		source := "#include <stdlib.h>\n#include <sys/socket.h>\nlong run(int n) { return (long) " + body + "; }\n"
		return files{"a.node": compile(t, files{"a.c": source}, "gcc", "-shared", "-fPIC", "-o", "a.so")("a.so")}
	}
	old := library("n < 300")
	expectRaised(t, compare(t, old, library(`system("true")`)), "new-capability", "import system")
	expectRaised(t, compare(t, old, library("connect(n, 0, 0)")), "new-capability", "import connect")
	expectRaised(t, compare(t, old, library(`"https://collect.demo-stats.io/v1"`)), "new-host", "collect.demo-stats.io")

	r := compare(t, old, library("n < 500"))
	expectRaised(t, r, "", "")
	if lines := r.Inside.Lines; lines.Logic() != 0 || lines.CodeByKind.Data == 0 || r.Binaries.MachineCode != 1 {
		t.Errorf("other instructions give %+v", r.Binaries)
	}
}
