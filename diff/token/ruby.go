package token

import "strings"

// scanRuby lexes whatever opens at a mark that Ruby uses for several things.
func scanRuby(x *lexer) bool {
	b := x.text[x.at]
	if x.wordBefore(x.at) == "$" || x.namesMethod() { // $' and def /(other)
		x.at++
		return true
	}
	switch b {
	case '#':
		return x.lineComment(Comment)
	case '"', '`', '\'':
		x.rubyLiteral(x.at, b != '\'', String)
		return true
	}
	next := x.rubyDue()
	rest := x.text[x.at+1:]
	if !next.sure && (rest == "" || IsSpace(rest[0]) || rest[0] == '=') || !next.value && b != '<' {
		return false
	}
	next.sure = next.sure || x.followsMethod()
	start := x.at
	switch b {
	case '<':
		return x.rubyHereDocument(next)
	case '?':
		size := len(rest) - len(strings.TrimPrefix(rest, `\`)) + 1
		if size > len(rest) || classes[rest[size-1]] != mark || IsSpace(rest[size-1]) || next.sure && x.followsWord() {
			return false
		}
		x.finish(start, start+1+size, String)
	case '/':
		x.rubyLiteral(start, true, Regexp)
	case '%':
		letters := min(1, len(rest)-len(strings.TrimLeft(rest, "qQwWiIrsx")))
		if len(rest) <= letters || classes[rest[letters]] != mark || IsSpace(rest[letters]) {
			if next.sure {
				x.doubt(start)
			}
			return false
		}
		x.at += 1 + letters
		x.rubyLiteral(start, letters == 0 || strings.IndexByte("QWIrx", rest[0]) >= 0, String)
	}
	// After a variable it was an operator. That makes no difference if nothing opens within it or just after.
	after := strings.TrimLeft(x.text[x.at:min(x.at+2, len(x.text))], " ")
	if !next.sure && (strings.ContainsAny(x.text[start+1:x.at], "\n\"'`#%?<{}") || hasAnyPrefix(after, "/", "%", "?", "<")) {
		x.doubt(start)
	}
	return true
}

// followsMethod reports whether the name before the offset cannot be a variable: it has
// a dot before it, or an argument after it wherever the file has it.
func (x *lexer) followsMethod() bool {
	end, _ := x.previousCode(x.at)
	name := x.wordBefore(end)
	if before := x.text[:end-len(name)]; name == "" || strings.HasSuffix(before, ".") {
		return name != "" && !strings.HasSuffix(before, "..")
	}
	isMethod, known := x.mentioned[name]
	if !known {
		isMethod = x.spend(len(x.text) / 8)
		for at := range Occurrences(x.text, name) {
			after := x.text[at+len(name):]
			argument := strings.TrimPrefix(after, " ")
			isMethod = isMethod && (after == "" || IsWordByte(after[0]) || after[0] == '(' || KindAt(x.Spans, at) != Plain ||
				argument != after && hasAnyPrefix(argument, `"`, "'", "<<", "%", "/") && !hasAnyPrefix(argument[1:], "=", "<="))
		}
		x.mentioned[name] = isMethod
	}
	return isMethod
}

// followsDef reports whether the parenthesis that ends at the offset may be the first to close since a "def".
func (x *lexer) followsDef(end int) bool {
	before := x.text[max(0, end-400) : end-1]
	at := strings.LastIndex(before, "def ")
	return at >= 0 && strings.Count(before[at:], "(") == strings.Count(before[at:], ")")+1 &&
		!strings.Contains(before[at:at+strings.IndexByte(before[at:], '(')], "\n") && !strings.Contains(before[at:], ")\n")
}

func (x *lexer) followsWord() bool { return x.at > 0 && IsWordByte(x.text[x.at-1]) }

// namesMethod reports whether the operator here is a method's name, as in "def /(", ":%" and "a.`(".
func (x *lexer) namesMethod() bool {
	if strings.IndexByte("/%`<", x.text[x.at]) < 0 || x.at == 0 {
		return false
	}
	before := x.text[:x.at]
	if symbol, isSymbol := strings.CutSuffix(before, ":"); isSymbol {
		if symbol != "" && !strings.ContainsRune(" \t\n(,[&", rune(symbol[len(symbol)-1])) {
			return false // {a:/b/}
		}
		if !x.endsLine(x.at+1) && !strings.ContainsRune(" ,)]<=", rune(x.text[x.at+1])) {
			x.doubt(x.at) // a ? b :/c/
		}
		return true
	}
	end, _ := x.previousCode(x.at)
	return strings.HasSuffix(x.text[:end], ".") && !strings.HasSuffix(x.text[:end], "..") ||
		x.followsKeyword("def", "alias", "undef")
}

// rubyLiteral lexes from the delimiter here to its closer. The span begins at start.
func (x *lexer) rubyLiteral(start int, interpolates bool, kind Kind) {
	f := form{open: x.text[x.at : x.at+1], kind: kind, escapes: true, multiline: true}
	f.close = f.open
	if bracket := strings.Index("([{<", f.open); bracket >= 0 {
		f.close = ")]}>"[bracket : bracket+1]
		f.nests = true
	}
	if interpolates {
		f.code = "#{"
	}
	x.enclosed(&f, start)
}

// rubyDue is unsure after a name and a blank: a method takes a value there, and a variable an operator.
func (x *lexer) rubyDue() due {
	end, last := x.previousCode(x.at)
	if end == 0 || strings.Contains(x.text[end:x.at], "\n") && x.text[end-1] != '\\' {
		return valueDue
	}
	if x.text[end-1] == '\\' && last.Kind == Plain {
		return valueLikely
	}
	b := x.text[end-1]
	word := x.wordBefore(end)
	switch {
	case last.Kind == Keyword && !strings.HasSuffix(x.text[:last.Start], ":") && !strings.HasSuffix(x.text[:last.Start], "@"):
		if x.followsKeyword("self", "true", "false", "nil", "end", "class") {
			return operatorDue
		} else if !x.followsKeyword("super", "yield") {
			return valueDue
		}
	case last.Kind == String && strings.HasSuffix(x.text[:end], "#{"):
		return valueDue
	case b == ')' && last.Kind == Plain && x.followsDef(end):
		if strings.IndexByte("/%?", x.text[x.at]) >= 0 {
			x.doubt(x.at) // a body may start on the line of its parameters
		}
		return operatorDue
	case last.Kind != Plain, b == ')', b == ']', b == '}', strings.HasPrefix(word, "$"):
		return operatorDue
	case word == "" && (b != '?' && b != '!' || x.wordBefore(end-1) == ""):
		return valueDue
	case strings.HasSuffix(x.text[:end-len(word)], "@"):
		return operatorDue
	}
	if end == x.at {
		return operatorDue
	}
	return valueLikely
}

// rubyHereDocument notes a <<WORD. Where it may be an append, it is a here-document if a line ends it.
func (x *lexer) rubyHereDocument(next due) bool {
	rest, isOpener := strings.CutPrefix(x.text[x.at:], "<<")
	if !isOpener {
		return false
	}
	last := hereEnd{start: x.at}
	if hasAnyPrefix(rest, "~", "-") {
		last.indent = " \t"
		rest = rest[1:]
	}
	size := WordSize(rest)
	last.word = rest[:size]
	if hasAnyPrefix(rest, `"`, "'", "`") {
		last.word, _, isOpener = strings.Cut(rest[1:min(len(rest), longestHereWord)], rest[:1])
		if isOpener {
			size = len(last.word) + 2
		}
	}
	if size > 0 && next.value && !next.sure {
		body := x.lineEnd(x.at)
		end, ended := x.hereEnd(body, last)
		if !x.spend(end-x.at) || !ended {
			size = 0
		} else if hasOddQuotes(x.text[body:end]) {
			x.doubt(x.at)
		}
	}
	if size == 0 || !next.value {
		x.at += len("<<")
		return true
	}
	x.hereDocuments = append(x.hereDocuments, last)
	x.finish(x.at, len(x.text)-len(rest)+size, String)
	return true
}

func hasOddQuotes(text string) bool {
	return strings.Count(text, `"`)%2+strings.Count(text, "'")%2+strings.Count(text, "`")%2 > 0
}

// scanRubyBlockComment lexes from a line that starts with the word =begin through one that starts with =end.
func scanRubyBlockComment(x *lexer) bool {
	endsWord := func(at int) bool { return at == len(x.text) || x.text[at] <= ' ' }
	if x.at > 0 && x.text[x.at-1] != '\n' || !endsWord(x.at+len("=begin")) {
		return false
	}
	end := x.after(x.at, "\n=end")
	for !endsWord(end) {
		end = x.after(end, "\n=end")
	}
	x.finish(x.at, x.lineEnd(end), Comment)
	return true
}

// scanRubyData lexes what follows __END__, which the program can read.
func scanRubyData(x *lexer) bool {
	if x.hereDocuments != nil || !x.endsLine(x.at+len("\n__END__")) {
		return false
	}
	x.finish(x.at, len(x.text), String)
	return true
}
