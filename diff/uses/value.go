package uses

import (
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/diff/outline"
)

// A value is what a term stands for, as far as one package is concerned.
type value struct {
	kind valueKind
	name outline.Name
	own  *own
	file *file

	isInstance bool // it is a value of the type, and not the type
	isOnValue  bool // it is a member that was taken from a value
	isHeld     bool // a variable holds it, and so does not name it
	isDoubtful bool // the code provides for its absence, or it may be something else after all
}

type valueKind uint8

const (
	unknown     valueKind = iota
	fromPackage           // the package gave it or takes it, and the outline does not know its type
	foreign               // built in, or another package's
	named                 // a name of the package
	declared              // a class or a function of the reader's
	wholeFile             // one of the reader's modules
)

// An evaluator works out the values of terms for one package, each of them once.
type evaluator struct {
	*language
	aliases   map[string]string // as in Code
	outline   *outline.Interface
	terms     map[*term]value
	variables map[*variable]value
	members   map[ownMember]value
	depth     int // of bases within bases
}

type ownMember struct {
	owner value
	word  string
}

func (e *evaluator) value(t *term) value {
	if t == nil {
		return value{}
	}
	v, isKnown := e.terms[t]
	if !isKnown {
		e.terms[t] = value{} // which is what a term that leads back to itself finds
		v = e.evaluate(t)
		e.terms[t] = v
	}
	return v
}

func (e *evaluator) evaluate(t *term) value {
	of := e.value(t.of)
	switch t.step {
	case packageModule:
		return e.module(t.word)
	case ownModule:
		return value{kind: wholeFile, file: t.file}
	case ownDeclaration:
		return value{kind: declared, own: t.own}
	case literal:
		return value{kind: foreign, isInstance: true}
	case variableStep:
		return e.lookUp(t)
	case memberStep:
		return e.member(of, t.word)
	case resultStep:
		return e.result(of, t.of)
	case parameterStep:
		if of.kind != named || of.isInstance {
			return value{}
		}
		return instanceOf(of.name.Parameter(t.at, t.word), of)
	case instanceStep:
		of.isInstance = true
	case enteredStep:
		return e.entered(of, t)
	case partStep:
		if of.kind == named {
			return value{kind: fromPackage}
		}
		return value{}
	case doubtStep:
		of.isDoubtful = true
	}
	return of
}

func (e *evaluator) module(name string) value {
	if own, isAlias := e.aliases[packageOf(name)]; isAlias {
		name = own + strings.TrimPrefix(name, packageOf(name))
	}
	module := e.outline.Module(name)
	if !module.Exists() && e.ecosystem == ecosystem.NPM {
		module = e.outline.Module(typesPackage(name))
	}
	if !module.Exists() {
		return value{kind: foreign}
	}
	return value{kind: named, name: module}
}

// globals returns what a script's types add to the global scope, which code names with no import.
func (e *evaluator) globals() outline.Name {
	if e.ecosystem != ecosystem.NPM {
		return outline.Name{}
	}
	return e.outline.Module("")
}

// instanceOf returns a value of a type that one of the package's functions takes or gives.
func instanceOf(typ outline.Name, function value) value {
	if !typ.Exists() {
		return value{kind: fromPackage}
	}
	return value{kind: named, name: typ, isInstance: true, isDoubtful: function.isDoubtful}
}

// lookUp seeks a name in the scopes around it, in the files beside its own, and among what stars import.
func (e *evaluator) lookUp(t *term) value {
	found := t.scope.find(t.word, t.at)
	if found == nil && e.sharesFolder {
		found = t.file.folderScope().own(t.word, 0)
	}
	if found != nil {
		return e.variable(found)
	}
	crate, isCrate := crateOf(t.word)
	if isCrate && e.module(crate).kind == named {
		return e.module(crate)
	}
	if v := e.amongStars(t.scope, crate); v.kind == named {
		return v
	}
	if global := e.globals().Member(t.word); global.Exists() { // the runtime or another package may declare it too
		return value{kind: named, name: global, isDoubtful: true}
	}
	if !isCrate && crate != t.word { // a path through the reader's own crate
		return value{}
	}
	return value{kind: foreign}
}

// amongStars returns the package's name that a star import or a base brings into one of the scopes.
func (e *evaluator) amongStars(s *scope, word string) (found value) {
	hasOthers := false
	for ; s != nil && found.kind != named; s = s.parent {
		for _, star := range s.stars {
			from := e.value(star)
			hasOthers = hasOthers || from.kind != named
			if from.kind == named && found.kind != named && from.name.Member(word).Exists() {
				found = e.member(from, word)
			}
		}
	}
	found.isDoubtful = found.isDoubtful || hasOthers && e.isDynamic
	return found
}

// variable returns what all the values of a variable agree on.
func (e *evaluator) variable(v *variable) value {
	agreed, isKnown := e.variables[v]
	if isKnown {
		return agreed
	}
	e.variables[v] = value{}
	for i, t := range v.values {
		next := e.value(t)
		next.isHeld = next.isHeld || next.isOnValue
		next.isDoubtful = next.isDoubtful || agreed.isDoubtful
		agreed.isDoubtful = next.isDoubtful
		if i > 0 && next != agreed {
			agreed = value{}
			break
		}
		agreed = next
	}
	e.variables[v] = agreed
	return agreed
}
