package web

import (
	"strings"
	"testing"

	"diffpress/content/pkginfo"
	"diffpress/diff/meta"
)

func TestWithoutScriptsALinkedLineIsOnThePage(t *testing.T) {
	filler := func(name string) string { return repeated(name+"#(#, 'a long enough line of code');\n", 4000) }
	rep := compare(t,
		map[string]string{"package.json": "{\n}\n"},
		map[string]string{
			"a.js": filler("first"), "z.js": filler("last") + "fetch('https://far.example');\n",
			"package.json": "{\n\"license\": \"MIT\"\n}\n",
		})
	plain, _, _ := strings.Cut(pageText(t, rendererWith(t, nil), rep, PageOptions{}), "<script type=application/gzip")
	for anchor, want := range map[string]string{fileAnchor("z.js") + "-R4001": "far.example", fileAnchor("package.json") + "-R2": "MIT"} {
		_, after, _ := strings.Cut(plain, "<a id="+anchor+"></a>")
		if row, _, _ := strings.Cut(after, "</ins>"); !strings.HasPrefix(row, `<span class="row`) || !strings.Contains(row, want) {
			t.Errorf("%s leads to %.200q", anchor, after)
		}
	}
}

func TestOneFileOfDataLeavesRoomForTheNext(t *testing.T) {
	rep := compare(t, map[string]string{"b.txt": "old\n"},
		map[string]string{"a.json": repeated("[#, 'a long enough line of data'],\n", 9000), "b.txt": "the last file\n"})
	plain, _, _ := strings.Cut(pageText(t, rendererWith(t, nil), rep, PageOptions{}), "<script type=application/gzip")
	expectParts(t, readable(t, plain), "The rest of this file needs scripts", "the last file")
}

func TestMetadataMarksTheWordsThatDiffer(t *testing.T) {
	got := markWords("1.2 (features: <io>, net, time)", "1.2 (features: <io>, time)", "ins")
	if want := "1.2 (features: &lt;io&gt;, <ins>net</ins>, time)"; string(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAChangeOfMetadataAloneDoesNotReadAsNone(t *testing.T) {
	same := map[string]string{"a.rb": "a\n"}
	rep := compare(t, same, same)
	rep.Metadata.Changes = []meta.Change{{Kind: pkginfo.Dependency, Scope: pkginfo.ForRuntime, Name: "rack", New: ">= 3"}}
	expectParts(t, pageText(t, rendererWith(t, nil), rep, PageOptions{}), "Only the metadata differs.")
}

func TestLedgerExplainsTheLengthOfTheFileList(t *testing.T) {
	text := readable(t, pageText(t, rendererWith(t, nil), withBinaries(t), PageOptions{}))
	expectParts(t, text, "changed in 9 files", "The file list has 7 files, without 2 only repacked.")
}
