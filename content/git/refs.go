package git

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
)

// Refs are a repository's tags and branches: from the full name of each to its commit. An annotated tag is
// also an object with an id of its own, which stands under tagObjects and the tag's name.
type Refs map[string]string

const (
	tagRefs    = "refs/tags/"
	branchRefs = "refs/heads/"
	tagObjects = "tag objects/"
)

// shortestID is the fewest digits that are taken for the start of a remote commit's id.
const shortestID = 7

// parseRefs reads lines of an id and a name. A tag's "^{}" line follows it, and has the commit.
func parseRefs(listing []byte) Refs {
	refs := Refs{}
	for line := range bytes.Lines(listing) {
		fields := strings.Fields(string(line))
		if len(fields) != 2 || !IsFullID(fields[0]) {
			continue
		}
		name, isPeeled := strings.CutSuffix(fields[1], "^{}")
		if isPeeled {
			refs[tagObjects+strings.TrimPrefix(name, tagRefs)] = refs[name]
		}
		refs[name] = fields[0]
	}
	return refs
}

// IsFullID reports whether text is the whole id of an object, as git writes it.
func IsFullID(text string) bool { return (len(text) == 40 || len(text) == 64) && isID(text) }

func isID(text string) bool {
	return len(text) >= shortestID && strings.Trim(text, "0123456789abcdef") == ""
}

// Tags maps the names of the tags to their commits.
func (refs Refs) Tags() map[string]string {
	tags := map[string]string{}
	for name, id := range refs {
		if tag, isTag := strings.CutPrefix(name, tagRefs); isTag {
			tags[tag] = id
		}
	}
	return tags
}

