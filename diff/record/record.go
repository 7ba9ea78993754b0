// Package record holds a wheel's RECORD against the wheel's files. Signals report the
// faults that it finds, and the rows that agree are folded.
package record

import (
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/csv"
	"strconv"
	"strings"

	"diffpress/content/pkginfo"
	"diffpress/content/tree"
	"diffpress/diff/lines"
	"diffpress/diff/token"
)

// A Record is a wheel's RECORD, held against the wheel's files.
type Record struct {
	Path     string
	Entries  int
	Agreeing []int   // the lines of the rows that are right, in order
	Wrong    []Fault // rows that cannot be read, or whose digest or size is not the file's
	Unlisted []Fault // files that have no row
	Missing  []Fault // rows that have no file
}

// A Fault is a file and its row, which is -1 if it has none.
type Fault struct {
	Path string
	Line int
}

// Check verifies each RECORD at the top of a wheel.
func Check(t *tree.Tree) (records []Record) {
	listed := map[string]bool{}
	for _, file := range t.Files {
		if pkginfo.IsWheelFile(file.Path, pkginfo.WheelRecord) {
			records = append(records, checkRecord(t, file, listed))
		}
	}
	for _, file := range t.Files {
		// A signature cannot be listed in what it signs.
		unsigned := strings.TrimSuffix(strings.TrimSuffix(file.Path, ".jws"), ".p7s")
		if records != nil && !listed[file.Path] && !pkginfo.IsWheelFile(unsigned, pkginfo.WheelRecord) {
			records[0].Unlisted = append(records[0].Unlisted, Fault{file.Path, -1})
		}
	}
	return records
}

func checkRecord(t *tree.Tree, file *tree.File, listed map[string]bool) Record {
	record := Record{Path: file.Path}
	rows := lines.Split(file.Text)
	for line := range rows.Len() {
		row := parseRow(rows.Line(line))
		// Some packers list folders, which hold nothing to verify.
		if token.Bare(rows.Line(line)) == "" || strings.HasSuffix(row.path, "/") {
			continue
		}
		record.Entries++
		listed[row.path] = true
		if row.path != "" && t.File(row.path) == nil {
			record.Missing = append(record.Missing, Fault{row.path, line})
		} else if row.agrees(t) {
			record.Agreeing = append(record.Agreeing, line)
		} else {
			record.Wrong = append(record.Wrong, Fault{row.path, line})
		}
	}
	return record
}

type recordRow struct{ path, hash, size string }

func parseRow(line string) recordRow {
	fields := strings.Split(strings.TrimRight(line, "\r\n"), ",")
	if strings.Contains(line, `"`) {
		fields, _ = csv.NewReader(strings.NewReader(line)).Read()
	}
	if len(fields) != 3 {
		return recordRow{}
	}
	return recordRow{fields[0], fields[1], fields[2]}
}

func (r recordRow) agrees(t *tree.Tree) bool {
	file := t.File(r.path)
	if file == nil || r.size != "" && r.size != strconv.FormatInt(file.Size, 10) {
		return false
	}
	algorithm, stated, _ := strings.Cut(r.hash, "=")
	var digest []byte
	switch {
	case r.hash == "":
		return pkginfo.IsWheelFile(r.path, pkginfo.WheelRecord)
	case algorithm == "sha256":
		digest = file.SHA256[:sha256.Size]
	case algorithm == "sha384" && file.Whole():
		sum := sha512.Sum384([]byte(file.Data))
		digest = sum[:]
	case algorithm == "sha512" && file.Whole():
		sum := sha512.Sum512([]byte(file.Data))
		digest = sum[:]
	}
	return digest != nil && strings.TrimRight(stated, "=") == base64.RawURLEncoding.EncodeToString(digest)
}
