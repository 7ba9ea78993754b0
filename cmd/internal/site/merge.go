package site

import (
	"context"
	"fmt"
	"io"
	"os"

	"diffpress/cmd/internal/hint"
	"diffpress/cmd/internal/outdir"
	"diffpress/cmd/internal/progress"
)

// A Merge is a whole set of shards that were found to belong together.
type Merge struct {
	frame    *Frame
	contents contents       // with the outcomes of all shards
	shards   []*shardFolder // by number, from 0
}

// Into writes to dir what one build of the whole plan would.
func (m *Merge) Into(ctx context.Context, dir string, log *progress.Log) (*Result, error) {
	folder, err := m.frame.openFolder(ctx, dir, log)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	if err := m.copyPages(ctx, folder, log); err != nil {
		return nil, err
	}
	result, err := newResult(m.frame.settings, &m.contents)
	if err != nil {
		return nil, err
	}
	return result, m.frame.finish(folder, result, log)
}

func (m *Merge) copyPages(ctx context.Context, folder *outdir.Folder, log *progress.Log) (err error) {
	defer log.Stage("Merging", len(m.contents.Outcomes))()
	// The earlier pages go first, so that none can replace a page of this build.
	for _, shard := range m.shards {
		for _, set := range shard.Earlier {
			if _, err := shard.copy(set, folder); err != nil {
				return err
			}
		}
	}
	for _, shard := range m.shards {
		for _, place := range shard.Places {
			if err := ctx.Err(); err != nil {
				return err
			}
			if o := &m.contents.Outcomes[place]; o.Page == nil {
				log.Error(hint.With(fmt.Errorf("%s: %s", o.Failure.Title, o.Failure.Cause), o.Failure.Hint))
			} else if o.reused, err = shard.copy(*o.Page, folder); err != nil {
				return err
			}
			log.Step()
		}
	}
	return nil
}

// copy publishes one of the shard's file sets in folder, unless that has it already.
func (s *shardFolder) copy(set outdir.FileSet, folder *outdir.Folder) (reused bool, err error) {
	_, reused = folder.Reusable(set.Name, set.Key)
	if reused {
		return true, nil
	}
	drafts := make([]outdir.Draft, len(set.Files))
	for i, file := range set.Files {
		drafts[i] = outdir.Draft{Path: file.Path, Write: func(w io.Writer) error {
			source, err := os.OpenInRoot(s.dir, file.Path)
			if err != nil {
				return err
			}
			defer source.Close()
			_, err = io.Copy(w, source)
			return err
		}}
	}
	_, err = folder.Publish(set, drafts...)
	return false, err
}
