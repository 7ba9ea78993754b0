package progress

import "diffpress/cmd/internal/hint"

// Lines words an error for a person: a line for each of the mistakes joined in it, and one for each hint.
func Lines(err error) []string {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		var lines []string
		for _, part := range joined.Unwrap() {
			lines = append(lines, Lines(part)...)
		}
		return lines
	}
	if advice := hint.Of(err); advice != "" {
		return []string{err.Error(), "hint: " + advice}
	}
	return []string{err.Error()}
}
