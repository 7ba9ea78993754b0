package site

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"diffpress/cmd/internal/outdir"
	"diffpress/cmd/internal/plan"
	"diffpress/cmd/internal/program"
	"diffpress/render/web"
)

// What a shard's folder holds beside its pages. Neither is hidden, since some carriers drop hidden files.
const (
	shardFile    = "shard.json"
	shardInputs  = "shard-inputs" // the theme and content files, so that a merge needs no manifest
	shardFileSet = ".shard"
)

// A Shard is one of several builds that share a plan. It serves as a flag's value.
type Shard struct {
	Number int `json:"number"` // from 1
	Count  int `json:"count"`
}

// Set reads "I/N".
func (s *Shard) Set(text string) error {
	first, second, _ := strings.Cut(text, "/")
	number, numberErr := strconv.Atoi(strings.TrimSpace(first))
	count, countErr := strconv.Atoi(strings.TrimSpace(second))
	if numberErr != nil || countErr != nil || number < 1 || number > count {
		return errors.New("want I/N with I from 1 to N, such as 2/4")
	}
	*s = Shard{number, count}
	return nil
}

func (s Shard) String() string {
	if s.Count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Number, s.Count)
}

// Type names the value in a command's help.
func (Shard) Type() string { return "I/N" }

// Select returns the shard's pairs, and their places among all. A pair goes by its address and
// not by its place, so that it stays with the shard that has its page when others come and go.
func (s Shard) Select(pairs []*plan.Pair) (own []*plan.Pair, places []int) {
	for place, pair := range pairs {
		lot := sha256.Sum256([]byte(cmp.Or(pair.Address, pair.EntryKey)))
		if s.Count == 0 || binary.BigEndian.Uint64(lot[:])%uint64(s.Count) == uint64(s.Number-1) {
			own = append(own, pair)
			places = append(places, place)
		}
	}
	return own, places
}

// A shardEnvelope is the content of shardFile.
type shardEnvelope struct {
	Program string          `json:"program"`
	Sum     string          `json:"sum"` // a digest of the record
	Record  json.RawMessage `json:"record"`
}

// A shardRecord tells a merge what a shard holds.
type shardRecord struct {
	Plan     string   `json:"plan"`   // a digest of the whole plan
	Inputs   string   `json:"inputs"` // a digest of the theme and content files
	Shard    Shard    `json:"shard"`
	Pairs    int      `json:"pairs"` // in the whole plan
	Settings Settings `json:"settings"`

	contents       // with this shard's outcomes
	Places   []int `json:"places"` // of those in the whole plan

	// Earlier are the pages that stay because their pairs failed, and the assets that they use.
	Earlier []outdir.FileSet `json:"earlier,omitempty"`
}

// finishShard writes what a merge needs in place of the index.
func (b *Build) finishShard(folder *outdir.Folder, result *Result) error {
	if _, err := b.Frame.assets(); err != nil { // which a page that was kept has not asked for
		return err
	}
	files, err := b.Frame.readInputs()
	if err != nil {
		return err
	}
	_, places := b.Shard.Select(b.Plan.Pairs)
	kept, earlier := b.surveyShard(folder, result.contents.Outcomes)
	record, err := json.Marshal(shardRecord{
		Inputs: plan.Fingerprint(files),
		Plan:   plan.Fingerprint(b.Plan, b.Frame.settings, b.Workers.planner.Limits),
		Shard:  b.Shard, Pairs: len(b.Plan.Pairs), Settings: b.Frame.settings, contents: *result.contents,
		Places: places, Earlier: earlier,
	})
	if err != nil {
		return err
	}
	envelope := shardEnvelope{program.Fingerprint(), plan.Fingerprint(json.RawMessage(record)), record}
	record, _ = json.Marshal(envelope) // it holds nothing that has not just been encoded
	for i := range files {
		files[i].Path = shardInputs + "/" + files[i].Path
	}
	files = append(files, web.Asset{Path: shardFile, Data: record})
	if err := publishFiles(folder, shardFileSet, files); err != nil {
		return err
	}
	result.Size, err = folder.Finish(append(kept, shardFileSet))
	return err
}

// surveyShard returns the addresses of the pages to keep, and the file sets that only failures hold on to.
// An entry that could not be planned is one shard's failure, but has earlier pages in all of them.
func (b *Build) surveyShard(folder *outdir.Folder, own []outcome) (kept []string, earlier []outdir.FileSet) {
	outcomes := slices.Clone(own)
	for _, pair := range b.Plan.Pairs {
		if pair.Err != nil {
			outcomes = append(outcomes, failed(pair, pair.Err))
		}
	}
	_, kept, _ = survey(folder, &contents{Outcomes: outcomes})
	made := map[string]bool{}
	for _, o := range own {
		if o.Page != nil {
			made[o.Page.Name] = true
		}
	}
	wanted := folder.WithUsed(slices.DeleteFunc(slices.Clone(kept), func(name string) bool { return made[name] }))
	return kept, slices.DeleteFunc(folder.FileSets(), func(set outdir.FileSet) bool {
		return !wanted[set.Name] || !folder.IsWhole(set)
	})
}
