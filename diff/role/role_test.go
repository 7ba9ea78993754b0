package role

import "testing"

func TestRolesAndBuilds(t *testing.T) {
	for path, want := range map[string]Role{
		"lib/latest.js": Code, "docs/conf.py": Code, "requirements.txt": Code, "history.js": Code,
		"bin/license-check": Code, "lib/spec/parser.js": Code, "COPYING.LESSER": Doc,
		"a/b.test.ts": Test, "tests/data.json": Test, "x_test.go": Test, "README": Doc, "LICENSE-MIT": Doc, "tests/notes.md": Doc,
	} {
		if got := Of(path); got != want {
			t.Errorf("%s has role %d, want %d", path, got, want)
		}
	}
	for path, want := range map[string]string{"lib/min.js": "", "dist/esm/a.js": "dist/esm/", "a.umd.min.js": ".umd.min"} {
		if got := BuildOf(path); got != want {
			t.Errorf("%s is of build %q, want %q", path, got, want)
		}
	}
}
