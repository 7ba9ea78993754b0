package progress

import (
	"errors"
	"strings"

	"diffpress/cmd/internal/hint"
	"diffpress/content/parallel"
)

// Lines words an error for a person: a line for each of the mistakes joined in it, and one for each hint.
func Lines(err error) []string {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		var lines []string
		for _, part := range joined.Unwrap() {
			lines = append(lines, Lines(part)...)
		}
		return lines
	}
	lines := []string{err.Error()}
	if bug, found := errors.AsType[*parallel.Panic](err); found {
		lines = append(lines, strings.Split(strings.ReplaceAll(bug.Trace, "\t", "    "), "\n")...)
	}
	if advice := hint.Of(err); advice != "" {
		lines = append(lines, "hint: "+advice)
	}
	return lines
}
