package plan

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"diffpress/cmd/internal/hint"
	"diffpress/content/forge"
	"diffpress/content/git"
	"diffpress/content/manifest"
	"diffpress/content/review"
	"diffpress/content/tree"
)

// A commit is in a git repository, whose list of refs says what it is before any file is fetched.
type commit struct{ manifest.Commit }

func (c commit) identify(ctx context.Context, p *Planner, side *Side) error {
	id, err := p.resolveCommit(ctx, c.Commit)
	if err != nil {
		return err
	}
	side.setCommit(id)
	if !c.IsLocal() {
		address, _ := forge.Parse(c.Repository.Address)
		side.Repository = strings.TrimSuffix(address.Web(), ".git")
	}
	return nil
}

// setCommit lets the start of the id stand where other sides have a file's name.
func (s *Side) setCommit(id string) {
	s.Commit = id
	s.File = id[:12]
}

func (p *Planner) resolveCommit(ctx context.Context, c manifest.Commit) (string, error) {
	repository := p.Git.Open(ctx, c.Repository)
	for _, name := range c.Spellings() {
		if id, err := repository.Resolve(name); !errors.Is(err, fs.ErrNotExist) {
			return id, err
		}
	}
	return "", commitError(c, fs.ErrNotExist)
}

// errLacking starts the error of a repository that could be read.
var errLacking = errors.New("the repository has no")

// mirrorsHint is empty where the repository answered, so that asking it in another way would not help.
func mirrorsHint(err error) string {
	if errors.Is(err, errLacking) {
		return ""
	}
	return git.MirrorsHint
}

// commitError says which revision or folder it is that the repository lacks.
func commitError(c manifest.Commit, err error) error {
	switch {
	case errors.Is(err, git.ErrNoFolder):
		return fmt.Errorf("%w folder “%s” at “%s”", errLacking, c.Directory, c.Revision)
	case !errors.Is(err, fs.ErrNotExist):
		return err
	}
	err = fmt.Errorf("%w tag, branch or commit “%s”", errLacking, strings.Join(c.Spellings(), "” or “"))
	if c.IsLocal() {
		return hint.With(err, `a clone may lack it: "git fetch --tags" brings the tags, and "--unshallow" the history`)
	}
	return err
}

// reach fetches a commit, and lists its files below its directory. It is for a change that becomes a pair only
// if it can be read. The error is fit to publish, and is git.ErrNotAllowed if the repository may not be asked.
func (p *Planner) reach(ctx context.Context, c manifest.Commit) (*tree.Commit, error) {
	id, err := p.resolveCommit(ctx, c)
	if err != nil {
		return nil, err
	}
	listed, err := p.Git.Open(ctx, c.Repository).Folder(id, c.Directory)
	return listed, commitError(c, err)
}

// fetch reads the files to learn their digest. It holds on only to their list, since many pairs wait at once.
func (c commit) fetch(ctx context.Context, p *Planner, _ fetcher, side *Side) (content, error) {
	repository := p.Git.Open(ctx, c.Repository)
	listed, err := repository.Folder(side.Commit, c.Directory)
	if err != nil {
		return content{}, commitError(c.Commit, err)
	}
	read := func() (*tree.Tree, error) { return p.commits.Read(ctx, listed, p.Limits) }
	files, err := read()
	if err != nil {
		return content{}, err
	}
	if c.SHA256 != "" && c.SHA256 != files.SHA256 {
		return content{}, hint.With(fmt.Errorf("“%s” no longer has the files that were reviewed", c.Revision),
			"the tag or branch has moved: review it again, or name the commit")
	}
	side.setCommit(listed.ID)
	side.SHA256 = files.SHA256
	side.Size = files.Size
	side.declare(files)
	return content{read: read, private: repository.HasPassword()}, nil
}

func (c commit) argument(m *manifest.Manifest, side Side) string {
	return c.packageArgument(m) + "@" + side.Version
}

func (commit) sibling(side Side, version string) Side {
	side.Release = tree.Release{Package: side.Package, Version: version}
	return side
}

func (c commit) reviewed(read review.Side) manifest.Side {
	c.Revision = read.Version
	c.SHA256 = read.SHA256[0]
	return c.Commit
}

// packageArgument gives the way to a repository that holds the manifest or lies below it. Of any
// other on this machine it gives only the folder's name, as if that lay beside the manifest's folder.
func (c commit) packageArgument(m *manifest.Manifest) string {
	folder := c.Repository.Folder()
	if folder == "" {
		return "git:" + c.Repository.Public()
	}
	path, isBelow := m.Below(folder)
	if !isBelow && strings.Trim(path, "./") != "" {
		path = "../" + filepath.Base(folder)
	}
	return "git:" + path
}

func (c commit) flags(_, _ Side) (flags []string) {
	if c.Directory != "" {
		flags = append(flags, "--directory", c.Directory)
	}
	if c.Tags != "" {
		flags = append(flags, "--tags", c.Tags)
	}
	return flags
}

// InGit returns the commit that the side is, if it is one. Its id is the side's Commit.
func (s Side) InGit() (manifest.Commit, bool) {
	c, is := s.source.(commit)
	return c.Commit, is
}
