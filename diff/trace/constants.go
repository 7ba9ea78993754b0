package trace

import (
	"strconv"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/role"
	"diffpress/diff/token"
)

// A constant is a name whose value a compiler may write in its place.
type constant struct{ name, value string }

// enumsOf returns the members of a release's TypeScript enums that have a plain value.
func (b *Builds) enumsOf(release *tree.Tree) map[constant]bool {
	constants := map[constant]bool{}
	for _, file := range release.Files {
		if role.Runs(file) != token.JavaScript && hasWord(file.Text, "enum ") && b.isScript(file, nil) {
			addEnums(constants, diff.NewSource(file))
		}
	}
	return constants
}

func hasWord(text, word string) bool {
	for range token.Occurrences(text, word) {
		return true
	}
	return false
}

func addEnums(constants map[constant]bool, source *diff.Source) {
	done := 0
	for at := range token.Occurrences(source.Text, "enum") {
		if at < done || token.KindAt(source.Spans(), at) != token.Keyword {
			continue
		}
		body, _, _ := strings.Cut(source.Text[at:], "}")
		done = at + len(body)
		atoms := appendAtoms(nil, source, at, done)
		next := "0"
		for i := 1; i < len(atoms); i++ {
			if !atoms[i-1].is("{", ",") {
				continue
			}
			if i+2 < len(atoms) && atoms[i+1].is("=") {
				next = atoms[i+2].key
			}
			constants[constant{atoms[i].key, next}] = true
			if value, err := strconv.Atoi(next); err == nil {
				next = strconv.Itoa(value + 1)
			}
		}
	}
}

// declaredConstants returns each "const name = value" among some atoms.
func declaredConstants(atoms []atom) map[constant]bool {
	constants := map[constant]bool{}
	for i := 3; i < len(atoms); i++ {
		if atoms[i].kind >= number && atoms[i-1].is("=") && atoms[i-3].is("const") {
			constants[constant{atoms[i-2].key, atoms[i].key}] = true
		}
	}
	return constants
}

// constantsOf returns the test for the constants that a build may have in place of their names.
func (t *tracer) constantsOf(sources excerpt) func(diff.Side, constant) bool {
	var declared [2]map[constant]bool
	return func(side diff.Side, c constant) bool {
		if declared[side] == nil {
			declared[side] = declaredConstants(sources[side])
		}
		return declared[side][c] || t.enums[side]()[c]
	}
}
