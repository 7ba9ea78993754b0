package pkginfo

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"diffpress/content/ecosystem"
	"diffpress/content/pkginfo/license"
)

// A marker is the condition of a Python requirement, in one spelling.
type marker struct {
	text       string
	needsExtra bool
}

func parseMarker(text string) marker {
	text = strings.Join(strings.Fields(spacedOperators().Replace(text)), " ")
	if !strings.Contains(text, " or ") {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "(", ""), ")", "")
	}
	// Under "or", a marker can hold without the extra.
	lacksExtra := func(alternative string) bool { return !strings.Contains(alternative, `extra == "`) }
	return marker{Abridged(text), !slices.ContainsFunc(license.SplitOutsideBrackets(text, " or "), lacksExtra)}
}

var spacedOperators = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("'", `"`, "==", " == ", "!=", " != ", "<=", " <= ", ">=", " >= ", "<", " < ", ">", " > ")
})

// addRequirement splits e.Value, "name[extras] specifiers ; marker", and spells it in one way,
// so that another version of the packaging tool changes nothing.
func (r *reading) addRequirement(e Entry, scope Scope) {
	var condition string
	e.Value, condition, _ = strings.Cut(e.Value, ";")
	r.addRequirementIf(parseMarker(condition), e, scope)
}

func (r *reading) addRequirementIf(m marker, e Entry, scope Scope) {
	if m.needsExtra {
		scope = ForOptional
	}
	text := strings.TrimSpace(e.Value)
	end := strings.IndexAny(text+" ", " \t\n[(<>=!~@")
	e.Kind = Dependency
	e.Scope = scope
	e.Name = ecosystem.PyPI.Normalize(text[:end])
	if e.Name == "" {
		if text != "" { // no installer takes it, but its arrival is a change all the same
			e.Name = Abridged(text)
			e.Value = "a requirement without a name"
			r.add(e)
		}
		return
	}
	versions := strings.TrimSpace(text[end:])
	extras := ""
	if closing := strings.IndexByte(versions, ']'); strings.HasPrefix(versions, "[") && closing > 0 {
		extras = "[" + sortedSpecifiers(versions[1:closing]) + "] "
		versions = strings.TrimSpace(versions[closing+1:])
	}
	if address, direct := strings.CutPrefix(versions, "@"); direct {
		e.Source = strings.TrimSpace(address)
	}
	e.Value = extras + cmp.Or(e.Source, sortedSpecifiers(versions), "*")
	e.Automatic = scope != ForOptional
	if m.text != "" {
		e.Value += "; " + m.text
	}
	r.add(e)
}

func sortedSpecifiers(text string) string {
	parts := strings.Split(strings.Trim(strings.Join(strings.Fields(text), ""), "()"), ",")
	// Lower bounds first, as people write them.
	slices.SortFunc(parts, func(a, b string) int {
		return cmp.Or(strings.Count(b, ">")-strings.Count(a, ">"), cmp.Compare(a, b))
	})
	return strings.Join(parts, ",")
}
