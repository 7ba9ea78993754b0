package role

import (
	"go/build"
	"io"
	"path"
	"strings"
)

// ConditionOf says under which condition a file's path has it built or loaded, and is empty if it sets none.
// A rename that changes it changes what runs, though no line differs.
func ConditionOf(file string) string {
	if below, isVersioned := strings.CutPrefix(file, "META-INF/versions/"); isVersioned {
		release, _, _ := strings.Cut(below, "/")
		return "from Java " + release + " on"
	}
	name := path.Base(file)
	switch extension := path.Ext(name); {
	case extension == ".go":
		return goCondition(strings.TrimSuffix(name, extension))
	case extension == ".so" || extension == ".pyd":
		_, tag, _ := strings.Cut(strings.TrimSuffix(name, extension), ".")
		if strings.HasPrefix(tag, "cp") || strings.HasPrefix(tag, "pypy") {
			return "only by " + tag
		}
	}
	return ""
}

// goCondition reads the system and the processor at the end of a Go file's name.
func goCondition(stem string) string {
	if strings.HasPrefix(stem, "_") || strings.HasPrefix(stem, ".") {
		return "never"
	}
	if strings.HasSuffix(stem, "_test") {
		return "only for tests"
	}
	words := strings.Split(stem, "_")[1:]
	first := len(words)
	for first > max(0, len(words)-2) && isGoPlatform(words[first-1]) {
		first--
	}
	if first == len(words) {
		return ""
	}
	return "only for " + strings.Join(words[first:], "/")
}

// isGoPlatform asks Go's own rules whether a name that ends in the word is left out on a platform of no name.
func isGoPlatform(word string) bool {
	nowhere := build.Context{OpenFile: func(string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader("package p")), nil
	}}
	isBuilt, _ := nowhere.MatchFile(".", "a_"+word+".go")
	return !isBuilt
}
