package web

import (
	"errors"
	"fmt"
	"html/template"
	"regexp"
	"slices"
	"strings"
)

// templateError rewords an error of html/template. Most name the file and the line already. Those on markup that is
// left open print the parser's state in place of a line, and may name a template that only includes the broken one.
func (r *Renderer) templateError(err error) error {
	onMarkup := []template.ErrorCode{
		template.ErrEndContext, template.ErrBranchEnd, template.ErrBadHTML, template.ErrRangeLoopReentry, template.ErrOutputContext,
	}
	message := strings.TrimSpace(strings.TrimPrefix(strings.TrimPrefix(err.Error(), "html/"), "template:"))
	failure, isTemplates := errors.AsType[*template.Error](err)
	if !isTemplates || !slices.Contains(onMarkup, failure.ErrorCode) {
		return fmt.Errorf("theme: %s", message)
	}
	for _, name := range r.own.under("templates/") {
		if line, what := leftOpen(r.own[name]); line > 0 {
			return fmt.Errorf("theme: %s:%d: this %s is never closed", name, line, what)
		}
	}
	place, _, _ := strings.Cut(message, ": ")
	return fmt.Errorf("theme: %s: a tag, a quote or a comment is left open here", place)
}

// leftOpen returns the first line of a template on which a quote, a comment, a script or a tag starts and does not end.
func leftOpen(text string) (line int, what string) {
	markup := regexp.MustCompile(`(?s)\{\{.*?\}\}`).ReplaceAllStringFunc(text, func(action string) string {
		return strings.Repeat("\n", strings.Count(action, "\n"))
	})
	opening := regexp.MustCompile(`<(!--|[a-zA-Z][\w-]*)`)
	for at := 0; ; {
		found := opening.FindStringSubmatchIndex(markup[at:])
		if found == nil {
			return 0, ""
		}
		name := strings.ToLower(markup[at+found[2] : at+found[3]])
		at += found[1]
		length, what := endOfElement(name, markup[at:])
		if what != "" {
			return 1 + strings.Count(markup[:at+length], "\n"), what
		}
		at += length
	}
}

// endOfElement returns how much of the text after a tag's name belongs to the tag, or else where in it what is left open.
func endOfElement(name, text string) (length int, what string) {
	if closing := map[string]string{"!--": "-->", "script": "</script", "style": "</style", "title": "</title"}[name]; closing != "" {
		end := strings.Index(strings.ToLower(text), closing)
		if end < 0 {
			return 0, "<" + name
		}
		return end, ""
	}
	for at := 0; at < len(text); at++ {
		switch text[at] {
		case '>':
			return at, ""
		case '<':
			return 0, "<" + name
		case '"', '\'':
			value, after, closed := strings.Cut(text[at+1:], text[at:at+1])
			// The quote that seems to close the value may be the one that opens the next.
			opensNext := strings.HasSuffix(value, "=") && strings.ContainsAny(value, " >\n") || strings.IndexAny(after+" ", " \t\n/>") != 0
			if !closed || opensNext {
				return at, "quote"
			}
			at += len(value) + 1
		}
	}
	return 0, "<" + name
}
