package manifest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxBytes = 4 << 20

	// maxItems bounds the parser's memory, which is 400 times the size of "a,a,a".
	maxItems = 400_000

	// Up to maxSearchedLines, a syntax error is worth parsing again to find its very line.
	maxSearchedLines = 10_000
)

const exampleEntry = "- {package: npm:express, from: 4.21.2, to: 5.1.0}"

// parseYAML returns the root of the one document, or nil after a mistake.
func (r *reader) parseYAML(data []byte) *yaml.Node {
	const shorten = `let "range" or "archives" list the versions, or split the site`
	if len(data) > maxBytes {
		r.failAt(0, 0, fmt.Sprintf("the manifest is larger than the limit of %d MiB", maxBytes>>20), shorten)
		return nil
	}
	// The parser would read UTF-16 too, but messages need the lines as text.
	data, _, _ = transform.Bytes(textunicode.BOMOverride(transform.Nop), data)
	if countItems(data) > maxItems {
		r.failAt(0, 0, fmt.Sprintf("the manifest has more lines and items than the limit of %d", maxItems), shorten)
		return nil
	}
	decoder := yaml.NewDecoder(bytes.NewReader(jsonAsYAML(data)))
	var root *yaml.Node
	for {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case err == io.EOF && root == nil:
			r.failAt(1, 1, "the manifest is empty", `list the pairs under "pairs", such as: `+exampleEntry)
			return nil
		case err == io.EOF:
			return root
		case err != nil:
			r.explainSyntax(err, string(data))
			return nil
		case isNull(document.Content[0]):
		case root != nil:
			r.fail(&document, "a second YAML document starts here", `remove the "---" line, and keep one list of pairs`)
		default:
			root = document.Content[0]
		}
	}
}

// SyntaxMistakes says where and why another file that people edit is not valid YAML. It is nil for one that is.
func SyntaxMistakes(path, text string) Mistakes {
	r := &reader{file: path}
	if err := yaml.Unmarshal([]byte(text), new(yaml.Node)); err != nil {
		r.explainSyntax(err, text)
	}
	return r.mistakes
}

// countItems counts the marks that can start another value.
func countItems(data []byte) (items int) {
	for _, c := range data {
		if strings.IndexByte("\n,[{?", c) >= 0 {
			items++
		}
	}
	return items + bytes.Count(data, []byte("- "))
}

