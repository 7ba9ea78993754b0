package lockfile

import (
	"crypto/sha512"
	"encoding/base64"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/mod/sumdb/dirhash"

	"diffpress/content/ecosystem"
	"diffpress/content/registry/registrytest"
)

// The files in testdata/written come from the real package managers. To write them again:
//
//	python3 -m venv TOOLS/py && TOOLS/py/bin/pip install pip==26.3.1 uv==0.13.15 poetry==2.5.3 \
//	  pipenv==2026.14.2 pdm==2.29.4 hishel==1.4.0
//	npm install --prefix TOOLS/node pnpm@10.34.10 pnpm8@npm:pnpm@8.15.9 pnpm7@npm:pnpm@7.33.7 yarn@1.22.22 @yarnpkg/cli-dist@4.19.0 \
//	  pnpm12@npm:pnpm@12.30.1 bun@1.5.0 deno@2.9.6
//	micromamba create -p TOOLS/gradle -c conda-forge gradle=9.3.1
//	go test ./content/lockfile -run RealTools -rewrite TOOLS
//
// TOOLS is an absolute path. npm, cargo, go and bundle are taken from PATH.
var toolsFolder = flag.String("rewrite", "", "write the lock files again, with the tools in this folder")

// A tool locks two states of one project: "old", and "new" with the same files under other content.
type tool struct {
	name     string
	lockfile string
	project  project
	script   string // for sh, with $REGISTRY and $TOOLS
}

type project struct {
	eco      ecosystem.ID
	old, new map[string]string
}

const (
	npmLock  = "npm install --package-lock-only --no-audit --no-update-notifier --lockfile-version "
	pnpmLock = "/bin/pnpm.cjs install --lockfile-only --config.update-notifier=false"
	goTidy   = "GOPROXY=$REGISTRY GOSUMDB=off GOTOOLCHAIN=local GOFLAGS=-modcacherw go mod tidy"
	inNode   = "node $TOOLS/node/node_modules/"
)

var tools = []tool{
	{"npm-1", "package-lock.json", nodeProject, npmLock + "1"},
	{"npm-2", "package-lock.json", nodeProject, npmLock + "2"},
	{"npm-3", "package-lock.json", nodeProject, npmLock + "3"},
	{"pnpm-7", "pnpm-lock.yaml", nodeProject, inNode + "pnpm7" + pnpmLock},
	{"pnpm-8", "pnpm-lock.yaml", nodeProject, inNode + "pnpm8" + pnpmLock},
	{"pnpm-10", "pnpm-lock.yaml", nodeProject, inNode + "pnpm" + pnpmLock},
	{"yarn-1", "yarn.lock", nodeProject, `printf 'registry "%s"\ndisable-self-update-check true\n' $REGISTRY >.yarnrc; ` + inNode + "yarn/bin/yarn.js install"},
	{"yarn-4", "yarn.lock", nodeProject, "YARN_NPM_REGISTRY_SERVER=$REGISTRY YARN_UNSAFE_HTTP_WHITELIST=127.0.0.1 YARN_ENABLE_TELEMETRY=0 " +
		inNode + "@yarnpkg/cli-dist/bin/yarn.js install"},
	{"pnpm-12", "pnpm-lock.yaml", nodeProject, "$TOOLS/node/node_modules/pnpm12/pnpm install --lockfile-only --registry $REGISTRY"},
	{"bun", "bun.lock", nodeProject, "$TOOLS/node/node_modules/.bin/bun install --lockfile-only --registry $REGISTRY"},
	{"deno", "deno.lock", nodeProject, "NPM_CONFIG_REGISTRY=$REGISTRY DENO_NO_UPDATE_CHECK=1 $TOOLS/node/node_modules/.bin/deno install"},
	{"uv", "uv.lock", pythonProject, "uv lock"},
	{"uv-pylock", "pylock.toml", pythonProject, "uv export --quiet --output-file pylock.toml"},
	{"uv-requirements", "requirements.txt", pythonProject, "uv pip compile --quiet --generate-hashes --emit-index-url pyproject.toml -o requirements.txt"},
	{"poetry", "poetry.lock", pythonProject, "poetry source add --priority primary demo $REGISTRY && poetry lock"},
	{"pip-pylock", "pylock.toml", pythonProject, "pip lock -r wanted.txt"},
	{"pip-freeze", "requirements.txt", pythonProject, "pip install --target site -r wanted.txt && pip freeze --path site >requirements.txt"},
	{"pipenv", "Pipfile.lock", pythonProject, `{ printf '[[source]]\nname = "demo"\nurl = "%s"\nverify_ssl = false\n[packages]\n' $REGISTRY; ` +
		`sed 's/\(==.*\)/ = "\1"/' wanted.txt; } >Pipfile && pipenv lock`},
	{"pdm", "pdm.lock", pythonProject, "PDM_PYPI_URL=$REGISTRY PDM_CHECK_UPDATE=false PDM_USE_VENV=false pdm lock"},
	{"gradle", "gradle.lockfile", javaProject, "JAVA_HOME=$TOOLS/gradle/lib/jvm $TOOLS/gradle/bin/gradle --no-daemon -g $HOME dependencies --write-locks"},
	{"go-work", "go.work", goProject, goTidy + " && go work init ."},
	{"cargo", "Cargo.lock", rustProject, "CARGO_REGISTRIES_DEMO_INDEX=sparse+$REGISTRY cargo generate-lockfile"},
	{"go", "go.mod", goProject, goTidy},
	{"bundler", "Gemfile.lock", rubyProject, "bundle lock"},
}

