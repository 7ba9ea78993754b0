package golang

import (
	"go/build/constraint"
	"path"
	"slices"
	"strings"

	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/header"
)

// common has the tags of the platforms for which most programs are built.
var common = [][]string{
	{"linux", "amd64", "unix"}, {"linux", "arm64", "unix"}, {"darwin", "arm64", "unix"},
	{"windows", "amd64"}, {"freebsd", "amd64", "unix"}, {"js", "wasm"},
}

// suffixes are the words that limit a file to a platform when its name ends in them.
var suffixes = strings.Fields(`aix android darwin dragonfly freebsd hurd illumos ios js linux netbsd openbsd plan9 solaris
	wasip1 windows zos 386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc ppc64 ppc64le riscv64 s390x sparc64 wasm`)

// elsewhere is the bit of a file that is built for none of the common platforms.
const elsewhere = 1 << 31

// platformsOf returns a bit for each of the common platforms for which a file is built.
func platformsOf(f *decl.File) uint {
	if bits, isKnown := f.Module.Syntax.(uint); isKnown {
		return bits
	}
	var bits uint
	for i, tags := range common {
		if isBuiltWith(f, tags) {
			bits |= 1 << i
		}
	}
	if bits == 0 {
		bits = elsewhere
	}
	f.Module.Syntax = bits
	return bits
}

func isBuiltWith(f *decl.File, tags []string) bool {
	words := strings.Split(strings.TrimSuffix(path.Base(f.Path), ".go"), "_")
	for i := len(words) - 1; i >= max(1, len(words)-2) && slices.Contains(suffixes, words[i]); i-- {
		if !slices.Contains(tags, words[i]) {
			return false
		}
	}
	isSet := func(tag string) bool {
		return slices.Contains(tags, tag) || strings.HasPrefix(tag, "go1.") || tag == "cgo" || tag == "gc"
	}
	for line := range strings.Lines(f.Text[:f.Module.At]) {
		condition, err := constraint.Parse(strings.TrimSpace(line))
		if err == nil && !condition.Eval(isSet) {
			return false
		}
	}
	return true
}

// available finds a name that is gone from a common platform, though others keep it.
func available(old, new *header.Standing, o *header.Outcome) {
	var bits [2]uint
	for side, standing := range [...]*header.Standing{old, new} {
		for _, d := range standing.Bound {
			if d.Kind == decl.Module {
				return
			}
			bits[side] |= platformsOf(d.File)
		}
	}
	var lost []string
	for i, tags := range common {
		if bits[0]&^bits[1]&(1<<i) != 0 {
			lost = append(lost, "!("+tags[0]+" && "+tags[1]+")")
		}
	}
	if lost != nil {
		o.Add(header.MayBreak, header.Reason{Kind: header.NewCondition, Detail: strings.Join(lost, " && ")})
	}
}
