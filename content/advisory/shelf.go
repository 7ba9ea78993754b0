package advisory

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/cespare/xxhash/v2"
	"github.com/klauspost/compress/zip"
)

// longestRecord bounds one record, unpacked. The longest real ones list versions for a megabyte or two.
const longestRecord = 32 << 20

// A shelf is the JSON files of a folder and its zips, or of one zip, in a fixed order.
type shelf struct {
	files []file
	zips  []*zip.ReadCloser
	// stamp changes with any file. It rests on a zip's own checksums, so it outlasts a copy of the zip.
	stamp xxhash.Digest
}

// A file lies on disk, or is a member of the zip there.
type file struct {
	path   string
	member *zip.File
}

// stock lists what is at a path.
func (s *shelf) stock(root string) error {
	s.stamp.Reset()
	info, err := os.Stat(root)
	if err != nil {
		return unreadable(root, err)
	}
	if !info.IsDir() && !hasExtension(root, ".json") {
		return s.addZip(root)
	}
	if info.IsDir() {
		root += string(filepath.Separator) // so that a link to a folder is followed
	}
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return unreadable(path, err)
		case entry.IsDir() && entry.Name() == ".git":
			return fs.SkipDir
		case entry.IsDir():
			return nil
		case hasExtension(path, ".zip"):
			return s.addZip(path)
		case hasExtension(path, ".json"):
			return s.addFile(path)
		}
		return nil
	})
}

// hasExtension is false for the "._NAME" files in which macOS keeps a file's attributes.
func hasExtension(path, extension string) bool {
	return strings.EqualFold(filepath.Ext(path), extension) && !strings.HasPrefix(filepath.Base(path), "._")
}

func (s *shelf) addFile(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return unreadable(path, err)
	}
	if info.Mode().IsRegular() {
		s.files = append(s.files, file{path: path})
		fmt.Fprintln(&s.stamp, path, info.Size(), info.ModTime().UnixNano())
	}
	return nil
}

func (s *shelf) addZip(path string) error {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return unreadable(path, err)
	}
	s.zips = append(s.zips, archive)
	for _, member := range archive.File {
		if hasExtension(member.Name, ".json") {
			s.files = append(s.files, file{path, member})
			fmt.Fprintln(&s.stamp, member.CRC32, member.UncompressedSize64)
		}
	}
	return nil
}

func (s *shelf) close() {
	for _, archive := range s.zips {
		archive.Close()
	}
}

// read returns the file's content in the buffer. One that is too long comes cut, and so reads as damaged.
func (f file) read(buffer *bytes.Buffer) ([]byte, error) {
	content, err := f.open()
	if err != nil {
		return nil, unreadable(f.path, err)
	}
	defer content.Close()
	buffer.Reset()
	if _, err := buffer.ReadFrom(io.LimitReader(content, longestRecord)); err != nil {
		return nil, unreadable(f.path, err)
	}
	return withoutMark(buffer.Bytes()), nil
}

func (f file) open() (io.ReadCloser, error) {
	if f.member != nil {
		return f.member.Open()
	}
	return os.Open(f.path)
}

// unreadable tells no path of this machine, since the error is published.
func unreadable(path string, err error) error {
	if failure, isSystem := errors.AsType[*fs.PathError](err); isSystem {
		return fmt.Errorf("cannot read %s: %w", filepath.Base(path), failure.Err)
	}
	return fmt.Errorf("%s is no zip, or is damaged (%w)", filepath.Base(path), err)
}
