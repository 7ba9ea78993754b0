package site

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"diffpress/cmd/internal/outdir"
	"diffpress/cmd/internal/plan"
	"diffpress/cmd/internal/program"
	"diffpress/render/web"
)

// What a shard's folder holds beside its pages. Neither is hidden, since some carriers drop hidden files.
const (
	shardFile   = "shard.json"
	shardInputs = "shard-inputs" // the theme and content files, so that a merge needs no manifest
	shardBundle = ".shard"
	shardFormat = 1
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

// Select returns the shard's pairs. They are dealt out in turn, which spreads a large package's over all shards.
func (s Shard) Select(pairs []*plan.Pair) []*plan.Pair {
	if s.Count == 0 {
		return pairs
	}
	var own []*plan.Pair
	for i, pair := range pairs {
		if i%s.Count == s.Number-1 {
			own = append(own, pair)
		}
	}
	return own
}

// A shardRecord is the content of shardFile.
type shardRecord struct {
	Format   int      `json:"format"`
	Program  string   `json:"program"`
	Plan     string   `json:"plan"`   // a digest of the whole plan
	Inputs   string   `json:"inputs"` // a digest of the theme and content files
	Shard    Shard    `json:"shard"`
	Pairs    int      `json:"pairs"` // in the whole plan
	Settings Settings `json:"settings"`
	contents          // with this shard's outcomes
}

// finishShard writes what a merge needs in place of the index.
func (b *Build) finishShard(folder *outdir.Folder, planDigest string, result *Result) error {
	files, err := b.Frame.readInputs()
	if err != nil {
		return err
	}
	record, err := json.Marshal(shardRecord{
		Format: shardFormat, Program: program.Fingerprint(), Plan: planDigest, Inputs: digestFiles(files),
		Shard: b.Shard, Pairs: len(b.Plan.Pairs), Settings: b.Frame.settings, contents: *result.contents,
	})
	if err != nil {
		return err
	}
	for i := range files {
		files[i].Path = shardInputs + "/" + files[i].Path
	}
	files = append(files, web.Asset{Path: shardFile, Data: record})
	if err := publishFiles(folder, outdir.Bundle{Name: shardBundle, Key: digestFiles(files)}, files); err != nil {
		return err
	}
	_, kept := survey(folder, result.contents)
	result.Size, err = folder.Finish(append(kept, shardBundle))
	return err
}
