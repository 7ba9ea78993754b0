package lockfile

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"diffpress/content/document"
	"diffpress/content/ecosystem"
)

// unreadFormats are files that say what a project installs, in ways that diffpress cannot follow. Each is
// only searched for what may name a dependency, and a change of that is a notice.
var unreadFormats = []format{
	unread("composer.lock", "", eachLine(`.`), `flake.lock podfile.lock package.resolved cartfile.resolved mix.lock
		rebar.lock pubspec.lock packages.lock.json paket.lock conda-lock.yml pixi.lock conan.lock .terraform.lock.hcl
		module.bazel.lock maven_install.json renv.lock stack.yaml.lock cabal.project.freeze gopkg.lock chart.lock
		berksfile.lock cpanfile.snapshot shard.lock devbox.lock mise.lock bun.lockb verification-metadata.xml
		environment.{yml,yaml} .tool-versions brewfile apt.txt`),
	unread("Dockerfile", "", eachLine(`(?i)^(FROM\s|#\s*syntax=|(ARG|ENV)\s.*(\d\.\d|version|tag|image|sha))|--from=\S*[:/]|://|`+
		`\b(install|apk add|npx|uvx|pipx|go get|git clone|(yarn|pnpm|uv|cargo) add)\b`),
		"dockerfile.* *.dockerfile containerfile containerfile.*"),
	unread("compose.yaml", "", eachLine(`^image:`), "compose.yml {docker-,}compose.*.{yml,yaml} docker-compose.{yml,yaml}"),
	unread("build.gradle", ecosystem.Maven, eachLine(`["'](?P<name>[\w.-]+:[\w.-]+)[:"']|`+
		`(\S\s+v|\wV|[_.]v)ersion\W+\d|\bgroup\s*[:=].*\bname\b|://|\b(mavenLocal|jcenter|flatDir|files|fileTree)\s*[({]`),
		"*.gradle *.gradle.kts"),
	unread("gradle.properties", "", eachLine(`(?i)^(\S+version\s*=|(distribution|wrapper)(url|sha256sum))`),
		"gradle-wrapper.properties maven-wrapper.properties"),
	unread("build.sbt", "", eachLine(`"\s*%{1,3}\s*"|\bresolvers\b|\wVersion\s*:?=\s*"\d`), "plugins.sbt"),
	unread("packages.config", "", eachLine(`<(Global)?[pP]ackage(Reference|Version)?\s|<add key=.*://`),
		"*.{cs,fs,vb}proj directory.{packages,build}.props nuget.config"),
	unread("Package.swift", "", eachLine(`\.package\(|\.binaryTarget\(|://|^pod\s|\{:\w+,\s*("[~>=\d]|git)|_dep\(`),
		"podfile mix.exs module.bazel"),
	unread("Gemfile", ecosystem.Gem, eachLine(`(^gem|_dependency)[\s(]+["'](?P<name>[\w.-]+)|^(source|git|plugin)[\s(]`),
		"gems.rb *.gemspec *.gemfile"),
	unread("setup.py", ecosystem.PyPI, eachLine(`(?:^|["'])(?P<name>[A-Za-z][\w.-]*)(\[[\w,-]*\])?\s*([=~!<>]=|[<>] ?\d|@ \w+[:+])|`+
		`^["'](?P<name>[A-Za-z][\w.-]*)["'],?$|_requires?\s*=\s*\S*["']|dependency_links`), "setup.cfg"),
	unread("package.json", ecosystem.NPM, eachValue(document.JSON, `dependencies devDependencies optionalDependencies
		peerDependencies overrides resolutions packageManager catalog catalogs.* workspaces.catalog workspaces.catalogs.*
		pnpm.overrides pnpm.packageExtensions`), ""),
	unread("deno.json", ecosystem.NPM, eachValue(jsonWithComments, "imports scopes.*"), "deno.jsonc"),
	unread("composer.json", "", eachValue(document.JSON, "require require-dev repositories"), ""),
	unread("Cargo.toml", ecosystem.Cargo, eachValue(document.TOML, cargoNeeds+below("target.*", cargoNeeds)+
		"workspace.dependencies patch.* replace"), ""),
	unread("pyproject.toml", ecosystem.PyPI, eachValue(document.TOML, `project.dependencies project.optional-dependencies.*
		dependency-groups.* build-system.requires tool.poetry.dependencies tool.poetry.dev-dependencies
		tool.poetry.group.*.dependencies tool.pdm.dev-dependencies.* tool.uv.dev-dependencies tool.uv.sources
		tool.uv.override-dependencies tool.hatch.envs.*.dependencies`), ""),
	unread("Pipfile", ecosystem.PyPI, eachValue(document.TOML, "packages dev-packages"), ""),
	{usual: "patch", found: "patches/**/*.{patch,diff}", eco: ecosystem.NPM, parse: parsePatch, isUnread: true},
}

