package archive

import (
	"archive/tar"
	"crypto/sha256"
	"fmt"
	"hash"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"diffpress/content/tree"
)

// otherBytes collects what a nested file stores beside its content and its packing, so that two
// files whose members are equal are not called the same if one carries more. Nil collects nothing.
type otherBytes struct {
	places  map[string]*otherPlace
	folders []string // that have an entry of their own
}

// An otherPlace is all such bytes of one kind of place.
type otherPlace struct {
	size  int64
	sum   hash.Hash
	start []byte
}

// longestShown is the most bytes of one place that are shown as text.
const longestShown = 64 << 10

// note adds bytes. Zeros alone are padding.
func (o *otherBytes) note(where, data string) {
	if o == nil || strings.TrimLeft(data, "\x00") == "" {
		return
	}
	if o.places == nil {
		o.places = map[string]*otherPlace{}
	}
	place := o.places[where]
	if place == nil {
		place = &otherPlace{sum: sha256.New()}
		o.places[where] = place
	}
	place.size += int64(len(data))
	io.WriteString(place.sum, data)
	place.start = append(place.start, data[:min(len(data), longestShown-len(place.start))]...)
}

// noteFolder notes a folder's own entry. Python imports a package from a zip only if it has one.
func (o *otherBytes) noteFolder(name string) {
	if folder := path.Clean(name); o != nil && folder != "." {
		o.folders = append(o.folders, folder+"/")
	}
}

// String gives each place's size and digest, and its bytes if they are a short text.
func (o *otherBytes) String() string {
	var text strings.Builder
	for _, where := range slices.Sorted(maps.Keys(o.places)) {
		place := o.places[where]
		fmt.Fprintf(&text, "%s: %d bytes sha256:%x\n", where, place.size, place.sum.Sum(nil))
		shown := strings.Trim(string(place.start), "\x00")
		if place.size <= longestShown && utf8.ValidString(shown) && !strings.Contains(shown, "\x00") {
			for line := range strings.Lines(shown) {
				text.WriteString("  " + strings.TrimSuffix(line, "\n") + "\n")
			}
		}
	}
	return text.String()
}

// watch has a gzip stream note its headers' fields, and what follows its end. The other decoders refuse such bytes.
func (o *otherBytes) watch(content io.Reader, fileName string) {
	if stream, is := content.(*gzipStream); is && o != nil {
		stream.other = o
		stream.fileName = fileName
	}
}

// noteMember is called at the end of each of a gzip stream's members.
func (g *gzipStream) noteMember(last bool) {
	if g.other == nil {
		return
	}
	// The name that gunzip would give the content anyway says nothing.
	if header := g.member.Header; !strings.HasPrefix(g.fileName, strings.TrimSuffix(header.Name, ".tar")) {
		g.other.note("as the name in the gzip header", header.Name)
	}
	g.other.note("in the gzip header", g.member.Comment+string(g.member.Extra))
	if last {
		rest, _ := io.ReadAll(g.stored) // it is in memory
		g.other.note("after the end of the stream", string(rest))
	}
}

// packingRecords are the pax records that give names, sizes, times or owners.
var packingRecords = []string{"path", "linkpath", "size", "mtime", "atime", "ctime", "uid", "gid", "uname", "gname",
	"SCHILY.dev", "SCHILY.ino", "SCHILY.nlink", "LIBARCHIVE.creationtime"}

// noteRecords notes the other pax records of a tar's entry, such as extended attributes.
func (o *otherBytes) noteRecords(header *tar.Header) {
	if o == nil {
		return
	}
	for _, key := range slices.Sorted(maps.Keys(header.PAXRecords)) {
		if !slices.Contains(packingRecords, key) {
			o.note("in pax records", fmt.Sprintf("%q %s=%q\n", header.Name, key, header.PAXRecords[key]))
		}
	}
}

// noteHiddenEntries notes what was read of the entries and is in none of the tree's files.
func (s *source) noteHiddenEntries(t *tree.Tree) {
	entries := slices.Clone(s.entries)
	slices.SortStableFunc(entries, func(a, b *entry) int { return strings.Compare(a.name, b.name) })
	for _, e := range entries {
		if placed, _ := s.root.place(e); t.File(placed).SHA256 != e.content.SHA256 {
			s.other.note("in members that a later one replaces", fmt.Sprintf("%q sha256:%x\n", e.name, e.content.SHA256))
		}
		s.other.note("after the compressed data of members", e.slack)
	}
	if s.format == gemFormat {
		s.other.note("as the gem's specification", s.gem.spec)
		s.other.note("around the gem's files", s.data[:s.gem.dataStart]+s.data[min(s.gem.dataEnd, int64(len(s.data))):])
	}
}
