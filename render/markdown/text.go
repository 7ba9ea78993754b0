package markdown

import (
	"html"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"diffpress/diff"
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
	if strings.Trim(word, "0123456789.,") == "" {
		return len(word) < 7 // a longer one could pass for a commit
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
	return strings.ToValidUTF8(text[:size], "") + "…"
}

// codeTag is codeSpan for HTML, within which Markdown is not read.
func codeTag(text string) string {
	return "<code>" + html.EscapeString(render.Visible(text)) + "</code>"
}

func where(place diff.Place) string {
	text := clip(place.Path, 0)
	for _, number := range []int{place.Line, place.Column} {
		if number > 0 {
			text += ":" + strconv.Itoa(number)
		}
	}
	return codeSpan(text)
}

// A share is a number of things of one sort.
type share struct {
	amount int
	label  string
}

// tally lists the shares that are not zero.
func tally(shares ...share) string {
	var listed []string
	for _, s := range shares {
		if s.amount > 0 {
			listed = append(listed, phrase.Number(s.amount)+" "+s.label)
		}
	}
	return commas(listed...)
}

// some is Count, but says nothing of none. So do andSome, commas and parenthesis.
func some(n int, noun string) string {
	if n == 0 {
		return ""
	}
	return phrase.Count(n, noun)
}

func andSome(n int, noun string) string { return strings.TrimSuffix(" and "+some(n, noun), " and ") }

func commas(items ...string) string {
	return strings.Join(slices.DeleteFunc(items, func(item string) bool { return item == "" }), ", ")
}

func parenthesis(text string) string { return strings.TrimPrefix(" ("+text+")", " ()") }

// differenceStart returns from where to show two long texts, so that their first difference is in view.
func differenceStart(old, new string) int {
	common := 0
	for common < min(len(old), len(new)) && old[common] == new[common] {
		common++
	}
	if max(len(old), len(new)) <= excerptWidth || common < excerptWidth/2 {
		return 0
	}
	return common - excerptWidth/4
}

// clip returns a visible piece of a line from about the given byte on, and marks what it cuts.
func clip(line string, from int) string {
	line = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
	boundary := func(at int) int {
		at = min(at, len(line))
		for back := 1; back < utf8.UTFMax && at > 0 && at < len(line) && !utf8.RuneStart(line[at]); back++ {
			at--
		}
		return at
	}
	start, end := boundary(from), boundary(from+excerptWidth)
	shown := render.Visible(strings.ReplaceAll(line[start:end], "\t", "    "))
	if start > 0 {
		shown = "…" + shown
	}
	if end < len(line) {
		shown += "…"
	}
	return strings.Clone(shown)
}

func visible(texts []string) (shown []string) {
	for _, text := range texts {
		shown = append(shown, render.Visible(text))
	}
	return shown
}