const cargoNeeds = "dependencies dev-dependencies build-dependencies "

// A statement is a part of an unread file that may name a dependency.
type statement struct {
	name    string // the dependency's, if that can be told
	address string // if it names a repository or a URL for it
	text    string
}

// unread makes a format from a search. Eco is that of the lock files which may follow the file, if any do.
func unread(usual string, eco ecosystem.ID, search func(text string) []statement, found string) format {
	parse := func(text string, _ state) (remarks []dependency, _ error) {
		for _, s := range search(text) {
			const reason = "what it says of dependencies has changed, and no lock file that diffpress reads follows that"
			remark := newRemark("", ordinary, reason, s.text)
			if s.address != "" {
				remark = newRemark("", risk, "it takes a package from a repository or a URL"+atHost(s.address), s.text)
			}
			remark.about = s.name
			remarks = append(remarks, remark)
		}
		return remarks, nil
	}
	return format{usual: usual, found: found, eco: eco, parse: parse, search: search, isUnread: true}
}

// eachLine finds the lines that match a pattern, whose groups called "name" hold the dependency's.
func eachLine(expression string) func(string) []statement {
	pattern := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
	return func(text string) (found []statement) {
		for line := range strings.Lines(strings.ReplaceAll(text, "\\\n", " ")) {
			line = strings.Join(strings.Fields(line), " ")
			isComment := strings.HasPrefix(line, "//") || strings.HasPrefix(line, "* ") ||
				strings.HasPrefix(line, "#") && !strings.Contains(line, "syntax=")
			match := pattern().FindStringSubmatch(line)
			if match == nil || isComment {
				continue
			}
			s := statement{text: strings.TrimSuffix(line, ",")}
			for i, group := range pattern().SubexpNames() {
				if group == "name" {
					s.name += match[i]
				}
			}
			found = append(found, s)
		}
		return found
	}
}

// eachValue finds the members of the tables and lists at the paths.
func eachValue(read func(string) (*document.Node, error), paths string) func(string) []statement {
	return func(text string) (found []statement) {
		root, err := read(text)
		if err != nil {
			return []statement{{text: text}}
		}
		for path := range strings.FieldsSeq(paths) {
			for _, section := range nodesAt(root, strings.Split(path, ".")) {
				for _, member := range membersOf(section) {
					found = append(found, statementOf(member))
				}
			}
		}
		return found
	}
}

func nodesAt(n *document.Node, path []string) (found []*document.Node) {
	if len(path) == 0 {
		return []*document.Node{n}
	}
	for key, child := range n.Fields() {
		if path[0] == "*" || path[0] == key {
			found = append(found, nodesAt(child, path[1:])...)
		}
	}
	return found
}

func membersOf(section *document.Node) []*document.Node {
	if section.Kind == document.Table {
		return section.Children
	}
	return section.Items()
}

var addressPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:[a-z+]+://|\b(?:github|gitlab|bitbucket):|git@)[^\s"#]+|^[\w-]+/[\w.-]+`)
})

// statementOf reads `name = wanted`, or a requirement in a list.
func statementOf(n *document.Node) statement {
	s := statement{name: n.Key, text: n.Key + " " + n.String()}
	if match := requirementPattern().FindStringSubmatch(n.Text); n.Key == "" && match != nil {
		s.name = match[1]
	}
	if n.Get("path").Exists() { // its version is the project's own
		s.text = n.Key + " " + n.Get("path").String()
	}
	s.address = addressPattern().FindString(n.String())
	return s
}

// parsePatch reads a file of patch-package's, which applies whatever lies in "patches" beside a package.json.
func parsePatch(text string, from state) ([]dependency, error) {
	if !slices.Contains(slices.Concat(from.list(".."), from.list("../..")), "package.json") {
		return nil, nil
	}
	remark := newRemark("", alteration, "this patch of a dependency is new or has changed", digestOf(text, ""))
	remark.whenGone = "this patch of a dependency is gone"
	return []dependency{remark}, nil
}
