package classfile

import (
	"slices"
	"strconv"
	"strings"

	"diffpress/diff/view/internal/raw"
)

// Names are written as in Java. One that could then be taken for another is quoted as it is stored.

const primitiveLetters = "BCDFIJSZV"

var primitives = []string{"byte", "char", "double", "float", "int", "long", "short", "boolean", "void"}

func memberName(name string) string {
	if strings.ContainsAny(name, ".:[") {
		return strconv.Quote(name)
	}
	return raw.Word(name)
}

func className(name string) string {
	if written, rest := javaType(name); strings.HasPrefix(name, "[") && written != "" && rest == "" {
		return written
	}
	if memberName(name) != name || slices.Contains(primitives, name) {
		return strconv.Quote(name)
	}
	return strings.ReplaceAll(name, "/", ".")
}

// javaType writes the first type of a descriptor, or returns "" if there is none.
func javaType(descriptor string) (written, rest string) {
	element := strings.TrimLeft(descriptor, "[")
	brackets := strings.Repeat("[]", len(descriptor)-len(element))
	if element == "" {
		return "", ""
	}
	if at := strings.IndexByte(primitiveLetters, element[0]); at >= 0 {
		return primitives[at] + brackets, element[1:]
	}
	name, rest, closed := strings.Cut(element[1:], ";")
	if element[0] != 'L' || !closed || strings.HasPrefix(name, "[") {
		return "", ""
	}
	return className(name) + brackets, rest
}

// Types writes a descriptor's parameters and its result as in Java. A field's has only a result,
// and one that is malformed has none.
func Types(descriptor string) (parameters []string, result string) {
	rest, isMethod := strings.CutPrefix(descriptor, "(")
	for isMethod && !strings.HasPrefix(rest, ")") {
		result, rest = javaType(rest)
		if result == "" {
			return nil, ""
		}
		parameters = append(parameters, result)
	}
	if isMethod {
		rest = rest[1:]
	}
	result, rest = javaType(rest)
	if rest != "" {
		return nil, ""
	}
	return parameters, result
}

// typed writes a descriptor to follow a name: ": int" for a field, "(int, long): void" for a method.
func typed(descriptor string) string {
	parameters, result := Types(descriptor)
	switch {
	case result == "":
		return " " + strconv.Quote(descriptor)
	case descriptor[0] == '(':
		return "(" + strings.Join(parameters, ", ") + "): " + result
	}
	return ": " + result
}
