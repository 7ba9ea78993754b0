package web

import (
	"encoding/base64"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
)

type styleToken struct {
	kind css.TokenType
	text string
	line int
}

// checkStyles returns a user's style sheet with its images inside it. The minifier lets every fault pass, so
// this refuses those that would spoil the rules after them, and warns of those that spoil only their own.
func (r *Renderer) checkStyles(name, source string, theme fs.FS) (string, error) {
	fault := func(at styleToken, message string) (string, error) {
		return "", fmt.Errorf("theme: %s:%d: %s", name, at.line, message)
	}
	var checked strings.Builder
	var open, statement []styleToken // the latter without what stands in brackets
	lexer := css.NewLexer(parse.NewInputString(source))
	line := 1
	for kind, text := lexer.Next(); kind != css.ErrorToken; kind, text = lexer.Next() {
		token := styleToken{kind, string(text), line}
		line += strings.Count(token.text, "\n")
		if kind == css.URLToken {
			token.text = r.embedImage(name, token, theme)
		}
		checked.WriteString(token.text)
		inBrackets := len(open) > 0 && open[len(open)-1].text != "{"
		switch {
		case kind == css.BadStringToken || kind == css.BadURLToken:
			return fault(token, "this string or URL does not end")
		case kind == css.CommentToken && !strings.HasSuffix(token.text, "*/"):
			return fault(token, "this comment does not end")
		case kind == css.CommentToken || kind == css.WhitespaceToken || inBrackets:
		case token.text == ";" || token.text == "}":
			r.checkStatement(name, statement, len(open) > 0)
			statement = nil
		case token.text == "{":
			statement = nil
		default:
			statement = append(statement, token)
		}
		switch opener := map[string]string{"}": "{", ")": "(", "]": "["}[token.text]; {
		case kind == css.FunctionToken || token.text == "{" || token.text == "(" || token.text == "[":
			open = append(open, token)
		case opener == "":
		case len(open) > 0 && strings.HasSuffix(open[len(open)-1].text, opener):
			open = open[:len(open)-1]
		case inBrackets:
			return fault(open[len(open)-1], "this "+open[len(open)-1].text+" is never closed")
		default:
			return fault(token, "this "+token.text+" closes nothing")
		}
	}
	if len(open) > 0 {
		return fault(open[0], "this "+open[0].text+" is never closed")
	}
	r.checkStatement(name, statement, false)
	return checked.String(), nil
}

// checkStatement warns of what a browser will drop, among the tokens before a semicolon or a closing brace.
func (r *Renderer) checkStatement(name string, tokens []styleToken, inRule bool) {
	if len(tokens) == 0 || tokens[0].kind == css.AtKeywordToken {
		return
	}
	first := tokens[0]
	switch {
	case !inRule:
		r.warn("%s:%d: %q stands outside any rule", name, first.line, first.text)
	case len(tokens) < 2 || tokens[1].kind != css.ColonToken:
		r.warn(`%s:%d: a colon must follow %q, as in "color: red"`, name, first.line, first.text)
	default:
		isVariable := strings.HasPrefix(first.text, "--")
		for i := 3; i < len(tokens); i++ {
			// A variable's value may hold a colon, but hardly after a name that is a variable's or starts a line.
			before := tokens[i-1]
			isName := strings.HasPrefix(before.text, "--") || before.kind == css.IdentToken && before.line > tokens[i-2].line && i > 3
			if tokens[i].kind == css.ColonToken && (!isVariable || isName) {
				r.warn("%s:%d: a semicolon is missing before %q", name, tokens[i].line, before.text)
			}
		}
	}
}

// embedImage turns a url() that names an image of the theme into a data: URL, which works wherever the styles
// end up, also inside a page. The path counts from the style sheet, or else from the theme's folder.
func (r *Renderer) embedImage(name string, token styleToken, theme fs.FS) string {
	address := strings.Trim(strings.TrimSuffix(token.text[len("url("):], ")"), " \t\n\"'")
	link, err := url.Parse(address)
	if err != nil || link.Scheme == "data" || link.Host+link.Path == "" {
		return token.text
	}
	if mediaType := imageType(link.Path); link.Host == "" && mediaType != "" {
		for _, file := range []string{path.Join(path.Dir(name), link.Path), path.Join("/", link.Path)[1:]} {
			if data, err := fs.ReadFile(theme, file); err == nil {
				embedded := "data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(data)
				return `url("` + strings.TrimSuffix(embedded+"#"+link.EscapedFragment(), "#") + `")`
			}
		}
	}
	r.warn("%s:%d: %s is not an image in the theme's folder, so pages may not find or load it", name, token.line, address)
	return token.text
}

// imageType returns the media type of an image by its name, or "". The system's table differs between machines.
func imageType(name string) string {
	switch extension := strings.ToLower(strings.TrimPrefix(path.Ext(name), ".")); extension {
	case "png", "jpeg", "gif", "webp", "avif":
		return "image/" + extension
	default:
		return map[string]string{"jpg": "image/jpeg", "svg": "image/svg+xml", "ico": "image/x-icon"}[extension]
	}
}
