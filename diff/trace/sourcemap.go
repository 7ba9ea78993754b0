package trace

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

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

// A mapDocument is a map as ECMA-426 gives it. Most of its text is never needed, and is passed over
// undecoded. Nor is it held to be valid JSON, since it is only a claim.
type mapDocument struct {
	version        int64
	root, mappings string
	sources        []gjson.Result
	contents       func() []gjson.Result
	sections       gjson.Result
}

func readMapDocument(object gjson.Result) *mapDocument {
	d := new(mapDocument)
	var contents gjson.Result
	object.ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "version":
			d.version = value.Int()
		case "sourceRoot":
			d.root = value.Str
		case "mappings":
			d.mappings = value.Str
		case "sources":
			d.sources = value.Array()
		case "sourcesContent":
			contents = value
		case "sections":
			d.sections = value
		}
		return true
	})
	d.contents = sync.OnceValue(contents.Array)
	return d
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
	named := cmp.Or(r.tree.File(path.Join(path.Dir(file.Path), pathOf(address))), r.tree.File(file.Path+".map"))
	if named == nil || named == file {
		return nil
	}
	return r.once(named, func() *sourceMap { return r.parse(named.Text, path.Dir(named.Path), 0) })
}

func (r *mapReader) once(file *tree.File, read func() *sourceMap) *sourceMap {
	slot, _ := r.read.LoadOrStore(file, sync.OnceValue(read))
	return slot.(func() *sourceMap)()
}

// mapComment matches the end of a line that names a map, in any of the spellings of ECMA-426.
var mapComment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?://|/\*)[#@]\s*$`) })

// mapAddress returns the sourceMappingURL among the comments that end a script.
func mapAddress(text string) string {
	const key, longestOpening = "sourceMappingURL=", 16
	for text != "" {
		text = strings.TrimRight(text, " \t\r\n")
		start := strings.LastIndexByte(text, '\n') + 1
		line := strings.TrimSpace(text[start:])
		if at := strings.LastIndex(line, key); at >= 0 {
			address := strings.TrimSpace(strings.TrimSuffix(line[at+len(key):], "*/"))
			if mapComment().MatchString(line[max(0, at-longestOpening):at]) && !strings.ContainsAny(address, "\"'` ") {
				return address
			}
		}
		if !strings.HasPrefix(line, "//") {
			break
		}
		text = text[:start]
	}
	return ""
}

// pathOf returns the file that a relative URL names, without its query and its escapes.
func pathOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "" {
		return address
	}
	return parsed.Path
}

func inlineData(address string) string {
	kind, body, _ := strings.Cut(address, ",")
	if strings.HasSuffix(kind, ";base64") {
		data, _ := base64.StdEncoding.DecodeString(body)
		return string(data)
	}
	body, _ = url.PathUnescape(body)
	return body
}

// parse returns nil for what is no source map. Its paths are relative to folder.
func (r *mapReader) parse(text, folder string, depth int) *sourceMap {
	document := readMapDocument(gjson.Parse(text))
	if document.version != 3 {
		return nil
	}
	m := new(sourceMap)
	var decoders []func([]segment) []segment
	known := map[*tree.File]bool{nil: true}
	add := func(part *mapDocument, offset position) {
		files := make([]*tree.File, len(part.sources))
		for i := range files {
			var behind []*tree.File
			files[i], behind = r.resolve(part, i, folder, depth)
			for _, file := range append(behind, files[i]) {
				if !known[file] {
					known[file] = true
					m.files = append(m.files, file)
				}
			}
		}
		mappings := part.mappings // all that is kept of the document, whose decoded contents can be megabytes
		decoders = append(decoders, func(all []segment) []segment {
			return appendSegments(all, mappings, files, offset)
		})
	}
	add(document, position{})
	for _, section := range document.sections.Array() {
		offset := section.Get("offset")
		add(readMapDocument(section.Get("map")), position{int32(offset.Get("line").Int()), int32(offset.Get("column").Int())})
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
	source := path.Join(m.root[:min(len(m.root), longestRoot)], m.sources[i].Str)
	// A source is a URL, but many tools write a file's name there as it stands.
	file = cmp.Or(r.tree.File(path.Join(folder, source)), r.tree.File(path.Join(folder, pathOf(source))))
	if file != nil || strings.Contains(source, "node_modules/") {
		return file, nil
	}
	// Such as webpack://name/./src/a.js, or a path on the publisher's machine.
	for rest, more := source, true; more; _, rest, more = strings.Cut(rest, "/") {
		file = r.tree.File(rest)
		if file != nil && strings.Contains(rest, "/") {
			return file, nil
		}
	}
	if i >= len(m.contents()) {
		return nil, nil
	}
	content := m.contents()[i].Str
	file = r.byDigest()[tree.Sum(content)]
	if file != nil && content != "" {
		return file, nil
	}
	if address := mapAddress(content); strings.HasPrefix(address, "data:") && depth < chainLimit {
		if inner := r.parse(inlineData(address), path.Dir(path.Join(folder, source)), depth+1); inner != nil {
			return nil, inner.files
		}
	}
	return nil, nil
}
