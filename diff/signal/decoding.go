package signal

import (
	"crypto/sha256"
	"slices"
	"strings"

	"diffpress/diff/token"
)

const (
	// flowReach is how many bytes before a sink its argument may have been decoded. A long
	// literal counts for nothing. Minified code reuses its short names, so they reach less far.
	flowReach, shortNameReach = 3000, 200
	// flowSteps is how many assignments are followed from a sink back to a decoder.
	flowSteps = 3
)

// sink reports a call that runs text, if that text comes from a decoder.
func (s *scanner) sink(name piece) {
	if name.start < s.sinksFrom {
		return
	}
	call := name
	start, end, called := s.arguments(name)
	if !called {
		if call = s.firstCallOfAlias(name); !call.exists() {
			return
		}
		start, end, _ = s.arguments(call)
	} else {
		s.sinksFrom, s.lastSink = end, name.text
	}
	first := s.next(piece{end: start})
	// A timer runs text too, but nearly always gets a function.
	if strings.HasPrefix(name.text, "set") && !first.is("atob", "Buffer", "String", "unescape") {
		s.sinksFrom = start
		return
	}
	end = s.commandEnd(first, end)
	if first.quoted && leadingEscapes(first.text) >= escapesNeeded {
		s.note(decodedCode, fingerprint(first.text), name.text+" on escaped text", call.start, end)
	}
	flow := flow{program: s.program, budget: reach}
	if decoder, found := flow.decoderOf(start, end, flowSteps); found {
		// Literals tell one payload from another, and survive a minifier's renaming.
		key := []string{name.text, decoder.text}
		from := min(decoder.start, call.start)
		for _, span := range token.Within(s.Spans(), from, end) {
			if span.Kind == token.String {
				key = append(key, unquote(s.Text[span.Start:span.End]))
			}
		}
		s.note(decodedCode, fingerprint(key...), decoder.text+" into "+name.text, from, end)
	}
}

// commandEnd returns where the arguments that say what to run give way to options and input.
func (p *program) commandEnd(first piece, end int) int {
	for at, depth := first, 0; at.exists() && at.end < end; at = p.next(at) {
		if depth += depthChange(at); depth == 0 && at.is(",") {
			option := p.next(at)
			if option.is("{", "function") || p.next(option).is("=", ":") && !option.is("args") {
				return at.start
			}
		}
	}
	return end
}

func fingerprint(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return string(sum[:])
}

// firstCallOfAlias follows `run = eval` or `system as run` to the first run(...).
func (s *scanner) firstCallOfAlias(name piece) piece {
	alias, bound := s.boundTo(name)
	if after := s.next(name); after.is(":") {
		alias, bound = s.next(after).text, true
	}
	if bound {
		for at := range occurrences(s.Text[name.end:min(len(s.Text), name.end+flowReach)], alias+"(") {
			if call, prose := s.pieceAt(name.end + at); !prose && call.is(alias) {
				return call
			}
		}
	}
	return piece{}
}

// allDecoders finds the decoders of the whole text. Only a file with a sink pays for it.
func (p *program) allDecoders() []piece {
	if !p.searched {
		p.searched = true
		p.dialect.vocabulary().decoders.find(p.Text, 0, len(p.Text), func(at int, name string, _ struct{}) bool {
			if standsAlone(p.Text, at, at+len(name)) && p.decodes(at, name) {
				p.decoders = append(p.decoders, piece{text: name, start: at, end: at + len(name)})
			}
			return true
		})
	}
	return p.decoders
}

// decodes weeds out the decoders' names where they mean something else.
func (p *program) decodes(at int, name string) bool {
	found, prose := p.pieceAt(at)
	if prose || p.dialect == shell {
		return !prose && (name == "FromBase64String" || containsAny(p.after(at, 16), decodingOptions...))
	}
	argument := p.next(p.next(found))
	switch name {
	case "base64", "base64url", "hex", "rot13", "rot_13", "zlib": // Buffer.from(x, "hex"), but not x.toString("hex")
		link := p.previous(found)
		return found.quoted && found.text == name && (link.is(",") && p.next(found).is(")") || link.is("(") && p.previous(link).is("decode"))
	case "unescape", "decodeURIComponent":
		return !found.quoted && argument.quoted
	case "[::-1]": // of text, not of a list
		return !found.quoted && !strings.Contains(p.before(at, 30), "join(")
	case "bytes([":
		return !found.quoted && p.spanAt(at+len(name)).Kind == token.Number
	case "reverse":
		return hasAnySuffix(p.before(at, 12), `split('').`, `split("").`)
	case "pack", "unpack", "unpack1":
		return argument.quoted && slices.Contains([]string{"m", "m0", "m*", "H*", "C*", "c*", "U*"}, argument.text)
	case "chr", "fromCharCode", "fromCodePoint": // of many codes, not one
		listed := p.next(argument).is(",") && p.spanAt(argument.start).Kind == token.Number
		return !found.quoted && (listed || containsAny(p.before(at, 30)+p.after(at, 60), "map(", "join(", "apply(", "(...", "^", ")+chr(", ") + chr("))
	}
	return !found.quoted || found.text == name && p.owner(found) != unknownOwner
}

