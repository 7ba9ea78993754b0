package lockfile

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func gitIn(t *testing.T, dir string) func(args ...string) {
	return func(args ...string) {
		command := exec.Command("git", append([]string{"-C", dir, "-c", "user.name=test", "-c", "user.email=test@example.org"}, args...)...)
		command.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir}
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
	}
}

func TestStates(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not on PATH")
	}
	dir := writeFiles(t, map[string]string{"app/requirements.txt": "-r ../base.txt\n", "older.txt": "a==0.5\n", "twin": ""})
	must(0, os.Symlink("requirements.txt", filepath.Join(dir, "app/link.txt")))
	git := gitIn(t, dir)
	pin := func(version string) {
		must(0, os.WriteFile(filepath.Join(dir, "base.txt"), []byte("a=="+version+"\n"), 0o644))
	}
	git("init")
	git("commit", "--allow-empty", "-m", "empty")
	for _, version := range []string{"1.0", "2.0"} {
		pin(version)
		git("add", ".")
		git("commit", "-m", version)
		git("tag", "v"+version)
	}
	git("branch", "twin")
	git("checkout", "-b", "other", "v1.0")
	pin("1.5")
	git("commit", "-am", "1.5")
	git("checkout", "-")
	pin("3.0")

	const unknown = "is neither a file nor a git revision"
	tests := []struct{ file, since, until, want string }{
		{"requirements.txt", "HEAD", "", "a 2.0 -> a 3.0"},
		{"requirements.txt", "v1.0", "HEAD", "a 1.0 -> a 2.0"},
		{"link.txt", "HEAD~1", "", "a 1.0 -> a 3.0"},
		{"requirements.txt", "older.txt", "v1.0", "a 0.5 -> a 1.0"},
		{"requirements.txt", "none", "", "none -> a 3.0"},
		{"requirements.txt", "./twin", "", "none -> a 3.0"},
		{"requirements.txt", "twin", "", "is both a git revision and a path"},
		{"requirements.txt", "HEAD~2", "", "none -> a 3.0"},
		{"requirements.txt", "HEAD", "HEAD~2", "removed a 2.0"},
		{"requirements.txt", "HEAD~2", "HEAD~2", "requirements.txt at HEAD~2: file does not exist"},
		{"requirements.txt", "other", "", "a 1.5 -> a 3.0"},
		{"requirements.txt", "other...", "", "a 1.0 -> a 3.0"},
		{"requirements.txt", "v2.0...", "other", "a 1.0 -> a 1.5"},
		{"requirements.txt", "other...v2.0", "HEAD", "a 1.0 -> a 2.0"},
		{"requirements.txt", "gone...", "", unknown},
		{"requirements.txt", "./gone.txt", "", "gone.txt: no such file"},
		{"requirements.txt", "origin/main", "", unknown},
		{"requirements.txt", "--help", "", unknown},
		{"requirements.txt", "HEAD; echo", "", unknown},
		{"requirements.txt", "HEAD\nHEAD", "", unknown},
		{"requirements.txt", "x commit", "", unknown},
	}
	for _, test := range tests {
		changes, err := Diff(t.Context(), Request{Path: filepath.Join(dir, "app", test.file), Since: test.since, Until: test.until, Dir: dir})
		got := describe(changes, false)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, test.want) || strings.Contains(got, dir) {
			t.Errorf("%s since %q: got %q, want %q", test.file, test.since, got, test.want)
		}
	}
}
