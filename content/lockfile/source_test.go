package lockfile

import (
	"os"
	"path"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// Each file of sources.txtar is compared with nothing. The text above them is the result.
func TestEachFormatsSources(t *testing.T) {
	const file = "testdata/sources.txtar"
	archive := must(txtar.ParseFile(file))
	var got strings.Builder
	for _, lock := range archive.Files {
		changes := compare(nil, must(readText(path.Base(lock.Name), string(lock.Data))))
		for i := range changes.Upgrades {
			changes.Upgrades[i].Move = nil
		}
		got.WriteString("# " + lock.Name + "\n" + describe(changes, true))
	}
	if *update {
		archive.Comment = []byte(got.String())
		must(0, os.WriteFile(file, txtar.Format(archive), 0o644))
	} else if got.String() != string(archive.Comment) {
		t.Errorf("got\n%swant\n%s", &got, archive.Comment)
	}
}
