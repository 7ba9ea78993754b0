// Package hint lets an error carry advice on how to mend it, apart from its message.
package hint

import "errors"

type hinted struct {
	error
	advice string
}

func (h hinted) Hint() string  { return h.advice }
func (h hinted) Unwrap() error { return h.error }

// With returns err with advice, which takes the place of any that it had.
func With(err error, advice string) error { return hinted{err, advice} }

// Of returns the advice of the first error in err's chain that has a Hint method, or "".
func Of(err error) string {
	var found interface{ Hint() string }
	if errors.As(err, &found) {
		return found.Hint()
	}
	return ""
}
