package python

import (
	"slices"
	"strings"

	"diffpress/diff/outline/internal/decl"
	"diffpress/diff/outline/internal/header"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// A method that calls super().__init__(**kwargs), or the like, takes the keywords of its base's method too.
// Its header does not show them, and stays the same when the base loses one.

// addForwarded gives a header the keywords that reach the methods of its bases, one after another.
func addForwarded(in *header.Context, h *header.Header) {
	taken := map[string]bool{} // on the way, so that no caller's keyword of that name gets further
	method, params := in.Decl, h.Params
	for range syntax.Deepest {
		call, isThere := forwardingIn(in.Release, method, params)
		if !isThere {
			break
		}
		for _, p := range params {
			taken[p.Name] = true
		}
		for _, keyword := range call.keywords {
			taken[keyword] = true
		}
		h.Forwards = true
		method = call.callee
		params = ownHeader(&header.Context{Release: in.Release, Decl: method}).Params
		for position, p := range params {
			isSupplied := p.Passed == header.EitherWay && position < call.positional
			if p.IsKeyword() && !isSupplied && !taken[p.Name] {
				h.Forwarded = append(h.Forwarded, header.Param{Name: p.Name, Passed: header.ByName, Optional: true})
			}
		}
	}
	if rest, isThere := restOfKeywords(params); isThere && h.Forwards { // the last of them takes any keyword
		h.Forwarded = append(h.Forwarded, rest)
	}
}

func restOfKeywords(params []header.Param) (rest header.Param, isThere bool) {
	at := slices.IndexFunc(params, func(p header.Param) bool { return p.Passed == header.RestByName })
	if at < 0 {
		return header.Param{}, false
	}
	return params[at], true
}

// A forwarding is a call that passes the rest of a method's keywords on, with the arguments that it gives itself.
type forwarding struct {
	callee     *decl.Decl
	positional int
	keywords   []string
}

// forwardingIn finds the call of a base's method of the same name that gets a method's **kwargs.
func forwardingIn(r *decl.Release, method *decl.Decl, params []header.Param) (call forwarding, isThere bool) {
	rest, hasRest := restOfKeywords(params)
	if !method.Forwards || !hasRest || !r.Spend(1+(method.End-method.HeadEnd)/64) {
		return forwarding{}, false
	}
	f := method.File
	cursor := f.Cursor()
	name := cursor.PieceAt(method.At).Text
	for at := range token.Occurrences(f.Text[method.HeadEnd:method.End], "."+name+"(") {
		dot := cursor.PieceAt(method.HeadEnd + at)
		if !dot.Is(".") { // it stands in a comment or a string
			continue
		}
		arguments := f.List(f.Next(dot.End+len(name), method.End))
		if len(arguments) == 0 || f.TextOf(arguments[len(arguments)-1]) != rest.Name || !r.Spend(len(arguments)) {
			continue
		}
		call = givenBy(arguments)
		receiver := cursor.Previous(dot)
		if receiver.IsWord() { // Base.__init__(self, ...)
			call.positional--
		}
		call.callee = inheritedMethod(r, method, receiver)
		if call.callee != nil {
			return call, true
		}
	}
	return forwarding{}, false
}

func givenBy(arguments []syntax.Run) (call forwarding) {
	for _, argument := range arguments {
		if argument.At(1).Is("=") {
			call.keywords = append(call.keywords, argument[0].Text)
		} else if !argument.Starts("*") {
			call.positional++
		}
	}
	return call
}

// inheritedMethod returns the method that another overrides, in the base that a call names by its last word.
// After super(), that is the first base which has one.
func inheritedMethod(r *decl.Release, method *decl.Decl, receiver token.Piece) *decl.Decl {
	class := method.Parent
	before := method.File.Text[method.HeadEnd:receiver.End]
	isSuper := !receiver.IsWord() && strings.HasSuffix(before[:max(0, strings.LastIndexByte(before, '('))], "super")
	for _, base := range class.Bases {
		isNamed := len(base.Path) > 0 && receiver.Is(base.Path[len(base.Path)-1])
		if !isSuper && !isNamed {
			continue
		}
		// Overloads come before the method that runs.
		for _, d := range slices.Backward(r.Within(r.Follow(class, base)).Get(method.Name).Decls) {
			if d.Kind.IsCalled() {
				return d
			}
		}
	}
	return nil
}