// states makes a project in which "up" is upgraded and brings in "fresh", "gone" goes, and "same" stays.
func states(eco ecosystem.ID, files func(dependencies string) map[string]string, old, new string) project {
	return project{eco, files(old), files(new)}
}

var nodeProject = states(ecosystem.NPM, func(dependencies string) map[string]string {
	return map[string]string{
		"package.json":       `{"name": "app", "version": "1.0.0", "dependencies": {"same": "1.0.0", ` + dependencies + `}}`,
		"local/package.json": `{"name": "local", "version": "0.1.0"}`,
	}
}, `"@demo/up": "1.9.0", "gone": "1.0.0"`, `"@demo/up": "1.10.0", "second": "npm:same@2.0.0", "local": "file:local"`)

var pythonProject = states(ecosystem.PyPI, func(dependencies string) map[string]string {
	return map[string]string{
		"wanted.txt":     strings.NewReplacer(`"`, "", ", ", "\n").Replace(dependencies),
		"pyproject.toml": "[project]\nname = \"app\"\nversion = \"1.0\"\nrequires-python = \">=3.9\"\ndependencies = [" + dependencies + "]\n",
	}
}, `"same==1.0.0", "Demo_Up==1.9.0", "gone==1.0.0"`, `"same==1.0.0", "Demo_Up==1.10.0"`)

var rustProject = states(ecosystem.Cargo, func(dependencies string) map[string]string {
	return map[string]string{
		"src/lib.rs": "",
		"Cargo.toml": "[package]\nname = \"app\"\nversion = \"1.0.0\"\nedition = \"2021\"\n[dependencies]\n" +
			strings.ReplaceAll("same = {version = '=1.0.0'}\n"+dependencies, "}", ", registry = 'demo'}"),
	}
}, "up = {version = '=1.9.0'}\ngone = {version = '1'}", "up = {version = '=1.10.0'}")

var goProject = states(ecosystem.Golang, func(dependencies string) map[string]string {
	source := "package app\n"
	for line := range strings.Lines("example.com/same v1.0.0\n" + dependencies) {
		source += fmt.Sprintf("import _ %q\n", strings.Fields(line)[0])
	}
	return map[string]string{"app.go": source, "go.mod": "module example.com/app\ngo 1.21\nrequire (\nexample.com/same v1.0.0\n" + dependencies + ")\n"}
}, "example.com/Up v1.9.0\nexample.com/gone v1.0.0\n", "example.com/Up v1.10.0\n")

var rubyProject = states(ecosystem.Gem, func(dependencies string) map[string]string {
	return map[string]string{"Gemfile": "source ENV['REGISTRY']\ngem 'same', '1.0.0'\n" + dependencies}
}, "gem 'up', '1.9.0'\ngem 'gone'\n", "gem 'up', '1.10.0'\n")

var javaProject = states(ecosystem.Maven, func(dependencies string) map[string]string {
	return map[string]string{"settings.gradle": "", "build.gradle": `plugins { id 'java' }
		repositories { maven { url = System.getenv('REGISTRY'); allowInsecureProtocol = true } }
		dependencyLocking { lockAllConfigurations() }
		dependencies { implementation 'org.example:same:1.0.0'; ` + dependencies + " }"}
}, "implementation 'org.example:up:1.9.0'; testImplementation 'org.example:gone:1.0.0'", "implementation 'org.example:up:1.10.0'")

