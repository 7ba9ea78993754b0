package archive

import (
	"cmp"
	"context"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"diffpress/content/parallel"
	"diffpress/content/tree"
)

const (
	// mostKept bounds the content that Commits hold beyond that of the commit which was read last.
	mostKept = 256 << 20

	// bytesPerReader is the least content that is worth a further git process.
	bytesPerReader = 4 << 20
)

// Commits reads commits into trees. Releases of one repository have most of their files in common, so it keeps
// each content by git's id for it, and asks only for what it lacks. It is safe for concurrent use.
type Commits struct {
	mutex sync.Mutex // held while a commit is loaded, so that the next one finds its content
	known map[blobKey]tree.File
	bytes int64
}

// A blobKey names a content, and how much of it is held if it is a binary.
type blobKey struct {
	id         string
	keepBinary bool
}

// A blobEntry is an entry of a commit.
type blobEntry struct {
	*entry
	blobKey
}

// Read returns a commit's files. A submodule is a file of one line, as "git diff" shows it. The
// Release has only the size and the digest, which are those of a folder with the same files.
func (c *Commits) Read(ctx context.Context, commit *tree.Commit, limits Limits) (*tree.Tree, error) {
	s := &source{name: "commit " + commit.ID[:12], limits: limits}
	blobs, err := s.listCommit(commit)
	if err == nil {
		err = c.load(ctx, commit, blobs, limits)
	}
	if err != nil {
		return nil, s.blame(err)
	}
	t, ordinals := s.layOut()
	t.SHA256, t.Size = digestOfFiles(t)
	idOf := map[string]string{} // of the files whose content is not held
	for path, ordinal := range ordinals {
		idOf[path] = commit.Blobs[s.entries[ordinal].name].ID
	}
	t.Reread = blobRereader(commit.Stream, idOf)
	return t, nil
}

// listCommit gives the source its entries, and returns those whose content is in the repository.
func (s *source) listCommit(commit *tree.Commit) (blobs []blobEntry, err error) {
	counted := tally{limits: s.limits}
	for _, name := range slices.Sorted(maps.Keys(commit.Blobs)) {
		blob := commit.Blobs[name]
		if err := counted.count(blob.Size); err != nil {
			return nil, err
		}
		e := &entry{name: name, mode: blob.Mode, size: blob.Size, ordinal: len(s.entries)}
		s.entries = append(s.entries, e)
		if blob.Mode == tree.Submodule {
			e.content = *tree.NewFile(name, blob.Mode, "Subproject commit "+blob.ID+"\n")
		} else {
			blobs = append(blobs, blobEntry{e, blobKey{id: blob.ID}})
		}
	}
	slices.SortStableFunc(blobs, func(a, b blobEntry) int { return cmp.Compare(a.size, b.size) })
	budget := fullBudget
	for i := range blobs {
		blobs[i].keepBinary = budget.draw(blobs[i].size)
	}
	return blobs, nil
}

// load gives each entry its content.
func (c *Commits) load(ctx context.Context, commit *tree.Commit, blobs []blobEntry, limits Limits) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	into := newStore(limits)
	wanted := map[blobKey]tree.File{}
	var missing []blobEntry
	for _, blob := range blobs {
		content, isKnown := c.known[blob.blobKey]
		if _, isListed := wanted[blob.blobKey]; isListed {
			continue
		}
		wanted[blob.blobKey] = content
		if !isKnown {
			missing = append(missing, blob)
		} else if content.IsText() {
			if err := into.countText(content.Size); err != nil {
				return err
			}
		}
	}
	if err := loadBlobs(ctx, commit, missing, into); err != nil {
		return err
	}
	for _, blob := range missing {
		wanted[blob.blobKey] = blob.content
		c.bytes += int64(len(blob.content.Data))
	}
	for _, blob := range blobs {
		blob.content = wanted[blob.blobKey]
	}
	if c.known == nil || c.bytes > mostKept {
		c.known = wanted
		c.bytes = 0
	} else {
		maps.Copy(c.known, wanted)
	}
	return nil
}

// loadBlobs deals the entries out among as many readers as their size is worth.
func loadBlobs(ctx context.Context, commit *tree.Commit, blobs []blobEntry, into *store) error {
	var size int64
	for _, blob := range blobs {
		size += blob.size
	}
	readers := min(parallel.Cores(), 1+int(size/bytesPerReader))
	return parallel.Together(readers, func(reader int) error {
		var ids []string
		for i := reader; i < len(blobs); i += readers {
			ids = append(ids, blobs[i].id)
		}
		loader := newLoader(into)
		next := reader
		return commit.Stream(ids, func(_ string, content io.Reader) error {
			blob := blobs[next]
			next += readers
			blob.open = func(*inflater) (io.ReadCloser, error) { return io.NopCloser(content), nil }
			return loader.load(ctx, blob.entry, blob.keepBinary)
		})
	})
}

// blobRereader returns a Tree.Reread. An id stands for its content, which therefore cannot have changed.
func blobRereader(stream func([]string, tree.BlobVisitor) error, idOf map[string]string) func([]*tree.File, visitor) error {
	return func(files []*tree.File, visit visitor) error {
		var wanted []*tree.File
		var ids []string
		for _, file := range files {
			if !file.Whole() {
				wanted = append(wanted, file)
				ids = append(ids, idOf[file.Path])
			} else if err := visit(file, strings.NewReader(file.Data)); err != nil {
				return err
			}
		}
		return stream(ids, func(_ string, content io.Reader) error {
			file := wanted[0]
			wanted = wanted[1:]
			return visit(file, content)
		})
	}
}
