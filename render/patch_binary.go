package render

import (
	"bufio"
	"bytes"
	"crypto/sha1"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/zlib"

	"diffpress/content/parallel"
	"diffpress/content/tree"
	"diffpress/diff"
)

// A blob is what a binary patch needs of one file: git's id for it and, of a new
// file, its compressed content.
type blob struct {
	file     *tree.File
	isNew    bool
	id       [sha1.Size]byte
	deflated bytes.Buffer
}

// A blobEncoder keeps one compressor for many files, since making one costs more than using it.
type blobEncoder struct{ deflater *zlib.Writer }

// encodeBlobs prepares both sides of the binary sections. Files that were too large
// to keep are read from their archive again, all in one pass.
func encodeBlobs(c *diff.Comparison, sections []*diff.Change) (map[*tree.File]*blob, error) {
	blobs := map[*tree.File]*blob{}
	var kept []*blob
	var dropped [2][]*tree.File
	for _, s := range sections {
		for side, source := range [...]*diff.Source{diff.Old: s.Old, diff.New: s.New} {
			if source == nil || !isBinary(s) {
				continue
			}
			blobs[source.File] = &blob{file: source.File, isNew: diff.Side(side) == diff.New}
			if source.Whole() {
				kept = append(kept, blobs[source.File])
			} else {
				dropped[side] = append(dropped[side], source.File)
			}
		}
	}
	trees := [...]*tree.Tree{diff.Old: c.Old, diff.New: c.New}
	failures := make([]error, len(trees)+len(kept))
	parallel.EachWith(len(failures), func(encoder *blobEncoder, i int) {
		if i >= len(trees) {
			b := kept[i-len(trees)]
			failures[i] = encoder.encode(b, strings.NewReader(b.file.Data))
		} else if len(dropped[i]) > 0 {
			failures[i] = trees[i].Reread(dropped[i], func(file *tree.File, content io.Reader) error {
				return encoder.encode(blobs[file], content)
			})
		}
	})
	return blobs, errors.Join(failures...)
}

func (e *blobEncoder) encode(b *blob, content io.Reader) error {
	id := sha1.New()
	fmt.Fprintf(id, "blob %d\x00", b.file.Size)
	sink := io.Writer(id)
	if b.isNew {
		if e.deflater == nil {
			e.deflater, _ = zlib.NewWriterLevel(nil, zlib.BestSpeed) // fails only for an unknown level
		}
		e.deflater.Reset(&b.deflated)
		defer e.deflater.Close()
		sink = io.MultiWriter(id, e.deflater)
	}
	// Hiding WriteTo makes the copy go by small pieces, and not through a copy of the whole.
	_, err := io.Copy(sink, struct{ io.Reader }{content})
	id.Sum(b.id[:0])
	return err
}

// emptyStream is the zlib stream of no bytes, which stands for a deleted file's content.
const emptyStream = "\x78\x01\x03\x00\x00\x00\x00\x01"

// writeBinary writes the new content whole. The optional block for the way back is left out,
// as it would double the patch.
func writeBinary(out *bufio.Writer, s *diff.Change, blobs map[*tree.File]*blob) {
	var oldID, newID [sha1.Size]byte
	size := int64(0)
	stream := []byte(emptyStream)
	if s.Old != nil {
		oldID = blobs[s.Old.File].id
	}
	if s.New != nil {
		b := blobs[s.New.File]
		newID = b.id
		size = s.New.Size
		stream = b.deflated.Bytes()
	}
	fmt.Fprintf(out, "index %x..%x\nGIT binary patch\nliteral %d\n", oldID, newID, size)
	for len(stream) > 0 {
		count := min(len(stream), bytesPerLine)
		out.Write(appendBase85Line(out.AvailableBuffer(), stream[:count]))
		stream = stream[count:]
	}
	out.WriteByte('\n')
}

const (
	bytesPerLine = 52
	lengthDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	base85Digits = "0123456789" + lengthDigits + "!#$%&()*+-;<=>?@^_`{|}~" // git's own, not ascii85's
)

func appendBase85Line(line, data []byte) []byte {
	var padded [bytesPerLine]byte
	copy(padded[:], data)
	line = append(line, lengthDigits[len(data)-1])
	for at := 0; at < len(data); at += 4 {
		n := binary.BigEndian.Uint32(padded[at:])
		line = append(line, base85Digits[n/(85*85*85*85)], base85Digits[n/(85*85*85)%85],
			base85Digits[n/(85*85)%85], base85Digits[n/85%85], base85Digits[n%85])
	}
	return append(line, '\n')
}
