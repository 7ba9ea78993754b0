package archive

import (
	"archive/tar"
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"diffpress/content/tree"
)

const (
	blockSize = 512

	// entryOverhead allows for an entry's headers and padding, which are not its content.
	entryOverhead = 4 * blockSize

	// maxName bounds the memory for names: a pax header can hold a megabyte of one.
	maxName = 4096

	typeVolumeLabel = 'V'
)

// scanTar visits the entries of a tar, compressed or not. It reads to the very end
// of the stream: the checksum is there, and npm installs entries that follow the
// tar's end marker.
func scanTar(ctx context.Context, stored *io.SectionReader, name string, counted *tally, visit func(*entry) error) error {
	buffered := bufio.NewReaderSize(rewound(stored), bufferSize)
	limits := counted.limits
	stream := &meter{reader: buffered, limit: limits.Unpacked, left: limits.Unpacked + limits.Entries*entryOverhead}
	head := readHead(stored)
	decompress := compressionOf(head)
	compressed := decompress != nil && !isTarHeader(head)
	if compressed {
		var err error
		stream.reader, err = decompress(buffered)
		if err != nil {
			return corrupt(err)
		}
		counted.other.watch(stream.reader, name)
	}
	blocks := cancellable{ctx, stream}

	block := make([]byte, blockSize)
	for first := true; ; first = false {
		n, err := io.ReadFull(blocks, block)
		switch {
		case stream.failure != nil:
			return stream.failure
		case err != nil && !stream.ended:
			return err
		case first && (err != nil || !isZero(block) && !isTarHeader(block)):
			return errors.New("not an archive: the file is compressed, but holds no tar")
		case err != nil:
			counted.other.note("after the end of the tar", string(block[:n]))
			return nil
		case !isTarHeader(block):
			counted.other.note("after the end of the tar", string(block))
			continue
		}
		if err := scanEntries(io.MultiReader(bytes.NewReader(block), blocks), counted, visit); err != nil {
			return err
		}
		// Without a checksum, only the end marker shows that a tar is whole.
		if !compressed && stream.ended {
			return io.ErrUnexpectedEOF
		}
	}
}

// scanEntries reads up to an end marker.
func scanEntries(blocks io.Reader, counted *tally, visit func(*entry) error) error {
	padding := &tap{Reader: blocks}
	reader := tar.NewReader(padding)
	openContent := func(*inflater) (io.ReadCloser, error) { return io.NopCloser(reader), nil }
	for {
		padding.left = -padding.offset & (blockSize - 1)
		padding.kept = padding.kept[:0]
		header, err := reader.Next()
		counted.other.note("as the padding of members", string(padding.kept))
		switch {
		case err == io.EOF:
			return nil
		case errors.Is(err, tar.ErrHeader), errors.Is(err, tar.ErrFieldTooLong):
			return corrupt(err)
		case err != nil && !errors.Is(err, tar.ErrInsecurePath):
			return err
		}
		counted.other.noteRecords(header)
		e := &entry{name: header.Name, mode: modeOf(header.Mode), size: header.Size, open: openContent}
		switch header.Typeflag {
		case tar.TypeSymlink:
			e.mode = tree.Symlink
			e.size = int64(len(header.Linkname))
			e.open = openText(header.Linkname)
		case tar.TypeLink:
			e.hardLink = true
			e.size = int64(len(header.Linkname))
			e.open = openText(header.Linkname)
		case tar.TypeDir, tar.TypeChar, tar.TypeBlock, tar.TypeFifo:
			e.size = 0
		}
		if err := counted.count(e.size); err != nil {
			return err
		}
		if len(e.name) > maxName || len(header.Linkname) > maxName {
			return fmt.Errorf("the name or link of %.60q is longer than %d bytes, which no system can unpack",
				e.name, maxName)
		}
		switch kind := header.Typeflag; {
		case kind == tar.TypeXGlobalHeader, kind == typeVolumeLabel:
		case kind == tar.TypeDir, e.size == 0 && strings.HasSuffix(e.name, "/"):
			counted.other.noteFolder(e.name)
		default:
			if err := visit(e); err != nil {
				return err
			}
		}
	}
}

// A tap keeps the next bytes that pass, up to a count.
type tap struct {
	io.Reader
	offset, left int
	kept         []byte
}

func (t *tap) Read(p []byte) (int, error) {
	n, err := t.Reader.Read(p)
	taken := min(n, t.left)
	t.offset += n
	t.left -= taken
	t.kept = append(t.kept, p[:taken]...)
	return n, err
}

func modeOf(permissions int64) tree.Mode {
	if permissions&0o100 != 0 {
		return tree.Executable
	}
	return tree.Regular
}

// isTarHeader goes by the checksum, since the oldest dialect has no magic number.
func isTarHeader(block []byte) bool {
	const start, end = 148, 156
	if len(block) < blockSize {
		return false
	}
	digits := bytes.Trim(block[start:end], " \x00")
	if len(digits) == 0 {
		return false
	}
	want, err := strconv.ParseInt(string(digits), 8, 64)
	var unsigned, signed int64
	for i, b := range block[:blockSize] {
		if start <= i && i < end {
			b = ' '
		}
		unsigned += int64(b)
		signed += int64(int8(b))
	}
	return err == nil && (want == unsigned || want == signed)
}

func isZero(block []byte) bool { return len(bytes.TrimLeft(block, "\x00")) == 0 }

func corrupt(err error) error {
	if err == io.EOF || errors.Is(err, io.ErrUnexpectedEOF) {
		return io.ErrUnexpectedEOF
	}
	return fmt.Errorf("the archive is corrupt: %w", err)
}

// A meter bounds a decompressed stream as a whole, so that bytes outside any
// entry cannot go on without end, and tells its proper end from a failure.
type meter struct {
	reader      io.Reader
	limit, left int64
	ended       bool
	failure     error
}

func (m *meter) Read(p []byte) (int, error) {
	if m.failure != nil {
		return 0, m.failure
	}
	n, err := m.reader.Read(p)
	m.left -= int64(n)
	switch {
	case m.left < 0:
		m.failure = &LimitError{"unpacked", m.limit}
	case err == io.EOF:
		m.ended = true
		return n, err
	case err != nil:
		m.failure = corrupt(err)
	}
	return n, m.failure
}
