package header

import "slices"

// This file says which parameters the arguments of one call reach.

// Find returns the parameter that an argument reaches, by its name if it has one and else by its position, or -1.
func Find(params []Param, position int, name string) int {
	rest := RestByName
	if name == "" {
		rest = RestByPosition
		if position >= 0 && position < len(params) && params[position].Passed <= EitherWay {
			return position
		}
	} else if at := indexOf(params, name); at >= 0 && params[at].IsKeyword() {
		return at
	}
	return slices.IndexFunc(params, func(p Param) bool { return p.Passed == rest })
}

// HasKeyword reports whether a keyword has a parameter of its own.
func HasKeyword(params []Param, name string) bool {
	at := indexOf(params, name)
	return at >= 0 && params[at].IsKeyword()
}

// Binds reports whether each argument of a call reaches a parameter, and each required parameter gets one.
func Binds(params []Param, positional int, named []string) bool {
	isGiven := make([]bool, len(params))
	give := func(at int) bool {
		if at < 0 || isGiven[at] && params[at].Passed < RestByPosition {
			return false
		}
		isGiven[at] = true
		return true
	}
	for position := range positional {
		if !give(Find(params, position, "")) {
			return false
		}
	}
	for _, name := range named {
		if !give(Find(params, -1, name)) {
			return false
		}
	}
	for at, p := range params {
		if !p.Optional && !isGiven[at] {
			return false
		}
	}
	return true
}

// Shifts reports whether one of a call's positional arguments reaches another parameter than it did.
func Shifts(old, new []Param, positional int) bool {
	for position := range positional {
		before, after := Find(old, position, ""), Find(new, position, "")
		if before < 0 || after < 0 {
			return true
		}
		if p, q := old[before], new[after]; p.Name != q.Name && !isRenamed(p, q, old, new) {
			return true
		}
	}
	return false
}

// isRenamed tells a parameter that has another name from another one in its place. Neither name may stand
// anywhere in the other list, and the default has to stay.
func isRenamed(p, q Param, old, new []Param) bool {
	if p.Passed == RestByPosition || q.Passed == RestByPosition {
		return p.Passed == q.Passed
	}
	keepsDefault := !p.Optional || p.Default == q.Default
	return keepsDefault && indexOf(new, p.Name) < 0 && indexOf(old, q.Name) < 0
}
