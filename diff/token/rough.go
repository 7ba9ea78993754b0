package token

import "strings"

// Slashed and Hashed each stand for many languages. Their comments are trusted only
// up to the first thing that opens a string of several lines in one of them.

func scanDoubt(x *lexer) bool {
	x.doubt(x.at)
	return false
}

// scanSlashedString doubts """, C#'s @" and code within a string that has strings of its own.
func scanSlashedString(x *lexer) bool {
	start := x.at
	quote := x.text[x.at : x.at+1]
	x.enclosed(&form{open: quote, close: quote, kind: String, escapes: true}, start)
	text := x.text[start:x.at]
	hasPrefix := start > 0 && (strings.IndexByte("@#", x.text[start-1]) >= 0 || IsWordByte(x.text[start-1]))
	if len(text) == 2 && strings.HasPrefix(x.text[x.at:], quote) || hasPrefix && ContainsAny(text, `\`+quote, "\n") ||
		strings.Count(text, "{") > strings.Count(text, "}") && len(text) > 3 {
		x.doubt(start)
	}
	return true
}

// scanSlashedComment doubts a marker that is stuck to a word, as in a glob or an address, and a
// comment that some of the languages end elsewhere: by nesting, at "?>", or past a backslash.
func scanSlashedComment(x *lexer) bool {
	start := x.at
	isBlock := x.text[x.at+1] == '*'
	if start > 0 && !strings.ContainsRune(" \t\n[(,;){}", rune(x.text[start-1])) {
		if rest := x.text[start:min(len(x.text), start+200)]; isBlock && !strings.Contains(rest[:strings.IndexByte(rest+"\n", '\n')], "*/") {
			x.doubt(start)
		}
		x.at += 2
		return true
	}
	if isBlock {
		x.enclosed(&starComment, start)
	} else {
		x.lineComment(Comment, "?>", "\u0085", "\u2028", "\u2029")
	}
	if text := Bare(x.text[start+2 : x.at]); isBlock && strings.Contains(text, "/*") || ContainsAny(text, `\u00`) ||
		strings.HasSuffix(text, `\`) {
		x.doubt(start)
	}
	return true
}

// checkHashed doubts a line that leaves a quote open, or has the opener of a here-document or a long string.
func checkHashed(x *lexer) {
	start := 0
	for line := range strings.Lines(x.text) {
		code := line
		comment := ""
		if spans := Within(x.Spans, start, start+len(line)); len(spans) > 0 && spans[len(spans)-1].Kind == Comment {
			at := int(spans[len(spans)-1].Start) - start
			code = line[:at]
			comment = line[at:]
		}
		if hasOddQuotes(code) || opensLongString(Bare(code)) || hasAnyPrefix(comment, "#[[", "#[=") {
			x.doubt(start)
			return
		}
		start += len(line)
	}
}

// opensLongString knows Perl's here-documents, q(...) and data, CMake's brackets and Nix's doubled quotes.
func opensLongString(code string) bool {
	for _, quoter := range [...]string{"q", "qq", "qw", "qr", "qx", "m", "s"} {
		for at := range Occurrences(code, quoter) {
			rest := code[at+len(quoter):]
			if bracket := strings.IndexAny("([{</|!~", rest[:min(1, len(rest))]); bracket >= 0 && WordSize(rest) == 0 &&
				wordSizeAtEnd(code[:at]) == 0 && !strings.Contains(rest[1:min(len(rest), 1<<10)], ")]}>/|!~"[bracket:bracket+1]) {
				return true
			}
		}
	}
	return ContainsAny(code, "<<", "__DATA__", "__END__", "[=[", "[==") || strings.HasSuffix(code, "''") ||
		strings.HasSuffix(code, "~ /") || strings.Count(code, "[[") > strings.Count(code, "]]")
}

// checkDirectives finds the orders, such as a Dockerfile's "# syntax=", that count only above all other comments.
func checkDirectives(x *lexer) {
	for at := 0; at < len(x.text); at = x.lineEnd(at) + 1 {
		name, _, _ := strings.Cut(strings.ToLower(Bare(x.text[at:x.lineEnd(at)])), "=")
		if !strings.Contains(" #syntax #escape #check ", " "+strings.ReplaceAll(name, " ", "")+" ") {
			break
		}
		x.verbatim(at, x.lineEnd(at))
	}
	checkHashed(x)
}

// lexMake finds the comments of a makefile. Make expands a recipe and a "define" before anything
// sees a comment in them, and a backslash joins a line to whatever the line above was.
func lexMake(x *lexer) {
	for defines := 0; x.at < len(x.text); x.at++ {
		start, end := x.at, x.lineEnd(x.at)
		for end < len(x.text) && x.endsInBackslash(end) {
			end = x.lineEnd(end + 1)
		}
		line := x.text[start:end]
		code, _, _ := strings.Cut(line, "#")
		words := strings.Fields(code)
		switch {
		case strings.Contains(code, ".RECIPEPREFIX"):
			x.doubt(start)
		case strings.HasPrefix(line, "\t") && !ContainsAny(code, "define"):
		case len(words) > 0 && words[0] == "endef":
			defines = max(0, defines-1)
		case len(words) > 0 && words[0] == "define" || len(words) > 1 && words[1] == "define" ||
			len(words) > 2 && words[2] == "define":
			defines++
		case defines == 0 && len(words) == 0 && !strings.Contains(line, "\n"):
			x.emit(start+len(code), end, Comment)
		}
		x.at = end
	}
}
