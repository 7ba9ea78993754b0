// Package role says what a file is for: what its path suggests, in which language it is
// written, and whether the package loads it. Folds, labels and signals all ask here.
package role

import (
	"path"
	"slices"
	"strings"

	"diffpress/diff/token"
)

// A Role is what a file is for, as far as its path tells. A path proves nothing,
// so a role labels and orders files, and is never a reason to fold one.
type Role uint8

// The roles, in the order in which they are read.
const (
	Code Role = iota
	Types
	Data
	Test
	Doc
)

// Of guesses a file's role from its path. In doubt it is Code, as is a program in a folder of docs.
func Of(filePath string) Role {
	folder, name := path.Split(filePath)
	lower := strings.ToLower(name)
	extension := path.Ext(lower)
	stem := strings.TrimSuffix(lower, extension)
	folders := strings.Split(strings.ToLower(folder), "/")
	isUnder := func(names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(folders, name) })
	}

	if typeOf(name).role == Doc || isNotice(name) ||
		isOneOf(extension, ".txt", ".html") && isUnder("doc", "docs") {
		return Doc
	}
	if isUnder("test", "tests", "__tests__", "__test__", "testdata", "benches") || folders[0] == "spec" {
		return Test
	}
	if !isCompiledGo(name) && ( // Go builds every file of a package but those with one ending
	strings.HasPrefix(stem, "test_") || isOneOf(stem, "conftest", "tests") || folder == "" && stem == "test" ||
		token.HasAnySuffix(stem, "_test", ".test", ".spec", ".test-d") ||
		token.HasAnySuffix(name, "Test.java", "Tests.java", "Test.kt", "_spec.rb")) {
		return Test
	}
	return typeOf(name).role
}

// isNotice knows names such as LICENSE-MIT, COPYING.LESSER and Changes.txt from a script called "changes".
func isNotice(name string) bool {
	stem, isText := strings.CutSuffix(name, ".txt")
	title := strings.ToLower(stem[:strings.IndexAny(stem+".", "-_.")])
	if isOneOf(strings.ToLower(stem), "readme", "license", "licence") {
		return true
	}
	if token.HasAnySuffix(stem, "-LICENSE", "-NOTICE") {
		return true
	}
	return (isText || stem == strings.ToUpper(stem)) && isOneOf(title, "readme", "license", "licence", "copying",
		"notice", "authors", "contributors", "changelog", "changes", "history", "news")
}

// BuildOf names the build that a file's path suggests it came out of, such as "dist/esm/"
// or ".min", and is empty for a source. Like a role, it orders files; it also keeps the
// copies of one edit in several builds from passing for an edit that recurs.
func BuildOf(filePath string) (build string) {
	folder, name := path.Split(strings.ToLower(filePath))
	for part := range strings.SplitSeq(folder, "/") {
		if isBuildWord(part) {
			build += part + "/"
		}
	}
	stem := strings.TrimSuffix(name, path.Ext(name))
	for i, part := range strings.FieldsFunc(stem, func(r rune) bool { return r == '.' || r == '-' }) {
		if part == "bundle" || i > 0 && isBuildWord(part) {
			build += "." + part
		}
	}
	return build
}

func isBuildWord(word string) bool {
	return isOneOf(word, "dist", "build", "bundle", "bundles", "min", "umd", "amd", "iife", "cjs", "commonjs",
		"esm", "es", "es5", "es6", "es2015", "fesm", "slim", "development", "production", "profiling")
}

// IsVendored reports whether a path lies where other packages are kept.
func IsVendored(filePath string) bool {
	for folder := range strings.SplitSeq(strings.ToLower(path.Dir(filePath)), "/") {
		if isOneOf(strings.Trim(folder, "_.@"), "node_modules", "vendor", "vendored", "deps", "extern",
			"thirdparty", "third_party", "third-party") {
			return true
		}
	}
	return false
}

func isOneOf(word string, choices ...string) bool { return slices.Contains(choices, word) }
