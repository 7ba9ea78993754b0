package trace

import (
	"slices"
	"strconv"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/token"
)

// A constant is a name whose value a compiler may write in its place.
type constant struct{ name, value string }

// enumConstants returns the members of a TypeScript file's enums that have a plain value.
func enumConstants(file *tree.File) map[constant]bool {
	if file == nil || !strings.Contains(file.Text, "enum ") {
		return nil
	}
	constants, source, done := map[constant]bool{}, diff.NewSource(file), 0
	for at := range token.Occurrences(file.Text, "enum") {
		if at < done || token.KindAt(source.Spans(), at) != token.Keyword {
			continue
		}
		body, _, _ := strings.Cut(file.Text[at:], "}")
		done = at + len(body)
		atoms, next := appendAtoms(nil, source, at, done), "0"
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
	return constants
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

// constantsOf returns the test for the constants of a build's sources, which it reads when first asked.
func constantsOf(sources []*script, changed excerpt) func(diff.Side, constant) bool {
	const fileLimit = 64
	var known [2][]map[constant]bool
	return func(side diff.Side, c constant) bool {
		if known[side] == nil {
			known[side] = append(known[side], declaredConstants(changed[side]))
			for _, s := range sources {
				if s.typed && len(known[side]) < fileLimit && len(s.enums[side]()) > 0 {
					known[side] = append(known[side], s.enums[side]())
				}
			}
		}
		return slices.ContainsFunc(known[side], func(constants map[constant]bool) bool { return constants[c] })
	}
}
