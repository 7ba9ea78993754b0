package site

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"diffpress/cmd/internal/hint"
	"diffpress/cmd/internal/plan"
	"diffpress/cmd/internal/program"
)

// A shardFolder is a finished shard on disk.
type shardFolder struct {
	shardRecord
	dir string
}

// ReadShards checks that dirs hold every shard of one plan, each once and whole. It writes nothing.
func ReadShards(dirs []string) (*Merge, error) {
	byNumber := map[int]*shardFolder{}
	var first *shardFolder
	for _, dir := range dirs {
		shard, err := readShard(dir)
		if err != nil {
			return nil, err
		}
		if first == nil {
			first = shard
		}
		switch twin := byNumber[shard.Shard.Number]; {
		case shard.Shard.Count != first.Shard.Count:
			return nil, hint.With(fmt.Errorf("%s is shard %s, but %s is shard %s", first.dir, first.Shard, dir,
				shard.Shard), "give every shard the same N")
		case shard.Plan != first.Plan || shard.Inputs != first.Inputs || shard.Pairs != first.Pairs:
			return nil, hint.With(fmt.Errorf("%s was built from another plan than %s", dir, first.dir),
				"build all shards from one commit; if a registry changed or failed between them, build them all again")
		case twin != nil:
			return nil, fmt.Errorf("%s and %s are both shard %s", twin.dir, dir, shard.Shard)
		}
		byNumber[shard.Shard.Number] = shard
	}

	m := &Merge{contents: contents{Removed: first.Removed, Skipped: first.Skipped, Reviews: first.Reviews}}
	for number := 1; number <= first.Shard.Count; number++ {
		if byNumber[number] == nil {
			return nil, hint.With(fmt.Errorf("shard %s is missing", Shard{number, first.Shard.Count}),
				fmt.Sprintf("name the folders of all %d shards", first.Shard.Count))
		}
		m.shards = append(m.shards, byNumber[number])
	}
	if err := m.interleave(first.Pairs); err != nil {
		return nil, err
	}
	return m, m.loadFrame(m.shards[0])
}

// interleave puts the shards' outcomes back in the plan's order.
func (m *Merge) interleave(pairs int) error {
	byPlace := map[int]outcome{}
	count := 0
	for _, shard := range m.shards {
		for i, place := range shard.Places {
			byPlace[place] = shard.Outcomes[i]
			count++
		}
	}
	for place := range max(pairs, count) {
		o := byPlace[place]
		if o.Page == nil && o.Failure == nil || count != pairs {
			return hint.With(errors.New("the shards do not add up to their plan"), "build them all again")
		}
		m.contents.Outcomes = append(m.contents.Outcomes, o)
	}
	return nil
}

func readShard(dir string) (*shardFolder, error) {
	data, err := os.ReadFile(filepath.Join(dir, shardFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, hint.With(fmt.Errorf("%s is not a finished shard: it has no %s", dir, shardFile),
			`"diffpress build --shard I/N -o DIR" writes one`)
	} else if err != nil {
		return nil, err
	}
	s := &shardFolder{dir: dir}
	var envelope shardEnvelope
	err = json.Unmarshal(data, &envelope)
	if envelope.Program != "" && envelope.Program != program.Fingerprint() {
		return nil, hint.With(fmt.Errorf("%s was built by another diffpress than this one", dir),
			"build and merge the shards with one release")
	}
	if err != nil || envelope.Program == "" || envelope.Sum != plan.Fingerprint(envelope.Record) ||
		json.Unmarshal(envelope.Record, &s.shardRecord) != nil || len(s.Outcomes) != len(s.Places) {
		return nil, s.notWhole(shardFile)
	}
	sets := slices.Clone(s.Earlier)
	for _, o := range s.Outcomes {
		if o.Page != nil {
			sets = append(sets, *o.Page)
		}
	}
	for _, set := range sets {
		for _, file := range set.Files {
			info, err := os.Lstat(filepath.Join(dir, file.Path))
			if err != nil || !filepath.IsLocal(file.Path) || !info.Mode().IsRegular() || info.Size() != file.Size {
				return nil, s.notWhole(file.Path)
			}
		}
	}
	return s, nil
}

func (s *shardFolder) notWhole(file string) error {
	return hint.With(fmt.Errorf("the shard in %s is not whole: %s is missing or was changed", s.dir, file),
		"copy or build it again")
}

func (m *Merge) loadFrame(s *shardFolder) (err error) {
	input := func(role string) string {
		dir := filepath.Join(s.dir, shardInputs, role)
		if _, err := os.Stat(dir); err != nil {
			return ""
		}
		return dir
	}
	m.frame, err = LoadFrame(s.Settings, input("theme"), input("content"))
	if err != nil {
		return err
	}
	files, err := m.frame.readInputs()
	if err == nil && plan.Fingerprint(files) != s.Inputs {
		return s.notWhole("a file in " + shardInputs)
	}
	return err
}
