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

// typed writes a descriptor to follow a name: ": int" for a field, "(int, long): void" for a method.
func typed(descriptor string) string {
	var text strings.Builder
	rest, isMethod := strings.CutPrefix(descriptor, "(")
	for separator := "("; isMethod; separator = ", " {
		var parameter string
		if after, closed := strings.CutPrefix(rest, ")"); closed {
			text.WriteString(strings.TrimSuffix(separator, ", ") + ")")
			rest = after
			break
		} else if parameter, rest = javaType(rest); parameter == "" {
			break
		}
		text.WriteString(separator)
		text.WriteString(parameter)
	}
	if result, rest := javaType(rest); result != "" && rest == "" {
		return text.String() + ": " + result
	}
	return " " + strconv.Quote(descriptor)
}