// Names returns the names of all tags and branches, sorted.
func (refs Refs) Names() (names []string) {
	for ref := range refs {
		for _, kind := range []string{tagRefs, branchRefs} {
			if name, isOfKind := strings.CutPrefix(ref, kind); isOfKind {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return names
}

// TagsAt returns the names of the tags at a commit, sorted.
func (refs Refs) TagsAt(commit string) []string { return refs.at(tagRefs, commit) }

// BranchesAt returns the names of the branches whose tip is that commit, sorted.
func (refs Refs) BranchesAt(commit string) []string { return refs.at(branchRefs, commit) }

func (refs Refs) at(kind, commit string) (names []string) {
	for ref, id := range refs {
		if name, isOfKind := strings.CutPrefix(ref, kind); isOfKind && id == commit {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// Has reports whether a tag or a branch has the name.
func (refs Refs) Has(name string) bool { return refs.named(name) != "" }

// Branch returns the commit of the branch with this name, or "".
func (refs Refs) Branch(name string) string { return refs[branchRefs+name] }

// named returns the commit of the ref with this name. As for git, a tag goes before a branch.
func (refs Refs) named(name string) string {
	return cmp.Or(refs[name], refs[tagRefs+name], refs[branchRefs+name])
}

// startingWith returns the commits of the refs whose own id, or whose commit's, starts so.
func (refs Refs) startingWith(start string) []string {
	commits := map[string]bool{}
	for name, id := range refs {
		if !strings.HasPrefix(id, start) {
			continue
		}
		if tag, isObject := strings.CutPrefix(name, tagObjects); isObject {
			id = refs[tagRefs+tag]
		}
		commits[id] = true
	}
	return slices.Collect(maps.Keys(commits))
}

// Refs returns the tags and branches as they are now or, offline, as they last were. If the
// server cannot be asked, those from earlier come beside the error.
func (r *Repository) Refs() (Refs, error) {
	return r.list("refs", "--tags", "--heads", "--", r.address)
}

// Tags maps the names of the tags to their commits. If the server cannot be asked, they are as they last were.
func (r *Repository) Tags() (map[string]string, error) {
	refs, err := r.Refs()
	if refs != nil {
		err = nil
	}
	return refs.Tags(), err
}

func (r *Repository) list(what string, args ...string) (Refs, error) {
	if !r.MayAsk() {
		return nil, ErrNotAllowed
	}
	key := r.key(what)
	return once(&r.client.listings, key+r.folder, func() (Refs, error) {
		if r.folder != "" {
			return r.listLocal()
		}
		return r.listRemote(key, args)
	})
}

// once returns the answer that ask gave at the first call with this key.
func once[Answer any](answers *sync.Map, key string, ask func() (Answer, error)) (Answer, error) {
	first, _ := answers.LoadOrStore(key, sync.OnceValues(ask))
	return first.(func() (Answer, error))()
}

func (r *Repository) listLocal() (Refs, error) {
	format := "--format=%(objectname) %(refname)%0a%(*objectname) %(refname)^{}"
	listing, err := r.in(r.folder).run(r.ctx, "", maxListing, "for-each-ref", format, tagRefs, branchRefs)
	if err != nil {
		return nil, explain(err)
	}
	return parseRefs(listing), nil
}

func (r *Repository) listRemote(key string, args []string) (Refs, error) {
	var failure error = errOffline
	if !r.client.Offline {
		listing, err := r.lsRemote(args)
		if err == nil {
			refs := parseRefs(listing)
			_ = r.client.Cache.StoreListing(key, refs) // without it, only an offline build knows less
			return refs, nil
		}
		failure = err
	}
	var earlier Refs
	switch {
	case !r.client.Cache.Listing(key, &earlier):
		return nil, failure
	case r.client.Offline:
		return earlier, nil
	}
	return earlier, failure
}

func (r *Repository) lsRemote(args []string) ([]byte, error) {
	empty, err := os.MkdirTemp("", "diffpress-git-")
	if err != nil {
		return nil, explain(err)
	}
	defer os.RemoveAll(empty)
	return r.ask(r.ctx, empty, r.client.Stall, append([]string{"ls-remote"}, args...)...)
}

// Resolve returns the full id of the commit that a tag, a branch or an id names, and fetches no files. If there
// is none, the error is fs.ErrNotExist. A full id that no ref of a server has is taken on trust until it is read.
func (r *Repository) Resolve(revision string) (string, error) {
	if r.folder != "" {
		return r.resolveLocal(revision)
	}
	if revision == "HEAD" {
		head, err := r.list("HEAD", "--", r.address, "HEAD")
		if err == nil && head[revision] == "" {
			err = fs.ErrNotExist
		}
		return head[revision], err
	}
	refs, err := r.Refs()
	id := strings.ToLower(revision)
	var tips []string
	if isID(id) {
		tips = refs.startingWith(id)
	}
	// A full id goes before a ref of that name, which anybody who can push could make.
	switch {
	case errors.Is(err, ErrNotAllowed):
		return "", err
	case IsFullID(id) && len(tips) == 0:
		return id, nil
	case IsFullID(id):
		return tips[0], nil
	case err != nil:
		return "", err
	case refs.named(revision) != "":
		return refs.named(revision), nil
	case len(tips) == 1:
		return tips[0], nil
	case isID(id):
		return r.findInHistory(id)
	}
	return "", fs.ErrNotExist
}

// resolveLocal asks once in a run, so that a branch that moves meanwhile is one commit in all of its pairs.
func (r *Repository) resolveLocal(revision string) (string, error) {
	key := func(name string) string { return r.key("commit "+name) + r.folder }
	id, err := once(&r.client.listings, key(revision), func() (string, error) { return r.resolveIn(r.folder, revision) })
	if err != nil {
		return "", err
	}
	return once(&r.client.listings, key(id), func() (string, error) { return id, nil }) // the id is asked for next
}

func (r *Repository) resolveIn(dir, revision string) (string, error) {
	id, err := r.in(dir).lookUp(r.ctx, revision+"^{commit}", "commit")
	return id, explain(err)
}
