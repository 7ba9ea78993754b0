package lockfile

import (
	"slices"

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
	unread("Dockerfile", "", eachLine(`(?i)^(FROM\s|#\s*syntax=|(ARG|ENV)\s.*(\d\.\d|version|tag|image|sha))|`+
		`--from=\S*[:/]|://|\b(install|apk add|npx|uvx|pipx|go get|git clone|(yarn|pnpm|uv|cargo) add)\b`),
		"dockerfile.* *.dockerfile containerfile containerfile.*"),
	unread("compose.yaml", "", eachLine(`^image:`),
		"compose.yml {docker-,}compose.*.{yml,yaml} docker-compose.{yml,yaml}"),
	unread("build.gradle", ecosystem.Maven, eachLine(`["'](?P<name>[\w.-]+:[\w.-]+)[:"']|`+
		`(\S\s+v|\wV|[_.]v)ersion\W+\d|\bgroup\s*[:=].*\bname\b|://|`+
		`\b(mavenLocal|jcenter|flatDir|files|fileTree)\s*[({]`),
		"*.gradle *.gradle.kts"),
	unread("gradle.properties", "", eachLine(`(?i)^(\S+version\s*=|(distribution|wrapper)(url|sha256sum))`),
		"gradle-wrapper.properties maven-wrapper.properties"),
	unread("extensions.xml", "", eachLine(`<(groupId|artifactId|version)>`), ""),
	unread("tox.ini", "", eachLine(`^(deps|requires) ?= ?\S|^([\w,{}!-]+: )?[\w.\[\],-]+ ?([=~!<>]=|[<>]) ?\d|://|pip install`), ""),
	unread("build.sbt", "", eachLine(`"\s*%{1,3}\s*"|\bresolvers\b|\wVersion\s*:?=\s*"\d`), "plugins.sbt"),
	unread("packages.config", "", eachLine(`<(Global)?[pP]ackage(Reference|Version)?\s|<add key=.*://`),
		"*.{cs,fs,vb}proj directory.{packages,build}.props nuget.config"),
	unread("Package.swift", "", eachLine(`\.package\(|\.binaryTarget\(|://|^pod\s|\{:\w+,\s*("[~>=\d]|git)|_dep\(`),
		"podfile mix.exs module.bazel"),
	unread("Gemfile", ecosystem.Gem, eachLine(`(^gem|_dependency)[\s(]+["'](?P<name>[\w.-]+)|^(source|git|plugin)[\s(]`),
		"gems.rb *.gemspec *.gemfile"),
	unread("setup.py", ecosystem.PyPI, eachLine(`(?:^|["'])(?P<name>[A-Za-z][\w.-]*)(\[[\w,-]*\])?`+
		`\s*([=~!<>]=|[<>] ?\d|@ \w+[:+])|`+
		`^["'](?P<name>[A-Za-z][\w.-]*)["'],?$|_requires?\s*=\s*\S*["']|dependency_links`), "setup.cfg"),
	unread("package.json", ecosystem.NPM, eachValue(document.JSON, `dependencies devDependencies optionalDependencies
		peerDependencies overrides overrides.* overrides.*.* resolutions packageManager catalog catalogs.*
		workspaces.catalog workspaces.catalogs.* pnpm.overrides pnpm.packageExtensions`), ""),
	unread("pnpm-workspace.yaml", ecosystem.NPM, eachValue(lastYAML, "overrides catalog catalogs.*"), ""),
	unread("deno.json", ecosystem.NPM, eachValue(jsonWithComments, "imports scopes.*"), "deno.jsonc"),
	unread("composer.json", "", eachValue(document.JSON, "require require-dev repositories"), ""),
	unread("Cargo.toml", ecosystem.Cargo, eachValue(document.TOML, cargoNeeds+below("target.*", cargoNeeds)+
		"workspace.dependencies patch.* replace"), ""),
	unread("pyproject.toml", ecosystem.PyPI, eachValue(document.TOML, poetryNeeds+`project.dependencies
		project.optional-dependencies.* dependency-groups.* build-system.requires tool.uv.constraint-dependencies
		tool.pdm.resolution.overrides tool.pdm.dev-dependencies.* tool.uv.dev-dependencies tool.uv.sources
		tool.uv.override-dependencies tool.hatch.envs.*.dependencies`), ""),
	unread("Pipfile", ecosystem.PyPI, eachValue(document.TOML, "packages dev-packages"), ""),
	{usual: "patch", found: "patches/**/*.{patch,diff}", eco: ecosystem.NPM, parse: parsePatch, isUnread: true},
	{usual: "gradle-wrapper.jar", found: "maven-wrapper.jar .yarn/{releases,plugins}/**", parse: parseInstaller, isUnread: true},
}

const (
	cargoNeeds  = "dependencies dev-dependencies build-dependencies "
	poetryNeeds = "tool.poetry.dependencies tool.poetry.dev-dependencies tool.poetry.group.*.dependencies "
)

func lastYAML(text string) (root *document.Node, err error) {
	documents, err := document.YAML(text, true)
	root = &document.Node{}
	for _, next := range documents.Items() {
		root = next
	}
	return root, err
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

// parsePatch reads a file of patch-package's, which applies whatever lies in "patches" beside a package.json.
func parsePatch(text string, from state) ([]dependency, error) {
	if !slices.Contains(slices.Concat(from.list(".."), from.list("../..")), "package.json") {
		return nil, nil
	}
	remark := newRemark("", alteration, "this patch of a dependency is new or has changed", digestOf(text, ""))
	remark.whenGone = "this patch of a dependency is gone"
	return []dependency{remark}, nil
}

// parseInstaller reads a package manager, or the program that fetches one, which a project has committed.
func parseInstaller(_ string, from state) ([]dependency, error) {
	data, err := from.load(from.name)
	const reason = "this program installs the project's packages, and is new or has changed"
	return []dependency{newRemark("", addition, reason, digestOf(string(data), ""))}, err
}
