package uses

import (
	"slices"

	"diffpress/diff/syntax"
)

func (e *evaluator) member(of value, word string) value {
	switch of.kind {
	case named:
		if word == "__init__" && of.isInstance { // as in super().__init__(a), which takes what the class does
			return value{kind: named, name: of.name, isDoubtful: of.isDoubtful}
		}
		member := of.name.Member(word)
		if !member.Exists() && e.hasTraits {
			member = of.name.Member(word + "!")
		}
		if !member.Exists() || e.wrapperWords[word] && (of.isInstance || e.isDynamic && !of.name.IsModule()) {
			return value{}
		}
		return value{kind: named, name: member, isOnValue: of.isInstance || of.isOnValue, isDoubtful: of.isDoubtful}
	case declared:
		return e.ownMember(of, word)
	case wholeFile:
		exports := of.file.walked().exports
		if found := exports.find(word, 0); found != nil {
			return e.variable(found)
		}
		return e.amongStars(exports, word)
	case foreign:
		if !of.isInstance {
			return of
		}
	}
	return value{}
}

// ownMember seeks a member in one of the reader's classes, and then in its bases.
func (e *evaluator) ownMember(of value, word string) value {
	class := of.own
	if class.members == nil || e.depth > syntax.Deepest {
		return value{}
	}
	v := class.members.own(word, 0)
	if v == nil && class.file != nil {
		v = class.file.folderScope().own(class.name+"."+word, 0)
	}
	if v != nil {
		return e.variable(v)
	}
	key := ownMember{of, word}
	found, isKnown := e.members[key]
	if !isKnown {
		e.members[key] = value{}
		e.depth++
		found = e.inherited(of, word)
		e.depth--
		e.members[key] = found
	}
	return found
}

func (e *evaluator) inherited(of value, word string) (found value) {
	class := of.own
	for _, base := range class.bases[:min(len(class.bases), syntax.Deepest)] {
		inherited := e.value(base)
		inherited.isInstance = of.isInstance
		if found = e.member(inherited, word); found.kind == named || found.kind == declared {
			break
		}
	}
	// Another base may have the member too.
	found.isDoubtful = found.isDoubtful || len(class.bases) > 1 && slices.ContainsFunc(class.bases, func(base *term) bool {
		return e.value(base).kind != named
	})
	return found
}

func (e *evaluator) result(of value, callee *term) value {
	switch {
	case of.kind == named && of.isInstance:
		return value{kind: fromPackage}
	case of.isInstance:
	case of.kind == named:
		return instanceOf(of.name.Result(), of)
	case of.kind == declared && of.own.members != nil:
		of.isInstance = true
		return of
	case of.kind == declared:
		return e.value(of.own.result)
	case of.kind == foreign && isCapitalised(callee.word) && e.isDynamic: // a class
		return value{kind: foreign, isInstance: true}
	}
	return value{}
}

// entered returns what a context manager gives. Most give themselves, which is assumed where they do not say.
func (e *evaluator) entered(manager value, t *term) value {
	method := e.member(manager, t.word)
	given := e.result(method, t)
	if given.kind == fromPackage && manager.kind == named {
		manager.isDoubtful = true
		return manager
	}
	return given
}
