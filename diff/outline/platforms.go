package outline

import (
	"fmt"
	"slices"
	"strings"

	"diffpress/diff/outline/internal/decl"
)

// platforms are the names that packages give to copies of a module for systems, processors, runtimes and formats.
var platforms = strings.Fields(`
	aix android darwin dragonfly freebsd fuchsia haiku illumos ios linux macos netbsd openbsd redox solaris unix
	wasi win32 windows
	aarch64 amd64 arm arm64 loongarch64 mips mips64 powerpc powerpc64 riscv32 riscv64 s390x wasm32 x86 x86_64
	browser bun deno edge-light node react-native react-server worker workerd
	cjs commonjs es es2015 es5 esm legacy modern umd`)

// twinOf returns the entry that says the same as a new one of a name on another platform, or else the new one itself.
func (l *list) twinOf(s *stop, e *Entry) (id int) {
	if e.Change == Added && e.Causes() == nil || s.parent == nil {
		return e.id
	}
	key := fmt.Sprint(s.portableName(), e.Kind, e.Change, e.Reasons, e.Doubts, e.Old, "\n", e.New)
	if twin, isKnown := l.portable[key]; isKnown {
		return twin
	}
	l.portable[key] = e.id
	return e.id
}

// portableName returns the words of a route, without the modules that are named after a platform.
func (s *stop) portableName() []string {
	isPlatform := func(word string) bool { return slices.Contains(platforms, word) }
	if s.parent == nil {
		return append(slices.DeleteFunc(strings.Split(s.entry.Imported, "/"), isPlatform), s.classWord())
	}
	words := s.parent.portableName()
	if old := s.old(); len(old) > 0 && old[0].Kind == decl.Module && isPlatform(s.word) {
		return words
	}
	return append(words, s.word)
}

// classWord returns the name of an entry that is a class, since its import names only its package.
func (s *stop) classWord() string {
	if s.entry.Decl.Kind == decl.Class {
		return s.entry.Name
	}
	return ""
}
