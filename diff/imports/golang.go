package imports

import (
	"path"
	"strings"

	gomodule "golang.org/x/mod/module"

	"diffpress/diff/syntax"
	"diffpress/diff/token"
)

// Golang reads an import declaration. A package that is not renamed gets the name that its path suggests,
// which its own files may contradict.
func Golang(f *syntax.Reader, s syntax.Run) (found []Import) {
	specs := []syntax.Run{s.From(1)}
	if syntax.Opens(s.At(1), '(') {
		specs = f.GoStatements(f.Inside(s[1]))
	}
	for _, spec := range specs {
		if !spec.Last().IsQuoted() {
			continue
		}
		one := Import{Module: spec.Last().Text, Item: spec}
		switch {
		case spec.Starts("."):
			one.Star = true
		case spec.Starts("_"):
		case len(spec) == 2:
			one.Name = spec[0]
			one.Renamed = true
		default:
			unversioned, _, _ := gomodule.SplitPathVersion(one.Module)
			one.Name = token.Piece{Text: path.Base(unversioned), Start: spec.Start(), End: spec.End()}
		}
		found = append(found, one)
	}
	return within(s, found)
}

func goStatement(f *syntax.Reader, keyword token.Piece) syntax.Run {
	return statementFrom(f, keyword, func(s syntax.Run, _ token.Piece) bool {
		return s.Last().IsQuoted() || s.Last().Nesting() > 0
	})
}

// GoFolder returns the folder of an imported package, if that is part of the given module.
func GoFolder(module, imported string) (folder string, isOwn bool) {
	below, isOwn := strings.CutPrefix(imported+"/", module+"/")
	return path.Clean(below), isOwn
}
