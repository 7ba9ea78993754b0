package progress

import (
	"strings"
	"unicode"

	"diffpress/render"
)

// Inert returns a line that neither a terminal nor a CI runner would obey. Beside control characters, it escapes
// the bracket of "##[" and "##NAME[", which GitHub, Azure and TeamCity look for anywhere in a line,
// and the colon of a "::" that opens the line.
func Inert(line string) string {
	parts := strings.Split(render.Visible(line), "[")
	for i, part := range parts[:len(parts)-1] {
		if strings.HasSuffix(strings.TrimRightFunc(part, unicode.IsLetter), "##") {
			parts[i] += `\x5b`
		} else {
			parts[i] += "["
		}
	}
	line = strings.Join(parts, "")
	if strings.HasPrefix(strings.TrimSpace(line), "::") {
		line = strings.Replace(line, ":", `\x3a`, 1)
	}
	return line
}
