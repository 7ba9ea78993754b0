package pins

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

type files = map[string]string

const (
	ci, release = ".github/workflows/ci.yml", ".github/workflows/release.yaml"
	idA, idB    = "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", "bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb"
)

// change commits one state of a project, and stages another over it. An empty text deletes a
// file, and a commit's id makes it a submodule.
func change(t *testing.T, old, new files) Changes {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git on PATH")
	}
	dir := t.TempDir()
	git := func(args ...string) {
		command := exec.Command("git", append([]string{"-C", dir, "-c", "user.name=test", "-c", "user.email=test@example.org"}, args...)...)
		if out, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
	}
	stage := func(state files) {
		for name, text := range state {
			path := filepath.Join(dir, name)
			os.MkdirAll(filepath.Dir(path), 0o777)
			if text == idA || text == idB {
				os.Mkdir(path, 0o777)
				git("update-index", "--add", "--cacheinfo", "160000,"+text+","+name)
			} else if text == "" {
				os.Remove(path)
			} else {
				os.WriteFile(path, []byte(text), 0o666)
			}
		}
		git("add", "--all")
	}
	git("init", "-q")
	git("remote", "add", "origin", "git@forge.example:team/app.git")
	stage(old)
	git("commit", "-q", "--allow-empty", "--no-gpg-sign", "-m", "old")
	stage(new)
	changes, err := Diff(t.Context(), Request{Dir: dir, Since: "HEAD"})
	if err != nil {
		t.Fatal(err)
	}
	return changes
}

// told gives a line for each change. That of an upgrade has its places, and its level if it cannot be read.
func told(c Changes) string {
	var lines []string
	for _, u := range c.Upgrades {
		from := "none"
		if u.From != nil {
			from = u.From.Revision
		}
		lines = append(lines, fmt.Sprintf("%s %.4s>%.4s ×%d %s", u.To[0].Package().Name, from, u.To[0].Revision, len(u.To), u.Otherwise().Level))
	}
	for _, pin := range c.Removed {
		lines = append(lines, "removed "+pin.Package().Name)
	}
	for _, u := range c.Unchecked {
		lines = append(lines, fmt.Sprintf("%s %s: %.14s", u.Level, u.Package.Name, u.Reason))
	}
	return strings.ReplaceAll(strings.Join(lines, "; "), "github.com/", "")
}

func workflow(uses ...string) string {
	return "on: push\njobs:\n  test:\n    steps:\n      - uses: " + strings.Join(uses, "\n      - uses: ") + "\n"
}

func lock(commit, owner string) string {
	return fmt.Sprintf("workflows: {'%s': ['o/a@v1']}\ndependencies:\n  'o/a@v1': {ref: v1, commit: sha1-%s, owner_id: %s}\n", ci, commit, owner)
}

func hooks(rev, more string) string {
	return "repos:\n- repo: https://forge.example/o/hooks\n  rev: " + rev + "\n- repo: local\n  hooks: [{id: own, additional_dependencies: [" + more + "]}]\n"
}

func modules(address string) string {
	return "[submodule \"named\"]\n\tpath = lib/g\n\turl = " + address + "\n\tignore = all\n"
}

