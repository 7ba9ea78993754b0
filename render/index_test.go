package render

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"time"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
	"diffpress/diff/finding"
	"diffpress/diff/report"
	"diffpress/diff/signal"
)

func indexedSummary(name string) report.Summary {
	p := tree.Package{Ecosystem: ecosystem.NPM, Name: name}
	published := time.Date(2025, 3, 1, 12, 0, 0, 0, time.FixedZone("", 3600))
	return report.Summary{
		Package: p,
		From:    tree.Release{Package: p, Version: "1.0.0", File: name + "-1.0.0.tgz", SHA256: "aa", Size: 10},
		To:      tree.Release{Package: p, Version: "1.1.0", File: name + "-1.1.0.tgz", SHA256: "bb", Size: 12, Facts: &tree.Facts{Published: published}},
		Lines:   report.Lines{Added: 7, Deleted: 3, ToRead: 4, SetAside: 1, ToReadByKind: report.Kinds{Code: 3, Docs: 1}},
		Counts:  report.FileCounts{Changed: 2, Binary: 1},
		Signals: []signal.Signal{{ID: signal.NewHost, Level: signal.Notice, Message: "Names " + name + ".", Accepted: "Ours."}},
	}
}

func TestEntriesSurviveBeingStored(t *testing.T) {
	for _, name := range []string{"demo", "caf\xe9", "<\u202e\x00>"} {
		index := finding.Run{Pairs: []finding.Pair{
			NewEntry(&report.Report{Summary: indexedSummary(name)}, "a/index.html"),
			FailedEntry(tree.Release{}, indexedSummary(name).To, finding.Failure{Cause: name + " is cut off", Hint: name, HashConflict: true}, ""),
		}}
		stored, err := json.Marshal(index)
		if err != nil {
			t.Fatal(err)
		}
		var loaded finding.Run
		if err := json.Unmarshal(stored, &loaded); err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(loaded, index) {
			t.Errorf("stored %+v\nloaded %+v", index, loaded)
		}
	}
}

func TestIndexJSON(t *testing.T) {
	known := report.Summary{Package: tree.Package{Ecosystem: ecosystem.PyPI, Name: "cut"}, From: tree.Release{Version: "1"}}
	var out strings.Builder
	err := IndexJSON(&out, finding.Run{
		Pairs: []finding.Pair{
			NewEntry(&report.Report{Summary: indexedSummary("demo")}, "npm/demo/1.0.0...1.1.0/index.html"),
			FailedEntry(known.From, tree.Release{Package: known.Package, Version: "2"}, finding.Failure{Cause: "wrong hash", HashConflict: true}, ""),
		},
		Removed: []finding.Removed{{Package: known.Package, Version: "3", Lockfile: "uv.lock"}},
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		`{"schema":1,"findings":[{"id":"failed","level":"high","text":"cut 1 → 2: Its content does not match its hash.`,
		`"packages":["pypi:cut"]}],"reports":[{"package":{"ecosystem":"npm","name":"demo"},"from":{"version":"1.0.0","file":"demo-1.0.0.tgz","sha256":"aa","size":10}`,
		`"lines":{"added":7,"deleted":3,"to_read":4,"set_aside":1,"to_read_by_kind":{"code":3,"comments":0,"tests":0,"docs":1},`,
		`"signals":[{"id":"new-host","level":"notice","message":"Names demo.","accepted":"Ours."}],"page":"npm/demo/1.0.0...1.1.0/index.html"}`,
		`},"error":"wrong hash","hash_conflict":true}]`,
		`"removed":[{"package":{"ecosystem":"pypi","name":"cut"},"version":"3","lockfile":"uv.lock"}]}`,
	} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("index.json lacks %s:\n%s", want, &out)
		}
	}
	if n := strings.Count(out.String(), `"lines"`); n != 1 {
		t.Errorf("%d entries have lines; a failed pair must not read as unchanged", n)
	}
}

func TestIndexJSONListsNoReportsAsEmpty(t *testing.T) {
	var out strings.Builder
	if err := IndexJSON(&out, finding.Run{}); err != nil || out.String() != `{"schema":1,"findings":[],"reports":[]}`+"\n" {
		t.Errorf("got %q, %v", &out, err)
	}
}
