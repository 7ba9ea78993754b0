package lockfile

import (
	"maps"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"diffpress/content/document"
)

// inertValues is the whole list of what may change with nothing listed, apart from the readers' own rules.
// Each expression must match a whole change: "change", "add" or "remove", and then a value's path or a line.
var inertValues = map[string][]string{
	"package-lock.json": {
		`\w+ (name|version|requires|lockfileVersion)`,
		`\w+ packages/(|local)/(name|version|dependencies)(/.*)?`, // the project's own, and its ranges
		`remove packages/(|local)`,
		`\w+ packages/.*/(dev|optional|peer)`,
		`\w+ dependencies/.*/(requires|dev|optional)(/.*)?`,
		`remove dependencies(/(@demo/up|[\w-]+)(/resolved)?|/local/version)?`, // format 2's copy for npm 6, where "packages" stays
		`\w+ packages/node_modules/local/link`,                                // the same folder, linked or copied
		`remove packages/.*/resolved`,                                         // the hash holds it to the same file
	},
	"pnpm-lock.yaml": {
		`\w+ (lockfileVersion|settings(/\w+)?)`,
		`\w+ (importers/\./)?(specifiers(/.*)?|dependencies/.*/specifier)`,
		`remove (importers(/\.)?|(importers/\./)?dependencies(/.*)?|snapshots/.*|packages/.*/dependencies(/.*)?)`,
		`\w+ packages/(.*/dev|file:local/version)`,
	},
	"yarn.lock": {
		`\w+ __metadata/(version|cacheKey)`,
		`\w+ .*/(version|languageName|linkType)`,
		`\w+ .*/dependencies(/.*)?`,
		`(change|remove) app@workspace:\.(/resolution)?`,
		`\w+ local@file:.*/(checksum|resolution)`, // what follows the folder's path
		// Yarn 1: ranges, a folder's version, and the address of a pinned file.
		`change \S.*:`,
		`(remove +(resolved "http.*/-/.*|fresh .*)|\w+ +version "0.1.0")`,
	},
	"bun.lock": {
		`\w+ (lockfileVersion|configVersion)`,
		`\w+ workspaces/(/(name|dependencies)(/.*)?)?`,
		`remove packages/\w+/[12]`, // an empty table
	},
	"deno.lock": {
		`\w+ specifiers(/.*)?`,
		`\w+ workspace/packageJson/dependencies(/.*)?`,
		`remove (workspace(/packageJson)?|npm/.*/(tarball|dependencies(/\d+)?))`,
	},
	"uv.lock": {
		`\w+ (revision|requires-python)`,
		`\w+ package/\d+/(dependencies|metadata)(/.*)?`,
		`\w+ package/\d+/wheels/\d+/(size|upload-time)`,
		`\w+ package/0(/name|/version)?`, // the project
	},
	"poetry.lock": {
		`\w+ metadata/(lock-version|python-versions|content-hash)`,
		`\w+ package/\d+/(description|optional|python-versions|groups|dependencies)(/.*)?`,
		`remove package/\d+/source(/.*)?`, // the configured index, where the hash holds it to the same file
	},
	"pylock.toml": {
		`\w+ (lock-version|created-by|requires-python)`,
		`\w+ packages/\d+/wheels/\d+/(size|upload-time)`,
		`add packages/.*/hashes/novel`, // a further guard
		`remove packages/\d+/(index|wheels/\d+/(name|url))`,
	},
	"pdm.lock": {
		`\w+ metadata/(groups|strategy|lock_version|content_hash|targets)(/.*)?`,
		`\w+ package/\d+/(summary|groups|dependencies)(/.*)?`,
	},
	"Pipfile.lock": {
		`\w+ _meta/(hash|requires|pipfile-spec)(/.*)?`,
		`\w+ _meta/sources/0/verify_ssl`, // of an address with no TLS
		`remove (develop|default/.*/index)`,
	},
	"Cargo.lock": {
		`\w+ (version|package/\d+/dependencies(/.*)?)`,
		`\w+ package/0(/name|/version)?`, // the project
	},
	"Gemfile.lock": {
		`\w+ {7}\S.*`, // a range
		`\w+ {3}(x86_64-linux|\w+ \(= .*)`,
		`remove +(specs:|remote: .*|[\d.]+)`,
		`remove (PLATFORMS|BUNDLED WITH)`,
	},
	"go.mod":           goInert,
	"go.work":          goInert,
	"gradle.lockfile":  {`\w+ empty=.*`, `regroup .*`},
	"requirements.txt": {`remove --index-url .*`},
}

