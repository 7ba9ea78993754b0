package trace

import (
	"crypto/sha256"
	_ "embed"
	"fmt"
	"strings"

	"diffpress/diff"
	"diffpress/diff/token"
)

// knownHelpers has a line for each helper function that tsc and esbuild write into their output:
// its name and a digest of its tokens. TestHelpers prints the lines that a newer compiler needs.
//
//go:embed helpers.txt
var knownHelpers string

// helperAt returns the line of knownHelpers for a "var __name = ...;" that starts the atoms, and how many it has.
func helperAt(atoms []atom) (line string, count int) {
	const longest = 1000
	if len(atoms) < 2 || !atoms[0].is("var") || !strings.HasPrefix(atoms[1].text, "__") {
		return "", 0
	}
	digest := sha256.New()
	depth := 0
	for i := range min(len(atoms), longest) {
		a := &atoms[i]
		text := a.text
		if a.kind == name && !a.member { // it is renumbered where the code has the same name
			text = strings.TrimRight(text, "0123456789")
		}
		fmt.Fprintf(digest, "%d %s", len(text), text)
		if a.kind == mark {
			depth += token.BracketStep(a.text[0])
		}
		if depth == 0 && a.is(";") {
			return fmt.Sprintf("%s %x\n", atoms[1].text, digest.Sum(nil)[:16]), i + 1
		}
	}
	return "", min(len(atoms), longest)
}

// exemptHelpers marks the known helpers. An old one counts only if it is gone, or gave way to another.
func (x *excerpt) exemptHelpers() {
	for _, side := range [...]diff.Side{diff.New, diff.Old} {
		for i, atoms := 0, x[side]; i < len(atoms); {
			line, count := helperAt(atoms[i:])
			helper := atoms[i : i+count]
			i += max(count, 1)
			if line == "" || !strings.Contains(knownHelpers, line) {
				continue
			}
			if name := &helper[1]; side == diff.New || name.changed() || x[diff.New][name.twin].proof == exempt {
				for at := range helper {
					helper[at].proof = exempt
				}
			}
		}
	}
}
