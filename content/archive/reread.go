package archive

import (
	"context"
	"crypto/sha256"
	"errors"
	"hash"
	"io"
	"strings"

	"diffpress/content/tree"
)

var errChanged = errors.New("it changed after it was first read")

type visitor = func(*tree.File, io.Reader) error

// rereader returns a Tree.Reread that holds on to nothing but where files are stored.
func rereader(stored *source, ordinals map[string]int) func([]*tree.File, visitor) error {
	return func(files []*tree.File, visit visitor) error {
		wanted := map[int][]*tree.File{}
		for _, file := range files {
			if !file.Whole() {
				wanted[ordinals[file.Path]] = append(wanted[ordinals[file.Path]], file)
			} else if err := visit(file, strings.NewReader(file.Data)); err != nil {
				return err
			}
		}
		// One pass is enough, unless hard links share an entry.
		for len(wanted) > 0 {
			if err := rereadOnce(stored, wanted, visit); err != nil {
				return err
			}
		}
		return nil
	}
}

// rereadOnce visits one file for each wanted entry, and takes it off the list.
func rereadOnce(stored *source, wanted map[int][]*tree.File, visit visitor) error {
	s, err := stored.reopened()
	if err != nil {
		return err
	}
	defer s.close()
	var z inflater
	left := len(wanted)
	err = s.scan(context.Background(), func(e *entry) error {
		files := wanted[e.ordinal]
		if files == nil {
			return nil
		}
		wanted[e.ordinal] = files[1:]
		if len(files) == 1 {
			delete(wanted, e.ordinal)
		}
		content, err := e.open(&z)
		if err != nil {
			return failedAt(e.name, err)
		}
		defer content.Close()
		if e.size != files[0].Size {
			return errChanged
		}
		if err := visit(files[0], &verified{content, sha256.New(), files[0]}); err != nil {
			return err
		}
		left--
		if left == 0 {
			return errEnough
		}
		return nil
	})
	if err == nil && left > 0 {
		err = errChanged
	}
	return s.blame(err)
}

// verified fails at its end unless the content is the one that was compared.
type verified struct {
	content io.Reader
	sum     hash.Hash
	file    *tree.File
}

func (v *verified) Read(p []byte) (int, error) {
	n, err := v.content.Read(p)
	v.sum.Write(p[:n])
	if err == io.EOF && [sha256.Size]byte(v.sum.Sum(nil)) != v.file.SHA256 {
		return 0, errChanged
	}
	return n, err
}
