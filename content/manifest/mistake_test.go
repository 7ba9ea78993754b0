package manifest

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

var update = flag.Bool("update", false, "rewrite the expected results")

const mistakesFile = "testdata/mistakes.txtar"

// A mistakeCase is two files of mistakesFile: a manifest, and all that is said about it.
type mistakeCase struct {
	name           string
	manifest, want []byte
}

func mistakeCases(t testing.TB) []mistakeCase {
	archive, err := txtar.ParseFile(mistakesFile)
	if err != nil {
		t.Fatal(err)
	}
	var cases []mistakeCase
	for i := 0; i < len(archive.Files); i += 2 {
		cases = append(cases, mistakeCase{archive.Files[i].Name, archive.Files[i].Data, archive.Files[i+1].Data})
	}
	return cases
}

func said(err error) string {
	var text strings.Builder
	mistakes, _ := errors.AsType[Mistakes](err)
	for _, m := range mistakes {
		fmt.Fprintf(&text, "%v\n  hint: %s\n", m, m.Hint())
	}
	return text.String()
}

func TestMistakes(t *testing.T) {
	var rewritten txtar.Archive
	for _, c := range mistakeCases(t) {
		_, err := Parse(c.name, c.manifest, testSignals)
		if got := said(err); err == nil || got != string(c.want) && !*update {
			t.Errorf("%s: got\n%swant\n%s", c.name, got, c.want)
		}
		rewritten.Files = append(rewritten.Files, txtar.File{Name: c.name, Data: c.manifest}, txtar.File{Name: "says", Data: []byte(said(err))})
	}
	if *update {
		if err := os.WriteFile(mistakesFile, txtar.Format(&rewritten), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestUnreadableManifests(t *testing.T) {
	_, missing := Load("testdata/none.yaml", nil)
	_, latin1 := Parse("m", []byte("pairs: []\ntitle: Caf\xe9\n"), nil)
	for got, want := range map[string]string{said(missing): "diffpress init", said(latin1): "m:2:11: this is not a character of UTF-8"} {
		if !strings.Contains(got, want) {
			t.Errorf("want %q in %q", want, got)
		}
	}
}
