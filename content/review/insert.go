package review

import (
	"cmp"
	"regexp"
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
	wanted := NewFile(existing)
	for _, record := range slices.SortedStableFunc(slices.Values(records), (*Record).compare) {
		if !slices.ContainsFunc(wanted.like(record), record.repeats) {
			wanted.add(record)
		}
	}
	fresh := wanted.Records[len(existing):]
	if len(fresh) == 0 {
		return text, wanted, 0, nil
	}
	list := newLayout(text, root)
	// In a file that someone has reordered, a record still follows the last that sorts before it.
	// Going from the last record to the first, that place only moves up.
	place := len(existing)
	for _, record := range slices.Backward(fresh) {
		for place > 0 && existing[place-1].compare(record) > 0 {
			place--
		}
		list.add(place, record)
	}
	text = list.String()
	if len(text) > MaxBytes-len(byteOrderMark) {
		r.fail(0, "remove the records of versions that you no longer use",
			"the new records would take the file past the limit of %d MiB", MaxBytes>>20)
		return "", nil, 0, r.mistakes
	}
	result, err = Parse(path, []byte(text))
	if err != nil || len(result.Records) != len(wanted.Records) ||
		slices.ContainsFunc(wanted.Records, func(record *Record) bool { return !result.Has(record) }) {
		r.fail(root.Get("reviews").Line, `write the list with "- " before each record, not in brackets`,
			"cannot add a record to the file as it is laid out")
		return "", nil, 0, r.mistakes
	}
	return text, result, len(fresh), nil
}

// A layout is a file's lines, with the gaps in its list of records.
type layout struct {
	lines  []string
	ending string           // of the first line, and so of those that are added
	indent string           // of a record's dash
	gaps   []int            // the last line before each record and its comments, and then the list's last line
	added  map[int][]string // records, by the number of their gap, from the last to the first
}

func newLayout(text string, root *document.Node) *layout {
	l := &layout{indent: "  ", added: map[int][]string{}}
	l.ending = cmp.Or(regexp.MustCompile(`\r\n|\r|\n`).FindString(text), "\n")
	if text != "" && strings.TrimRight(text, "\r\n") == text {
		text += l.ending
	}
	if root == nil {
		text += "format: " + format + l.ending
	}
	// The parser's line numbers count all of these breaks.
	l.lines = regexp.MustCompile(`.*?(\r\n|[\r\n\x{85}\x{2028}\x{2029}])`).FindAllString(text, -1)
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
		l.lines = append(l.lines, "reviews:"+l.ending)
		l.gaps = []int{end}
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
		l.gaps = append(l.gaps, l.contentBefore(end))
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

// add puts a record before the existing one at place, and before those that were added there.
func (l *layout) add(place int, record *Record) {
	var text strings.Builder
	for line := range strings.Lines(record.yaml()) {
		text.WriteString(strings.TrimRight(l.indent+strings.TrimSuffix(line, "\n"), " ") + l.ending)
	}
	l.added[place] = append(l.added[place], text.String())
}

// String leaves a blank line between an added record and its neighbours.
func (l *layout) String() string {
	lines := slices.Clone(l.lines)
	for place, records := range l.added {
		records = slices.Clone(records)
		slices.Reverse(records)
		if place > 0 {
			records = slices.Insert(records, 0, "")
		} else if len(l.gaps) > 1 {
			records = append(records, "")
		}
		lines[l.gaps[place]] += strings.Join(records, l.ending)
	}
	return strings.Join(lines, "")
}

// tidy spells a record's text as the reader will give it back.
func (r *Record) tidy() {
	for _, text := range []*string{&r.Package.Name, &r.From.Version, &r.To.Version, &r.Change.Reason, &r.By, &r.Note} {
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
	fields := struct {
		Package      string
		From, To     string `yaml:",omitempty"`
		Unchecked    string `yaml:",omitempty"`
		Rejected     bool   `yaml:",omitempty"`
		By, Date     string
		Note         string   `yaml:",omitempty"`
		Accepts      []Signal `yaml:",omitempty"`
		FromSHA256   any      `yaml:"from_sha256,omitempty"`
		ToSHA256     any      `yaml:"to_sha256,omitempty"`
		ChangeSHA256 string   `yaml:"change_sha256,omitempty"`
	}{
		Package: r.Package.String(), To: r.To.Version, Unchecked: r.Change.Reason, Rejected: r.Rejected,
		By: r.By, Date: r.Date, Note: r.Note, Accepts: r.Accepts,
		FromSHA256: digests(r.From), ToSHA256: digests(r.To), ChangeSHA256: r.Change.SHA256,
	}
	if !r.IsChange() {
		fields.From = cmp.Or(r.From.Version, manifest.None)
	}
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	encoder.Encode([]any{fields}) // strings and lists of them cannot fail
	encoder.Close()
	return text.String()
}
