package signal

import (
	"strings"

	"diffpress/diff/token"
)

// secretFile reports a path, and not a sentence, that leads to a file of credentials.
func (s *scanner) secretFile(at int, file string) {
	end := at + len(file)
	before, after := s.Before(at, 1), s.After(end, 1)
	if after != "" && token.IsWordByte(after[0]) || before != "" && token.IsWordByte(before[0]) {
		return
	}
	kind := s.SpanAt(at).Kind
	// ".env" is also part of many names, and an item in lists of files to ignore.
	if file == ".env" && !token.ContainsAny(s.Before(at, 80), "readFile", "open(", "read(", "cat ") {
		return
	}
	inPath := file[0] == '/' || strings.ContainsAny(before, "/\\\"'`")
	if inPath && (kind == token.String && !s.inSentence(at) || kind == token.Plain && s.dialect == shell) {
		s.note(credentials, file, file, at, end)
	}
}

// secretVariable reports a name like NPM_TOKEN that is read from the environment.
func (s *scanner) secretVariable(at int, ending string) {
	start, end := at, at+len(ending)
	if !token.StandsAlone(s.Text, end, end) || s.SpanAt(at).Kind.IsProse() {
		return
	}
	for start > max(0, at-60) && token.IsWordByte(s.Text[start-1]) && s.Text[start-1] != '$' {
		start--
	}
	lead := strings.ToLower(strings.TrimRight(s.Text[max(0, start-60):start], " \t\r\n\"'`([.?{:"))
	read := token.HasAnySuffix(lead, "env", "environ", "environ.get", "environ.pop", "env.get", "env.fetch", "env::var", "env::var_os", "env!", "getenv().get") ||
		s.dialect == shell && strings.HasSuffix(lead, "$")
	if s.dialect == js && !read {
		name := s.PieceAt(at)
		read = s.destructuredFrom(name) == "process"
	}
	if assigned := strings.TrimLeft(s.After(end, 8), "\"'] "); read && !strings.HasPrefix(assigned, "= ") {
		s.note(credentials, s.Text[start:end], s.Text[start:end], start, end)
	}
}

// wholeEnvironment reports the environment being turned into text. Copying it for
// a child process is ordinary, and is passed over.
func (s *scanner) wholeEnvironment(at int, trigger string) {
	end := at + len(trigger)
	if kind := s.SpanAt(at).Kind; kind.IsProse() || kind.IsQuoted() {
		return
	}
	lead := strings.TrimRight(s.Before(at, 60), " ({.*")
	lead = strings.TrimRight(strings.TrimSuffix(lead, "dict"), " (")
	whole := strings.HasPrefix(strings.TrimLeft(strings.TrimPrefix(s.After(end, 12), ".copy()"), " (}"), ")") || strings.HasPrefix(s.After(end, 1), ",")
	if whole && token.HasAnySuffix(lead, "stringify", "dumps", "urlencode", "(str", " str", "=str", "repr", "Marshal", "Join", "URLSearchParams", "json=", "data=") ||
		trigger == "ENV.to_" && token.ContainsAny(s.After(end, 16), "json", "to_s", "inspect") {
		s.note(credentials, "environment", "the whole environment", at, end)
	}
}

// inSentence reports whether what stands at offset, in a string, follows words meant for
// people and is not part of a command.
func (p *program) inSentence(offset int) bool {
	const size = 200
	start := int(p.SpanAt(offset).Start)
	lead := p.Text[max(start, offset-size):offset]
	// A long message is often a literal a line.
	if offset-start < size {
		earlier := p.Previous(token.Piece{Start: start})
		if earlier.Is("+") {
			earlier = p.Previous(earlier)
		}
		if earlier.IsQuoted() && token.HasAnySuffix(earlier.Text, " ", `\n`) {
			lead = earlier.Text[max(0, len(earlier.Text)-size):] + " " + lead
		}
	}
	cut := strings.LastIndexAny(lead, " \n") + 1
	commands := []string{"curl ", "wget ", "cat ", "cp ", "tar ", "scp ", "nc ", "git ", "pip install ", "iwr ", "Invoke-", "powershell", "nslookup ", "ping ", " -", "|"}
	words := strings.Fields(strings.TrimLeft(lead[:cut], "\"'`"))
	isList := len(words) > 0 && strings.Contains(words[len(words)-1], "://")
	return len(words) > 0 && !isList && !token.ContainsAny(lead[:cut], commands...) && !token.ContainsAny(lead[cut:], "('", `("`, "=") && !strings.HasSuffix(lead[:cut], "= ")
}
