// Package progress tells the user how a command is going: with a bar on a terminal, and in plain lines elsewhere.
package progress

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"

	"github.com/dustin/go-humanize"
	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"
)

// A Log is where a command reports. It may be used from any goroutine.
// It escapes all that it prints, so that no package's text can steer the terminal or a CI runner.
type Log struct {
	Quiet bool // leave out all but warnings and errors; set it before the first line

	downloaded atomic.Int64

	mu       sync.Mutex
	out      io.Writer
	terminal bool
	screen   *mpb.Progress // nil between stages, and off a terminal
	bar      *mpb.Bar
	warnings []string
}

// New returns a log that writes to out.
func New(out io.Writer) *Log {
	return &Log{out: out, terminal: IsTerminal(out) && os.Getenv("TERM") != "dumb"}
}

// IsTerminal reports whether a person watches out.
func IsTerminal(out io.Writer) bool {
	file, ok := out.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// Stage shows a bar for so many steps, or a spinner for a single one, until end is called.
func (l *Log) Stage(name string, steps int) (end func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.terminal || l.Quiet || steps == 0 {
		return func() {}
	}
	screen := l.newScreen()
	var style mpb.BarFillerBuilder = mpb.SpinnerStyle().PositionLeft()
	label := []decor.Decorator{decor.Name(name)}
	width := 1
	if steps > 1 {
		style = mpb.BarStyle()
		label = append(label, decor.CountersNoUnit(" %d/%d"))
		width = 30
	}
	// With a total of 0 the bar cannot complete by itself, and so cannot stop the screen under a late message.
	bar := screen.New(0, style, mpb.BarWidth(width), mpb.PrependDecorators(label...),
		mpb.AppendDecorators(decor.Any(l.downloads)))
	bar.SetTotal(int64(steps), false)
	l.screen = screen
	l.bar = bar
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		bar.Abort(true)
		screen.Wait()
		l.screen = nil
		l.bar = nil
	}
}

// newScreen hides from mpb a terminal that tells no size, as in some containers: it would draw no rows there.
func (l *Log) newScreen() *mpb.Progress {
	if width, height, _ := term.GetSize(int(l.out.(*os.File).Fd())); width == 0 || height == 0 {
		return mpb.New(mpb.WithOutput(struct{ io.Writer }{l.out}), mpb.WithWidth(80), mpb.WithAutoRefresh(),
			mpb.ForceTTY())
	}
	return mpb.New(mpb.WithOutput(l.out))
}

// Step moves the bar on.
func (l *Log) Step() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.bar != nil {
		l.bar.Increment()
	}
}

// Detail prints a line where there is no bar to show progress.
func (l *Log) Detail(format string, args ...any) {
	if !l.terminal {
		l.Say(format, args...)
	}
}

// Downloaded counts bytes that came over the network.
func (l *Log) Downloaded(bytes int64) { l.downloaded.Add(bytes) }

func (l *Log) downloads(decor.Statistics) string {
	if bytes := l.downloaded.Load(); bytes > 0 {
		return humanize.Bytes(uint64(bytes)) + " downloaded"
	}
	return ""
}

// Say prints a line that --quiet leaves out.
func (l *Log) Say(format string, args ...any) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.Quiet {
		l.print(fmt.Sprintf(format, args...))
	}
}

// Warn prints a warning.
func (l *Log) Warn(format string, args ...any) {
	l.mu.Lock()
	defer l.mu.Unlock()
	warning := fmt.Sprintf(format, args...)
	l.warnings = append(l.warnings, warning)
	l.print("diffpress: warning: " + warning)
}

// TakeWarnings returns the warnings that were printed since it was last called.
func (l *Log) TakeWarnings() []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	warnings := l.warnings
	l.warnings = nil
	return warnings
}

// Error prints each of the mistakes in err, with its hint.
func (l *Log) Error(err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, line := range Lines(err) {
		l.print("diffpress: " + line)
	}
}

func (l *Log) print(line string) {
	out := l.out
	if l.screen != nil {
		out = l.screen
	}
	fmt.Fprintln(out, Inert(line))
}
