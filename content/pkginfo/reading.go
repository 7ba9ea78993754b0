package pkginfo

import (
	"cmp"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
)

// Declarations are all that one version declares about itself.
type Declarations struct {
	Entries []Entry // sorted by key, and then by place
	Faults  []Fault
	Unread  []string // what the package should have or refers to, and we do not have: "a POM, since the jar has none"

	notesPage string
}

// A Fault is a metadata file that could not be read.
type Fault struct {
	Path string // empty for a gem's specification
	Err  error
}

// Declared returns what the package declares. Callers must not change it.
func (i *Info) Declared() Declarations { return i.declared() }

// A reading collects the declarations of one tree.
type reading struct {
	*Info
	ecosystem ecosystem.ID // whose reader is running
	entries   []Entry
	faults    []Fault
	unread    []string
	notesPage string
}

func (i *Info) readDeclarations() Declarations {
	r := &reading{Info: i}
	for _, f := range formats {
		if i.MayBe(f.ecosystem) {
			r.ecosystem = f.ecosystem
			f.declare(r)
		}
	}
	readActions(r)
	r.ecosystem = ""
	r.noteAbsence()
	readLicenseFiles(r)
	// Some readers walk maps, and the result must not depend on that.
	slices.SortFunc(r.entries, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Scope, b.Scope), cmp.Compare(a.Name, b.Name),
			cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Value, b.Value))
	})
	return Declarations{r.entries, r.faults, r.unread, r.notesPage}
}

// noteAbsence says so if there was nothing to read, since no change then means nothing.
func (r *reading) noteAbsence() {
	if len(r.entries)+len(r.faults)+len(r.unread)+len(r.tree.Attached) > 0 || len(r.tree.Files) == 0 {
		return
	}
	for _, d := range RootDescriptors(ecosystem.Local) {
		if r.MayBe(d.Ecosystem) && r.tree.File(d.Path) != nil {
			return
		}
	}
	if !r.IsWheel() && !r.Project().POM[0].Exists() {
		r.unread = append(r.unread, "dependencies and other metadata, since no file that declares them was found")
	}
}

func (r *reading) fail(path string, err error) { r.faults = append(r.faults, Fault{path, err}) }

// checked passes a document on, and notes its fault if it has one.
func (r *reading) checked(d Document) Document {
	if d.Err != nil {
		r.fail(d.Path, d.Err)
	}
	return d
}

func (r *reading) parse(path string, parse syntax) Document {
	return r.checked(r.document(path, parse))
}

// text returns a file's content without a byte order mark, or "" if it has none to parse.
func (r *reading) text(path string) string {
	file := r.tree.File(path)
	if file == nil {
		return ""
	}
	if !file.IsText() {
		r.fail(path, errNotText)
	}
	return strings.TrimPrefix(file.Text, "\ufeff")
}

// add records the declarations that have a value.
func (r *reading) add(entries ...Entry) {
	for _, e := range entries {
		e.Value = strings.TrimSpace(e.Value)
		e.Ecosystem = cmp.Or(e.Ecosystem, r.ecosystem)
		if e.Kind == Dependency {
			e.Value = Abridged(e.Value)
		}
		if e.Value != "" {
			r.entries = append(r.entries, e)
		}
	}
}

// supplement runs a reader, and keeps only the declarations that are not yet known.
func (r *reading) supplement(read func(*reading)) {
	known := map[Key]bool{}
	count := len(r.entries)
	for _, e := range r.entries {
		if e.Ecosystem == r.ecosystem {
			known[e.Key()] = true
		}
	}
	read(r)
	added := slices.DeleteFunc(r.entries[count:], func(e Entry) bool { return known[e.Key()] && e.Source == "" })
	r.entries = r.entries[:count+len(added)]
}

// sections calls visit for each line of a file that has "[section]" headings.
func (r *reading) sections(path string, visit func(section string, line Entry)) {
	text := r.text(path)
	section := ""
	number := 0
	for whole := range strings.Lines(text) {
		number++
		for line := range strings.SplitSeq(strings.TrimRight(whole, "\r\n"), "\r") { // as Python and Java do
			switch trimmed := strings.TrimSpace(line); {
			case trimmed == "", trimmed[0] == '#', trimmed[0] == ';':
			case trimmed[0] == '[':
				section = strings.Trim(trimmed, "[] ")
			default:
				visit(section, Entry{Value: line, Path: path, Line: number})
			}
		}
	}
}
