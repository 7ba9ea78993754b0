package signal

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"diffpress/content/parallel"
	"diffpress/content/pkginfo"
	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/lines"
	"diffpress/diff/token"
)

// A search holds the clues that have not yet been found in the old version.
// Those that are left at its end are new.
type search struct {
	hosts   map[string]bool
	others  map[identity]bool
	lengths uint64 // a bit for each host's length, to spare most names a look-up
}

func newSearch(sought []clue) *search {
	w := &search{hosts: map[string]bool{}, others: map[identity]bool{}}
	for _, s := range sought {
		if s.topic == newHosts {
			w.hosts[s.key] = true
			w.lengths |= 1 << (len(s.key) % 64)
		} else {
			w.others[s.identity] = true
		}
	}
	return w
}

func (w *search) has(id identity) bool {
	return w.others[id] || id.topic == newHosts && w.hosts[id.key]
}

func (w *search) isOver() bool { return len(w.hosts)+len(w.others) == 0 }

// strike removes what a text of the old version has. A host is known wherever
// it stood, prose included; a capability only if it stood in code that ran.
func (w *search) strike(p *program, within lines.Range, dormant bool) {
	w.strikeHosts(p.Text, within)
	if len(w.others) == 0 {
		return
	}
	s := scanner{program: p, report: func(c clue) bool {
		if c.topic.level == High || !dormant && !p.inTestModule(c.start) {
			delete(w.others, c.identity)
		}
		return len(w.others) > 0
	}}
	s.scan(within)
}

func (w *search) strikeHosts(text string, within lines.Range) {
	if len(w.hosts) == 0 {
		return
	}
	for start, end := range dottedNames(text, within) {
		for text[start] == '.' {
			start++
		}
		if w.lengths>>((end-start)%64)&1 != 0 {
			delete(w.hosts, strings.ToLower(text[start:end]))
			if len(w.hosts) == 0 {
				return
			}
		}
	}
	for start, end := range bracketedAddresses(text, within) {
		delete(w.hosts, strings.ToLower(text[start:end]))
	}
}

// strikeKnown removes from wanted what any file of the old version has.
func (r *release) strikeKnown(wanted *search) error {
	if wanted.isOver() {
		return nil
	}
	lexed := map[*tree.File]*diff.Source{}
	for _, change := range r.Changes {
		if change.Old != nil {
			lexed[change.Old.File] = change.Old
		}
	}

	// Each worker strikes from a copy of its own. What is new is what all of them have left.
	copies := make([]*search, len(r.Old.Files))
	parallel.EachWith(len(r.Old.Files), func(own *search, i int) {
		if own.hosts == nil {
			*own = search{maps.Clone(wanted.hosts), maps.Clone(wanted.others), wanted.lengths}
			copies[i] = own
		}
		switch file := r.Old.Files[i]; {
		case !file.IsText():
		case len(own.others) == 0:
			own.strikeHosts(file.Text, lines.Range{End: len(file.Text)})
		default:
			source := lexed[file]
			if source == nil {
				source = diff.NewSource(file)
			}
			// What a build script could do says nothing of what the library could.
			dormant := r.isDormant(file.Path) || file.Path == pkginfo.SetupScript || file.Path == "build.rs"
			p := newProgram(source, cmp.Or(r.Loaded.Runs(source.File), token.PlainText))
			own.strike(p, p.whole()[0], dormant)
		}
	})
	for _, own := range slices.DeleteFunc(copies, func(own *search) bool { return own == nil }) {
		maps.DeleteFunc(wanted.hosts, func(host string, _ bool) bool { return !own.hosts[host] })
		maps.DeleteFunc(wanted.others, func(id identity, _ bool) bool { return !own.others[id] })
	}
	for _, attached := range r.Old.Attached {
		wanted.strikeHosts(attached.Text, lines.Range{End: len(attached.Text)})
	}
	if wanted.isOver() {
		return nil
	}

	unkept := slices.DeleteFunc(slices.Clone(r.Old.Files), func(file *tree.File) bool { return !isUnkeptProgram(file, r.Loaded) })
	return eachChunk(r.Old, unkept, r.Loaded, func(p *program, within lines.Range) {
		wanted.strike(p, within, r.isDormant(p.Path))
	})
}
