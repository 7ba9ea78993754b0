package registry

import (
	"cmp"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/git-pkgs/registries"

	"diffpress/content/ecosystem"
	"diffpress/content/registry/registrytest"
	"diffpress/content/tree"
)

// A machine is a set of variables and files. Paths begin with home, project or root, and
// $TOP in any text is the folder that holds those.
type machine struct {
	goos  string
	env   []string
	files map[string]string
}

// sourcesOn reads settings only: it sends nothing.
func sourcesOn(t *testing.T, m machine, ref Ref) ([]*source, error) {
	top := t.TempDir()
	for path, text := range m.files {
		writeFile(t, filepath.Join(top, path), strings.ReplaceAll(text, "$TOP", top))
	}
	options := Options{Home: filepath.Join(top, "home"), Dir: filepath.Join(top, "project", "site"), Root: filepath.Join(top, "root"), Offline: true}
	for _, entry := range m.env {
		options.Environ = append(options.Environ, strings.ReplaceAll(entry, "$TOP", top))
	}
	client := New(options)
	client.settings.goos = cmp.Or(m.goos, "linux")
	_, sources, err := client.sources(t.Context(), ref)
	return sources, err
}

func TestSettings(t *testing.T) {
	type files = map[string]string
	const pipA, pipB = "[global]\nindex-url = https://a.example/simple\n", "[global]\nindex_url: https://b.example/simple\n"
	basic := " " + basicAuth("u", "p")
	for name, c := range map[string]struct {
		pkg string
		machine
		want []string // each index's host, and the header that it gets
	}{
		"pip: the user's file beats the global one": {"pypi:x", machine{files: files{"root/etc/pip.conf": pipA, "home/.config/pip/pip.conf": pipB}}, []string{"b.example"}},
		"pip: the global file":                      {"pypi:x", machine{files: files{"root/etc/pip.conf": pipA}}, []string{"a.example"}},
		"pip: a variable beats a file":              {"pypi:x", machine{env: []string{"PIP_INDEX_URL=https://u:p@b.example"}, files: files{"home/.pip/pip.conf": pipA}}, []string{"b.example" + basic}},
		"pip: install beats global":                 {"pypi:x", machine{files: files{"root/etc/pip.conf": "[install]\nindex-url=https://a.example", "home/.pip/pip.conf": pipB}}, []string{"a.example"}},
		"pip: extra indexes, as Notepad saves them": {"pypi:x", machine{files: files{"home/.pip/pip.conf": "\ufeff[global]\r\nindex-url = https://a.example\r\nextra-index-url =\r\n    https://b.example\r\n    https://u:p@c.example\r\n"}}, []string{"a.example", "b.example", "c.example" + basic}},
		"pip: a named file hides the user's":        {"pypi:x", machine{env: []string{"PIP_CONFIG_FILE=$TOP/my.conf"}, files: files{"my.conf": "", "home/.pip/pip.conf": pipA}}, []string{"public"}},
		"pip: on macOS":                             {"pypi:x", machine{goos: "darwin", files: files{"home/Library/Application Support/pip/pip.conf": pipA}}, []string{"a.example"}},
		"pip: on Windows":                           {"pypi:x", machine{goos: "windows", env: []string{"APPDATA=$TOP/data"}, files: files{"data/pip/pip.ini": pipA}}, []string{"a.example"}},
		"uv: variables":                             {"pypi:x", machine{env: []string{"UV_DEFAULT_INDEX=https://a.example", "UV_INDEX=my-own=https://b.example", "UV_INDEX_MY_OWN_USERNAME=u", "UV_INDEX_MY_OWN_PASSWORD=p", "PIP_INDEX_URL=https://c.example"}}, []string{"b.example" + basic, "a.example"}},
		"uv: a project above":                       {"pypi:x", machine{files: files{"project/pyproject.toml": "[[tool.uv.index]]\nurl='https://a.example'\n[[tool.uv.index]]\nurl='https://b.example'\nexplicit=true"}}, []string{"a.example", "public"}},
		"uv: a pinned package":                      {"pypi:x-y", machine{files: files{"project/pyproject.toml": "[[tool.uv.index]]\nname='b'\nurl='https://b.example'\nexplicit=true\n[tool.uv.sources]\nX_y={index='b'}"}}, []string{"b.example"}},
		"uv: pip's variable beats uv's file":        {"pypi:x", machine{env: []string{"PIP_INDEX_URL=https://b.example"}, files: files{"home/.config/uv/uv.toml": "index-url='https://a.example'"}}, []string{"b.example"}},

		"npm: a scope, with its token":      {"npm:@my/x", machine{env: []string{"TOKEN=abc=="}, files: files{"home/.npmrc": "registry=https://a.example/\n; note\n@my:registry = \"https://b.example/npm/\"\n//b.example/npm/:_authToken=${TOKEN}\n//b.example/:_authToken=wide\n"}}, []string{"b.example Bearer abc=="}},
		"npm: another path's token":         {"npm:x", machine{files: files{"home/.npmrc": "registry=https://a.example/npm2\n//a.example/npm/:_authToken=t"}}, []string{"a.example"}},
		"npm: an unset variable":            {"npm:x", machine{files: files{"home/.npmrc": "registry=https://a.example\n//a.example/:_authToken=${TOKEN}"}}, []string{"a.example"}},
		"npm: a password":                   {"npm:x", machine{files: files{"home/.npmrc": "registry=https://a.example:8443\n//a.example:8443/:username=u\n//a.example:8443/:_password=\"cA==\"\nalways-auth"}}, []string{"a.example:8443" + basic}},
		"npm: the project beats the user":   {"npm:x", machine{files: files{"home/.npmrc": "registry=https://a.example", "project/package.json": "{}", "project/.npmrc": "registry=https://b.example"}}, []string{"b.example"}},
		"npm: a variable beats the project": {"npm:x", machine{env: []string{"NPM_CONFIG_REGISTRY=https://b.example", "npm_config_registry="}, files: files{"project/site/.npmrc": "registry=https://a.example"}}, []string{"b.example"}},
		"npm: a moved user file":            {"npm:x", machine{env: []string{"NPM_CONFIG_USERCONFIG=$TOP/rc"}, files: files{"rc": "registry=https://b.example", "home/.npmrc": "registry=https://a.example"}}, []string{"b.example"}},

		"yarn: its own file beats npm's": {"npm:@my/x", machine{env: []string{"TOKEN=t"}, files: files{"project/yarn.lock": "", "home/.npmrc": "@my:registry=https://a.example", "project/.yarnrc.yml": "npmRegistryServer: ${URL:-https://b.example}", "home/.yarnrc.yml": "npmAuthToken: ${TOKEN-}"}}, []string{"b.example Bearer t"}},
		"yarn: a scope":                  {"npm:@my/x", machine{files: files{"project/yarn.lock": "", "project/.yarnrc.yml": "npmRegistryServer: https://a.example\nnpmAuthToken: t\nnpmScopes: {my: {npmRegistryServer: 'https://b.example', npmAuthIdent: 'u:p'}}"}}, []string{"b.example" + basic}},
		"yarn: a key by address":         {"npm:x", machine{env: []string{"YARN_NPM_REGISTRY_SERVER=https://b.example/npm"}, files: files{"project/yarn.lock": "", "project/.yarnrc.yml": "npmRegistries: {'//b.example/npm': {npmAuthToken: t}}"}}, []string{"b.example Bearer t"}},
		"yarn: else npm's settings":      {"npm:x", machine{files: files{"project/yarn.lock": "", "project/.yarnrc.yml": "nodeLinker: pnp", "home/.npmrc": "registry=https://a.example"}}, []string{"a.example"}},
		"yarn: not in npm's project":     {"npm:x", machine{files: files{"project/yarn.lock": "", "project/site/package-lock.json": "", "project/.yarnrc.yml": "npmRegistryServer: https://b.example"}}, []string{"public"}},
		"bun: a scope":                   {"npm:@my/x", machine{env: []string{"TOKEN=t"}, files: files{"project/bun.lock": "", "project/bunfig.toml": "[install]\nregistry='https://a.example'\n[install.scopes]\nmy={url='https://b.example',token='$TOKEN'}"}}, []string{"b.example Bearer t"}},
		"bun: the project's, no key":     {"npm:x", machine{files: files{"project/bun.lock": "", "project/bunfig.toml": "install.registry='https://a.example'", "home/.bunfig.toml": "install.registry={url='https://b.example',token='t'}"}}, []string{"a.example"}},

		"cargo: a replaced source": {"cargo:x", machine{files: files{"home/.cargo/config.toml": "[source.crates-io]\nreplace-with='m'\n[source.m]\nregistry='sparse+https://a.example/'", "project/.cargo/config.toml": "[source.m]\nregistry='sparse+https://b.example/'"}}, []string{"b.example"}},
		"cargo: a named registry":  {"cargo:x", machine{env: []string{"CARGO_REGISTRIES_MY_OWN_INDEX=sparse+https://a.example/"}, files: files{"home/.cargo/config.toml": "source.crates-io.replace-with='my-own'", "home/.cargo/credentials.toml": "[registries.my-own]\ntoken='Bearer t'"}}, []string{"a.example Bearer t"}},
		"cargo: a git index":       {"cargo:x", machine{files: files{"home/.cargo/config.toml": "[source.crates-io]\nreplace-with='m'\n[source.m]\nregistry='https://a.example/index.git'"}}, nil},

		"gem: sources and credentials": {"gem:x", machine{env: []string{"BUNDLE_MY___GEMS__EXAMPLE=u:p"}, files: files{"home/.gemrc": "---\n:sources:\n- https://a.example/\n- https://my-gems.example/\ngem: --no-document"}}, []string{"a.example", "my-gems.example" + basic}},
		"gem: a mirror":                {"gem:x", machine{files: files{"home/.gemrc": ":sources: [https://a.example]", "home/.bundle/config": "---\nBUNDLE_MIRROR__HTTPS://A__EXAMPLE/: \"https://b.example\"\nBUNDLE_JOBS: 4"}}, []string{"b.example"}},

		"go: a list":                {"go:a.example/x", machine{env: []string{"GOPROXY=https://u:p@a.example|b.example/go,direct,https://c.example"}}, []string{"a.example" + basic, "b.example", "folder"}},
		"go: stored with env -w":    {"go:a.example/x", machine{files: files{"home/.config/go/env": "GOPROXY=https://a.example\n"}}, []string{"a.example"}},
		"go: a private module":      {"go:git.corp.example/x/y", machine{env: []string{"GOPRIVATE=*.corp.example"}}, []string{"folder"}},
		"go: GONOPROXY comes first": {"go:git.corp.example/x", machine{env: []string{"GOPRIVATE=*.corp.example", "GONOPROXY=none", "GOPROXY=https://a.example"}}, []string{"a.example"}},

		"maven: a mirror and a profile": {"maven:g:a", machine{env: []string{"PASS=p"}, files: files{"home/.m2/settings.xml": `<?xml version="1.0" encoding="ISO-8859-1"?>
			<settings xmlns="urn:example"><mirrors><mirror><id>m</id><mirrorOf>*,!own</mirrorOf><url>https://a.example</url></mirror></mirrors>
			<servers><server><id>m</id><username>u</username><password>${env.PASS}</password></server></servers>
			<profiles><profile><id>on</id><repositories><repository><id>own</id><url>https://b.example</url></repository></repositories></profile>
			<profile><id>off</id><repositories><repository><id>own</id><url>https://c.example</url></repository></repositories></profile></profiles>
			<activeProfiles><activeProfile>on</activeProfile></activeProfiles></settings>`}}, []string{"b.example", "a.example" + basic}},

		"a package URL's registry gets its key": {"pkg:npm/x?repository_url=b.example", machine{files: files{"home/.npmrc": "registry=https://a.example\n//b.example/:_authToken=t"}}, []string{"b.example Bearer t"}},
		"but cannot be a folder":                {"pkg:npm/x?repository_url=file:///x", machine{}, []string{"public"}},
	} {
		t.Run(name, func(t *testing.T) {
			ref, err := ParsePackage(c.pkg)
			if err != nil {
				t.Fatal(err)
			}
			sources, err := sourcesOn(t, c.machine, ref)
			var got []string
			for _, src := range sources {
				host := cmp.Or(src.base.Host, "folder")
				if isPublic(ref.Package.Ecosystem, src.address) {
					host = "public"
				}
				got = append(got, strings.TrimSpace(host+" "+src.authorization(src.base)))
			}
			if err != nil || !slices.Equal(got, c.want) {
				t.Errorf("got %q (%v), want %q", got, err, c.want)
			}
		})
	}
}

