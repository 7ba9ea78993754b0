package trace

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"diffpress/content/tree"
	"diffpress/diff"
)

// needsHelpers has the module forms, and the newer syntax, for which compilers write helpers.
const needsHelpers = `import first from './other'
import * as all from './other'
export * from './other'
export class Counter {
  step = 1
  #count = 0
  #next() { return this.#count++ }
  async add(options: { extra: number; more: number }) {
    const { extra, ...rest } = options
    this.#count = await this.#next()
    return { ...rest, extra, first, all }
  }
}
`

func TestHelpers(t *testing.T) {
	folder := t.TempDir()
	write(t, filepath.Join(folder, "a.ts"), needsHelpers)
	write(t, filepath.Join(folder, "other.ts"), "export default 1\nexport const two = 2\n")
	for _, command := range []string{
		"tsc a.ts --module commonjs --esModuleInterop --target es2015",
		"esbuild a.ts --format=cjs --target=es2015 --outfile=a.js",
		"esbuild a.ts --format=cjs --target=es2020 --keep-names --outfile=a.js",
	} {
		execute(t, folder, command)
		output, err := os.ReadFile(filepath.Join(folder, "a.js"))
		if err != nil {
			t.Fatal(err)
		}
		atoms := appendAtoms(nil, diff.NewSource(tree.NewFile("a.js", tree.Regular, string(output))), 0, len(output))
		helpers := 0
		for i := range atoms {
			line, count := helperAt(atoms[i:])
			helpers += min(count, 1)
			if !strings.Contains(knownHelpers, line) {
				t.Errorf("helpers.txt lacks: %s", line)
			}
		}
		if helpers < 5 {
			t.Errorf("%s wrote only %d helpers", command, helpers)
		}
	}
}
