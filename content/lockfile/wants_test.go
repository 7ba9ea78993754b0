package lockfile

import (
	"fmt"
	"maps"
	"regexp"
	"strings"
	"testing"
)

// cargoLock has a project with those needs, and crates that are each "name version".
func cargoLock(needs string, crates ...string) string {
	text := "version = 4\n[[package]]\nname = \"app\"\nversion = \"1.0.0\"\ndependencies = [" + needs + "]\n"
	for _, crate := range crates {
		name, version, _ := strings.Cut(crate, " ")
		text += fmt.Sprintf("[[package]]\nname = %q\nversion = %q\nsource = \"sparse+https://usual.example/\"\n", name, version)
	}
	return text
}

// A projectCase is a lock file among others, and the files that a change replaces.
type projectCase struct {
	about, name   string
	files, change memory
	want          string // must match all of the result
}

func expectCases(t *testing.T, cases []projectCase) {
	for _, c := range cases {
		changed := maps.Clone(c.files)
		maps.Copy(changed, c.change)
		got := strings.TrimSpace(describe(between(c.name, c.files, changed), false))
		if !regexp.MustCompile("^" + c.want + "$").MatchString(got) {
			t.Errorf("%s: got\n%s\nwant\n%s", c.about, got, c.want)
		}
	}
}

func TestWhatTheProjectStillNeeds(t *testing.T) {
	crates := func(members string) string { return "[dependencies]\n" + members + "\n" }
	rust := memory{"Cargo.lock": cargoLock(`"a"`, "a 1.2.0", "b 1.0.0"), "Cargo.toml": crates(`a = "1"`)}
	needs := func(members string) memory { return memory{"package.json": `{"dependencies": {` + members + `}}`} }
	node := needs(`"a": "^1"`)
	node["package-lock.json"] = npmLockOf(`"": {"dependencies": {"a": "^1"}}`, npmEntryOf("a", "1.2.0", "usual.example", ""),
		npmEntryOf("b/node_modules/a", "2.0.0", "usual.example", ""))
	poetry := memory{"poetry.lock": "[[package]]\nname = \"a-b\"\nversion = \"1.2\"\n[metadata]\nlock-version = \"2.1\"\n"}
	python := func(text string) memory { return memory{"pyproject.toml": text} }
	gems := func(specs, needs string) memory {
		return memory{"Gemfile.lock": "GEM\n  remote: https://usual.example/\n  specs:\n" + specs + "\nDEPENDENCIES\n" + needs}
	}
	compiled := memory{"requirements.txt": "a==1\nb==1\n    # via a\n"}
	const asks = "high a(-b)?: .* asks for a version of it that the lock file does not hold"
	expectCases(t, []projectCase{
		{"a crate that is dropped", "Cargo.lock", rust, memory{"Cargo.lock": cargoLock("", "b 1.0.0")}, "removed a 1.2.0\n" + asks},
		{"a crate that is removed", "Cargo.lock", rust, memory{"Cargo.lock": cargoLock("", "b 1.0.0"), "Cargo.toml": ""}, "removed a 1.2.0"},
		{"a crate that the lock file needs", "Cargo.lock", rust, memory{"Cargo.lock": cargoLock(`"a", "b"`, "a 1.2.0")}, "removed b 1.0.0\nhigh b: its entry is gone.*"},
		{"a range past the crate", "Cargo.lock", rust, memory{"Cargo.toml": crates(`a = {version = "1.3", features = []}`)}, asks},
		{"a narrower range", "Cargo.lock", rust, memory{"Cargo.toml": crates(`a = "1.1"`)}, ""},
		{"a crate under another name", "Cargo.lock", rust, memory{"Cargo.toml": crates(`c = {package = "a", version = "1"}`)}, ""},
		{"a range that only another package's copy meets", "package-lock.json", node, needs(`"a": "^2"`), asks},
		{"an alias", "package-lock.json", node, needs(`"a": "npm:c@^1"`), asks},
		{"a tag", "package-lock.json", node, needs(`"a": "latest"`), ""},
		{"an override", "package-lock.json", node, memory{"package.json": `{"dependencies": {"a": "^3"}, "resolutions": {"a": "1"}}`}, ""},
		{"a requirement past the lock file", "poetry.lock", poetry, python("[project]\ndependencies = ['A_B>=2']"), asks},
		{"a requirement of another platform", "poetry.lock", poetry, python(`project.dependencies = ["c; os_name == 'nt'"]`), ""},
		{"Poetry's range", "poetry.lock", poetry, python("[tool.poetry.dependencies]\npython = '^3.9'\na-b = '^1.1'"), ""},
		{"a gem that is dropped", "Gemfile.lock", gems("    a (1.0)\n", "  a\n"), gems("", "  a\n"), "removed a 1.0\nhigh a: its entry is gone.*"},
		{"a gem of another platform", "Gemfile.lock", gems("", ""), gems("", "  a\n"), ""},
		{"a pin that is dropped", "requirements.txt", compiled, memory{"requirements.txt": "a==1\n"}, "removed b 1\nnotice b 1: its pin is gone.*“a”.*"},
		{"a pin that an upgrade drops", "requirements.txt", compiled, memory{"requirements.txt": "a==2\n"}, "a 1 -> a 2\nremoved b 1"},
	})
}

