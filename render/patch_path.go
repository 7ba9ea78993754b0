package render

import (
	"fmt"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff"
)

// binaryLimit is the largest binary that a patch carries.
const binaryLimit = 32 << 20

// whyNotCarried returns the reason why a change cannot be in a patch, or "".
func whyNotCarried(c *diff.Change) string {
	for _, side := range diff.Sides {
		if source := c.Source(side); source != nil && gitRefuses(source.File) {
			return "git refuses the path"
		}
	}
	if c.New != nil && c.New.Kind == tree.Binary && c.New.Size > binaryLimit && !c.SameContent() {
		return fmt.Sprintf("a binary past %d MiB", binaryLimit>>20)
	}
	return ""
}

// gitRefuses reports whether `git apply` would reject the whole patch for this file.
// It guards its own folder under every name that some file system gives to it.
func gitRefuses(file *tree.File) bool {
	parts := strings.FieldsFunc(strings.ToLower(file.Path), func(r rune) bool { return r == '/' || r == '\\' })
	for _, part := range parts {
		stem, _, _ := strings.Cut(part, ":")
		stem = strings.TrimRight(stem, ". ")
		switch {
		case part == ".", part == "..", stem == ".git", stem == "git~1":
			return true
		case stem == ".gitmodules" && file.Mode == tree.Symlink:
			return true
		}
	}
	return strings.ContainsRune(file.Path, 0)
}

// quotePath writes a path as git does: bare, or quoted if any byte of it needs an escape.
func quotePath(prefix, path string) string {
	var quoted strings.Builder
	for _, b := range []byte(path) {
		if named := strings.IndexByte("\a\b\t\n\v\f\r\"\\", b); named >= 0 {
			quoted.WriteString(`\` + `abtnvfr"\`[named:named+1])
		} else if b < ' ' || b >= 0x7f {
			fmt.Fprintf(&quoted, `\%03o`, b)
		} else {
			quoted.WriteByte(b)
		}
	}
	if quoted.Len() == len(path) {
		return prefix + path
	}
	return `"` + prefix + quoted.String() + `"`
}
