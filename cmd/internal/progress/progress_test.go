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
	line, err := bufio.NewReader(shown).ReadString('\n')
	go io.Copy(io.Discard, shown)
	if !strings.Contains(line, "Comparing 0/3") {
		t.Errorf("got %q, %v", line, err)
	}
}
