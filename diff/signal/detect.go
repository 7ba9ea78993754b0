package signal

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"
	"sync"

	"diffpress/diff"
	"diffpress/diff/lines"
	"diffpress/diff/token"
)

// A clue is something that a detector saw in a text. It becomes a finding
// if it touches changed text and the old version has no clue of the same identity.
type clue struct {
	identity
	item       string // how the message names it
	start, end int
	place      diff.Place // where the report shows it, once that is known
}

// An identity says which clues are the same thing. All ways to start a process are one;
// each host is its own.
type identity struct {
	topic *topic
	key   string
}

// A detector looks at the place where its trigger stands.
type detector func(s *scanner, at int, trigger string)

// A scanner runs the detectors over parts of one program.
type scanner struct {
	*program
	report func(clue) (more bool)
	done   bool
	// Triggers before these offsets have been dealt with as part of an earlier one.
	sinksFrom, shapesFrom int
	lastSink              string
	hexNames              map[string]bool
}

func (s *scanner) note(t *topic, key, item string, start, end int) {
	s.done = s.done || !s.report(clue{identity: identity{t, key}, item: item, start: start, end: end})
}

// A vocabulary is the tables of one dialect, ready for use.
type vocabulary struct {
	triggers matcher[detector]
	decoders matcher[struct{}]
	rules    map[string][]*rule
}

// vocabularies are built on first use, since most runs meet one or two dialects.
var vocabularies [dialectCount]struct {
	once sync.Once
	*vocabulary
}

func (d dialect) vocabulary() *vocabulary {
	slot := &vocabularies[bits.TrailingZeros16(uint16(d))]
	slot.once.Do(func() { slot.vocabulary = newVocabulary(d) })
	return slot.vocabulary
}

func newVocabulary(d dialect) *vocabulary {
	v := &vocabulary{rules: map[string][]*rule{}}
	add := func(phrases string, detect detector) {
		for phrase := range strings.FieldsSeq(phrases) {
			v.triggers.add(phrase, detect)
		}
	}
	for i := range rules {
		for name := range strings.FieldsSeq(rules[i].names) {
			if rules[i].in == d {
				if v.rules[name] == nil {
					add(name, (*scanner).name)
				}
				v.rules[name] = append(v.rules[name], &rules[i])
			}
		}
	}
	add(lookups[d], (*scanner).lookup)
	for name := range strings.FieldsSeq(decoders[d]) {
		v.decoders.add(name, struct{}{})
	}
	for _, file := range secretFiles {
		v.triggers.add(file, (*scanner).secretFile)
	}
	add(secretEndings, (*scanner).secretVariable)
	add("process.env os.environ ENV.to_ os.Environ", (*scanner).wholeEnvironment)
	switch d {
	case js:
		add("![]+ +[]] +[])", (*scanner).bracketCode)
		add("p,a,c,k,e,", (*scanner).packer)
		add("javascript;base64,", (*scanner).encodedModule)
	case python:
		add("__pyarmor__", (*scanner).packer)
	case shell:
		add(decoders[shell], (*scanner).decodingPipe)
	}
	if d&(js|python|ruby) != 0 {
		for _, digit := range hexDigits {
			add("_0x"+string(digit), (*scanner).hexName)
		}
	}
	return v
}

// scan runs every detector over a range of bytes.
func (s *scanner) scan(within lines.Range) {
	if s.dialect != settings {
		s.dialect.vocabulary().triggers.find(s.Text, within.Start, within.End, func(at int, trigger string, detect detector) bool {
			detect(s, at, trigger)
			return !s.done
		})
		s.escapedText(within)
		s.invisibleCharacters(within)
		s.pushedAside(within)
	}
	if s.dialect == ruby {
		s.backticks(within)
	}
}

// name applies the rules for a trigger that is a word of code or a whole string.
func (s *scanner) name(at int, trigger string) {
	// In eval(eval(eval(... the outermost has said all there is to say.
	if !token.StandsAlone(s.Text, at, at+len(trigger)) || at < s.sinksFrom && trigger == s.lastSink {
		return
	}
	word := token.Piece{Text: trigger, Start: at, End: at + len(trigger)}
	switch found := s.PieceAt(at); {
	case found.Kind.IsProse():
	case !found.IsQuoted():
		s.apply(word)
	case moduleName(found.Text) == trigger, s.dialect == python && strings.HasPrefix(found.Text, trigger+"."):
		found.Text = trigger
		s.apply(found)
	case s.dialect == shell && strings.HasSuffix(s.Before(at, 2), "$("):
		s.apply(word)
	}
}

