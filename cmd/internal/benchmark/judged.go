//go:build unix

package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"diffpress/diff/outline"
)

// In this table, a Go module's newer version may follow its new path and an "@".
//
//go:embed judged.tsv
var judgedTable string

// A score compares our breaking changes with a judge's.
type score struct {
	breaking, confirmed int // ours, and those of them that the judge has too
	removed, found      int // the judge's removed names and parameters, and those of them that we have too
}

func (s score) cells() []string {
	share := func(part, whole int) string {
		return fmt.Sprintf("%d (%.1f%%)", part, 100*float64(part)/float64(max(1, whole)))
	}
	return []string{fmt.Sprint(s.breaking), share(s.confirmed, s.breaking), fmt.Sprint(s.removed), share(s.found, s.removed)}
}

// judgeInterfaces prints the table of docs/contributing/measurements.md, and each disagreement on standard error.
func (b *benchmark) judgeInterfaces(names []string) error {
	printHead("Upgrade", "Judge", "We call breaking", "So does the judge", "It finds removed", "So do we")
	totals := map[string]score{}
	for _, p := range readPairs(judgedTable) {
		if len(names) > 0 && !slices.Contains(names, p.name) {
			continue
		}
		ecosystem, _, _ := strings.Cut(p.pkg, ":")
		j := judges[ecosystem]
		s, err := b.score(&p, j)
		if err != nil {
			return fmt.Errorf("%s on %s: %w", j.name, p.name, err)
		}
		printRow(fmt.Sprintf("%s %s → %s", p.name, p.from, p.to), append([]string{j.name}, s.cells()...)...)
		t := totals[j.name]
		totals[j.name] = score{t.breaking + s.breaking, t.confirmed + s.confirmed, t.removed + s.removed, t.found + s.found}
	}
	for _, name := range []string{"griffe", "apidiff", "japicmp"} {
		printRow("All", append([]string{name}, totals[name].cells()...)...)
	}
	return b.raceGriffe(readPairs(judgedTable)[0])
}

// raceGriffe times our whole report against griffe's check alone.
func (b *benchmark) raceGriffe(p pair) error {
	griffe := contender{name: "griffe", output: "found", script: "{\n" + judges["pypi"].script + "} >out && mv out found"}
	results, err := b.race(p, ours, griffe)
	if err == nil {
		fmt.Println()
		printHead("Pair", ours.name, griffe.name, "Times faster")
		printRow(p.name, results[0].String(), results[1].String(), ratio(results[1].wall, results[0].wall))
	}
	return err
}

func (b *benchmark) score(p *pair, j judge) (s score, err error) {
	if err := p.fetch(b.store); err != nil {
		return s, err
	}
	verdict, err := b.verdict(*p, j)
	if err != nil {
		return s, err
	}
	var ours struct{ Interface []outline.Entry }
	output, err := exec.Command(filepath.Join(b.bin, "diffpress"), "diff", "--offline", "--format=json", p.old, p.new).Output()
	if err == nil {
		err = json.Unmarshal(output, &ours)
	}
	entries := slices.DeleteFunc(ours.Interface, func(e outline.Entry) bool { return !e.Breaking })
	findings := j.read(verdict)
	for _, e := range entries {
		s.breaking++
		if slices.ContainsFunc(findings, func(f finding) bool { return f.concerns(e) }) {
			s.confirmed++
		} else {
			fmt.Fprintf(os.Stderr, "%s: only we have %s %v\n", p.name, e.Name, e.Reasons)
		}
	}
	seen := map[string]bool{}
	for _, f := range findings {
		key := f.names[0] + " " + f.parameter
		if f.kind != "removed" && f.kind != "parameter" || seen[key] {
			continue
		}
		seen[key] = true
		isFound := func(twin finding) bool { // an inherited member counts once, as we list it once
			return twin.names[0] == f.names[0] && twin.parameter == f.parameter && slices.ContainsFunc(entries, twin.isFoundIn)
		}
		s.removed++
		if slices.ContainsFunc(findings, isFound) {
			s.found++
		} else {
			fmt.Fprintf(os.Stderr, "%s: only %s has %s\n", p.name, j.name, key)
		}
	}
	return s, err
}

// verdict runs a judge once, and keeps what it prints beside the archives.
func (b *benchmark) verdict(p pair, j judge) (string, error) {
	kept := filepath.Join(b.store, "judged", fmt.Sprintf("%s-%s-%s-%s", j.name, p.name, p.from, p.to))
	if output, err := os.ReadFile(kept); err == nil {
		return string(output), nil
	}
	work, err := os.MkdirTemp("", "diffpress-judge-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(work)
	shell := exec.Command("sh", "-c", j.script, j.name, p.old, p.new)
	if j.name == "japicmp" {
		jar, err := fetch(b.store, japicmp, japicmpVersion)
		if err != nil {
			return "", err
		}
		shell.Args = append(shell.Args, jar)
	}
	var complaints strings.Builder
	shell.Dir = work
	shell.Stderr = &complaints
	output, err := shell.Output()
	if err != nil {
		return "", fmt.Errorf("%w\n%s", err, &complaints)
	} else if err := os.MkdirAll(filepath.Dir(kept), 0o755); err != nil {
		return "", err
	}
	return string(output), os.WriteFile(kept, output, 0o644)
}

// concerns reports whether a finding is about an entry, or about something that the entry removes with it.
func (f finding) concerns(e outline.Entry) bool {
	own := strings.Split(e.Name, ".")
	return slices.ContainsFunc(f.names, func(name string) bool {
		if f.kind == "changed" && len(own) > 2 && sameName(strings.Split(name, "."), own[:len(own)-1]) {
			return true // apidiff does not look into a type that another has replaced
		}
		for words := strings.Split(name, "."); len(words) > 0; words = words[:len(words)-1] {
			if sameName(words, own) {
				return true
			} else if e.Change != outline.Removed {
				break
			}
		}
		return false
	})
}

func (f finding) isFoundIn(e outline.Entry) bool {
	isLost := func(r outline.Reason) bool {
		return r.Kind == outline.NameRemoved || strings.TrimLeft(r.Parameter, "*") == f.parameter
	}
	return f.concerns(e) && (f.kind == "removed" || slices.ContainsFunc(e.Reasons, isLost))
}

// sameName compares the last word and, for a member, its class. The routes before them differ from tool to tool.
func sameName(a, b []string) bool {
	class := func(words []string) string {
		if len(words) < 2 || strings.IndexFunc(strings.TrimLeft(words[len(words)-2], "_"), unicode.IsUpper) != 0 {
			return ""
		}
		return words[len(words)-2]
	}
	return a[len(a)-1] == b[len(b)-1] && (class(a) == class(b) || class(a) == anyClass && class(b) != "")
}
