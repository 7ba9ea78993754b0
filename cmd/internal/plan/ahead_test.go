package plan

import (
	"os"
	"testing"
)

func TestALonePairIsReadOnce(t *testing.T) {
	p := newProject(t)
	pair := p.pairs(`{from: ./app-1.0.0.tgz, to: ./app-2.0.0.tgz}`)[0]
	fetched, err := p.Fetch(t.Context(), pair)
	p.check(err)
	p.check(os.Remove("app-2.0.0.tgz"))

	old, new, err := p.Read(t.Context(), fetched)
	p.check(err)
	if old.Version != "1.0.0" || new.Version != "2.0.0" || new.File("package.json") == nil {
		t.Errorf("read %s and %s, with %d files", old.Version, new.Version, len(new.Files))
	}
	if _, _, err := p.Read(t.Context(), fetched); err == nil {
		t.Error("the trees are still held after they were read")
	}
}