// A flow traces a value back through assignments, for a bounded number of look-ups.
type flow struct {
	*program
	budget int
}

func (f *flow) decoderOf(start, end, steps int) (piece, bool) {
	all := f.allDecoders()
	first, _ := slices.BinarySearchFunc(all, start, func(decoder piece, start int) int { return decoder.start - start })
	if first < len(all) && all[first].start < end {
		return all[first], true
	}
	if steps == 0 || first == 0 || all[first-1].start < f.rewind(start, flowReach) {
		return piece{}, false
	}
	for at := f.next(piece{end: start}); at.exists() && at.end <= end && f.budget > 0; at = f.next(at) {
		f.budget--
		if !at.isWord() || f.Language.IsKeyword(at.text) || f.previous(at).is(".") {
			continue
		}
		if from, to, found := f.definition(at); found {
			if decoder, found := f.decoderOf(from, to, steps-1); found {
				return decoder, true
			}
		}
	}
	return piece{}, false
}

// rewind steps back over size bytes, of which a string literal counts as few.
func (f *flow) rewind(offset, size int) int {
	const literalCost = 20
	start := offset - size
	for range 4 {
		span := f.spanAt(max(start, 0))
		if start <= 0 || span.Kind != token.String || int(span.End-span.Start) <= literalCost {
			break
		}
		start = int(span.Start) - (int(span.End)-start)%size - literalCost
	}
	return max(start, 0)
}

// definition returns the extent of what name was last given before it is used here.
func (f *flow) definition(name piece) (start, end int, found bool) {
	size := flowReach
	if len(name.text) <= 2 && len(f.before(name.start, shortNameReach)) == shortNameReach && !strings.Contains(f.before(name.start, 40), " = ") {
		size = shortNameReach
	}
	from := f.rewind(name.start, size)
	earlier := slices.Collect(occurrences(f.Text[from:name.start], name.text))
	for _, at := range slices.Backward(earlier[max(0, len(earlier)-8):]) {
		mention, prose := f.pieceAt(from + at)
		link, after := f.previous(mention), f.next(mention)
		switch {
		case prose, !mention.is(name.text), link.is("."):
		case after.is("=", ":="), after.is("+") && f.next(after).is("="):
			return after.end, min(name.start, f.statementEnd(f.next(after))), true
		case after.is(",") && f.next(f.next(after)).is(":="): // Go's value, err :=
			return after.end, min(name.start, f.statementEnd(f.next(f.next(f.next(after))))), true
		case link.is("as"):
			return f.previous(link).start, link.start, true
		case link.is("def", "function", "fn", "func"):
			body := f.Text[mention.end:min(name.start, mention.end+300)]
			body, _, _ = strings.Cut(body, "\n\n")
			return mention.end, mention.end + len(body), true
		}
	}
	return 0, 0, false
}

// encodedModule reports import("data:text/javascript;base64,...").
func (s *scanner) encodedModule(at int, _ string) {
	if address, _ := s.pieceAt(at); address.quoted && at-address.start < 30 && s.isImported(address) {
		s.note(decodedCode, fingerprint(address.text), "base64 into import", address.start, address.end)
	}
}

var decodingOptions = []string{" -d", " -D", " --d", " -r"}

// decodingPipe reports `base64 -d | sh` and its kin.
func (s *scanner) decodingPipe(at int, decoder string) {
	options, rest, _ := strings.Cut(s.after(at, 200), "|")
	for stage := range strings.SplitSeq(rest, "|") {
		command, _, _ := strings.Cut(strings.TrimSpace(stage), " ")
		command = strings.Trim(command[strings.LastIndexByte(command, '/')+1:], "\"')")
		if containsAny(options, decodingOptions...) && !s.spanAt(at).Kind.IsProse() &&
			slices.Contains([]string{"sh", "bash", "zsh", "node", "python", "python3", "ruby", "perl"}, command) {
			s.note(decodedCode, fingerprint(s.before(at, 1000)), decoder+" into "+command, at, at+len(decoder))
		}
	}
}
