package trace

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"

	"diffpress/content/tree"
)

// chainLimit is how many maps deep the sources within sources are followed.
const chainLimit = 3

// A sourceMap is what a map claims, as far as that concerns files of the package.
// Reading one takes time and memory in proportion to its size, whatever its numbers say.
type sourceMap struct {
	files    []*tree.File // each once
	segments func() []segment
}

// A segment ties a position in a build to one in a source. Columns count UTF-16 code units.
type segment struct {
	build, source position
	file          *tree.File // nil for code that comes from no file of the package
}

type position struct{ line, column int32 }

func (p position) compare(q position) int {
	return cmp.Or(cmp.Compare(p.line, q.line), cmp.Compare(p.column, q.column))
}

// A mapDocument is a map as ECMA-426 gives it.
type mapDocument struct {
	Version        int
	SourceRoot     string
	Sources        []string
	SourcesContent []rawString
	Mappings       rawString
	Sections       []struct {
		Offset struct{ Line, Column int32 }
		Map    mapDocument
	}
}

// A rawString is a JSON string that is decoded only if it is needed, as most of a map is not.
type rawString []byte

func (r *rawString) UnmarshalJSON(data []byte) error {
	*r = data // part of the document, which is ours and does not change
	return nil
}

func (r rawString) String() (text string) {
	_ = json.Unmarshal(r, &text) // what is no string claims nothing
	return text
}

// A mapReader reads the maps of one tree, each once.
type mapReader struct {
	tree     *tree.Tree
	read     sync.Map // by *tree.File, a func() *sourceMap
	byDigest func() map[[sha256.Size]byte]*tree.File
}

func newMapReader(t *tree.Tree) *mapReader {
	return &mapReader{tree: t, byDigest: sync.OnceValue(func() map[[sha256.Size]byte]*tree.File {
		files := map[[sha256.Size]byte]*tree.File{}
		for _, file := range slices.Backward(t.Files) {
			files[file.SHA256] = file
		}
		return files
	})}
}

// mapOf returns the map that a script names, or else the one that lies beside it, or nil.
func (r *mapReader) mapOf(file *tree.File) *sourceMap {
	address := mapAddress(file.Text)
	if strings.HasPrefix(address, "data:") {
		return r.once(file, func() *sourceMap { return r.parse(inlineData(address), path.Dir(file.Path), 0) })
	}
	address, _ = url.PathUnescape(address)
	named := cmp.Or(r.tree.File(path.Join(path.Dir(file.Path), address)), r.tree.File(file.Path+".map"))
	if named == nil || named == file {
		return nil
	}
	return r.once(named, func() *sourceMap { return r.parse([]byte(named.Text), path.Dir(named.Path), 0) })
}

func (r *mapReader) once(file *tree.File, read func() *sourceMap) *sourceMap {
	slot, _ := r.read.LoadOrStore(file, sync.OnceValue(read))
	return slot.(func() *sourceMap)()
}

// mapAddress returns the sourceMappingURL among the comments that end a script.
func mapAddress(text string) string {
	for text != "" {
		text = strings.TrimRight(text, " \t\r\n")
		start := strings.LastIndexByte(text, '\n') + 1
		line := strings.TrimSpace(text[start:])
		isComment := strings.HasPrefix(line, "//")
		if !isComment { // it may still end in one
			line = line[max(0, strings.LastIndexByte(line, ' ')-len("//#")):]
		}
		address, found := strings.CutPrefix(line[min(len(line), len("//#")):], " sourceMappingURL=")
		if found && strings.HasPrefix(line, "//") {
			return address
		} else if !isComment {
			break
		}
		text = text[:start]
	}
	return ""
}

func inlineData(address string) []byte {
	kind, body, _ := strings.Cut(address, ",")
	if strings.HasSuffix(kind, ";base64") {
		data, _ := base64.StdEncoding.DecodeString(body)
		return data
	}
	body, _ = url.PathUnescape(body)
	return []byte(body)
}