// lookup applies the rules to a name that is spelt so that no trigger sees it.
func (s *scanner) lookup(at int, trigger string) {
	if !token.StandsAlone(s.Text, at, at+len(trigger)) || s.SpanAt(at).Kind.IsProse() || s.SpanAt(at).Kind.IsQuoted() {
		return
	}
	first := s.Next(token.Piece{End: at + len(trigger)})
	if trigger == "getattr(" {
		for i := 0; i < 8 && !s.Previous(first).Is(","); i++ {
			first = s.Next(first)
		}
	}
	if name := s.constant(first); name.Text != "" && name.Text != first.Text {
		name.Text = moduleName(name.Text)
		s.apply(name)
	}
}

func (s *scanner) apply(name token.Piece) {
	for _, r := range s.dialect.vocabulary().rules[name.Text] {
		item, applies := s.matches(r, name)
		if !applies {
			continue
		}
		if r.topic != nil {
			s.note(r.topic, "", item, name.Start, name.End)
		}
		if r.sink {
			s.sink(name)
		}
	}
}

// matches reports whether name is used as the rule says, and how to call it in a message.
func (s *scanner) matches(r *rule, name token.Piece) (item string, applies bool) {
	if r.usage == imported {
		// Nothing else is called child_process, however the string gets to a loader.
		particular := name.Text == "child_process" && name.IsQuoted() && s.Previous(name).Is("=", "(") && !s.Previous(s.Previous(name)).Is("has", "includes", "=", "==", "!")
		return name.Text, (particular || s.isImported(name)) && !slices.ContainsFunc(strings.Fields(r.unless), s.contains)
	}
	owner := s.owner(name)
	if name.IsQuoted() && owner == unknownOwner {
		return "", false
	}
	switch r.usage {
	case member:
		for module := range strings.FieldsSeq(r.owners) {
			if owner == module || owner != unknownOwner && s.isAlias(owner, module) && (owner != "" || s.Next(name).Is("(", "::")) {
				return module + cmp.Or(separators[s.dialect], ".") + name.Text, true
			}
		}
		return "", false
	case global:
		indexed := name.IsQuoted() && name.Text == "eval" && s.Next(s.Next(name)).Is("(") // whatever["eval"](x)
		return name.Text, (owner == "" && !s.shadows(name.Text) || s.isGlobalObject(owner) || indexed) && s.isUsed(name)
	case called:
		start, _, isCalled := s.arguments(name)
		return name.Text, isCalled && !s.isDefinition(name) && !s.Next(token.Piece{End: start}).Is("&") // Ruby's block
	}
	return name.Text, !s.isDefinition(name)
}

var separators = map[dialect]string{rust: "::"}

func (s *scanner) isGlobalObject(owner string) bool {
	if owner == "self" {
		return s.dialect == js && !s.contains("self = this")
	}
	return slices.Contains(strings.Fields(globalObjects), owner) || s.dialect == python && owner != "" && s.isAlias(owner, "builtins")
}

// shadows reports whether the file has a function of its own with a built-in's name.
func (s *scanner) shadows(name string) bool {
	return name == "fetch" && s.contains("function fetch(") || s.dialect == ruby && s.contains("def "+name+"(")
}

// isUsed reports whether a built-in is called, or is given another name to be called by.
func (s *scanner) isUsed(name token.Piece) bool {
	start, end, isCalled := s.arguments(name)
	if !isCalled {
		renamed := s.Previous(name).Is("=", ".", "[") && !s.Next(name).Is(".", "=", ",") || s.Next(name).Is("as")
		return renamed && (name.Text == "eval" || name.Text == "exec" && s.dialect == python)
	}
	// Function("return this") is the old way to find the global object.
	return !s.isDefinition(name) && (name.Text != "Function" || s.Next(token.Piece{End: start}).Text != "return this" && end-start > 1)
}

// backticks finds Ruby's two literals that run a command.
func (s *scanner) backticks(within lines.Range) {
	for _, opener := range []string{"`", "%x"} {
		for at := range token.Occurrences(s.Text[within.Start:within.End], opener) {
			at += within.Start
			span := s.SpanAt(at)
			opens := span.Kind == token.String && int(span.Start) == at
			if opens || opener == "`" && span.Kind == token.Plain && !token.HasAnySuffix(s.Before(at, 4), "$", ":", "def ") {
				s.note(processes, "", "a command literal", at, at+1)
			}
		}
	}
}
