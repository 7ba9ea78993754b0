package tree

import "io"

// A Source is where a release says that it was made from. Any part may be unknown.
type Source struct {
	Repository string `json:"repository,omitempty"`
	Commit     string `json:"commit,omitempty"`
	Ref        string `json:"ref,omitempty"`
	Directory  string `json:"directory,omitempty"`
	Attested   bool   `json:"attested,omitempty"` // from the provenance, which we read but do not verify
}

// A Commit is a repository's files at one commit, whose content is read on demand.
type Commit struct {
	ID    string
	Blobs map[string]Blob // by path
	// Read returns the contents of blobs by their ids.
	Read func(ids []string) (map[string]string, error)
	// Stream visits the contents of blobs in the order of their ids, and holds none.
	Stream func(ids []string, visit BlobVisitor) error
}

// A BlobVisitor is given one blob's content, which it need not read to its end.
type BlobVisitor func(id string, content io.Reader) error

// A Blob is one entry of a commit.
type Blob struct {
	ID   string
	Mode Mode
	Size int64
}

// Submodule is the mode of a commit's entry that stands for another repository.
const Submodule Mode = 0o160000