// Without the hash of a module's go.mod, the go command refuses to build.
var goInert = []string{`\w+ (module|go) .*`, `(remove|change) .*/go\.mod h1:.*`, `regroup .*`}

// Change, add or remove any one value of a file that a real tool wrote: either something is listed, or it is inert.
func TestEveryValueIsAccountedFor(t *testing.T) {
	for _, tool := range tools {
		t.Run(tool.name, func(t *testing.T) {
			files := memory{}
			for name, text := range filesOf(must(txtar.ParseFile(tool.fixture()))) {
				if name, isNew := strings.CutPrefix(name, "new/"); isNew {
					files[name] = text
				}
			}
			expectAllAccountedFor(t, tool.lockfile, files, inertValues[tool.lockfile])
		})
	}
}

// The same holds for the forms that those files lack.
func TestEveryValueOfASourceIsAccountedFor(t *testing.T) {
	inert := []string{
		`\w+ (.*/)?(lockfileVersion|lock.version|pipfile-spec|__metadata/version|version|_meta|workspaces(/.*)?)`,
		`remove (trustedDependencies(/0)?|packages/\w+/1)`,
		`change \S.*:`, `\w+ +version .*`, `remove +specs:`,
		`add packages/(.*/hashes|g)/novel`, // a further guard
		// The name or the address of a file, where the entry's source and hash say what is installed.
		`\w+ package/\d+/(files|wheels)/0/(file|filename|url)`,
		// A POM's own name and properties, a plugin's settings, and what only takes a place or a package away.
		`\w+ (artifactId|properties/novel|.*/executions(/.*)?)`,
		`remove (dependencies/dependency|repositories(/repository)?|properties/other.version|.*/classifier)`,
		`add .*/exclusions/novel`,
	}
	for _, file := range must(txtar.ParseFile("testdata/sources.txtar")).Files {
		t.Run(file.Name, func(t *testing.T) {
			name := filepath.Base(file.Name)
			expectAllAccountedFor(t, name, memory{name: string(file.Data)}, inert)
		})
	}
}

func expectAllAccountedFor(t *testing.T, name string, files memory, inert []string) {
	isInert := regexp.MustCompile(`^(` + strings.Join(slices.Concat(inert, inertAnywhere), "|") + `)$`)
	old := must(readMemory(name, files))
	listed := 0
	for _, m := range mutationsOf(files, rand.New(rand.NewPCG(1, 2))) {
		switch {
		case !isSilent(old, m):
			listed++
		case !isInert.MatchString(m.about):
			t.Errorf("nothing is listed for: %s %s", m.about, m.detail)
		}
	}
	if listed < 10 {
		t.Errorf("only %d changes were listed", listed)
	}
}

var inertAnywhere = []string{
	`\w+ +#.*`,
	// Where on its host a pinned file lies: the hash holds it to the same content.
	`move .*`,
}

type mutation struct{ about, detail, file, text string }

func readMemory(name string, files memory) (reading, error) {
	return Request{}.read(name, state{name: name, store: files}, false)
}

func isSilent(old reading, m mutation) bool {
	changed := maps.Clone(old.store.(memory))
	changed[m.file] = m.text
	new, err := readMemory(old.name, changed)
	if err != nil || new.unfinished != nil {
		return false
	}
	c := Request{}.compare(old, new)
	return len(c.Upgrades)+len(c.Conflicts)+len(c.Removed)+len(c.Unchecked) == 0
}

// The tests above rest on this: a file that is written out again, with no change, lists nothing.
func TestAnotherLayoutListsNothing(t *testing.T) {
	for _, tool := range tools {
		text := filesOf(must(txtar.ParseFile(tool.fixture())))["new/"+tool.lockfile]
		if root, write := parseForMutation(tool.lockfile, text); root != nil {
			reverseKeys(root)
			if !isSilent(must(readMemory(tool.lockfile, memory{tool.lockfile: text})), mutation{file: tool.lockfile, text: write(root)}) {
				t.Errorf("%s differs from itself in another order and layout", tool.name)
			}
		}
	}
}

func reverseKeys(n *document.Node) {
	if n.Kind == document.Table || len(n.Children) > 0 && n.Children[0].Kind == document.Table {
		slices.Reverse(n.Children)
	}
	for _, child := range n.Children {
		reverseKeys(child)
	}
}
