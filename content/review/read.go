package review

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"diffpress/content/document"
	"diffpress/content/ecosystem"
	"diffpress/content/manifest"
	"diffpress/content/tree"
)

const (
	format = "1"

	// MaxBytes is the size of the largest file that is read.
	MaxBytes = 16 << 20

	maxMistakes = 20
)

// Load reads the file at path, and returns nil if there is none. Any error is a manifest.Mistakes.
func Load(path string) (*File, error) {
	data, err := readFile(path)
	if data == nil {
		return nil, err
	}
	return Parse(path, data)
}

// Parse is Load for a file that has been read already.
func Parse(path string, data []byte) (*File, error) {
	r := &reader{path: path}
	records, _ := r.file(decode(data))
	if r.mistakes != nil {
		return nil, r.mistakes
	}
	return NewFile(records), nil
}

// readFile returns nil data, and no error, for a file that is not there.
func readFile(path string) (data []byte, err error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
	case !info.Mode().IsRegular():
		err = errors.New("it is not a regular file")
	case info.Size() > MaxBytes:
		err = fmt.Errorf("it is larger than the limit of %d MiB", MaxBytes>>20)
	default:
		data, err = os.ReadFile(path)
		if err == nil {
			return data, nil
		}
	}
	message := fmt.Sprintf("cannot read the reviews: %v", cmp.Or(errors.Unwrap(err), err))
	return nil, manifest.Mistakes{{Position: manifest.Position{File: path}, Message: message}}
}

func decode(data []byte) string {
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return string(data)
}

// A reader is strict: a misspelt "rejected" that it let pass would read as an approval.
type reader struct {
	path     string
	mistakes manifest.Mistakes
}

func (r *reader) fail(line int, advice, message string, args ...any) {
	if len(r.mistakes) < maxMistakes {
		at := manifest.Position{File: r.path, Line: line}
		r.mistakes = append(r.mistakes,
			&manifest.Mistake{Position: at, Message: fmt.Sprintf(message, args...), Advice: advice})
	}
}

// file returns the records, and the document's root, which is nil in a file of nothing but comments.
func (r *reader) file(text string) (records []*Record, root *document.Node) {
	if at := strings.Index("\n"+text, "\n<<<<<<<"); at >= 0 {
		r.fail(1+strings.Count(text[:at], "\n"), "keep the records of both sides", "a merge conflict is not resolved")
		return nil, nil
	}
	documents, err := document.YAML(text, true)
	if fault, is := errors.AsType[*document.Error](err); is && fault.Line > 0 {
		r.fail(fault.Line, "", "%s", fault.Message)
	} else if err != nil {
		r.mistakes = manifest.SyntaxMistakes(r.path, text)
		if r.mistakes == nil {
			r.fail(0, "", "%v", err)
		}
	}
	for _, next := range documents.Items() {
		if next.Exists() && root != nil {
			r.fail(next.Line, `remove the "---" line, and keep one list of reviews`,
				"a second YAML document starts here")
		} else if next.Exists() {
			root = next
		}
	}
	if root == nil {
		return nil, nil
	}
	if found := root.Get("format"); found.Exists() && found.Text != format {
		r.fail(found.Line, "upgrade diffpress", "the format is %.20q, but this diffpress reads format %s", found,
			format)
		return nil, nil
	}
	if r.table(root, fileKeys, "the file") {
		for _, item := range r.list(root.Get("reviews")) {
			records = append(records, r.record(item))
		}
	}
	return records, root
}

// table checks a value's keys, and reports whether it has any.
func (r *reader) table(n *document.Node, keys []key, what string) bool {
	var names []string
	for _, k := range keys {
		names = append(names, k.name)
	}
	advice := "the keys here are " + strings.Join(names, ", ")
	if n.Kind != document.Table {
		r.fail(n.Line, advice, "%s is not a set of keys", what)
		return false
	}
	for name, value := range n.Fields() {
		if !slices.Contains(names, name) {
			r.fail(value.Line, advice, "unknown key %.80q in %s", name, what)
		}
	}
	for _, k := range keys {
		if value := n.Get(k.name); k.required && (!value.Exists() || value.Kind == document.Text && value.Text == "") {
			r.fail(n.Line, "add it: "+k.about, "%s has no %q", what, k.name)
		}
	}
	return true
}

