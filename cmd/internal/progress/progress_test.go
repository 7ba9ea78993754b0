package progress

import (
	"bufio"
	"io"
	"os"
	"strings"
	"testing"
	"time"
)

func TestTheBarShowsOnATerminalThatTellsNoSize(t *testing.T) {
	shown, out, err := os.Pipe() // which has no size either
	if err != nil {
		t.Fatal(err)
	}
	defer shown.Close()
	defer out.Close()
	defer time.AfterFunc(time.Minute, func() { shown.Close() }).Stop()

	log := &Log{out: out, terminal: true}
	defer log.Stage("Comparing", 3)()
	frames := bufio.NewReader(shown)
	first, _ := frames.ReadString('\n')
	second, err := frames.ReadString('\n')
	go io.Copy(io.Discard, shown)
	if !strings.Contains(first, "Comparing 0/3") || !strings.HasPrefix(second, "\x1b[1A") {
		t.Errorf("got %q, then %q, %v", first, second, err)
	}
}

func TestNoLineIsAWorkflowCommand(t *testing.T) {
	for line, want := range map[string]string{
		"2.0 ##[error]a ###[group]":  `2.0 ##\x5berror]a ###\x5bgroup]`,
		"##vso[task.x] ##teamcity[y": `##vso\x5btask.x] ##teamcity\x5by`,
		" \u00a0::add-mask::a":       " \u00a0" + `\x3a:add-mask::a`,
		"a\n::error::b\r::error::c":  `a\x0a::error::b\x0d::error::c`,
		"a[0] #[derive] std::vec":    "a[0] #[derive] std::vec",
	} {
		var out strings.Builder
		New(&out).Say("%s", line)
		if out.String() != want+"\n" {
			t.Errorf("%q is logged as %q", line, out.String())
		}
	}
}
