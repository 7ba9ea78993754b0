package role

import (
	"path"
	"slices"
	"strings"

	"diffpress/content/tree"
	"diffpress/diff/token"
)

// offered returns the modules that are named like tests, and that users can import all the same, as they do django.test.
// What an npm package offers stands in its metadata, and so among the Starts.
func (p Package) offered() (found []Reference) {
	for _, file := range p.Files {
		runs := Runs(file)
		canImport := importable[runs.Family()]
		if canImport != nil && IsTestAid(file) && canImport(p, file) {
			found = append(found, Reference{Path: file.Path, As: runs})
		}
	}
	return found
}

// IsTestAid reports whether a file is a program that is named like a test, and holds no test itself.
func IsTestAid(file *tree.File) bool {
	runs := Runs(file)
	if runs == nil || Of(file.Path) != Test {
		return false
	}
	for line := range strings.Lines(file.Text) {
		statement := line[token.IndentSize(line):]
		startsTest := func(opening string) bool { return strings.HasPrefix(statement, opening) }
		if slices.ContainsFunc(testOpenings[runs.Family()], startsTest) {
			return false
		}
	}
	return true
}

// testOpenings are the ways in which a line begins a test. One that is missing here only makes logic of a test.
var testOpenings = map[token.Family][]string{
	token.PythonFamily: {"def test", "async def test"},
	token.ScriptFamily: {"describe(", "describe.", "it(", "it.", "test(", "test.", "suite("},
	token.GoFamily:     {"func Test"},
	token.RubyFamily:   {"def test_", "describe ", "RSpec.describe"},
}

// importable says, for each language whose modules are found by their paths, whether users can import a file.
var importable = map[token.Family]func(Package, *tree.File) bool{
	token.PythonFamily: Package.installsPython,
	token.GoFamily:     Package.exportsGo,
	token.RubyFamily:   func(_ Package, file *tree.File) bool { return strings.HasPrefix(file.Path, "lib/") },
}

// installsPython reports whether a file lies within an ordinary package, and not in its folder of tests.
func (p Package) installsPython(file *tree.File) bool {
	if strings.Contains("/"+file.Path, "/tests/") || path.Base(file.Path) == "conftest.py" {
		return false
	}
	for folder := path.Dir(file.Path); folder != "." && folder != "/"; folder = path.Dir(folder) {
		if start := folder + "/__init__.py"; p.File(start) != nil && !IsDormant(start) {
			return true
		}
	}
	return false
}

// exportsGo reports whether a file is part of a package that another module can import.
func (Package) exportsGo(file *tree.File) bool {
	for name := range strings.SplitSeq(file.Path, "/") {
		if name == "testdata" || name == "internal" || strings.HasPrefix(name, "_") || strings.HasPrefix(name, ".") {
			return false
		}
	}
	return isCompiledGo(file.Path) && !strings.Contains("\n"+file.Text, "\npackage main\n")
}
