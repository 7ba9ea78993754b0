package role

import (
	"cmp"
	"path"
	"sort"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff/imports"
	"diffpress/diff/token"
)

// A Package is a tree, with what its metadata says of how it is run.
type Package struct {
	*tree.Tree
	Gone   map[string]*tree.File // the old version's files whose paths this one lacks
	Starts []Reference           // the files that the metadata names: commands, entry points, build steps
	Module string                // the path under which Go code imports it
}

// A Reference is one use of a file of the package.
type Reference struct {
	Path string
	As   *token.Language // in which the file runs, whatever it is called; nil if it is only read

	// Pattern makes Path a folder. The reference then stands for the files below it that match
	// this glob, and As for the language of those that have none of their own.
	Pattern string
}

// Resolve returns the first file that name with one of the endings leads to, after
// those that it would have led to if they were not gone. Without endings, name must fit as it is.
func (p Package) Resolve(name string, as *token.Language, endings ...string) (found []Reference) {
	if endings == nil {
		endings = []string{""}
	}
	for _, ending := range endings {
		file := path.Clean(name + ending)
		if p.File(file) != nil {
			return append(found, Reference{Path: file, As: as})
		} else if p.Gone[file] != nil {
			found = append(found, Reference{Path: file, As: as})
		}
	}
	return found
}

// under returns the files in a folder and in those below it.
func (p Package) under(folder string) []*tree.File {
	prefix := strings.TrimPrefix(path.Clean(folder)+"/", "./")
	files := p.Files[sort.Search(len(p.Files), func(i int) bool { return p.Files[i].Path >= prefix }):]
	return files[:sort.Search(len(files), func(i int) bool { return !strings.HasPrefix(files[i].Path, prefix) })]
}

// Program returns the language in which a file runs when it is started as a program, or nil.
func (p Package) Program(name string) *token.Language {
	file := cmp.Or(p.File(name), p.Gone[name])
	return cmp.Or(interpreter(file), Runs(file))
}

// Named returns the files that the words of a shell command name. Each runs in the language of the
// interpreter that stands before it, or else in its own; one that has neither counts as read.
func (p Package) Named(folder, command string) (found []Reference) {
	separates := func(c rune) bool { return strings.ContainsRune(" \t\r\n\"'`;&|()<>=,:{}[]", c) }
	var as *token.Language
	for word := range strings.FieldsFuncSeq(command, separates) {
		name := strings.ReplaceAll(word, `\`, "/")
		if name[0] == '$' { // a variable that holds the folder
			_, name, _ = strings.Cut(name, "/")
		}
		endings := imports.ScriptEndings
		if (!strings.Contains(name, "/") || strings.HasSuffix(name, "/")) && as != token.JavaScript {
			endings = nil // "install" in "npm install" is not install.js, nor is the slash in "$a/$b" index.js
		}
		for _, r := range p.Resolve(path.Join(folder, name), as, endings...) {
			found = append(found, Reference{Path: r.Path, As: cmp.Or(as, p.Program(r.Path))})
		}
		if word == "source" || word == "." {
			as = token.Shell
		} else if word[0] != '-' && word[0] != '$' && word != "dirname" {
			as = interpreterCalled(word)
		}
	}
	return found
}

// PythonModule returns the file of a dotted name that code in folder imports, and those of the packages that it is in.
func (p Package) PythonModule(folder, name string) []Reference {
	start, relative := imports.PythonRelative(folder, name)
	roots := append([]string{"."}, imports.PythonRoots...)
	if imports.IsRelative(name) {
		roots = []string{start}
	} else if folder != "" && p.File(folder+"/__init__.py") == nil {
		roots = append(roots, folder) // a script finds the modules beside it
	}
	const deepest = 20
	parts := strings.SplitN(relative, ".", deepest)
	for _, root := range roots {
		var found []Reference
		for i := 0; i < len(parts) && parts[i] != ""; i++ {
			module := path.Join(root, path.Join(parts[:i+1]...))
			found = append(found, p.Resolve(module, token.Python, imports.PythonEndings...)...)
		}
		if found != nil {
			return found
		}
	}
	return nil
}
