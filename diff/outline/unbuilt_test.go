package outline_test

import (
	"strings"
	"testing"

	"diffpress/content/tree"
)

func TestSourcesStandInForABuildThatIsNotCommitted(t *testing.T) {
	side := func(commit, extra string) *tree.Tree {
		return tree.FromMap(tree.Release{Commit: commit}, map[string]string{
			"package.json": `{"name": "demo", "exports": {".": "./dist/demo.cjs.js", "./gone": "./dist/gone/index.js",
				"./utils/*": {"types": "./dist/types/utils/*.d.ts", "import": "./dist/utils/*.js"}}}`,
			"src/index.ts":          "export function run(): void {}\n" + extra,
			"src/utils/url.ts":      "export function parse(): void {}\n" + extra,
			"src/utils/url.test.ts": "export function check(): void {}\n" + extra,
			"src/hidden.ts":         "export function hide(): void {}\n" + extra,
		})
	}
	const dropped = "export function drop(): void {}\n"
	commit := strings.Repeat("c", 40)
	got := sides{side(commit, dropped), side(commit, "")}.describe("interface")
	for _, want := range []string{"removed demo.drop src/index.ts:2", "removed demo/utils/url.drop src/utils/url.ts:2", "is not committed"} {
		if !strings.Contains(got, want) || strings.Count(got, "removed demo") != 2 {
			t.Errorf("want %q and two removals in:\n%s", want, got)
		}
	}
	// An archive that lacks its entry is broken, whatever its sources hold.
	if got := (sides{side("", dropped), side("", "")}).describe("interface"); strings.Contains(got, "drop") {
		t.Errorf("of an archive:\n%s", got)
	}
}
