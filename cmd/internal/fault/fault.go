// Package fault keeps a bug that one package trips over from ending the build of all the others.
package fault

import (
	"fmt"
	"runtime/debug"
)

// A Panic is a recovered panic.
type Panic struct {
	Value any
	Stack []byte // kept out of the message, which is published
}

func (p *Panic) Error() string { return fmt.Sprintf("internal error: %v", p.Value) }

// Hint says whose fault it is.
func (p *Panic) Hint() string {
	return "this is a bug in diffpress; please report it, with the two versions"
}

// Contain returns work's error, or a *Panic if it panics.
func Contain(work func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &Panic{value, debug.Stack()}
		}
	}()
	return work()
}