func (r *reader) list(n *document.Node) []*document.Node {
	if n.Exists() && n.Kind != document.List {
		r.fail(n.Line, `start each item with "- "`, "%q is not a list", n.Key)
		return nil
	}
	return n.Children
}

func (r *reader) text(n *document.Node) string {
	if n.Kind == document.List || n.Kind == document.Table {
		r.fail(n.Line, "put quotes around it", "this is a list or a set of keys, where one value belongs")
	}
	return strings.TrimSpace(n.Text)
}

func (r *reader) record(n *document.Node) *Record {
	isChange := n.Get("unchecked").Exists() || n.Get("change_sha256").Exists()
	keys := stepKeys
	if isChange {
		keys = changeKeys
	}
	if !r.table(n, keys, "a record") {
		return nil
	}
	record := &Record{
		Package: r.pkg(n.Get("package")),
		By:      r.text(n.Get("by")), Date: r.text(n.Get("date")), Note: r.text(n.Get("note")),
	}
	if isChange {
		record.Change = r.change(n)
	} else {
		record.From = r.side(n, "from")
		record.To = r.side(n, "to")
	}
	if _, err := time.Parse(time.DateOnly, record.Date); err != nil && record.Date != "" {
		r.fail(n.Get("date").Line, "write it as 2025-01-31", "%.80q is not a date", record.Date)
	}
	for key, value := range n.Fields() {
		if key == "rejected" {
			record.Rejected = r.flag(value)
		}
	}
	for _, item := range r.list(n.Get("accepts")) {
		if r.table(item, signalKeys, "an accepted signal") {
			// A path is a package's text, in which every space counts.
			record.Accepts = append(record.Accepts, Signal{
				ID: r.text(item.Get("signal")), Path: item.Get("path").Text, Advisory: r.text(item.Get("advisory")),
			})
		}
	}
	return record
}

func (r *reader) flag(n *document.Node) bool {
	text := strings.ToLower(r.text(n))
	yes := slices.Contains([]string{"true", "yes", "on"}, text)
	if !yes && !slices.Contains([]string{"false", "no", "off"}, text) {
		r.fail(n.Line, "write true or false", "%q is %.80q", n.Key, text)
	}
	return yes
}

func (r *reader) pkg(n *document.Node) tree.Package {
	prefix, name, _ := strings.Cut(r.text(n), ":")
	eco := ecosystem.Named(prefix)
	if strings.EqualFold(prefix, string(ecosystem.Git)) {
		eco = ecosystem.Git
	}
	if n.Text != "" && (name == "" || !eco.Known() && !strings.EqualFold(prefix, string(eco))) {
		r.fail(n.Line, "write it as ECOSYSTEM:NAME, such as npm:express", "%.80q is not a package", n.Text)
	}
	return tree.Package{Ecosystem: eco, Name: eco.Normalize(name)}
}

// side reads a version and its digests. It is the digests that make a side, so a folder may be called "none".
func (r *reader) side(record *document.Node, key string) Side {
	side := Side{Version: r.text(record.Get(key))}
	digests := record.Get(key + "_sha256")
	for _, item := range digests.Items() {
		side.SHA256 = append(side.SHA256, r.digest(item))
	}
	switch {
	case side.SHA256 != nil:
		return side
	case key == "to" || !strings.EqualFold(side.Version, manifest.None):
		r.fail(record.Line, `let "diffpress review" write the record`, `a record has no "%s_sha256"`, key)
	}
	return Side{}
}

func (r *reader) change(record *document.Node) Change {
	change := Change{Reason: r.text(record.Get("unchecked"))}
	if digest := record.Get("change_sha256"); digest.Exists() {
		change.SHA256 = r.digest(digest)
	}
	return change
}

func (r *reader) digest(n *document.Node) string {
	digest := strings.ToLower(r.text(n))
	if sum, err := hex.DecodeString(digest); err != nil || len(sum) != sha256.Size {
		r.fail(n.Line, "it has 64 hexadecimal digits", "%.80q is not a SHA-256 digest", digest)
	}
	return digest
}
