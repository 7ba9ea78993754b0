package archive

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/compress/zip"

	"diffpress/content/tree"
)

type format uint8

const (
	folderFormat format = iota
	zipFormat
	tarFormat
	gemFormat
)

// A source is an opened archive or folder.
type source struct {
	path   string
	data   string // in place of a path, for a file inside a package
	name   string // the base name
	limits Limits
	format format

	file   *os.File
	stored *io.SectionReader // the archive's bytes
	zip    *zip.Reader
	finder headerFinder
	gem    gem

	counted  tally
	other    *otherBytes
	memo     *memo
	oddities []tree.Oddity
	entries  []*entry // in stored order, once loaded
	digest   string
	root     root
}

// An entry is a file or link as it is stored. Folders are not entries.
type entry struct {
	name     string
	mode     tree.Mode
	size     int64
	ordinal  int    // of the entry that stores the content: a hard link has its target's
	hardLink bool   // the content is the name of an earlier entry
	stray    bool   // stored beside the package's files, as in a gem's outer tar
	open     opener // in a sequential source, valid only while the entry is visited
	member   *zip.File

	content tree.File // all but its path and mode, once loaded
	slack   string    // of a nested zip's member: stored bytes after the end of its compressed data
}

// An opener gives an entry's content. The reader is valid until the next use of the inflater.
type opener func(*inflater) (io.ReadCloser, error)

func openText(text string) opener {
	return func(*inflater) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text)), nil }
}

func open(path string, limits Limits) (*source, error) {
	s := &source{path: path, name: filepath.Base(path), limits: limits}
	if absolute, err := filepath.Abs(path); err == nil {
		s.name = filepath.Base(absolute) // "." has a name too
	}
	return s.reopened()
}

// reopened returns a fresh source for the same archive or folder.
func (s *source) reopened() (*source, error) {
	s = &source{path: s.path, data: s.data, name: s.name, limits: s.limits}
	if err := s.recognise(); err != nil {
		s.close()
		return nil, s.blame(err)
	}
	return s, nil
}

func (s *source) close() {
	if s.file != nil {
		s.file.Close()
	}
}

// findStored opens an archive's bytes. A folder has none.
func (s *source) findStored() error {
	if s.data != "" {
		s.stored = io.NewSectionReader(strings.NewReader(s.data), 0, int64(len(s.data)))
		return nil
	}
	info, err := os.Stat(s.path)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return nil
	case !info.Mode().IsRegular():
		return errors.New("not a regular file or a folder")
	case info.Size() == 0:
		return errors.New("the file is empty")
	}
	s.file, err = os.Open(s.path)
	if err != nil {
		return err
	}
	s.stored = io.NewSectionReader(s.file, 0, info.Size())
	return nil
}

// recognise finds the format from the content.
func (s *source) recognise() error {
	err := s.findStored()
	if err != nil || s.stored == nil {
		return err
	}
	head := readHead(s.stored)
	isTar := isTarHeader(head) || compressionOf(head) != nil

	// A file can be a tarball from its start and a zip from its end. Installers
	// then go by its name, and so must we.
	if !isTar || s.extension() == ".zip" || s.keepsTopFolder() {
		if err = s.openZip(); err == nil || isLimit(err) {
			return err
		}
	}
	switch {
	case isTar || len(head) == blockSize && isZero(head):
		s.format = tarFormat
		if isTarHeader(head) && isGem(s.stored) {
			s.format = gemFormat
		}
		return nil
	case !errors.Is(err, zip.ErrFormat):
		return err
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		return errors.New("the archive is cut off or corrupt: the zip has no index at its end")
	case bytes.HasPrefix(bytes.TrimSpace(head), []byte("<")):
		return errors.New("not an archive: it looks like a web page")
	case bytes.HasPrefix(head, []byte("version https://git-lfs")):
		return errors.New(`not an archive: it is a Git LFS pointer, which "git lfs pull" replaces with the file`)
	}
	return errors.New("not an archive: neither a zip nor a tar (plain, gzip, bzip2, xz or zstd)")
}

func (s *source) extension() string { return strings.ToLower(filepath.Ext(s.name)) }

// keepsTopFolder reports whether the file is named as a kind of zip that is used as it stands.
func (s *source) keepsTopFolder() bool {
	return slices.Contains([]string{".whl", ".egg", ".jar", ".war", ".ear", ".aar"}, s.extension())
}

// sequential reports whether entries can only be read in their order.
func (s *source) sequential() bool { return s.format == tarFormat || s.format == gemFormat }

// errEnough ends a scan early.
var errEnough = errors.New("enough entries")

// scan visits every entry in stored order, within the limits on entries and unpacked size.
func (s *source) scan(ctx context.Context, visit func(*entry) error) error {
	s.counted = tally{limits: s.limits, other: s.other}
	counted := &s.counted
	ordinal := 0
	numbered := func(e *entry) error {
		e.ordinal = ordinal
		ordinal++
		if err := ctx.Err(); err != nil {
			return err
		}
		return visit(e)
	}
	var err error
	switch s.format {
	case folderFormat:
		err = scanFolder(s.path, counted, numbered)
	case zipFormat:
		err = scanZip(s.zip, counted, numbered)
	case tarFormat:
		err = scanTar(ctx, s.stored, s.name, counted, numbered)
	case gemFormat:
		err = s.gem.scan(ctx, s.stored, counted, numbered)
	}
	if errors.Is(err, errEnough) {
		return nil
	}
	return err
}

// hash finds the digest of an archive. A folder's comes from its files.
func (s *source) hash(ctx context.Context) error {
	if s.format == folderFormat || s.data != "" {
		return nil
	}
	sum := sha256.New()
	if _, err := io.Copy(sum, cancellable{ctx, rewound(s.stored)}); err != nil {
		return s.blame(err)
	}
	s.digest = hex.EncodeToString(sum.Sum(nil))
	return nil
}

// blame names the source in an error, in words for its reader and without this machine's paths.
func (s *source) blame(err error) error {
	if limit, is := errors.AsType[*LimitError](err); is {
		if limit.Name == "text" {
			return limit // it is the pair's, and either side may have met it
		}
		err = limit
	}
	if failure, is := err.(*fs.PathError); is {
		err = failure.Err
	}
	switch {
	case err == nil:
		return nil
	case errors.Is(err, io.ErrUnexpectedEOF) && s.format != folderFormat:
		return fmt.Errorf("%s: the archive is cut off: %w", s.name, err)
	}
	return fmt.Errorf("%s: %w", s.name, err)
}

func rewound(r *io.SectionReader) *io.SectionReader { return io.NewSectionReader(r, 0, r.Size()) }

func readHead(r io.ReaderAt) []byte {
	head := make([]byte, blockSize)
	n, _ := r.ReadAt(head, 0) // a fault shows again when the content is read
	return head[:n]
}

// cancellable ends a long read when its context does.
type cancellable struct {
	ctx context.Context
	io.Reader
}

func (c cancellable) Read(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.Reader.Read(p)
}
