package render

import (
	"strings"
	"unicode"
)

// Backslashes are not enough to keep text inert: GitHub finds @mentions, #references and
// addresses after it has removed them. It leaves code alone, so that is where such text goes.

// codeSpan writes text as inline code that nothing in it can end.
func codeSpan(text string) string {
	text = Visible(text)
	if strings.TrimSpace(text) == "" {
		text = `"` + text + `"`
	}
	ticks := strings.Repeat("`", longestRun(text, '`')+1)
	if len(ticks) > 1 || text[0] == ' ' {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

// codeCell is codeSpan for a table, where even a bar inside code would end the cell.
func codeCell(text string) string { return codeSpan(strings.ReplaceAll(text, "|", `\x7c`)) }

// codeBlock fences lines that are already visible text.
func codeBlock(language, text string) string {
	fence := strings.Repeat("`", max(3, longestRun(text, '`')+1))
	return fence + language + "\n" + text + fence + "\n"
}

func longestRun(text string, b byte) (longest int) {
	run := 0
	for i := range len(text) {
		if run++; text[i] != b {
			run = 0
		}
		longest = max(longest, run)
	}
	return longest
}

// sentence writes a message that mixes our words with a package's. What is in “quotation marks”,
// and every word that is more than letters or a number, becomes code.
func sentence(text string) string {
	const longest = 2000
	var words []string
	for text = strings.TrimSpace(clipTo(text, longest)); text != ""; text = strings.TrimSpace(text) {
		if quoted, rest, closed := strings.Cut(text, "”"); closed && strings.HasPrefix(quoted, "“") {
			text = strings.TrimLeft(rest, ",.;")
			words = append(words, codeSpan(strings.TrimPrefix(quoted, "“"))+rest[:len(rest)-len(text)])
			continue
		}
		end := strings.IndexAny(text+" ", " \n")
		word := text[:end]
		text = text[end:]
		opened := strings.TrimLeft(word, "(")
		if core := strings.TrimRight(opened, ",.;:)"); core != "" && (!isPlainWord(core) || len(words) == 0 && !unicode.IsLetter(rune(core[0]))) {
			word = word[:len(word)-len(opened)] + codeSpan(core) + opened[len(core):]
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func isPlainWord(word string) bool {
	if strings.Trim(word, "0123456789.,") == "" {
		return len(word) < 7 // a longer one could pass for a commit
	}
	return word[0] != '-' && word != "www" && !strings.ContainsFunc(word, func(c rune) bool { return !unicode.IsLetter(c) && c != '\'' && c != '-' })
}

// linkTo makes label a link, if there is an address.
func linkTo(label, address string) string {
	if address == "" {
		return label
	}
	unsafe := strings.NewReplacer("(", "%28", ")", "%29", " ", "%20", "<", "%3C", ">", "%3E", "|", "%7C", "`", "%60", `\`, "%5C", "\n", "%0A", "\r", "%0D")
	return "[" + label + "](" + unsafe.Replace(address) + ")"
}

func clipTo(text string, size int) string {
	if len(text) <= size {
		return text
	}
	return strings.ToValidUTF8(text[:size], "") + "…"
}
