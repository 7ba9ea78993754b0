package manifest

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"diffpress/content/git"
	"diffpress/content/registry"
)

func (r *reader) entry(n *yaml.Node, shared Options) Entry {
	values, ok := r.mapping(n)
	if !ok {
		r.fail(n, "this entry is not a set of keys", "write it as: "+exampleEntry)
		return Entry{}
	}
	f := r.fields(n, values, entryKeys, describeEntry(values))
	e := Entry{
		Position: Position{r.file, n.Line, n.Column},
		Source:   r.source(f),
		Name:     r.text(f.get("name")),
		Slug:     r.slug(f.get("slug")),
		Options:  r.options(f, shared),
	}
	isLatest := func(side Side) bool { return side.Named().Version == registry.Latest }
	if pair, is := e.Source.(Pair); is && e.Accept != nil && slices.ContainsFunc(pair.Sides(), isLatest) {
		r.fail(f.get("accept").at, `"accept" does not go with "latest"`,
			"name the version, so that a release nobody has read is not accepted too")
	}
	if versions, is := e.Source.(Versions); is && e.Slug != "" && len(versions.Versions) > 2 {
		r.fail(f.get("slug").at, `"slug" names one page, but this entry has several`,
			`give each pair an entry of its own, or set "name"`)
	}
	return e
}

// describeEntry names an entry in a message by what it compares.
func describeEntry(values []value) string {
	for _, key := range []string{"package", "name", "lockfile", "archives"} {
		for _, v := range values {
			if text, _, _ := strings.Cut(trim(v.node.Value), "?"); v.key == key && text != "" {
				if namesRepository(text) { // its address may hold a password
					text = gitPrefix + git.Remote{Address: text[len(gitPrefix):]}.Public()
				}
				return "the entry for " + strings.Trim(quote(text), `"`)
			}
		}
	}
	return "this entry"
}

// siteFiles are names that the site uses for itself.
var siteFiles = []string{"index.html", "index.json", "report.json", "changes.patch", "feed.xml", "404.html"}

// slug holds a page's folder to what works in an address and on every file system.
func (r *reader) slug(v value) string {
	text := r.text(v)
	if text == "" {
		return ""
	}
	slug := strings.Trim(text, "/")
	isOdd := func(c rune) bool {
		return c > unicode.MaxASCII || !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune(".+@_-~", c)
	}
	for i, part := range strings.Split(slug, "/") {
		switch {
		case part == "" || len(part) > 255 || strings.ContainsFunc(part, isOdd) ||
			part[0] == '.' || part[0] == '_' || strings.HasSuffix(part, "."):
			r.fail(v.node, fmt.Sprintf("the slug %s is not a folder that every host can serve", quote(text)),
				`use letters, digits and .+@_- with "/" between folders; `+
					`start none with "." or "_", and end none with "."`)
			return ""
		case slices.Contains(siteFiles, strings.ToLower(part)) || i == 0 && strings.EqualFold(part, "assets"):
			r.fail(v.node, fmt.Sprintf("the slug %s uses %q, which the site needs for itself", quote(text), part),
				"name only the page's folder, such as app/spring-release")
			return ""
		}
	}
	return slug
}

func (r *reader) acceptances(list value) []Acceptance {
	const example = `write it as {signal: new-host, path: "src/**", reason: Our own mirror.}`
	var accepted []Acceptance
	for _, item := range r.items(list) {
		values, ok := r.mapping(item)
		if !ok {
			r.fail(item, "an accepted signal needs its id and a reason", example)
			continue
		}
		f := r.fields(item, values, acceptKeys, `"accept"`)
		for _, needed := range []string{"signal", "reason"} {
			if !f.has(needed) {
				r.fail(item, fmt.Sprintf("an accepted signal needs %q", needed), example)
			}
		}
		accepted = append(accepted, Acceptance{
			Signal: r.signal(f.get("signal")), Path: r.packageGlob(f.get("path")), Reason: r.text(f.get("reason")),
			Advisory: r.text(f.get("advisory")),
		})
	}
	return accepted
}

func (r *reader) signal(v value) string {
	id := strings.ToLower(r.text(v))
	if id != "" && !slices.Contains(r.signals, id) {
		hint := "the signals are " + strings.Join(r.signals, ", ")
		if meant := nearest(id, r.signals); meant != "" {
			hint = fmt.Sprintf("did you mean %q?", meant)
		}
		r.fail(v.node, "unknown signal "+quote(id), hint)
	}
	return id
}
