package classfile

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// labelLine matches the lines of a listing that hold labels: a target, a jump, a switch's case and a handler.
// It goes by the instruction, since a class can be called L1 too.
var labelLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:  L(\d+):` +
		`|    (?:if\w+|goto|goto_w|jsr|jsr_w) L(\d+)` +
		`|      \S+ goto L(\d+)` +
		`|  catch .* from L(\d+) until L(\d+) goto L(\d+))\n$`)
})

// CutLabels returns the numbers of the labels in a line of a listing, and the pieces of the line around them.
func CutLabels(line string) (around []string, numbers []int) {
	if !strings.Contains(line, " L") {
		return []string{line}, nil
	}
	bounds := labelLine().FindStringSubmatchIndex(line)
	done := 0
	for i := 2; i < len(bounds); i += 2 {
		if start, end := bounds[i], bounds[i+1]; start >= 0 {
			number, _ := strconv.Atoi(line[start:end])
			around = append(around, line[done:start])
			numbers = append(numbers, number)
			done = end
		}
	}
	return append(around, line[done:]), numbers
}
