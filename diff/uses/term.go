package uses

import (
	"sort"
	"strings"

	"diffpress/diff/outline"
)

// A term says how a value or a type is reached. The nil term is one of which nothing is known.
type term struct {
	step step
	of   *term
	word string // of a module, a variable, a member or a parameter

	at    int    // a variable's offset, or a parameter's position
	scope *scope // in which a variable is sought
	file  *file
	own   *own
}

// A step is the last part of the way to a term.
type step uint8

const (
	packageModule  step = iota // a module from outside the project
	ownModule                  // a file of the project
	ownDeclaration             // a class or a function of the project
	literal                    // a string, a number or a list
	variableStep
	memberStep
	resultStep    // what a call gives
	parameterStep // what a call takes
	instanceStep  // a value of a type
	enteredStep   // what Python's "with" gives, by the method that is its word
	partStep      // something that a pattern takes out of a value of a type
	doubtStep     // the same thing, where the code provides for its absence
)

func (t *term) then(s step, word string) *term { return &term{step: s, of: t, word: word} }

func (t *term) member(word string) *term { return t.then(memberStep, word) }
func (t *term) result() *term            { return t.then(resultStep, "") }

func (t *term) instance() *term {
	if t == nil {
		return nil
	}
	return t.then(instanceStep, "")
}

func (t *term) parameter(position int, keyword string) *term {
	return &term{step: parameterStep, of: t, word: keyword, at: position}
}

// An own is a class, a struct or a function that the reader's code declares.
type own struct {
	members *scope // nil for a function
	bases   []*term
	result  *term // of a function whose result's type is written
	name    string
	file    *file
}

func (o *own) term() *term { return &term{step: ownDeclaration, own: o} }

// A site is a place where a name stands, and what the code does with it there.
type site struct {
	term   *term
	offset int
	use    outline.Use

	keywords    []int // the offsets of use.Named, in a call
	implementer *term // a value that has to implement the term, in a language that does not say so
	isGuarded   bool  // the code provides for a failure here
	isKey       bool  // of a literal, whose name says little unless the type is known to be the package's
	isInPath    bool  // it follows "::", and so is taken from no value
	isPassing   bool  // it is only imported, or leads on to a member: all that matters is that it exists
}

// A scope is the names of a block, a function or a class.
type scope struct {
	parent     *scope
	variables  map[string][]*variable // in the order in which they start to hold
	methods    map[string][]string    // by their type, those of its variables that are named "T.m"
	stars      []*term                // whose members are names here too
	isFunction bool
	isClass    bool
}

// A variable is a name, with all that it is ever given.
type variable struct {
	from    int // the offset from which it holds
	values  []*term
	hasType bool // its one value is its written type, whatever is assigned
}

// declare returns the scope's variable of this name that holds from an offset on, and adds it if need be.
// With the offset 0 it holds in all of the scope.
func (s *scope) declare(word string, from int) *variable {
	if s.variables == nil {
		s.variables = map[string][]*variable{}
		s.methods = map[string][]string{}
	}
	known := s.variables[word]
	if len(known) > 0 && known[len(known)-1].from >= from {
		return known[len(known)-1]
	}
	if typ, method, isMethod := strings.Cut(word, "."); isMethod {
		s.methods[typ] = append(s.methods[typ], method)
	}
	v := &variable{from: from}
	s.variables[word] = append(known, v)
	return v
}

// addStar brings the members of a term into the scope. Every free name is sought in each, so their number is bounded.
func (s *scope) addStar(t *term) {
	const mostStars = 100
	if len(s.stars) < mostStars {
		s.stars = append(s.stars, t)
	}
}

// own returns the scope's own variable of this name at an offset, or nil.
func (s *scope) own(word string, offset int) *variable {
	known := s.variables[word]
	later := sort.Search(len(known), func(i int) bool { return known[i].from > offset })
	if later == 0 {
		return nil
	}
	return known[later-1]
}

// find returns the variable that a name stands for at an offset, from the inside out, or nil.
func (s *scope) find(word string, offset int) *variable {
	for ; s != nil; s = s.parent {
		if v := s.own(word, offset); v != nil {
			return v
		}
	}
	return nil
}

// function returns the innermost scope that is a whole function's or the file's.
func (s *scope) function() *scope {
	for !s.isFunction {
		s = s.parent
	}
	return s
}

func (v *variable) assign(value *term) {
	if !v.hasType {
		v.values = append(v.values, value)
	}
}

// define gives the variable its type if one is written, and else its value.
func (v *variable) define(typ, value *term) {
	if typ == nil {
		v.assign(value)
		return
	}
	v.values = []*term{typ.instance()}
	v.hasType = true
}
