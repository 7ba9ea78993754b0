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
