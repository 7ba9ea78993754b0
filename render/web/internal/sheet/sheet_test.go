package sheet

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"diffpress/content/tree"
	"diffpress/diff"
	"diffpress/diff/align"
	"diffpress/diff/lines"
	"diffpress/diff/report"
)

// largeReport has files of several blocks, with unchanged, added, changed and very long lines.
func largeReport(t *testing.T) *report.Report {
	chance := rand.New(rand.NewPCG(5, 6))
	old, new := map[string]string{}, map[string]string{}
	for file := range 4 {
		var before, after strings.Builder
		for n := range 6000 {
			line := strings.Repeat(fmt.Sprintf("g%d(%d, \"é\");", file, n), 1+200*(chance.IntN(80)/79)) + "\n"
			before.WriteString(line)
			edits := []string{"", "  " + line, strings.Replace(line, ");", ", 0);", 2), line + "\xffnew()\r\n", line}
			after.WriteString(edits[min(chance.IntN(20), 4)])
		}
		name := fmt.Sprintf("f%d.js", file)
		old[name], new[name] = before.String(), after.String()[:after.Len()-file%2]
	}
	new["new.txt"] = strings.ToUpper(old["f0.js"])
	rep, err := report.Build(tree.FromMap(tree.Release{}, old), tree.FromMap(tree.Release{}, new), report.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return rep
}

// readRows reads blocks as the script does, and returns the text of each row.
func readRows(t *testing.T, page string) (rows []string, blocks int) {
	for _, match := range regexp.MustCompile(`data-first=(\d+) data-text=(\d+)>([^<]*)`).FindAllStringSubmatch(page, -1) {
		zip, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(match[3])))
		if err != nil {
			t.Fatal(err)
		}
		data, err := io.ReadAll(zip)
		if err != nil || match[1] != strconv.Itoa(len(rows)) {
			t.Fatalf("after %d rows comes a block from %s (%v)", len(rows), match[1], err)
		}
		size, _ := strconv.Atoi(match[2])
		text := string(data[:size])
		styles := bytes.NewReader(data[size:])
		length := 0
		for value, err := binary.ReadUvarint(styles); err == nil; value, err = binary.ReadUvarint(styles) {
			length += int(value >> styleBits)
			if value == endsLine {
				length++
			}
			if value < styleLimit {
				rows = append(rows, text[:length])
				text = text[length:]
				length = 0
			}
		}
		blocks++
	}
	return rows, blocks
}

func TestBlocksHoldEveryRowExactly(t *testing.T) {
	rep := largeReport(t)
	var store Store
	var want []string
	for i, alignment := range rep.Align() {
		s := &Sheet{Alignment: alignment, Sparse: i == 2}
		store.Add(s)
		if first := s.Data().First; first != len(want) {
			t.Fatalf("%s starts at row %d, not %d", rep.Files[i].Path(), first, len(want))
		}
		for _, step := range s.Steps {
			for _, side := range diff.Sides {
				span := side.Of(step.Edit)
				for row := span.Start; row < span.End; row++ {
					inMiddle := row >= span.Start+lines.Context && row < span.End-lines.Context
					if step.State != align.Unchanged || side == diff.New && !(s.Sparse && inMiddle) {
						want = append(want, s.Rows[side].Slice(row, row+1))
					}
				}
			}
		}
	}
	var page strings.Builder
	if err := store.Write(&page, func() (_, _ []byte, _ error) { return }); err != nil {
		t.Fatal(err)
	}
	if got, blocks := readRows(t, page.String()); !slices.Equal(got, want) || blocks < 3 {
		t.Errorf("%d blocks hold %d rows, which are not the %d expected", blocks, len(got), len(want))
	}
}
