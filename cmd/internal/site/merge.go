package site

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"diffpress/cmd/internal/hint"
	"diffpress/cmd/internal/outdir"
	"diffpress/cmd/internal/program"
	"diffpress/cmd/internal/progress"
)

const buildShardsAgain = "build all shards from one commit, with one diffpress. " +
	"If a registry changed or failed between them, build them all again"

// A Merge is a whole set of shards that were found to belong together.
type Merge struct {
	frame    *Frame
	contents contents
	dirs     []string // by shard number, from 0
}

// ReadShards checks that dirs hold every shard of one plan, each once and whole. It writes nothing.
func ReadShards(dirs []string) (*Merge, error) {
	records := map[int]*shardRecord{}
	homes := map[int]string{}
	var first *shardRecord
	for _, dir := range dirs {
		record, err := readShard(dir)
		if err != nil {
			return nil, err
		}
		if first == nil {
			first = record
		}
		number := record.Shard.Number
		switch {
		case record.Shard.Count != first.Shard.Count:
			return nil, hint.With(fmt.Errorf("%s is shard %s, but %s is shard %s", dirs[0], first.Shard, dir, record.Shard), "give every shard the same N")
		case record.Plan != first.Plan || record.Inputs != first.Inputs || record.Pairs != first.Pairs:
			return nil, hint.With(fmt.Errorf("%s was built from another plan than %s", dir, dirs[0]), buildShardsAgain)
		case records[number] != nil:
			return nil, fmt.Errorf("%s and %s are both shard %s", homes[number], dir, record.Shard)
		}
		records[number], homes[number] = record, dir
	}

	m := &Merge{contents: contents{Removed: first.Removed, Skipped: first.Skipped}}
	for number := 1; number <= first.Shard.Count; number++ {
		if records[number] == nil {
			return nil, hint.With(fmt.Errorf("shard %s is missing", Shard{number, first.Shard.Count}),
				fmt.Sprintf("name the folders of all %d shards", first.Shard.Count))
		}
		m.dirs = append(m.dirs, homes[number])
	}
	for i := range first.Pairs {
		m.contents.Outcomes = append(m.contents.Outcomes, records[i%len(m.dirs)+1].Outcomes[i/len(m.dirs)])
	}
	return m, m.loadFrame(first)
}

func readShard(dir string) (*shardRecord, error) {
	data, err := os.ReadFile(filepath.Join(dir, shardFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, hint.With(fmt.Errorf("%s is not a finished shard: it has no %s", dir, shardFile), `"diffpress build --shard I/N -o DIR" writes one`)
	} else if err != nil {
		return nil, err
	}
	record := &shardRecord{}
	err = json.Unmarshal(data, record)
	if record.Program != "" && record.Program != program.Fingerprint() {
		return nil, hint.With(fmt.Errorf("%s was built by another diffpress than this one", dir), "build and merge the shards with one release")
	}
	number, count := record.Shard.Number, record.Shard.Count
	if err != nil || record.Format != shardFormat || number < 1 || number > count || len(record.Outcomes) != (record.Pairs+count-number)/count {
		return nil, hint.With(fmt.Errorf("%s is damaged", filepath.Join(dir, shardFile)), "build the shard again")
	}
	for _, o := range record.Outcomes {
		if err := checkOutcome(dir, o); err != nil {
			return nil, hint.With(fmt.Errorf("the shard in %s is not whole: %w", dir, err), "copy or build it again")
		}
	}
	return record, nil
}

func checkOutcome(dir string, o outcome) error {
	if o.Page == nil {
		if o.Failure == nil {
			return errors.New("a pair has no outcome")
		}
		return nil
	}
	for _, file := range o.Page.Files {
		info, err := os.Lstat(filepath.Join(dir, file.Path))
		if err != nil || !filepath.IsLocal(file.Path) || !info.Mode().IsRegular() || info.Size() != file.Size {
			return fmt.Errorf("%s is missing or was changed", file.Path)
		}
	}
	return nil
}

func (m *Merge) loadFrame(record *shardRecord) (err error) {
	input := func(role string) string {
		dir := filepath.Join(m.dirs[0], shardInputs, role)
		if _, err := os.Stat(dir); err != nil {
			return ""
		}
		return dir
	}
	if m.frame, err = LoadFrame(record.Settings, input("theme"), input("content")); err != nil {
		return err
	}
	files, err := m.frame.readInputs()
	if err == nil && digestFiles(files) != record.Inputs {
		err = hint.With(fmt.Errorf("the shard in %s is not whole: %s was changed", m.dirs[0], shardInputs), "copy or build it again")
	}
	return err
}

// Into writes to dir what one build of the whole plan would.
func (m *Merge) Into(ctx context.Context, dir string, log *progress.Log) (*Result, error) {
	folder, err := open(ctx, dir, log)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	assets, files := m.frame.assets()
	if err := publishFiles(folder, assets, files); err != nil {
		return nil, err
	}
	if err := m.copyPages(ctx, folder, log); err != nil {
		return nil, err
	}
	result, err := newResult(m.frame.settings, &m.contents)
	if err != nil {
		return nil, err
	}
	return result, m.frame.finish(folder, result, log)
}

func (m *Merge) copyPages(ctx context.Context, folder *outdir.Folder, log *progress.Log) error {
	defer log.Stage("Merging", len(m.contents.Outcomes))()
	for i := range m.contents.Outcomes {
		o := &m.contents.Outcomes[i]
		if err := ctx.Err(); err != nil {
			return err
		}
		log.Step("")
		if o.Page == nil {
			log.Error(hint.With(fmt.Errorf("%s: %s", o.Failure.Title, o.Failure.Cause), o.Failure.Hint))
			continue
		}
		if _, o.reused = folder.Reusable(o.Page.Name, o.Page.Key); o.reused {
			continue
		}
		var drafts []outdir.Draft
		for _, file := range o.Page.Files {
			drafts = append(drafts, copyOf(m.dirs[i%len(m.dirs)], file.Path))
		}
		if _, err := folder.Publish(*o.Page, drafts...); err != nil {
			return err
		}
	}
	return nil
}

func copyOf(dir, name string) outdir.Draft {
	return outdir.Draft{Path: name, Write: func(w io.Writer) error {
		file, err := os.OpenInRoot(dir, name)
		if err != nil {
			return err
		}
		defer file.Close()
		_, err = io.Copy(w, file)
		return err
	}}
}
