package archive

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"strings"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zip"
	"github.com/ulikunitz/xz/lzma"

	"diffpress/content/tree"
)

// The compression methods beyond zip.Store and zip.Deflate.
const (
	methodBzip2 = 12
	methodLZMA  = 14
	methodZstd  = 93
	methodXZ    = 95
)

func (s *source) openZip() error {
	if declaredEntries(s.stored) > uint64(s.limits.Entries) {
		return &LimitError{"entries", s.limits.Entries}
	}
	s.finder.ReaderAt = s.stored
	index, err := zip.NewReader(&s.finder, s.stored.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return err
	}
	s.format = zipFormat
	s.zip = index
	return nil
}

// declaredEntries returns the count in a zip64 end record, which any zip of more than 65,535 entries has,
// or 0. It spares reading a huge index; scanZip counts the entries that are really there.
func declaredEntries(stored *io.SectionReader) uint64 {
	const record, locator, end = 56, 20, 22 // their sizes, in a zip with no comment
	var tail [record + locator + end]byte
	_, err := stored.ReadAt(tail[:], stored.Size()-int64(len(tail)))
	if err != nil || string(tail[:4]) != "PK\x06\x06" || string(tail[record:][:4]) != "PK\x06\x07" {
		return 0
	}
	return binary.LittleEndian.Uint64(tail[32:])
}

func scanZip(index *zip.Reader, counted *tally, visit func(*entry) error) error {
	for _, member := range index.File {
		size := int64(member.UncompressedSize64)
		if err := counted.count(size); err != nil {
			return err
		}
		name := zipName(member.Name)
		if size == 0 && strings.HasSuffix(name, "/") {
			counted.other.noteFolder(name)
			continue
		}
		e := &entry{name: name, mode: modeOf(int64(member.Mode().Perm())), size: size, member: member}
		if member.Mode()&fs.ModeSymlink != 0 {
			e.mode = tree.Symlink
		}
		e.open = func(z *inflater) (io.ReadCloser, error) { return z.open(member) }
		if err := visit(e); err != nil {
			return err
		}
	}
	return nil
}

// zipName ends a name at its first NUL, as Python's zipfile and unzip both do.
func zipName(stored string) string {
	name, _, _ := strings.Cut(strings.ReplaceAll(stored, `\`, "/"), "\x00")
	return name
}

// An inflater reads zip members one after another with the same buffers, which
// cost more to make than a small member does to inflate. The zero value is ready.
type inflater struct {
	stored  *bufio.Reader
	deflate io.ReadCloser
}

func (z *inflater) open(member *zip.File) (io.ReadCloser, error) {
	const encrypted = 1
	if member.Flags&encrypted != 0 {
		return nil, errors.New("it is encrypted")
	}
	raw, err := member.OpenRaw()
	if err != nil {
		return nil, corrupt(err)
	}
	if z.stored == nil {
		z.stored = bufio.NewReaderSize(raw, bufferSize)
		z.deflate = flate.NewReader(z.stored)
	}
	z.stored.Reset(raw)

	var content io.Reader
	switch member.Method {
	case zip.Store:
		content = z.stored
	case zip.Deflate:
		content = z.deflate
		err = z.deflate.(flate.Resetter).Reset(z.stored, nil)
	case methodBzip2:
		content, err = openBzip2(z.stored)
	case methodLZMA:
		content, err = openZipLZMA(z.stored, member.UncompressedSize64)
	case methodZstd:
		content, err = openZstd(z.stored)
	case methodXZ:
		content, err = openXZ(z.stored)
	default:
		return nil, fmt.Errorf("it is compressed with method %d, which diffpress cannot read", member.Method)
	}
	if err != nil {
		return nil, corrupt(err)
	}
	return io.NopCloser(&checkedMember{content: content, member: member}), nil
}

// openZipLZMA turns a zip's LZMA header (version, length, properties) into the classic one (properties, size).
func openZipLZMA(r io.Reader, size uint64) (io.Reader, error) {
	var header [9]byte
	if _, err := io.ReadFull(r, header[:]); err != nil {
		return nil, err
	}
	classic := binary.LittleEndian.AppendUint64(header[4:], size)
	return lzma.ReaderConfig{DictCap: maxWindow}.NewReader(io.MultiReader(bytes.NewReader(classic), r))
}

// A checkedMember holds content to the size and checksum in the zip's index.
type checkedMember struct {
	content io.Reader
	member  *zip.File
	size    uint64
	crc     uint32
}

func (c *checkedMember) Read(p []byte) (int, error) {
	n, err := c.content.Read(p)
	c.size += uint64(n)
	c.crc = crc32.Update(c.crc, crc32.IEEETable, p[:n])
	switch {
	case c.size > c.member.UncompressedSize64:
		return 0, corrupt(errors.New("the content is longer than its header says"))
	case err == io.EOF && (c.size < c.member.UncompressedSize64 || c.crc != c.member.CRC32):
		return 0, corrupt(zip.ErrChecksum)
	case err != nil && err != io.EOF:
		return 0, corrupt(err)
	}
	return n, err
}

// A fingerprint is equal for zip members that may be stored alike. It proves
// nothing: a CRC is easy to forge.
type fingerprint struct {
	stored, size  uint64
	crc           uint32
	method, flags uint16
}

func fingerprintOf(member *zip.File) fingerprint {
	return fingerprint{member.CompressedSize64, member.UncompressedSize64, member.CRC32, member.Method, member.Flags}
}

// storedAlike reports whether two members with one fingerprint have the same
// compressed bytes, and so the same content.
func (l *loader) storedAlike(a, b *zip.File) bool {
	rawA, errA := a.OpenRaw()
	rawB, errB := b.OpenRaw()
	alike := errA == nil && errB == nil
	for left := a.CompressedSize64; alike && left > 0; left -= min(left, bufferSize) {
		partA := l.scratch[:min(left, bufferSize)]
		partB := l.scratch[bufferSize:][:min(left, bufferSize)]
		_, errA = io.ReadFull(rawA, partA)
		_, errB = io.ReadFull(rawB, partB)
		alike = errA == nil && errB == nil && bytes.Equal(partA, partB)
	}
	return alike
}