func TestBrokenSettingsAreNamedButNotQuoted(t *testing.T) {
	for pkg, path := range map[string]string{
		"pypi:x": ".pip/pip.conf", "cargo:x": ".cargo/credentials.toml", "gem:x": ".bundle/config", "maven:g:a": ".m2/settings.xml",
	} {
		ref, _ := ParsePackage(pkg)
		_, err := sourcesOn(t, machine{files: map[string]string{"home/" + path: "[" + password}}, ref)
		expectError(t, err, nil, "~/"+path+" is not valid")
		if strings.Contains(err.Error(), password) {
			t.Errorf("%v quotes the file", err)
		}
	}
}

func TestWithNoSettingsThePublicRegistryIsNamed(t *testing.T) {
	for _, eco := range registrytest.Ecosystems {
		public, _ := url.Parse(registries.DefaultURL(string(eco)))
		ref := Ref{Package: tree.Package{Ecosystem: eco, Name: subjects[eco][0]}}
		sources, err := sourcesOn(t, machine{}, ref)
		if err != nil || len(sources) != 1 || public.Host == "" {
			t.Fatalf("%s: got %v, %v", eco, sources, err)
		}
		want := cmp.Or(map[ecosystem.ID]string{ecosystem.PyPI: public.String() + "/simple", ecosystem.Cargo: "https://index." + public.Host}[eco], public.String())
		if got := sources[0].base.String(); got != want {
			t.Errorf("%s: the address is %s, want %s", eco, got, want)
		}
	}
}

