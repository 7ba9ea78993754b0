package record

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"testing"

	"diffpress/content/tree"
)

func row(path, content string) string {
	digest := sha256.Sum256([]byte(content))
	return fmt.Sprintf("%s,sha256=%s,%d\r\n", path, base64.RawURLEncoding.EncodeToString(digest[:]), len(content))
}

func TestRecord(t *testing.T) {
	const name = "demo-1.2.4.dist-info/RECORD"
	check := func(files map[string]string) []Record { return Check(tree.FromMap(tree.Release{}, files)) }

	got := check(map[string]string{
		"a,b.py": "2", "wrong.py": "2", "unlisted.py": "3", "unhashed.py": "4", name + ".jws": "signed",
		name: row(`"a,b.py"`, "2") + row("wrong.py", "9") + row("missing.py", "") + "unhashed.py,,\r\n" + name + ",,\r\n",
	})
	want := "[{" + name + " 5 [0 4] [{wrong.py 1} {unhashed.py 3}] [{unlisted.py -1}] [{missing.py 2}]}]"
	if fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
	got = check(map[string]string{"a.py": "1", name: row("a.py", "1") + name + ",,\r\n"})
	if len(got[0].Wrong)+len(got[0].Unlisted)+len(got[0].Missing) > 0 {
		t.Errorf("this RECORD is right, but got %v", got)
	}
}
