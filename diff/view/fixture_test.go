package view

import (
	"encoding/base64"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"diffpress/content/tree"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// run returns a tool's output, and skips the test if there is no such tool.
func run(t testing.TB, program string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		t.Skipf("%s is not installed; .ci/setup.d/inside.sh installs it", program)
	}
	command := exec.Command(program, args...)
	command.Env = append(os.Environ(), "LC_ALL=C.UTF-8")
	var errors strings.Builder
	command.Stderr = &errors
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, &errors)
	}
	return string(output)
}

func content(path string) string { return string(must(os.ReadFile(path))) }

// shipped returns the paths of samples that come with Go, for the formats that no tool here compiles.
func shipped(t testing.TB, pattern string) []string {
	paths := must(filepath.Glob(filepath.Join(strings.TrimSpace(run(t, "go", "env", "GOROOT")), "src", pattern)))
	if len(paths) == 0 {
		t.Skipf("this Go comes without %s", pattern)
	}
	return paths
}

func machOSamples(t testing.TB) (samples []string) {
	for _, path := range shipped(t, "debug/macho/testdata/*.base64") {
		samples = append(samples, string(must(base64.StdEncoding.DecodeString(content(path)))))
	}
	return samples
}

func tryList(data string, limit int) (string, error) {
	file := tree.NewFile("a", tree.Regular, data)
	file.Kind = tree.Binary
	format := FormatOf(file)
	if format.list == nil {
		return "", os.ErrInvalid
	}
	listed, err := format.List(file, data, limit)
	if err != nil {
		return "", err
	}
	return listed.Text, nil
}

func list(t testing.TB, data string) string {
	t.Helper()
	text, err := tryList(data, 1<<24)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// values returns the rest of each line that starts with word.
func values(listing, word string) (found []string) {
	for line := range strings.SplitSeq(listing, "\n") {
		if rest, starts := strings.CutPrefix(line, word+" "); starts {
			found = append(found, rest)
		}
	}
	return found
}

func expectLines(t *testing.T, listing string, wanted ...string) {
	t.Helper()
	for _, line := range wanted {
		if !strings.Contains("\n"+listing, "\n"+line+"\n") {
			t.Errorf("the listing lacks %q", line)
		}
	}
	if t.Failed() {
		t.Log(listing)
	}
}

// compileJava returns the paths of the classes.
func compileJava(t testing.TB, sources ...string) []string {
	out := t.TempDir()
	run(t, "javac", append([]string{"-J-XX:TieredStopAtLevel=1", "-g", "-parameters", "-encoding", "UTF-8", "-d", out}, sources...)...)
	return must(filepath.Glob(filepath.Join(out, "*.class")))
}

func compileLibrary(t testing.TB) string {
	library := filepath.Join(t.TempDir(), "libdemo.so")
	run(t, "g++", "-shared", "-fPIC", "-s", "-o", library, "testdata/demo.cc",
		"-Wl,-soname,libdemo.so.1,-rpath,$ORIGIN/lib,--enable-new-dtags,-z,noseparate-code")
	return library
}

func compileCatalog(t testing.TB, flags ...string) string {
	catalog := filepath.Join(t.TempDir(), "demo.mo")
	run(t, "msgfmt", append(flags, "-o", catalog, "testdata/demo.po")...)
	return catalog
}

func sized(data string) string { return string([]byte{byte(len(data))}) + data }

var demoWasm = wasmMagic + "\x01\x00\x00\x00" + "\x01" + sized("\x01\x60\x00\x00") +
	"\x02" + sized("\x04"+sized("env")+sized("send")+"\x00\x00"+sized("env")+sized("heap")+"\x02\x01\x01\x80\x02"+
	sized("env")+sized("calls")+"\x01\x70\x00\x01"+sized("a b")+sized("top")+"\x03\x7f\x01") +
	"\x07" + sized("\x01"+sized("start")+"\x00\x00") +
	"\x0b" + sized("\x01\x00\x41\x00\x0b"+sized("\x00https://demo.test/in\x00")) +
	"\x00" + sized(sized("producers")+"\x01written by a test")