func TestInALockFileThePublicRegistryStandsForTheMirror(t *testing.T) {
	ref := Ref{Package: tree.Package{Ecosystem: ecosystem.NPM, Name: "x"}, Registry: registries.DefaultURL("npm") + "/"}
	sources, err := sourcesOn(t, machine{env: []string{"npm_config_registry=https://a.example"}}, ref)
	if err != nil || sources[0].base.Host != "a.example" {
		t.Errorf("got %v, %v", sources, err)
	}
}

func TestALockFilesOwnSettingsComeFirst(t *testing.T) {
	s := newSubject(t, ecosystem.NPM)
	top := t.TempDir()
	published := s.publish("1.0.0")
	s.server.RequireAuthorization("Bearer token")
	address := strings.TrimSuffix(s.server.Address(ecosystem.NPM), "/") + "/"
	writeFile(t, filepath.Join(top, "site/.npmrc"), "registry="+address+"wrong\n"+strings.TrimPrefix(s.server.URL, "http:")+"/:_authToken=token\n")
	writeFile(t, filepath.Join(top, "web/.npmrc"), "registry="+address+"\n")
	s.options.Registries = nil
	s.options.Dir = filepath.Join(top, "site")
	ref := s.ref("1.0.0")
	ref.Project = filepath.Join(top, "web")
	if got, err := s.tryWith(s.build(), ref); err != nil || got.SHA256 != published.SHA256 {
		t.Errorf("got %+v, %v", got, err)
	}
}
