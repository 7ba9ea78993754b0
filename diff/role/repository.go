package role

import (
	"path"
	"slices"
	"strings"

	"diffpress/content/tree"
)

// InRepository is the role of a repository's file that passes for Code by Of, and that the package does not load.
// Beside the package, a repository holds what builds its docs, what checks it, and its tools' settings. In an
// archive such a file was published on purpose, and so stays code.
func InRepository(file *tree.File) Role {
	folder, name := path.Split(strings.ToLower(file.Path))
	top, _, _ := strings.Cut(folder, "/")
	isUnder := func(names ...string) bool {
		return slices.ContainsFunc(strings.Split(folder, "/"), func(part string) bool { return isOneOf(part, names...) })
	}
	isProgram := Runs(file) != nil
	switch {
	case isOneOf(top, "example", "examples", "_examples", "samples"):
		return Doc
	case isOneOf(top, "benchmark", "benchmarks", "bench", "e2e", "fuzz"),
		isUnder("__mocks__", "__fixtures__", "__snapshots__"):
		return Test
	case isCompiledGo(file.Path): // others import it from any folder, as they do a package called doc
		return Code
	case isOneOf(top, "doc", "docs", "website"):
		return Doc
	case isOneOf(top, ".github", ".gitlab", ".circleci", ".buildkite", ".ci", "ci", ".husky", ".devcontainer"):
		if isProgram {
			return Test
		}
		return Data
	case folder == "" && isToolScript(name):
		return Test
	case !isProgram && isToolSetting(top, name):
		return Data
	}
	return Code
}

// isToolScript knows the programs at a repository's root that only set up its tests and linters.
func isToolScript(name string) bool {
	tool, rest, _ := strings.Cut(strings.TrimPrefix(name, "."), ".")
	return isOneOf(name, "noxfile.py", "jenkinsfile") || isOneOf(tool, "eslintrc", "prettierrc", "mocharc") ||
		isOneOf(tool, "jest", "vitest", "playwright", "karma", "eslint", "prettier") && strings.HasPrefix(rest, "conf")
}

func isToolSetting(top, name string) bool {
	isRequirements := (top == "requirements" || strings.HasPrefix(name, "requirements")) && isOneOf(path.Ext(name), ".txt", ".in")
	return isRequirements || isOneOf(name, "codeowners", "tox.ini", "pytest.ini", "mypy.ini", ".flake8", ".coveragerc",
		".pylintrc", ".git-blame-ignore-revs", ".python-version", ".node-version", ".ruby-version", ".tool-versions", ".rspec")
}
