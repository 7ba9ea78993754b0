package git

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"

	"diffpress/content/tree"
)

// How much of git's answers is held at once.
const (
	maxListing = 128 << 20 // of refs, or of a commit's files
	maxBlobs   = 256 << 20
)

// A Repository gives the tags and commits of a local or a remote repository. Nothing in it is
// checked out, so no hook, filter, submodule or LFS program runs.
type Repository struct {
	ctx    context.Context
	client *Client
	named  Remote

	folder   string // where it is read, if it is on this machine
	isMirror bool   // that folder is a mirror's
	address  string // where it is asked otherwise; empty if it may not be
	stranger bool   // it is asked without the user's settings
}

// MayAsk is false for a repository that a stranger names, that is on no known forge and has no mirror.
func (r *Repository) MayAsk() bool { return r.folder != "" || r.address != "" }

// Name returns what a page may say of the repository: no secret, and no path of this machine.
func (r *Repository) Name() string {
	if path, isFolder := folderOf(r.named.Address); isFolder {
		whole, _ := filepath.Abs(path)
		return filepath.Base(strings.TrimSuffix(whole, string(filepath.Separator)+".git"))
	}
	return withoutSecrets(r.named.Address)
}

// HasPassword reports whether the address that is asked holds credentials.
func (r *Repository) HasPassword() bool {
	return r.folder == "" && strings.HasPrefix(r.address, "http") && strings.Contains(r.address, "@")
}

// in returns the way to run git in a repository on this machine, from where it asks no server.
func (r *Repository) in(dir string) command {
	env := r.client.environment(r.stranger, "none")
	if r.isMirror { // a folder of mirrors may itself lie in a repository
		whole, _ := filepath.Abs(dir)
		env = append(env, "GIT_CEILING_DIRECTORIES="+filepath.Dir(whole))
	}
	return command{dir: dir, env: env}
}

// Commit returns the commit that an id or a ref names. If there is none, the error is fs.ErrNotExist.
func (r *Repository) Commit(revision string) (*tree.Commit, error) { return r.Folder(revision, "") }

// Folder is Commit for the files below a directory, by their paths from there. If the
// commit has no such directory, the error is ErrNoFolder.
func (r *Repository) Folder(revision, directory string) (*tree.Commit, error) {
	id, err := r.Resolve(revision)
	if err != nil {
		return nil, err
	}
	if r.folder != "" {
		return r.read(r.folder, id, directory)
	}
	return r.fetched(id, directory)
}

// read lists a commit of the repository in dir.
func (r *Repository) read(dir, id, directory string) (*tree.Commit, error) {
	local := r.in(dir)
	root := id
	if directory != "" {
		var err error
		root, err = local.lookUp(r.ctx, id+":"+directory, "tree")
		if err == fs.ErrNotExist {
			return nil, ErrNoFolder
		} else if err != nil {
			return nil, explain(err)
		}
	}
	listing, err := r.listTree(dir, root)
	if err != nil {
		return nil, explain(err)
	}
	commit := &tree.Commit{ID: id, Blobs: map[string]tree.Blob{}}
	for record := range strings.SplitSeq(string(listing), "\x00") {
		about, name, _ := strings.Cut(record, "\t")
		fields := strings.Fields(about) // the mode, the kind, the id and the size
		if len(fields) != 4 {
			continue
		}
		if _, twice := commit.Blobs[name]; twice {
			return nil, errTwice
		}
		mode, _ := strconv.ParseUint(fields[0], 8, 32)
		size, err := strconv.ParseInt(fields[3], 10, 64)
		if err != nil && fields[1] == "blob" {
			return nil, errNoBlob
		}
		commit.Blobs[name] = tree.Blob{ID: fields[2], Mode: tree.Mode(mode), Size: size}
	}
	commit.Stream = func(ids []string, visit tree.BlobVisitor) error { return local.streamBlobs(r.ctx, ids, visit) }
	commit.Read = func(ids []string) (map[string]string, error) { return readBlobs(commit, ids) }
	return commit, nil
}

// listTree asks anew of a fetched commit, whose copy in the cache may be given up and fetched again.
func (r *Repository) listTree(dir, id string) ([]byte, error) {
	ask := func() ([]byte, error) {
		return r.in(dir).run(r.ctx, "", maxListing, "ls-tree", "-r", "-z", "-l", "--full-tree", id)
	}
	if r.folder == "" {
		return ask()
	}
	return r.client.trees.list(treeKey{dir, id}, ask)
}

func readBlobs(commit *tree.Commit, ids []string) (map[string]string, error) {
	contents := map[string]string{}
	room := int64(maxBlobs)
	err := commit.Stream(ids, func(id string, content io.Reader) error {
		var text strings.Builder
		size, err := io.Copy(&text, io.LimitReader(content, room+1))
		room -= size
		if room < 0 {
			err = ErrTooLarge
		}
		contents[id] = text.String()
		return explain(err)
	})
	return contents, err
}

// streamBlobs has one git process give all the blobs. An error of visit is returned as it is.
func (c command) streamBlobs(ctx context.Context, ids []string, visit tree.BlobVisitor) error {
	if len(ids) == 0 {
		return nil
	}
	var visitErr error
	err := c.stream(ctx, strings.Join(ids, "\n")+"\n", []string{"cat-file", "--batch", "--buffer"}, func(output io.Reader) error {
		answers := bufio.NewReaderSize(output, 64<<10)
		for _, id := range ids {
			header, _ := answers.ReadString('\n')
			content := &io.LimitedReader{R: answers}
			if _, err := fmt.Sscanf(header, id+" blob %d", &content.N); err != nil {
				return errNoBlob
			}
			visitErr = visit(id, content)
			if visitErr != nil {
				return visitErr
			}
			if _, err := answers.Discard(int(content.N) + 1); err != nil { // a line end follows the content
				return errNoBlob
			}
		}
		return nil
	})
	if visitErr != nil {
		return visitErr
	}
	return explain(err)
}

// IsAnonymous reports whether the repository is asked on its forge with no credentials, so that anyone can read it.
func (r *Repository) IsAnonymous() bool { return r.stranger && r.address != "" }
