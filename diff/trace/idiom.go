package trace

import (
	"slices"
	"strings"
	"sync"

	"diffpress/diff/imports"
)

// idioms are the ways in which compilers rewrite code, one to a line. They are read in sources and
// builds alike, so that both come to the same atoms.
//
// A word stands for an atom with that key. $a and $b stand for a name, the same one each time,
// $p for a private name, $f for a private method's, $E for an enum's, $t for a temporary, $n for a number,
// $s for a string and $m for a module's name. An atom then needs only a source change nearby, unless its
// word says otherwise: word→ stays as it is, word→key must be in order under that key, word→name as a
// name, word→+ must be listed, and word→- is exempt.
const idioms = `
void 0→undefined
! 0→true
! 1→false
( 0 ,
var→- $t→- ;→-
var→- $t→- ,→-
,→- $t→- ;→-
$t =
$a→ : $a ,
$a→ : $a }
$a→ : $b . $a ,
$a→ : $b . $a }
$a→ : function $a (→
$a→class = class→$a $a→-
$a→class = class→$a {
$a→class = class→$a extends→
) ==→?. null ? void 0 : $t
$a→ ==→?. null ? void 0 : $a
) ===→?. null || $t === void 0 ? void 0 : $t
$a→ ===→?. null || $a === void 0 ? void 0 : $a
) !=→?. null && $t .
$a→ !=→?. null && $a .
) ==→?. null || $t .
$a→ ==→?. null || $a .
) ==→?. null || ( $t = $t
$a→ ==→?. null || ( $t = $a
) ===→?. null || $t === void 0 || ( $t = $t
$a→ ===→?. null || $a === void 0 || ( $t = $a
) !=→?? null ? $t :
$a→ !=→?? null ? $a :
) !==→?? null && $t !== void 0 ? $t :
$a→ !==→?? null && $a !== void 0 ? $a :
privateGet ( this→ , $a→ )
privateSet ( this→ , $a→ ,→=
privateMethod ( this→ , $a , $b→ ) . call (→ this
privateAdd ( this , $a→+ )
privateAdd ( this , $a→+ , void 0 )
$f→ = function (→
$p→+ = new WeakMap ( )
$p→+ = new WeakSet ( )
typeof→ $a→ <→!== "u"→"undefined"
typeof→ $a→ >→=== "u"→"undefined"
$a→ [ "default" ]
$a→ . default
yield→await
return awaiter ( this , void 0 , void 0 , function * ( ) {
return awaiter ( this , arguments , void 0 , function * (
spreadValues (
spreadProps (
this . $a→+ = $a ;
$a [ $a [ $s→name ] =
= $n→ ] = $s→+
; $E [ $s→name ] =→
{ $E [ $s→name ] =→
require ( $m→+ )
$a→+ = interopDefaultLegacy ( $a )
$a→+ = interopNamespaceDefault ( $a )
$a = require ( $m→+ )
$a = $b ( require ( $m→+ )
exportStar ( require ( $m→+ ) , exports )
from $m→+
import $m→+
import $a→+ from $m→+
import $a→+ ,
import * as $a→+ from $m→+
export * from $m→+
var $a→+ = $a ;
const $a→+ = $a ;
exports . $a→+ = $a ;
exports . $a→+ = $b . $a ;
exports . $a→+ = exports
exports . default = $a→+ ;
exports . default = default ;
exports . default = void 0 ;
function interopRequireDefault ( $a ) { return $a && $a . esModule ? $a : { default : $a } ; }
exports . $a→+ = void 0 ;
$a→+ : ( ) => $a ,
$a→+ : ( ) => $a }
$a→+ : ( ) => $b . $a
$a→+ : ( ) => $b . default
var $a = { } ; export ( $a , {
module . exports = toCommonJS ( $a )
reExport ( $a , require ( $m→+ ) , module . exports )
Object . defineProperty ( exports , $s→+ , { enumerable : true , get : function ( ) { return importDefault ( $a ) . default ; } } )
Object . defineProperty ( exports , $s→+ , { enumerable : true , get : function ( ) { return $a . $b→+ ; } } )
Object . defineProperty ( exports , "__esModule" , { value : true } )
`

