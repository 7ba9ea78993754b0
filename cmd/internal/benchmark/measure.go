//go:build unix

package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"time"
)

// A contender is one way to get a diff of two archives. Its script runs in an empty
// folder, with the archives as $1 and $2, and leaves a file that matches output.
type contender struct {
	name, program, script, output string
	cutMark                       string // a pattern for what its output says where it is cut short
}

const unpackAndDiff = `unpack() {
	case $1 in
	*.whl | *.jar) unzip -qo "$1" -d "$2" ;;
	*.zip) unzip -qo "$1" -d module && mv "$(find module -name '*@*' -prune)" "$2" ;;
	*) mkdir "$2" && tar xzf "$1" -C "$2" --strip-components=1 ;;
	esac
}
unpack "$1" a && unpack "$2" b || exit 2
git diff --no-index -M a b >patch
`

var (
	ours = contender{name: "diffpress", program: "diffpress", output: "public/*...*/index.html",
		script: `printf 'pairs: [{from: "%s", to: "%s", slug: a...b}]' "$1" "$2" >diffpress.yaml; exec diffpress build --offline`}
	baseline = contender{name: "git", program: "git", script: unpackAndDiff, output: "patch"}
	viewers  = []contender{
		{name: "git + diff2html", program: "diff2html", output: "page.html",
			script: unpackAndDiff + "diff2html -i file -F page.html -- patch"},
		{name: "diffoscope", program: "diffoscope", output: "page.html", cutMark: "Max (diff block lines|HTML report size|report size) reached|Too much input for diff",
			script: `exec diffoscope --exclude-directory-metadata=recursive --html page.html "$1" "$2"`},
	}
)

// A result is one run. A contender that failed has only its problem, and the time that it took.
type result struct {
	wall       time.Duration
	peak, size int64
	problem    string
	ledger     []byte // our report.json
}

// run measures one run with nothing to reuse: a new folder, which is also its home and its cache.
func (c contender) run(p pair, path string, limit time.Duration, more ...string) (result, error) {
	work, err := os.MkdirTemp("", "diffpress-run-")
	if err != nil {
		return result{}, err
	}
	defer os.RemoveAll(work)
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	shell := exec.CommandContext(ctx, "sh", append([]string{"-c", c.script, c.name, p.old, p.new}, more...)...)
	shell.Dir = work
	shell.Env = []string{"PATH=" + path, "HOME=" + work, "TMPDIR=" + work, "LC_ALL=C.UTF-8"}
	shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	shell.Cancel = func() error { return syscall.Kill(-shell.Process.Pid, syscall.SIGKILL) }

	start := time.Now()
	if err := shell.Run(); shell.ProcessState == nil { // a differ's exit status says only that the sides differ
		return result{}, err
	}
	r := result{wall: time.Since(start), peak: int64(shell.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)}
	if runtime.GOOS != "darwin" {
		r.peak <<= 10
	}
	outputs, _ := filepath.Glob(filepath.Join(work, c.output))
	switch {
	case ctx.Err() != nil:
		r.problem = fmt.Sprintf("stopped after %.0f s", limit.Seconds())
	case len(outputs) == 0:
		r.problem = fmt.Sprintf("failed after %.1f s", r.wall.Seconds())
	default:
		r.ledger, _ = os.ReadFile(filepath.Join(filepath.Dir(outputs[0]), "report.json"))
		return r, c.inspect(outputs[0], &r)
	}
	return r, nil
}

// inspect leaves the output unread where it can: a child's peak memory starts from its parent's.
func (c contender) inspect(output string, r *result) error {
	info, err := os.Stat(output)
	if err != nil {
		return err
	}
	r.size = info.Size()
	if c.cutMark != "" {
		found, _ := exec.Command("grep", "-lE", c.cutMark, output).Output()
		if len(bytes.TrimSpace(found)) > 0 {
			r.problem = "cut short"
		}
	}
	return nil
}

func (r result) String() string {
	if r.size == 0 { // it failed, or is a total
		return cmp.Or(r.problem, fmt.Sprintf("%.2f s", r.wall.Seconds()))
	}
	text := fmt.Sprintf("%.3f s, %d MiB, %.1f MB", r.wall.Seconds(), r.peak>>20, float64(r.size)/1e6)
	if r.problem != "" {
		text += ", " + r.problem
	}
	return text
}
