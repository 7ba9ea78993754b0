package git

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"

	"diffpress/content/tree"
)

// How much of git's answers is read.
const (
	maxListing = 128 << 20 // of refs, or of a commit's files
	maxBlobs   = 256 << 20
)

// A Repository gives the tags and commits of a local or a remote repository. Nothing in it is
// checked out, so no hook, filter, submodule or LFS program runs.
type Repository struct {
	ctx      context.Context
	client   *Client
	address  string
	stranger bool
}

// IsLocal reports whether an address is a path, by git's own rule: no colon comes before its first slash.
func IsLocal(address string) bool {
	first, _, _ := strings.Cut(filepath.ToSlash(address), "/")
	return !strings.Contains(first, ":") || filepath.IsAbs(address)
}

// Name returns what a page may say of the repository: no secret, and no path of this machine.
func (r *Repository) Name() string {
	if IsLocal(r.address) || strings.HasPrefix(r.address, "file:") {
		whole, _ := filepath.Abs(r.address)
		return filepath.Base(strings.TrimSuffix(whole, string(filepath.Separator)+".git"))
	}
	return withoutSecrets(r.address)
}

func withoutSecrets(address string) string {
	address, _, _ = strings.Cut(address, "?")
	if scheme, rest, isURL := strings.Cut(address, "://"); isURL {
		return scheme + "://" + rest[strings.LastIndex(rest, "@")+1:]
	}
	return address
}

// Tags maps the names of the tags to their commits.
func (r *Repository) Tags() (map[string]string, error) {
	refs, err := r.refs()
	tags := map[string]string{}
	for name, id := range refs {
		if tag, isTag := strings.CutPrefix(name, "refs/tags/"); isTag {
			tags[tag] = id
		}
	}
	return tags, err
}

// parseRefs reads lines of an id and a name. A tag's "^{}" line follows it, and has the commit.
func parseRefs(listing []byte) map[string]string {
	refs := map[string]string{}
	for line := range bytes.Lines(listing) {
		if fields := strings.Fields(string(line)); len(fields) == 2 && isFullID(fields[0]) {
			refs[strings.TrimSuffix(fields[1], "^{}")] = fields[0]
		}
	}
	return refs
}

func isFullID(text string) bool {
	return (len(text) == 40 || len(text) == 64) && strings.Trim(text, "0123456789abcdef") == ""
}

// Commit returns the commit that an id or a ref names. If there is none, the error is fs.ErrNotExist.
func (r *Repository) Commit(revision string) (*tree.Commit, error) {
	if IsLocal(r.address) {
		return r.read(r.address, revision)
	}
	return r.fetched(revision)
}

// read lists a commit of the repository in dir.
func (r *Repository) read(dir, revision string) (*tree.Commit, error) {
	local := command{dir: dir, env: r.client.environment(r.stranger, "none")}
	id, _, err := local.lookUp(r.ctx, revision+"^{commit}", "commit", maxLine, "--batch-check")
	if err != nil {
		return nil, explain(err)
	}
	listing, err := local.run(r.ctx, "", maxListing, "ls-tree", "-r", "-z", "-l", "--full-tree", id)
	if err != nil {
		return nil, explain(err)
	}
	commit := &tree.Commit{ID: id, Blobs: map[string]tree.Blob{}}
	for record := range strings.SplitSeq(string(listing), "\x00") {
		about, name, _ := strings.Cut(record, "\t")
		if fields := strings.Fields(about); len(fields) == 4 {
			mode, _ := strconv.ParseUint(fields[0], 8, 32)
			size, _ := strconv.ParseInt(fields[3], 10, 64)
			commit.Blobs[name] = tree.Blob{ID: fields[2], Mode: tree.Mode(mode), Size: size}
		}
	}
	commit.Read = func(ids []string) (map[string]string, error) {
		contents, err := local.readBlobs(r.ctx, ids)
		return contents, explain(err)
	}
	return commit, nil
}

func (c command) readBlobs(ctx context.Context, ids []string) (map[string]string, error) {
	contents := map[string]string{}
	if len(ids) == 0 {
		return contents, nil
	}
	answer, err := c.run(ctx, strings.Join(ids, "\n")+"\n", maxBlobs, "cat-file", "--batch")
	if err != nil {
		return nil, err
	}
	for rest := string(answer); rest != ""; {
		var header, id string
		var size int
		header, rest, _ = strings.Cut(rest, "\n")
		if _, err := fmt.Sscanf(header, "%s blob %d", &id, &size); err != nil || size >= len(rest) {
			return nil, fs.ErrInvalid
		}
		contents[id] = rest[:size]
		rest = rest[size+1:]
	}
	return contents, nil
}
