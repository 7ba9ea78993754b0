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
func (s *scanner) sink(name token.Piece) {
	if name.Start < s.sinksFrom {
		return
	}
	call := name
	start, end, called := s.arguments(name)
	if !called {
		call = s.firstCallOfAlias(name)
		if !call.Exists() {
			return
		}
		start, end, _ = s.arguments(call)
	} else {
		s.sinksFrom = end
		s.lastSink = name.Text
	}
	first := s.Next(token.Piece{End: start})
	// A timer runs text too, but nearly always gets a function.
	if strings.HasPrefix(name.Text, "set") && !first.Is("atob", "Buffer", "String", "unescape") {
		s.sinksFrom = start
		return
	}
	end = s.commandEnd(first, end)
	if first.IsQuoted() && leadingEscapes(first.Text) >= escapesNeeded {
		s.note(decodedCode, fingerprint(first.Text), name.Text+" on escaped text", call.Start, end)
	}
	flow := flow{program: s.program, budget: reach}
	if decoder, found := flow.decoderOf(start, end, flowSteps); found {
		// Literals tell one payload from another, and survive a minifier's renaming.
		key := []string{name.Text, decoder.Text}
		from := min(decoder.Start, call.Start)
		for _, span := range token.Within(s.Spans(), from, end) {
			if span.Kind == token.String {
				key = append(key, s.PieceAt(int(span.Start)).Text)
			}
		}
		s.note(decodedCode, fingerprint(key...), decoder.Text+" into "+name.Text, from, end)
	}
}