func TestChanges(t *testing.T) {
	const config = ".pre-commit-config.yaml"
	for name, c := range map[string]struct {
		old, new files
		want     string
	}{
		"one upgrade in many places": {
			files{ci: workflow("o/a@v1", "O/A/sub@v1"), release: workflow("o/a@v1"), "x/action.yml": "runs: {steps: [{uses: o/a@v1}]}"},
			files{ci: workflow("o/a@v2", `O\A\sub@v2`), release: workflow("'o/a@v2'"), "x/action.yml": "runs: {steps: [{uses: o/a@v2}]}"},
			"o/a v1>v2 ×4 notice"},
		"a step moves":               {files{ci: workflow("o/a@v1", "o/b@v1")}, files{ci: workflow("o/b@v1", "./own", "$/own"), release: workflow("o/a@v1")}, ""},
		"layout and comments":        {files{ci: workflow("o/a@v1")}, files{ci: "\ufeff" + strings.ReplaceAll(workflow("o/a@v1 # ours"), "\n", "\r\n")}, ""},
		"another file's version":     {files{ci: workflow("o/a@v1", "o/a@v3")}, files{release: workflow("o/a@v4")}, "o/a v3>v4 ×1 notice"},
		"catching up":                {files{ci: workflow("o/a@v1"), release: workflow("o/a@v2")}, files{ci: workflow("o/a@v2")}, "o/a v1>v2 ×1 notice"},
		"another part of a revision": {files{ci: workflow("o/a@v1")}, files{ci: workflow("o/a/test@v1")}, "notice o/a: it now also ru"},
		"a hook's image":             {files{}, files{config: "repos: [{repo: local, hooks: [{language: docker_image, entry: 'i:2'}]}]"}, "notice " + config + ": it runs the im"},
		"a fork":                     {files{ci: workflow("o/a@v1")}, files{ci: workflow("other/a@v1")}, "other/a none>v1 ×1 high; removed o/a"},
		"a deleted workflow":         {files{ci: workflow("o/a@v1", "o/b@v1"), release: workflow("o/b@v1")}, files{ci: ""}, "removed o/a"},
		"a loosened pin":             {files{ci: workflow("o/a@" + idA)}, files{ci: workflow("o/a@main")}, "o/a aaaa>main ×1 notice; high o/a: it was pinned "},
		"a reusable workflow":        {nil, files{ci: "jobs: {a: {uses: o/a/.github/workflows/x.yml@v1}}"}, "o/a none>v1 ×1 high"},
		"an alias":                   {nil, files{ci: "x: &step {uses: o/a@v1}\njobs: {a: {steps: [*step]}}"}, "o/a none>v1 ×1 high"},
		"images":                     {files{ci: workflow("docker://a:1")}, files{ci: workflow("docker://a:1", "docker://a:2") + "    container: {image: b}\n"}, "notice " + ci + ": it runs the im; notice " + ci + ": it runs the im"},
		"an odd reference":           {nil, files{ci: workflow("o/a@v1@v2")}, "high " + ci + ": it uses “o/a@v"},
		"a broken workflow":          {nil, files{ci: "jobs: ["}, "high " + ci + ": it cannot be r"},
		"another tool's file":        {nil, files{"data/action.yml": "{{ a }}: [", "docs/ci.yml": workflow("o/a@v1")}, ""},
		"only the lock changes":      {files{ci: workflow("o/a@v1"), actionsLock: lock(idA, "1")}, files{actionsLock: lock(idB, "1")}, "o/a aaaa>bbbb ×2 notice"},
		"the lock's owner":           {files{ci: workflow("o/a@v1"), actionsLock: lock(idA, "1")}, files{actionsLock: lock(idA, "2")}, "high o/a: the lock file'"},
		"the lock is deleted":        {files{ci: workflow("o/a@v1"), actionsLock: lock(idA, "1")}, files{actionsLock: ""}, "o/a aaaa>v1 ×1 notice; high o/a: it was pinned "},
		"a hook's revision":          {files{config: hooks("v1", "a")}, files{config: hooks("v2", "a")}, "forge.example/o/hooks v1>v2 ×1 notice"},
		"a hook's packages":          {files{config: hooks("v1", "a")}, files{config: hooks("v1", "a, b, c")}, "notice " + config + ": the hook “own”"},
		"a submodule's commit":       {files{gitmodules: modules("../g.git"), "lib/g": idA}, files{"lib/g": idB}, "forge.example/team/g aaaa>bbbb ×1 high"},
		"its address, respelled":     {files{gitmodules: modules("../g.git"), "lib/g": idA}, files{gitmodules: modules("https://forge.example/team/g")}, ""},
		"its address, for a fork":    {files{gitmodules: modules("../g.git"), "lib/g": idA}, files{gitmodules: modules("../../other/g.git")}, "forge.example/other/g aaaa>aaaa ×1 high; high forge.example/other/g: it takes the p"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if got := told(change(t, c.old, c.new)); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestWhatAStepPassesAndReads(t *testing.T) {
	text := workflow("o/a/sub/@"+idA+"  # v1.2.3") + "        id: Setup\n        with:\n          Level: 1\n      - run: echo ${{ steps.setup.outputs.Path }}\n"
	pin := change(t, nil, files{ci: text}).Upgrades[0].To[0]
	if step := pin.Step; pin.Comment != "v1.2.3" || step.Target != "sub" || step.Line != 5 || step.Inputs["level"] != 8 ||
		!slices.Equal(step.Outputs["path"], []int{9}) {
		t.Errorf("got %+v and %+v", pin, step)
	}
}

func TestClaimed(t *testing.T) {
	for comment, want := range map[string]string{
		"v1.2.3": "v1.2.3", "1.2": "1.2", "@v1": "v1", "renovate: tag=v1": "v1", "pin @v1": "v1", "ratchet:o/a@v1": "v1",
		"name-v1.2.3": "name-v1.2.3", "sub/v1": "sub/v1", "frozen: v1.2.0-rc.1": "v1.2.0-rc.1", "main": "main",
		"v4.1.0 # zizmor: ignore": "v4.1.0", "as of 2025-01-31": "", "ratchet:exclude": "", "see issue 12": "",
	} {
		if got, _ := (Pin{Comment: comment}).Claimed(); got != want {
			t.Errorf("%q claims %q, want %q", comment, got, want)
		}
	}
}