// parse returns nil for what is no source map. Its paths are relative to folder.
func (r *mapReader) parse(data []byte, folder string, depth int) *sourceMap {
	var document mapDocument
	if json.Unmarshal(data, &document) != nil || document.Version != 3 {
		return nil
	}
	m := new(sourceMap)
	var decoders []func([]segment) []segment
	known := map[*tree.File]bool{nil: true}
	add := func(part *mapDocument, offset position) {
		files := make([]*tree.File, len(part.Sources))
		for i := range files {
			var behind []*tree.File
			files[i], behind = r.resolve(part, i, folder, depth)
			for _, file := range append(behind, files[i]) {
				if !known[file] {
					known[file], m.files = true, append(m.files, file)
				}
			}
		}
		decoders = append(decoders, func(all []segment) []segment {
			return appendSegments(all, part.Mappings.String(), files, offset)
		})
	}
	add(&document, position{})
	for i, section := range document.Sections {
		add(&document.Sections[i].Map, position{section.Offset.Line, section.Offset.Column})
	}
	m.segments = sync.OnceValue(func() (all []segment) {
		for _, decode := range decoders {
			all = decode(all)
		}
		return all
	})
	return m
}

// resolve finds the file that a map's source stands for: by its path, else by its content. If the
// package lacks it and its content has a map of its own, it returns the files behind that.
func (r *mapReader) resolve(m *mapDocument, i int, folder string, depth int) (file *tree.File, behind []*tree.File) {
	const longestRoot = 256 // it is joined to every source
	source := path.Join(m.SourceRoot[:min(len(m.SourceRoot), longestRoot)], m.Sources[i])
	if file = r.tree.File(path.Join(folder, source)); file != nil || strings.Contains(source, "node_modules/") {
		return file, nil
	}
	// Such as webpack://name/./src/a.js, or a path on the publisher's machine.
	for rest, more := source, true; more; _, rest, more = strings.Cut(rest, "/") {
		if file = r.tree.File(rest); file != nil && strings.Contains(rest, "/") {
			return file, nil
		}
	}
	if i >= len(m.SourcesContent) {
		return nil, nil
	}
	content := m.SourcesContent[i].String()
	if file = r.byDigest()[sha256.Sum256([]byte(content))]; file != nil && content != "" {
		return file, nil
	}
	if address := mapAddress(content); strings.HasPrefix(address, "data:") && depth < chainLimit {
		if inner := r.parse(inlineData(address), path.Dir(path.Join(folder, source)), depth+1); inner != nil {
			return nil, inner.files
		}
	}
	return nil, nil
}

// appendSegments decodes mappings up to their end, or to the first fault in them.
func appendSegments(segments []segment, mappings string, files []*tree.File, start position) []segment {
	const digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	fields := [5]int32{start.column} // column, source, its line, its column, name
	line, field, value, shift := start.line, 0, uint32(0), 0
	for _, b := range []byte(mappings + ";") {
		if b == ',' || b == ';' {
			s := segment{build: position{line, fields[0]}, source: position{fields[2], fields[3]}}
			if field >= 4 && fields[1] >= 0 && int(fields[1]) < len(files) {
				s.file = files[fields[1]]
			}
			if field > 0 && (s.file != nil || len(segments) > 0 && segments[len(segments)-1].file != nil) {
				segments = append(segments, s)
			}
			if field = 0; b == ';' {
				line, fields[0] = line+1, 0
			}
			continue
		}
		digit := strings.IndexByte(digits, b)
		if digit < 0 || field == len(fields) || shift > 30 {
			break
		}
		value, shift = value|uint32(digit&31)<<shift, shift+5
		if digit < 32 {
			fields[field] += int32(value>>1) * (1 - 2*int32(value&1))
			field, value, shift = field+1, 0, 0
		}
	}
	return segments
}

// A walker turns ascending offsets of a script into positions, as maps count them.
type walker struct {
	text string
	at   int
	position
}

func (w *walker) to(offset int) position {
	for i, r := range w.text[w.at:offset] {
		switch {
		case r == '\n', r == '\u2028', r == '\u2029', r == '\r' && !strings.HasPrefix(w.text[w.at+i:], "\r\n"):
			w.position = position{w.line + 1, 0}
		case r > 0xffff:
			w.column += 2
		default:
			w.column++
		}
	}
	w.at = offset
	return w.position
}

// segmentAt returns the segment that covers a position of the build. One without a file claims nothing.
func (m *sourceMap) segmentAt(p position) segment {
	segments := m.segments()
	at, exact := slices.BinarySearchFunc(segments, p, func(s segment, p position) int { return s.build.compare(p) })
	if !exact {
		at--
	}
	if at < 0 || segments[at].build.line != p.line {
		return segment{}
	}
	return segments[at]
}