// commandEnd returns where the arguments that say what to run give way to options and input.
func (p *program) commandEnd(first token.Piece, end int) int {
	for at, depth := first, 0; at.Exists() && at.End < end; at = p.Next(at) {
		depth += at.Nesting()
		if depth == 0 && at.Is(",") {
			option := p.Next(at)
			if option.Is("{", "function") || p.Next(option).Is("=", ":") && !option.Is("args") {
				return at.Start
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
func (s *scanner) firstCallOfAlias(name token.Piece) token.Piece {
	alias, bound := s.boundTo(name)
	if after := s.Next(name); after.Is(":") {
		alias = s.Next(after).Text
		bound = true
	}
	if bound {
		for at := range token.Occurrences(s.Text[name.End:min(len(s.Text), name.End+flowReach)], alias+"(") {
			if call := s.PieceAt(name.End + at); call.Is(alias) {
				return call
			}
		}
	}
	return token.Piece{}
}

// allDecoders finds the decoders of the whole text. Only a file with a sink pays for it.
func (p *program) allDecoders() []token.Piece {
	if !p.searched {
		p.searched = true
		p.dialect.vocabulary().decoders.find(p.Text, 0, len(p.Text), func(at int, name string, _ struct{}) bool {
			if token.StandsAlone(p.Text, at, at+len(name)) && p.decodes(at, name) {
				p.decoders = append(p.decoders, token.Piece{Text: name, Start: at, End: at + len(name)})
			}
			return true
		})
	}
	return p.decoders
}

// decodes weeds out the decoders' names where they mean something else.
func (p *program) decodes(at int, name string) bool {
	found := p.PieceAt(at)
	if prose := found.Kind.IsProse(); prose || p.dialect == shell {
		return !prose && (name == "FromBase64String" || token.ContainsAny(p.After(at, 16), decodingOptions...))
	}
	argument := p.Next(p.Next(found))
	switch name {
	case "base64", "base64url", "hex", "rot13", "rot_13", "zlib": // Buffer.from(x, "hex"), but not x.toString("hex")
		link := p.Previous(found)
		return found.IsQuoted() && found.Text == name && (link.Is(",") && p.Next(found).Is(")") || link.Is("(") && p.Previous(link).Is("decode"))
	case "unescape", "decodeURIComponent":
		return !found.IsQuoted() && argument.IsQuoted()
	case "[::-1]": // of text, not of a list
		return !found.IsQuoted() && !strings.Contains(p.Before(at, 30), "join(")
	case "bytes([":
		return !found.IsQuoted() && p.SpanAt(at+len(name)).Kind == token.Number
	case "reverse":
		return token.HasAnySuffix(p.Before(at, 12), `split('').`, `split("").`)
	case "pack", "unpack", "unpack1":
		return argument.IsQuoted() && slices.Contains([]string{"m", "m0", "m*", "H*", "C*", "c*", "U*"}, argument.Text)
	case "chr", "fromCharCode", "fromCodePoint": // of many codes, not one
		listed := p.Next(argument).Is(",") && p.SpanAt(argument.Start).Kind == token.Number
		return !found.IsQuoted() && (listed || token.ContainsAny(p.Before(at, 30)+p.After(at, 60), "map(", "join(", "apply(", "(...", "^", ")+chr(", ") + chr("))
	}
	return !found.IsQuoted() || found.Text == name && p.owner(found) != unknownOwner
}

// A flow traces a value back through assignments, for a bounded number of look-ups.
type flow struct {
	*program
	budget int
}

func (f *flow) decoderOf(start, end, steps int) (token.Piece, bool) {
	all := f.allDecoders()
	first, _ := slices.BinarySearchFunc(all, start, func(decoder token.Piece, start int) int { return decoder.Start - start })
	if first < len(all) && all[first].Start < end {
		return all[first], true
	}
	if steps == 0 || first == 0 || all[first-1].Start < f.rewind(start, flowReach) {
		return token.Piece{}, false
	}
	for at := f.Next(token.Piece{End: start}); at.Exists() && at.End <= end && f.budget > 0; at = f.Next(at) {
		f.budget--
		if !at.IsWord() || f.Language.IsKeyword(at.Text) || f.Previous(at).Is(".") {
			continue
		}
		if from, to, found := f.definition(at); found {
			if decoder, found := f.decoderOf(from, to, steps-1); found {
				return decoder, true
			}
		}
	}
	return token.Piece{}, false
}

// rewind steps back over size bytes, of which a string literal counts as few.
func (f *flow) rewind(offset, size int) int {
	const literalCost = 20
	start := offset - size
	for range 4 {
		span := f.SpanAt(max(start, 0))
		if start <= 0 || span.Kind != token.String || int(span.End-span.Start) <= literalCost {
			break
		}
		start = int(span.Start) - (int(span.End)-start)%size - literalCost
	}
	return max(start, 0)
}

// definition returns the extent of what name was last given before it is used here.
func (f *flow) definition(name token.Piece) (start, end int, found bool) {
	size := flowReach
	if len(name.Text) <= 2 && len(f.Before(name.Start, shortNameReach)) == shortNameReach && !strings.Contains(f.Before(name.Start, 40), " = ") {
		size = shortNameReach
	}
	from := f.rewind(name.Start, size)
	earlier := slices.Collect(token.Occurrences(f.Text[from:name.Start], name.Text))
	for _, at := range slices.Backward(earlier[max(0, len(earlier)-8):]) {
		mention := f.PieceAt(from + at)
		link := f.Previous(mention)
		after := f.Next(mention)
		switch {
		case !mention.Is(name.Text), link.Is("."):
		case after.Is("=", ":="), after.Is("+") && f.Next(after).Is("="):
			return after.End, min(name.Start, f.statementEnd(f.Next(after))), true
		case after.Is(",") && f.Next(f.Next(after)).Is(":="): // Go's value, err :=
			return after.End, min(name.Start, f.statementEnd(f.Next(f.Next(f.Next(after))))), true
		case link.Is("as"):
			return f.Previous(link).Start, link.Start, true
		case link.Is("def", "function", "fn", "func"):
			body := f.Text[mention.End:min(name.Start, mention.End+300)]
			body, _, _ = strings.Cut(body, "\n\n")
			return mention.End, mention.End + len(body), true
		}
	}
	return 0, 0, false
}

// encodedModule reports import("data:text/javascript;base64,...").
func (s *scanner) encodedModule(at int, _ string) {
	if address := s.PieceAt(at); address.IsQuoted() && at-address.Start < 30 && s.isImported(address) {
		s.note(decodedCode, fingerprint(address.Text), "base64 into import", address.Start, address.End)
	}
}

var decodingOptions = []string{" -d", " -D", " --d", " -r"}

// decodingPipe reports `base64 -d | sh` and its kin.
func (s *scanner) decodingPipe(at int, decoder string) {
	options, rest, _ := strings.Cut(s.After(at, 200), "|")
	for stage := range strings.SplitSeq(rest, "|") {
		command, _, _ := strings.Cut(strings.TrimSpace(stage), " ")
		command = strings.Trim(command[strings.LastIndexByte(command, '/')+1:], "\"')")
		if token.ContainsAny(options, decodingOptions...) && !s.SpanAt(at).Kind.IsProse() &&
			slices.Contains([]string{"sh", "bash", "zsh", "node", "python", "python3", "ruby", "perl"}, command) {
			s.note(decodedCode, fingerprint(s.Before(at, 1000)), decoder+" into "+command, at, at+len(decoder))
		}
	}
}
