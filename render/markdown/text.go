package markdown

import (
	"html"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"diffpress/diff"
	"diffpress/diff/lines"
	"diffpress/diff/phrase"
	"diffpress/render"
)

// Backslashes are not enough to keep text inert: GitHub finds @mentions, #references and
// addresses after it has removed them. It leaves code alone, so that is where such text goes.

// codeSpan writes text as inline code that nothing in it can end.
func codeSpan(text string) string {
	text = render.Visible(text)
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

func longestRun(text string, b byte) (longest int) {
	run := 0
	for i := range len(text) {
		run++
		if text[i] != b {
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
			text = strings.TrimLeft(rest, ",.;:)")
			words = append(words, codeSpan(strings.TrimPrefix(quoted, "“"))+rest[:len(rest)-len(text)])
			continue
		}
		end := strings.IndexAny(text+" ", " \n")
		word := text[:end]
		text = text[end:]
		opened := strings.TrimLeft(word, "(")
		core := strings.TrimRight(opened, ",.;:)")
		startsList := len(words) == 0 && core != opened && strings.Trim(core, "0123456789") == ""
		if core != "" && (!isPlainWord(core) || startsList) {
			word = word[:len(word)-len(opened)] + codeSpan(core) + opened[len(core):]
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func isPlainWord(word string) bool {
	if word[0] != '-' && strings.Trim(word, "0123456789.,-") == "" {
		const shortestCommit = 7 // digits, of which GitHub would make a link
		isLong := func(digits string) bool { return len(digits) >= shortestCommit }
		return !slices.ContainsFunc(strings.FieldsFunc(word, unicode.IsPunct), isLong)
	}
	isOther := func(c rune) bool { return !unicode.IsLetter(c) && c != '\'' && c != '-' }
	return word[0] != '-' && word != "www" && !strings.ContainsFunc(word, isOther)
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
	return text[:runeStart(text, size)] + "…"
}

// codeTag is codeSpan for HTML, within which Markdown is not read.
func codeTag(text string) string {
	return "<code>" + html.EscapeString(render.Visible(text)) + "</code>"
}

func where(place diff.Place) string {
	text := clip(place.Path)
	for _, number := range []int{place.Line, place.Column} {
		if number > 0 {
			text += ":" + strconv.Itoa(number)
		}
	}
	return codeSpan(text)
}

// tally is a number with its label, but says nothing of none. Nor do commas and parenthesis.
func tally(n int, label string) string {
	if n == 0 {
		return ""
	}
	return phrase.Number(n) + " " + label
}

func commas(items ...string) string {
	return strings.Join(slices.DeleteFunc(items, func(item string) bool { return item == "" }), ", ")
}

func parenthesis(text string) string { return strings.TrimPrefix(" ("+text+")", " ()") }

// versions writes a step such as "1.0 → 2.0-rc1". Plain numbers take less room than code.
func versions(step string) string {
	step, isNew := strings.CutSuffix(step, " (new)")
	sides := strings.Split(step, " → ")
	for i, side := range sides {
		isNumber := strings.Contains(side, ".") && unicode.IsDigit(rune(side[0])) && isPlainWord(side)
		if side != "" && !isNumber {
			sides[i] = codeSpan(clip(side))
		}
	}
	if isNew {
		return strings.Join(sides, " → ") + " (new)"
	}
	return strings.Join(sides, " → ")
}

// namedInList is how many of many names are spelled out.
const namedInList = 5

func firstNames(all []string) string { return names(all[:min(len(all), namedInList)], len(all)) }

// names lists the first few of total names as code.
func names(first []string, total int) string {
	var listed []string
	for _, name := range first {
		listed = append(listed, codeSpan(clip(name)))
	}
	return phrase.Series(listed, total)
}

// lineWidth is the bytes of a name, a value or a line that are shown where it need not be whole.
const lineWidth = 200

// shown is a line as visible text that shares no memory with the package's.
func shown(line string) string {
	line = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
	return strings.Clone(render.Visible(strings.ReplaceAll(line, "\t", "    ")))
}

// clip is shown for the start of a line, and marks what it cuts.
func clip(line string) string { return shown(clipTo(line, lineWidth)) }

// trimShared cuts the ends of a long line that another has too, so that all of their difference stays.
func trimShared(line, other string) string {
	const kept = lineWidth / 4
	if len(line) <= lineWidth {
		return line
	}
	prefix, suffix := lines.SharedEnds(line, other)
	if suffix > kept {
		line = clipTo(line, len(line)-suffix+kept)
	}
	if prefix > kept {
		line = "…" + line[runeStart(line, prefix-kept):]
	}
	return line
}

// runeStart moves an offset back to the start of its character.
func runeStart(text string, at int) int {
	for back := 1; back < utf8.UTFMax && at > 0 && !utf8.RuneStart(text[at]); back++ {
		at--
	}
	return at
}
