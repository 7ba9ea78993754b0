package tree

import (
	"bytes"
	"crypto/sha256"
)

// A Mode is one of git's three file modes.
type Mode uint32

// The modes. The owner's execute bit alone makes a file Executable.
const (
	Regular    Mode = 0o100644
	Executable Mode = 0o100755
	Symlink    Mode = 0o120000
)

// A Kind says how a file's content is compared.
type Kind uint8

// The kinds of file.
const (
	Text      Kind = iota
	UTF16          // has a byte order mark, and is text once a view has decoded it
	Binary         // compared by digest
	LargeText      // past the size limit for one text file: compared by digest, scanned through Reread
)

// HeadSize is how much of a file decides whether it is binary, as in git.
const HeadSize = 8000

// A File is one entry of a package. A symlink's content is its target.
type File struct {
	Path   string // relative to the package root, with slashes; any bytes
	Mode   Mode
	Kind   Kind
	Size   int64
	SHA256 [sha256.Size]byte

	// Data is the content as stored. Of a Binary or LargeText it may be only the
	// first HeadSize bytes; Whole tells.
	Data string

	// Text is what is compared by line. Of plain Text it is the Data; any other
	// file has it from a view (diff/view), or has none.
	Text string

	// View names how this file was made from the binary Of: its content is then a listing
	// of that file, or the stream that it holds.
	View string
	Of   *File
}

// NewFile makes a file from its whole content.
func NewFile(path string, mode Mode, data string) *File {
	file := &File{Path: path, Mode: mode, Size: int64(len(data)), SHA256: Sum(data), Data: data}
	var head [HeadSize]byte
	file.Kind = KindOf(head[:copy(head[:], data)])
	if file.Kind == Text {
		file.Text = data
	}
	return file
}

// Sum returns the SHA-256 of the parts together. It takes them piece by piece, so that megabytes are never copied whole.
func Sum(parts ...string) (digest [sha256.Size]byte) {
	sum := sha256.New()
	var piece [4096]byte
	for _, rest := range parts {
		for rest != "" {
			size := copy(piece[:], rest)
			sum.Write(piece[:size])
			rest = rest[size:]
		}
	}
	sum.Sum(digest[:0])
	return digest
}

// KindOf tells Text, UTF16 and Binary apart by a file's first HeadSize bytes.
func KindOf(head []byte) Kind {
	switch {
	case bytes.HasPrefix(head, []byte("\xff\xfe")), bytes.HasPrefix(head, []byte("\xfe\xff")):
		return UTF16
	case bytes.IndexByte(head[:min(len(head), HeadSize)], 0) >= 0:
		return Binary
	}
	return Text
}

// IsText reports whether the file has lines to compare.
func (f *File) IsText() bool { return f.Kind == Text || f.Kind == UTF16 }

// Whole reports whether Data is all of the content.
func (f *File) Whole() bool { return int64(len(f.Data)) == f.Size }