func TestAVersionThatStaysAndIsInstalledAnew(t *testing.T) {
	npm := func(flags string) memory {
		return memory{"package-lock.json": npmLockOf(npmEntryOf("a", "1.0.0", "usual.example", flags))}
	}
	marked := func(marker string) memory { return memory{"requirements.txt": "a==1" + marker + "\n"} }
	uv := func(marker string) memory {
		return memory{"uv.lock": "version = 1\n[[package]]\nname = \"app\"\nsource = { virtual = \".\" }\n" +
			`dependencies = [{ name = "a"` + marker + " }]\n" +
			"[[package]]\nname = \"a\"\nversion = \"1\"\nsource = { registry = \"https://usual.example/\" }\n"}
	}
	crates := func(needs string, crates ...string) memory { return memory{"Cargo.lock": cargoLock(needs, crates...)} }
	both := crates(`"a 1.0.0"`, "a 1.0.0", "a 2.0.0")
	gradle := func(first, second string) memory {
		return memory{"gradle.lockfile": "x:a:1=" + first + "\nx:a:2=" + second + "\nempty=\n"}
	}
	const wider = "notice a 1: its marker has changed.*"
	expectCases(t, []projectCase{
		{"out of development", "package-lock.json", npm(`, "dev": true`), npm(""), "notice a 1.0.0: it was only for development.*"},
		{"into development", "package-lock.json", npm(""), npm(`, "dev": true`), ""},
		{"no marker", "requirements.txt", marked("; os_name == 'nt'"), marked(""), wider},
		{"a further platform", "requirements.txt", marked("; os_name == 'nt'"), marked("; os_name == 'nt' or os_name == 'posix'"), wider},
		{"a further clause", "requirements.txt", marked("; os_name == 'nt'"), marked(`; python_version < "3.9" and os_name=="nt"`), ""},
		{"a higher floor", "requirements.txt", marked("; python_version >= '3.9'"), marked(""), ""},
		{"no marker on the reference", "uv.lock", uv(`, marker = "os_name == 'nt'"`), uv(""), wider},
		{"a version that was there for another", "Cargo.lock", both, crates(`"a 2.0.0"`, "a 1.0.0", "a 2.0.0"), "a 1.0.0 -> a 2.0.0"},
		{"a version of another configuration", "gradle.lockfile", gradle("one,two", "three"), gradle("one", "two,three"), "x:a 1 -> x:a 2"},
		{"a version that was there, as the old one goes", "Cargo.lock", both, crates(`"a"`, "a 2.0.0"), "a 1.0.0 -> a 2.0.0"},
	})
}

func TestWorkspacesThatTheLockFileDoesNotName(t *testing.T) {
	plugin := func(wanted string) memory {
		return memory{"yarn.lock": "p@1:\n  version \"1.0.0\"\n  dependencies:\n    core \"" + wanted + "\"\n"}
	}
	yarn := memory{
		"yarn.lock": "# yarn lockfile v1\n", "package.json": `{"workspaces": ["w/*"]}`,
		"w/core/package.json": `{"name": "core", "version": "2.0.0"}`,
	}
	const importers = "lockfileVersion: '9.0'\nimporters:\n  .:\n    dependencies:\n      core: {version: '%s'}\n  w/core: {}\n"
	published := fmt.Sprintf(importers, "1.0.0") + "packages:\n  core@1.0.0: {resolution: {integrity: sha512-AA}}\nsnapshots:\n  core@1.0.0: {}\n"
	linked := memory{"pnpm-lock.yaml": fmt.Sprintf(importers, "link:w/core"), "w/core/package.json": `{"name": "core"}`}
	expectCases(t, []projectCase{
		{"Yarn's project takes a version that was there", "yarn.lock",
			memory{"yarn.lock": "a@1:\n  version \"1.0.0\"\na@2:\n  version \"2.0.0\"\n", "package.json": `{"dependencies": {"a": "1"}}`},
			memory{"package.json": `{"dependencies": {"a": "2"}}`}, "a 1.0.0 -> a 2.0.0"},
		{"a need for a workspace", "yarn.lock", yarn, plugin("^2.0.0"), "none -> p 1.0.0"},
		{"a need for another version of it", "yarn.lock", yarn, plugin("^1.0.0"), "none -> p 1.0.0\nhigh p: it needs “core”.*"},
		{"a workspace that was there", "pnpm-lock.yaml", memory{"pnpm-lock.yaml": published, "w/core/package.json": `{"name": "core"}`}, linked, "removed core 1.0.0"},
		{"a workspace that takes a package's name", "pnpm-lock.yaml", memory{"pnpm-lock.yaml": published}, linked, "high core: it now comes from a local path.*"},
	})
}
