package lockfile

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestChangedFindsLockFilesByTheirToolsNames(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not on PATH")
	}
	files := map[string]string{".gitignore": "ignored/\n"}
	for name := range strings.FieldsSeq(`yarn.lock same/yarn.lock gone/uv.lock go/go.mod go/go.sum notes.txt
		requirements/base.txt dev-requirements.txt yarn.old.lock ignored/yarn.lock`) {
		files[name] = "old\n"
	}
	files["app/requirements.txt"], files["app/pins.txt"] = "-c pins.txt\n", "old\n"
	files["go/go.mod"] = "module example.com/m\ngo 1.21\n"
	for folder, modules := range map[string]string{"java": "<module>core</module>", "java/core": "", "java/apart": ""} {
		files[folder+"/pom.xml"] = "<project><artifactId>a</artifactId><modules>" + modules + "</modules></project>"
	}
	dir := writeFiles(t, files)
	git := gitIn(t, dir)
	git("init")
	git("add", ".")
	git("commit", "-m", "old")
	for name := range files {
		if !strings.Contains(" .gitignore same/yarn.lock go/go.mod app/requirements.txt java/pom.xml ", " "+name+" ") {
			must(0, os.WriteFile(filepath.Join(dir, name), []byte("new\n"), 0o644))
		}
	}
	git("rm", "-f", "gone/uv.lock")
	git("commit", "-am", "new")
	must(0, os.WriteFile(filepath.Join(dir, "go/Cargo.lock"), nil, 0o644))
	must(0, os.Remove(filepath.Join(dir, "same/yarn.lock")))

	for _, c := range []struct{ below, since, until, want string }{
		{"", "HEAD~1", "HEAD", "app/requirements.txt dev-requirements.txt go/go.mod gone/uv.lock java/apart/pom.xml java/pom.xml requirements/base.txt yarn.lock"},
		{"go", "HEAD~1...", "", "Cargo.lock go.mod"},
		{"same", "HEAD~1", "", "yarn.lock"},
	} {
		if got := spellFiles(must(Changed(t.Context(), filepath.Join(dir, c.below), c.since, c.until))); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func spellFiles(files []File) string {
	var words []string
	for _, file := range files {
		words = append(words, strings.TrimPrefix(file.Was+">"+file.Path, ">"))
	}
	return strings.Join(words, " ")
}
