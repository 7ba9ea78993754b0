package review

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"diffpress/content/document"
	"diffpress/content/manifest"
)

const (
	schemaLine = "# yaml-language-server: $schema=" + SchemaFile + "\n"
	opening    = "# Upgrades that were read. \"diffpress review\" adds to this file, and keeps your comments.\n"
)

// insert returns the text with the records in their places, but for those that only repeat one, and how many it added.
// It adds lines and changes none, so the owner's comments and layout stay. Then it reads the result
// back, and refuses a layout in which that does not give the old records and the new ones.
func insert(path, text string, records []*Record) (_ string, result *File, added int, err error) {
	r := &reader{path: path}
	existing, root := r.file(text)
	if r.mistakes != nil {
		return "", nil, 0, r.mistakes
	}
	var fresh []*Record
	for _, record := range slices.SortedStableFunc(slices.Values(records), (*Record).compare) {
		if !slices.ContainsFunc(existing, record.repeats) && !slices.ContainsFunc(fresh, record.repeats) {
			fresh = append(fresh, record)
		}
	}
	if fresh == nil {
		return text, newFile(existing), 0, nil
	}
	crlf := strings.Contains(text, "\r\n")
	list := newLayout(strings.ReplaceAll(text, "\r\n", "\n"), root)
	for _, record := range fresh {
		// In a file that someone has reordered, a record still follows the last that sorts before it.
		place := len(existing)
		for place > 0 && existing[place-1].compare(record) > 0 {
			place--
		}
		list.add(place, record)
	}
	if text = list.String(); crlf {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	all := slices.Concat(existing, fresh)
	if result, err = Parse(path, []byte(text)); err != nil || len(result.Records) != len(all) ||
		slices.ContainsFunc(all, func(record *Record) bool { return !result.Has(record) }) {
		r.fail(root.Get("reviews").Line, `write the list with "- " before each record, not in brackets`,
			"cannot add a record to the file as it is laid out")
		return "", nil, 0, r.mistakes
	}
	return text, result, len(fresh), nil
}

// A layout is a file's lines, with the gaps in its list of records.
type layout struct {
	lines  []string
	indent string // of a record's dash
	gaps   []int  // the last line before each record and its comments, and then the list's last line
	filled bool   // the list has a record
}

func newLayout(text string, root *document.Node) *layout {
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	if root == nil {
		text += "format: " + format + "\n"
	}
	l := &layout{lines: slices.Collect(strings.Lines(text)), indent: "  "}
	var list *document.Node
	end := len(l.lines)
	for key, value := range cmp.Or(root, &document.Node{}).Fields() {
		if key == "reviews" {
			list = value
		} else if list != nil {
			end = min(end, value.Line-1)
		}
	}
	switch {
	case list == nil:
		l.lines, l.gaps = append(l.lines, "reviews:\n"), []int{end}
	case len(list.Children) == 0:
		l.lines[list.Line-1] = strings.Replace(l.lines[list.Line-1], " []", "", 1)
		l.gaps = []int{list.Line - 1}
	default:
		for _, item := range list.Children {
			dash := item.Line - 1
			for dash >= list.Line && !strings.HasPrefix(strings.TrimSpace(l.lines[dash]), "-") {
				dash--
			}
			l.indent = indentOf(l.lines[dash])
			l.gaps = append(l.gaps, l.contentBefore(dash))
		}
		l.gaps, l.filled = append(l.gaps, l.contentBefore(end)), true
	}
	return l
}

// contentBefore passes over blank lines, and over comments that stand no deeper than a record's dash.
func (l *layout) contentBefore(line int) int {
	for line--; line > 0; line-- {
		text := strings.TrimSpace(l.lines[line])
		if text != "" && (text[0] != '#' || len(indentOf(l.lines[line])) > len(l.indent)) {
			break
		}
	}
	return max(line, 0)
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " "))] }

// add puts a record before the existing one at place, with a blank line between records.
func (l *layout) add(place int, record *Record) {
	var text strings.Builder
	for line := range strings.Lines(record.yaml()) {
		text.WriteString(strings.TrimRight(l.indent+strings.TrimSuffix(line, "\n"), " ") + "\n")
	}
	switch gap := &l.lines[l.gaps[place]]; {
	case !l.filled && strings.Count(*gap, "\n") == 1:
		*gap += text.String()
	case l.filled && place == 0:
		*gap += text.String() + "\n"
	default:
		*gap += "\n" + text.String()
	}
}

func (l *layout) String() string { return strings.Join(l.lines, "") }

// tidy spells a record's text as the reader will give it back.
func (r *Record) tidy() {
	for _, text := range []*string{&r.Package.Name, &r.From.Version, &r.To.Version, &r.By, &r.Note} {
		*text = strings.TrimSpace(strings.ToValidUTF8(*text, "\ufffd"))
	}
	r.Package.Name = r.Package.Ecosystem.Normalize(r.Package.Name)
}

// yaml writes the record as a list of one.
func (r *Record) yaml() string {
	digests := func(side Side) any {
		switch len(side.SHA256) {
		case 0:
			return nil
		case 1:
			return side.SHA256[0]
		}
		return side.SHA256
	}
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	encoder.Encode([]struct { // strings and lists of them cannot fail
		Package, From, To string
		Rejected          bool `yaml:",omitempty"`
		By, Date          string
		Note              string   `yaml:",omitempty"`
		Accepts           []Signal `yaml:",omitempty"`
		FromSHA256        any      `yaml:"from_sha256,omitempty"`
		ToSHA256          any      `yaml:"to_sha256"`
	}{{
		r.Package.String(), cmp.Or(r.From.Version, manifest.None), r.To.Version, r.Rejected, r.By, r.Date,
		r.Note, r.Accepts, digests(r.From), digests(r.To),
	}})
	encoder.Close()
	return text.String()
}
