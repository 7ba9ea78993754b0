package plan

import (
	"maps"
	"os"
	"path/filepath"
	"testing"

	"diffpress/content/manifest"
)

func TestPairsKnowTheirProjectsRuntime(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "package.json"), []byte(`{"engines": {"node": "^20.11 || >=22"}}`), 0o666); err != nil {
		t.Fatal(err)
	}
	for until, want := range map[string]map[string]string{"": {"Node": "20.11"}, "v1.0": nil} {
		pair := &Pair{}
		noteRuntimes(manifest.Lockfile{Path: filepath.Join(dir, "yarn.lock"), Until: until}, []*Pair{pair})
		if !maps.Equal(pair.Use.Runtimes, want) {
			t.Errorf("until %q: got %v, want %v", until, pair.Use.Runtimes, want)
		}
	}
}