// A step is one word of an idiom.
type step struct {
	word    string
	quoted  bool
	rewrite bool
	into    string
}

// An idiom is looked for where its last fixed word other than a bracket stands, which is rare.
type idiom struct {
	steps   []step
	trigger int
	fixed   []fixedWord
}

// A fixedWord is enough of a step to rule out most atoms at a glance.
type fixedWord struct{ at, size, first uint8 }

func (i *idiom) couldFit(atoms []atom) bool {
	for _, word := range i.fixed {
		if key := atoms[word.at].key; len(key) != int(word.size) || key[0] != word.first {
			return false
		}
	}
	return true
}

// idiomTable lists the idioms by the first byte of their trigger.
var idiomTable = sync.OnceValue(func() (table *[256][]*idiom) {
	table = new([256][]*idiom)
	for line := range strings.Lines(strings.TrimSpace(idioms)) {
		i := new(idiom)
		for at, word := range strings.Fields(line) {
			var s step
			s.word, s.into, s.rewrite = strings.Cut(word, "→")
			s.quoted = s.word[0] == '"'
			s.word = strings.Trim(s.word, `"`)
			hasNone := at == 0 || i.steps[i.trigger].word[0] == '$'
			if s.word[0] != '$' && (hasNone || !strings.ContainsAny(s.word, "(){}[],;.")) {
				i.trigger = at
			}
			i.steps = append(i.steps, s)
			if s.word[0] != '$' {
				i.fixed = append(i.fixed, fixedWord{uint8(at), uint8(len(s.word)), s.word[0]})
			}
		}
		first := i.steps[i.trigger].word[0]
		table[first] = append(table[first], i)
	}
	return table
})

// readIdioms rewrites the atoms of one window. Where idioms overlap, the longest has the last word.
func readIdioms(atoms []atom) {
	type use struct {
		steps []step
		at    int
	}
	var uses []use
	table := idiomTable()
	for at := range atoms {
		if key := atoms[at].key; key != "" {
			for _, i := range table[key[0]] {
				start := at - i.trigger
				if start >= 0 && start+len(i.steps) <= len(atoms) && i.couldFit(atoms[start:]) && fits(i.steps, atoms[start:]) {
					uses = append(uses, use{i.steps, start})
				}
			}
		}
	}
	slices.SortStableFunc(uses, func(a, b use) int { return len(a.steps) - len(b.steps) })
	for _, u := range uses {
		rewrite(u.steps, atoms[u.at:])
	}
}

func fits(steps []step, atoms []atom) bool {
	var names [2]string
	for i, s := range steps {
		a := &atoms[i]
		fit := false
		switch s.word {
		case "$a", "$b":
			bound := &names[s.word[1]-'a']
			fit = a.kind == name && (*bound == "" || *bound == a.key)
			*bound = a.key
		case "$s", "$m":
			fit = a.kind == quoted
		case "$n":
			fit = a.kind == number
		case "$E":
			fit = a.kind == name && a.text[0]-'A' < 26
		case "$p":
			fit = a.kind == name && a.text[0] == '_'
		case "$f":
			fit = a.kind == name && strings.HasSuffix(a.text, "_fn")
		case "$t":
			fit = a.isTemporary()
		default:
			fit = a.key == s.word && (a.kind == quoted) == s.quoted
		}
		if !fit {
			return false
		}
	}
	return true
}

func rewrite(steps []step, atoms []atom) {
	first := stem(atoms[0].text)
	for i, s := range steps {
		switch a := &atoms[i]; {
		case !s.rewrite:
			a.proof = nearby
		case s.into == "-":
			a.proof = exempt
		case s.into == "+":
			a.proof = listed
			if s.word == "$m" {
				a.key = imports.ScriptStem(a.key)
			}
		case s.into == "name":
			a.kind = name
			a.key = stem(a.key)
		case s.into == "$a":
			a.key = first
			a.kind = name
			a.proof = inOrder
		case s.into != "":
			a.key = strings.Trim(s.into, `"`)
			a.kind = kindOf(s.into)
			a.proof = inOrder
		}
	}
}

func kindOf(key string) kind {
	if key[0] == '"' {
		return quoted
	} else if wordSize(key) > 0 {
		return keyword
	}
	return mark
}
