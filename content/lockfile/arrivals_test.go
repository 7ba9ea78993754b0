package lockfile

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func TestAnArrivalIsPutDownToOneUpgradedPackage(t *testing.T) {
	const old = "b==1\nc==1\nheld==1\n"
	const new = "a==1\n    # via c\nb==2\nc==2\nheld==1\nleft==1\n    # via\n    #   a\n    #   c\n    #   b\nright==1\n    # via a\nown==1\n"
	folder := t.TempDir()
	for name, text := range map[string]string{"old.txt": old, "requirements.txt": new} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	changes, err := Diff(t.Context(), Request{Path: filepath.Join(folder, "requirements.txt"), Since: "old.txt", Dir: folder})
	if err != nil {
		t.Fatal(err)
	}
	if got, want := fmt.Sprint(*changes.Lock), "{[b c held] map[a:c left:b own: right:a] <nil>}"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
