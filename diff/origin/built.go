package origin

import (
	"iter"
	"maps"
	"path"
	"slices"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/role"
	"diffpress/diff/token"
)

// What it takes for a script to count as built from the commit's sources.
const (
	shortestWord = 4  // a minifier's names are shorter
	leastWords   = 12 // in common, unless a source has the same name
)

// compilersWords are those that TypeScript, Babel and the bundlers add to any module.
const compilersWords = `strict exports module esModule require import export default from Object defineProperty create
	prototype hasOwnProperty getOwnPropertyDescriptor getOwnPropertyNames getPrototypeOf value enumerable configurable
	writable createBinding setModuleDefault importDefault importStar exportStar interopRequireDefault
	interopRequireWildcard true false void null undefined function return const this call apply bind length else typeof
	Symbol toStringTag Module Promise TypeError declare type interface readonly private unknown never string number boolean`

// A buildEvidence tells whether a script that the commit lacks was built from sources that only the commit has, as
// is usual for TypeScript. With one commit there is no source change to trace, so it goes by words, which outlast
// compilers: the script must share most of its own with the sources, and have none that neither they nor the old
// release have. That catches inserted code, and not an altered operator. It reads the sources once, when first asked.
type buildEvidence struct {
	*matcher
	sources, earlier map[string]bool // words
	stems            map[string]bool // the sources' base names, without extensions
	err              error
}

func isScript(name string) bool {
	language := role.Language(name, "")
	return language == token.JavaScript || language == token.TypeScript
}

func stem(name string) string {
	base, _, _ := strings.Cut(path.Base(name), ".")
	return base
}

func (b *buildEvidence) covers(file *tree.File) bool {
	if of, isMap := strings.CutSuffix(file.Path, ".map"); isMap && !b.labels.IsLogic(file.Path) {
		return b.Explained[of] == Built
	}
	if !isScript(file.Path) || file.Kind != tree.Text {
		return false
	}
	if b.sources == nil {
		b.read()
	}
	own := map[string]bool{}
	for text := range outsideComments(diff.NewSource(file)) {
		addWords(own, text)
	}
	shared := 0
	for word := range own {
		if b.sources[word] {
			shared++
		} else if !b.earlier[word] {
			return false
		}
	}
	return 2*shared >= len(own) && (shared >= leastWords || b.stems[stem(file.Path)])
}

func (b *buildEvidence) read() {
	b.sources = map[string]bool{}
	b.earlier = map[string]bool{}
	b.stems = map[string]bool{}
	var ids []string
	budget := int64(readBudget)
	for _, name := range slices.Sorted(maps.Keys(b.layout.Blobs)) {
		blob := b.layout.Blobs[name]
		inside := strings.TrimPrefix(name, b.Directory+"/")
		if isUnder(name, b.Directory) && isScript(name) && role.Of(inside) == role.Code && blob.Size <= budget {
			ids = append(ids, blob.ID)
			budget -= blob.Size
			b.stems[stem(name)] = true
		}
	}
	var contents map[string]string
	contents, b.err = b.layout.Read(ids)
	for _, text := range contents {
		addWords(b.sources, text)
	}
	addWords(b.sources, compilersWords)
	for _, file := range b.pair.Old.Files {
		if isScript(file.Path) {
			addWords(b.earlier, file.Text)
		}
	}
	for _, file := range b.pair.New.Files { // chunks import each other by names with hashes
		addWords(b.earlier, file.Path)
	}
}

// addWords adds the runs of letters, so that a bundler's "name$1" and "import_name" stay "name".
func addWords(words map[string]bool, text string) {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r|0x20 < 'a' || r|0x20 > 'z' }) {
		if len(word) >= shortestWord {
			words[word] = true
		}
	}
}

func outsideComments(source *diff.Source) iter.Seq[string] {
	return func(yield func(string) bool) {
		at := 0
		for _, span := range source.Spans() {
			if span.Kind.IsProse() {
				if !yield(source.Text[at:span.Start]) {
					return
				}
				at = int(span.End)
			}
		}
		yield(source.Text[at:])
	}
}
