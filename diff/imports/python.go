package imports

import (
	"path"
	"slices"
	"strings"

	"diffpress/content/pkginfo"
	"diffpress/content/tree"
	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// Python reads a statement that starts with "import" or "from".
func Python(f *syntax.Reader, s syntax.Run) (found []Import) {
	source, names := s.Skip("from").Cut("import")
	from := ""
	for _, p := range source {
		from += p.Text
	}
	if names.Starts("*") {
		return within(s, []Import{{Module: from, Item: names, Star: true}})
	}
	if syntax.Opens(names.At(0), '(') {
		names = f.Inside(names[0])
	}
	for _, item := range names.Split(",") {
		words, rest := item.Path(".")
		if words == nil {
			continue
		}
		one := Import{Module: from, Path: words, Name: item[0], Item: item}
		if rest.Starts("as") && rest.At(1).IsWord() {
			one.Name = rest[1]
			one.Renamed = true
		}
		if from == "" {
			one.Module = strings.Join(words, ".")
			one.Path = nil
			one.Outer = !one.Renamed
		}
		found = append(found, one)
	}
	return within(s, found)
}

func pythonStatement(f *syntax.Reader, keyword token.Piece) syntax.Run {
	c := f.Cursor()
	endsLine := func(last, next token.Piece) bool { return f.Breaks(last, next) && !last.Is(`\`) }
	first := keyword
	for steps := 0; steps < longestStatement && !first.Is("from"); steps++ {
		before := c.Previous(first)
		if !before.IsWord() && !before.Is(".", `\`) || before.Is("import") || endsLine(before, first) {
			break
		}
		first = before
	}
	if !first.Is("from") {
		first = keyword
	}
	s := statementFrom(f, first, func(s syntax.Run, next token.Piece) bool { return endsLine(s.Last(), next) })
	return slices.DeleteFunc(s, func(p token.Piece) bool { return p.Is(`\`) })
}

// PythonRoots are the folders in which a source tree may keep its top-level modules, beside its own top.
var PythonRoots = []string{"src", "lib", "python"}

// PythonEndings are what leads from a module's path to its source, the likeliest first.
var PythonEndings = []string{"/__init__.py", ".py", ".pyx"}

// PythonRoot returns the folder that holds a package's top-level modules: "" or, with a slash, one of PythonRoots.
func PythonRoot(files []*tree.File) (root string, isWheel bool) {
	for _, f := range files {
		if pkginfo.IsWheelFile(f.Path, pkginfo.WheelTags) || pkginfo.IsWheelFile(f.Path, pkginfo.WheelMetadata) {
			return "", true
		}
		top, _, _ := strings.Cut(f.Path, "/")
		if slices.Contains(PythonRoots, top) && path.Ext(f.Path) == ".py" {
			root = top + "/"
		}
	}
	return root, false
}

// PythonName returns the dotted name of the module that a file below root is, as source, as a stub or compiled.
func PythonName(file, root string) (name string, isModule bool) {
	below, inRoot := strings.CutPrefix(file, root)
	folder, base := path.Split(below)
	stem, _, _ := strings.Cut(base, ".")
	name = strings.TrimSuffix(strings.ReplaceAll(folder, "-stubs/", "/")+stem, "/__init__")
	isModule = inRoot && stem != "" && slices.Contains([]string{".py", ".pyi", ".so", ".pyd"}, path.Ext(base)) &&
		!strings.ContainsAny(name, ".- ") && !strings.Contains("/"+name, "//")
	return strings.ReplaceAll(name, "/", "."), isModule
}

// PythonRelative returns the folder from which a module that starts with dots is sought, when code
// in the given folder imports it, and the rest of its name.
func PythonRelative(folder, module string) (start, rest string) {
	rest = strings.TrimLeft(module, ".")
	dots := len(module) - len(rest)
	return path.Join(folder, strings.Repeat("../", max(0, dots-1))), rest
}
