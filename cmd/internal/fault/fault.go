// Package fault keeps a bug that one package trips over from ending the build of all the others.
package fault

import (
	"fmt"
	"runtime/debug"
	"strings"
)

// A Panic is a recovered panic.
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
		if value := recover(); value != nil {
			// A panic that was passed on from another goroutine has that one's trace below its first line.
			message, trace, _ := strings.Cut(fmt.Sprint(value), "\n")
			err = &Panic{message, strings.TrimSpace(trace + "\n" + string(debug.Stack()))}
		}
	}()
	return work()
}