// namesIn gives an ecosystem's spelling of "up", and what stands before the other names.
func namesIn(eco ecosystem.ID) (up, prefix string) {
	switch eco {
	case ecosystem.NPM:
		return "@demo/up", ""
	case ecosystem.PyPI:
		return "demo-up", ""
	case ecosystem.Golang:
		return "example.com/Up", "example.com/"
	case ecosystem.Maven:
		return "org.example:up", "org.example:"
	}
	return "up", ""
}

// publish fills a registry, and returns a line for each release with its hash in every spelling.
func publish(t *testing.T, server *registrytest.Server, eco ecosystem.ID) (hashes string) {
	up, prefix := namesIn(eco)
	for _, spec := range [][2]string{{up, "1.9.0"}, {up, "1.10.0"}, {prefix + "fresh", "1.0.0"}, {prefix + "gone", "1.0.0"}, {prefix + "same", "1.0.0"}, {"same", "2.0.0"}} {
		release := registrytest.Release{Ecosystem: eco, Name: spec[0], Version: spec[1]}
		if spec[1] == "2.0.0" && eco != ecosystem.NPM {
			continue
		}
		wanted := ">=1.0.0"
		source := "package p\n"
		if eco == ecosystem.Golang {
			release.Version = "v" + spec[1]
			wanted = "v1.0.0"
		}
		if eco == ecosystem.Maven {
			wanted = "1.0.0"
		}
		if spec[1] == "1.10.0" {
			release.Dependencies = map[string]string{prefix + "fresh": wanted}
			source = source + `import _ "example.com/fresh"`
		}
		if eco == ecosystem.Golang {
			release.Files = map[string]string{"p.go": source}
		}
		artifact := server.Publish(release)
		sum := sha512.Sum512(artifact.Data)
		hashes += fmt.Sprintf("%s %s sha256:%s sha512-%s", release.Name, release.Version, artifact.SHA256, base64.StdEncoding.EncodeToString(sum[:]))
		if eco == ecosystem.Golang {
			hashes += " " + must(dirhash.HashZip(filepath.Join(writeFiles(t, map[string]string{"m.zip": string(artifact.Data)}), "m.zip"), dirhash.Hash1))
		}
		hashes += "\n"
	}
	return hashes
}

// rewrite runs the tool with no settings but those that point it at a registry on loopback.
func (tool tool) rewrite(t *testing.T) {
	server := registrytest.New(t)
	address := server.Address(tool.project.eco)
	written := &txtar.Archive{Files: []txtar.File{{Name: "published", Data: []byte(publish(t, server, tool.project.eco))}}}
	for i, files := range []map[string]string{tool.project.old, tool.project.new} {
		command := exec.CommandContext(t.Context(), "sh", "-c", tool.script)
		command.Dir = writeFiles(t, files)
		command.Env = []string{
			"PATH=" + filepath.Join(*toolsFolder, "py/bin") + ":" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "TOOLS=" + *toolsFolder,
			"RUSTUP_HOME=" + filepath.Join(must(os.UserHomeDir()), ".rustup"), "REGISTRY=" + address,
			"npm_config_registry=" + address, "npm_config_globalconfig=" + os.DevNull,
			"PIP_INDEX_URL=" + address, "PIP_CONFIG_FILE=" + os.DevNull, "PIP_DISABLE_PIP_VERSION_CHECK=1",
			"UV_DEFAULT_INDEX=" + address, "UV_NO_CONFIG=1", "UV_PYTHON_DOWNLOADS=never", "POETRY_VIRTUALENVS_CREATE=false", "POETRY_KEYRING_ENABLED=false",
		}
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		for _, name := range slices.Compact([]string{tool.lockfile, "go.mod", "go.sum"}) {
			if data, err := os.ReadFile(filepath.Join(command.Dir, name)); err == nil {
				written.Files = append(written.Files, txtar.File{Name: []string{"old/", "new/"}[i] + name, Data: data})
			}
		}
	}
	must(0, os.WriteFile(tool.fixture(), txtar.Format(written), 0o644))
}

func (tool tool) fixture() string { return "testdata/written/" + tool.name + ".txtar" }
