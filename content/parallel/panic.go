package parallel

import (
	"fmt"
	"runtime/debug"
	"strings"
)

// A Panic is a recovered panic. As an error, it keeps a bug that one package trips over from
// ending the build of all the others.
type Panic struct {
	Message string // one line, fit to publish
	Trace   string // tells of the machine that compiled diffpress, and so is for the terminal alone
}

func (p *Panic) Error() string { return "internal error: " + p.Message }

// Hint says whose fault it is.
func (p *Panic) Hint() string {
	return "this is a bug in diffpress; please report it, with the two versions and the trace"
}

// Contain returns work's error, or a *Panic if it panics.
func Contain(work func() error) (err error) {
	defer func() {
		switch value := recover().(type) {
		case nil:
		case *Panic: // passed on from another goroutine, whose trace is the one that matters
			err = value
		default:
			message, _, _ := strings.Cut(fmt.Sprint(value), "\n")
			err = &Panic{Message: message, Trace: strings.TrimSpace(string(debug.Stack()))}
		}
	}()
	return work()
}
