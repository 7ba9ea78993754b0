package fold

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"testing"

	"diffpress/diff"
)

func row(path, content string) string {
	digest := sha256.Sum256([]byte(content))
	return fmt.Sprintf("%s,sha256=%s,%d\r\n", path, base64.RawURLEncoding.EncodeToString(digest[:]), len(content))
}

func TestRecord(t *testing.T) {
	const before, after = "demo-1.2.3.dist-info/RECORD", "demo-1.2.4.dist-info/RECORD"
	c := compare(
		contents{"a,b.py": "1", "wrong.py": "1", before: row(`"a,b.py"`, "1") + row("wrong.py", "1") + before + ",,\r\n"},
		contents{"a,b.py": "2", "wrong.py": "2", "unlisted.py": "3", "unhashed.py": "4", after + ".jws": "signed",
			after: row(`"a,b.py"`, "2") + row("wrong.py", "9") + row("missing.py", "") + "unhashed.py,,\r\n" + after + ",,\r\n"})
	result := Find(c, nil).Finish(nil)

	want := "[{" + after + " 5 [{wrong.py 1} {unhashed.py 3}] [{unlisted.py -1}] [{missing.py 2}]}]"
	if got := fmt.Sprint(result.Records); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := fmt.Sprint(result.Files[1].ToRead[diff.New]); c.Changes[1].Path() != after || got != "[{1 4}]" {
		t.Errorf("rows %s of %s are to read, want the three faulty ones", got, c.Changes[1].Path())
	}
	if records := CheckRecords(c.Old); len(records) != 1 || !records[0].Matches() {
		t.Errorf("the old RECORD is right, but got %v", records)
	}
}