// jsonAsYAML respells what the YAML parser refuses in JSON: an escaped slash, and a character written as two escapes.
func jsonAsYAML(data []byte) []byte {
	if !bytes.Contains(data, []byte(`\`)) || !json.Valid(data) {
		return data
	}
	escapes := regexp.MustCompile(`\\[\\/]|(?i:\\ud[89ab]..\\ud[c-f]..)`)
	return escapes.ReplaceAllFunc(data, func(escape []byte) []byte {
		var character string
		if json.Unmarshal(fmt.Appendf(nil, `"%s"`, escape), &character) != nil || character == `\` {
			return escape
		}
		return []byte(character)
	})
}

// slips are the usual ways in which a line fails to be YAML.
var slips = []struct{ pattern, hint string }{
	{`^ *\t`, "indent with spaces, not tabs"},
	{`^(<{7}|={7}|>{7})`, "resolve the merge conflict"},
	{"^```", "remove the Markdown fence around the text"},
	{`\x{a0}`, "replace the no-break spaces with ordinary ones"},
	{`(^\s*-|:|\[|,)\s*(\*+[^\w\s]|[@%!]|>[=\d])`,
		`put quotes around a value that starts with one of * > @ % !, as in range: ">=1.2" or artifact: "*.whl"`},
	{`"[^"]*\\[^"]*"`, `a backslash is an escape between double quotes: write paths with "/", or use single quotes`},
	{`^[ -]*\w+:[^\s/]`, `put a space after the key's ":"`},
	{`^[ -]*\w+: +[^\s"'{\[#][^#]*:(\s|$)`,
		`put quotes around a value that holds ": "; a package has no space, as in npm:express`},
	{`^\s*-\w`, `put a space after the "-"`},
	{`^\s*(//|/\*)`, `a comment starts with "#"`},
}

// explainSyntax turns the parser's error into a mistake. The parser gives no column,
// and often names the line where the enclosing block began, so the slip is sought from there on.
func (r *reader) explainSyntax(err error, text string) {
	message, line := splitError(err)
	lines := strings.Split(text, "\n")
	for i, content := range lines {
		if at := strings.IndexFunc(content, isUnreadable); at >= 0 {
			r.failAt(i+1, utf8.RuneCountInString(content[:at])+1, "this is not a character of UTF-8 text",
				"save the file as UTF-8")
			return
		}
	}
	if len(lines) <= maxSearchedLines {
		line = max(firstBadLine(lines, line, err), 1)
		if opened, mark := unclosedBefore(lines, line); opened > 0 {
			r.failAt(opened, 0, fmt.Sprintf("not valid YAML: a %s on this line is not closed", mark),
				"close it, or remove it")
			return
		}
	}
	hint := "check the indentation, quotes and brackets here and on the line above"
	for _, content := range lines[min(max(line-2, 0), len(lines)):min(line, len(lines))] {
		for _, slip := range slips {
			if regexp.MustCompile(slip.pattern).MatchString(content) {
				hint = slip.hint
				break
			}
		}
	}
	if strings.HasPrefix(message, "unknown anchor") {
		hint = `put quotes around a glob that starts with "*"; an alias needs its "&anchor" further up`
	}
	r.failAt(line, 0, "not valid YAML: "+message, hint)
}

// splitError parts the parser's error into its cause and its line.
func splitError(err error) (message string, line int) {
	message = strings.TrimPrefix(err.Error(), "yaml: ")
	line = 1
	if rest, found := strings.CutPrefix(message, "line "); found {
		number, cause, _ := strings.Cut(rest, ": ")
		line, _ = strconv.Atoi(number)
		message = cause
	}
	return message, line
}

// unclosedBefore returns the line, up to the bad one, that leaves a quote or a bracket open, or 0. The parser
// reads on to the next such mark and fails only there, so this tries whether closing one gets it further.
func unclosedBefore(lines []string, bad int) (line int, mark string) {
	const mostTried = 8
	tried := 0
	start := slices.Clone(lines[:min(bad, len(lines))])
	for i := len(start) - 1; i >= 0 && tried < mostTried; i-- {
		for _, pair := range [][3]string{{`"`, `"`, "quote"}, {"'", "'", "quote"}, {"[", "]", "bracket"},
			{"{", "}", "brace"}} {
			opening := strings.Count(lines[i], pair[0])
			closing := strings.Count(lines[i], pair[1])
			isQuote := pair[0] == pair[1]
			if isQuote && opening%2 == 0 ||
				!isQuote && (opening <= closing || strings.HasSuffix(trim(lines[i]), pair[0])) {
				continue
			}
			tried++
			// A quote that opens within brackets swallows their ends, too.
			text := strings.TrimRight(lines[i], " \r")
			inner := strings.TrimRight(text, "]} ")
			for _, mended := range []string{text + pair[1], inner + pair[1] + text[len(inner):]} {
				start[i] = mended
				if yaml.Unmarshal([]byte(strings.Join(start, "\n")), new(yaml.Node)) == nil &&
					(isQuote || i < bad-1) {
					return i + 1, pair[2]
				}
			}
			start[i] = lines[i]
		}
	}
	return 0, ""
}

// firstBadLine finds, by halving, the shortest start of the manifest that fails as the whole does.
func firstBadLine(lines []string, from int, whole error) int {
	low, high := min(from, len(lines)), len(lines)
	for low < high {
		middle := (low + high) / 2
		err := yaml.Unmarshal([]byte(strings.Join(lines[:middle], "\n")+"\n"), new(yaml.Node))
		if err != nil && err.Error() == whole.Error() {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low
}

func isUnreadable(c rune) bool {
	return c == utf8.RuneError || unicode.IsControl(c) && !unicode.IsSpace(c)
}
