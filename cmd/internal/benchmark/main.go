//go:build unix

// Benchmark times diffpress on real releases beside the other ways to get their diff, all in
// one run, and prints the tables of docs/performance.md and docs/contributing/measurements.md.
// Run it from the repository's root; arguments choose pairs by name.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"diffpress/diff/report"
)

func main() {
	cache, _ := os.UserCacheDir()
	b := benchmark{}
	flag.StringVar(&b.store, "corpus", filepath.Join(cache, "diffpress-corpus"), "the folder that keeps the fetched archives")
	flag.IntVar(&b.rounds, "rounds", 5, "runs of diffpress and git, in turns, of which the quickest counts")
	flag.DurationVar(&b.limit, "limit", time.Minute, "when to stop a run")
	flag.StringVar(&b.pages, "pages", "", "a `folder` in which to leave pages for BenchmarkPageLoad and manifests for BenchmarkRealPairs")
	flag.BoolVar(&b.judged, "interface", false, "instead, compare breaking changes with griffe, apidiff and japicmp")
	flag.BoolVar(&b.advisories, "advisories", false, "instead, look 200 packages up in a zip of 250,000 made-up advisories")
	flag.BoolVar(&b.releases, "releases", false, "instead, time the last ten releases of the git repositories that the arguments name")
	withViewers := flag.Bool("viewers", true, "also run diff2html and diffoscope, once each, if they are on PATH")
	flag.Parse()
	for _, viewer := range viewers {
		if _, err := exec.LookPath(viewer.program); err == nil && *withViewers {
			b.viewers = append(b.viewers, viewer)
		} else if *withViewers && !b.judged && !b.advisories {
			fmt.Fprintf(os.Stderr, "benchmark: leaving out %s, which is not on PATH\n", viewer.program)
		}
	}
	if err := b.run(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "benchmark:", err)
		os.Exit(1)
	}
}

type benchmark struct {
	store, bin, path, pages string
	judged, advisories      bool
	releases                bool
	rounds                  int
	limit                   time.Duration
	viewers                 []contender
}

func (b *benchmark) run(names []string) error {
	bin, err := os.MkdirTemp("", "diffpress-bin-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(bin)
	if output, err := exec.Command("go", "build", "-o", bin, "./cmd/diffpress").CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, output)
	}
	b.bin = bin
	b.path = bin + string(os.PathListSeparator) + os.Getenv("PATH")
	if b.advisories {
		return b.lookUpInDump()
	}
	if b.judged {
		return b.judgeInterfaces(names)
	}

	if b.releases {
		return b.compareReleases(names)
	}

	unwanted := func(p pair) bool { return len(names) > 0 && !slices.Contains(names, p.name) }
	for _, table := range []string{corpusTable, routineTable} {
		if err := b.compare(slices.DeleteFunc(readPairs(table), unwanted)); err != nil {
			return err
		}
	}
	return nil
}

// compare prints two tables: what the pairs cost, and how much of them is left to read.
func (b *benchmark) compare(pairs []pair) error {
	if len(pairs) == 0 {
		return nil
	}
	heads := []string{"Pair", ours.name, baseline.name, "Ratio"}
	for _, viewer := range b.viewers {
		heads = append(heads, viewer.name, "Times ours")
	}
	printHead(heads...)
	totals := make([]result, 2+len(b.viewers))
	var ledgers [][]string
	for _, p := range pairs {
		results, err := b.race(p, append([]contender{ours, baseline}, b.viewers...)...)
		if err != nil {
			return err
		}
		for i, r := range results {
			totals[i].wall += r.wall
		}
		printRow(p.name, timeCells(results)...)
		ledger, err := ledgerRow(p, results[0].ledger)
		if err != nil {
			return fmt.Errorf("diffpress %s on %s: %w", results[0].problem, p.name, err)
		}
		ledgers = append(ledgers, ledger)
	}
	printRow("All", timeCells(totals)...)

	fmt.Println()
	printHead("Pair", "Releases", "Changed", "To read", "Of that, code", "Rules", "Set aside",
		"Changed inside", "To read inside")
	for _, row := range ledgers {
		printRow(row[0], row[1:]...)
	}
	fmt.Println()
	return nil
}

// timeCells gives our time as a share of git's, and each viewer's as a multiple of ours.
func timeCells(results []result) []string {
	ours := results[0]
	git := results[1]
	cells := []string{ours.String(), git.String(), ratio(ours.wall, git.wall)}
	for _, viewer := range results[2:] {
		cells = append(cells, viewer.String(), ratio(viewer.wall, ours.wall))
	}
	return cells
}

// race returns each contender's result. The first two run in every round, and the others once.
func (b *benchmark) race(p pair, contenders ...contender) (results []result, err error) {
	if err := p.fetch(b.store); err != nil {
		return nil, err
	}
	results = make([]result, len(contenders))
	for round := range max(b.rounds, 1) {
		for i, c := range contenders {
			if round > 0 && i >= 2 {
				break
			}
			r, err := c.run(p, b.path, b.limit)
			if err != nil {
				return nil, err
			}
			peak := max(r.peak, results[i].peak)
			if round == 0 || r.wall < results[i].wall {
				results[i] = r
			}
			results[i].peak = peak
		}
	}
	if b.pages != "" {
		err = b.keepPages(p)
	}
	return results, err
}

// Our manifest and page of each pair, and diff2html's page of the largest one that a browser can still load.
// That one goes without its links to style sheets on the web, so that nothing is fetched.
const pagesScript = `printf 'pairs: [{from: "%s", to: "%s"}]' "$1" "$2" >"$3.yaml"
diffpress diff -q "$1" "$2" -o "$3.html" || exit
[ "${3##*/}" = pulumi-npm ] && command -v diff2html || exit 0
` + unpackAndDiff + `diff2html -i file -F page.html -- patch && grep -v '<link.*https:' page.html >"$3-diff2html.html"`

func (b *benchmark) keepPages(p pair) error {
	target, err := filepath.Abs(filepath.Join(b.pages, p.name))
	if err == nil {
		err = os.MkdirAll(b.pages, 0o755)
	}
	if err == nil {
		_, err = contender{name: "pages", script: pagesScript, output: "none"}.run(p, b.path, b.limit, target)
	}
	return err
}

func ledgerRow(p pair, reportJSON []byte) ([]string, error) {
	var parsed struct {
		Lines  report.Lines
		Folds  []struct{ Kind string }
		Inside struct{ Lines report.Lines }
	}
	err := json.Unmarshal(reportJSON, &parsed)
	rules := slices.DeleteFunc(parsed.Folds, func(fold struct{ Kind string }) bool { return fold.Kind != "edit" })
	row := []string{p.name, fmt.Sprintf("`%s` %s → %s", p.pkg, p.from, p.to)}
	own := parsed.Lines
	inside := parsed.Inside.Lines
	for _, count := range []int{
		own.Changed(), own.ToRead, own.ToReadByKind.Code, len(rules), own.SetAside, inside.Changed(), inside.ToRead,
	} {
		row = append(row, humanize.Comma(int64(count)))
	}
	return row, err
}

func ratio(a, b time.Duration) string { return fmt.Sprintf("%.2f", a.Seconds()/b.Seconds()) }

func printHead(heads ...string) {
	printRow(heads[0], heads[1:]...)
	fmt.Println(strings.Repeat("|---", len(heads)) + "|")
}

func printRow(first string, cells ...string) {
	fmt.Printf("| %s | %s |\n", first, strings.Join(cells, " | "))
}
