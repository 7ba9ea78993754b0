package archive

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
)

const (
	bufferSize         = 64 << 10
	gzipMagic          = "\x1f\x8b"
	zstdMagic          = "\x28\xb5\x2f\xfd"
	zstdSkippableMagic = "\x50\x2a\x4d\x18" // pzstd starts with such a frame

	// maxWindow is the most memory that a stream may ask for to be decoded, as in the zstd program.
	maxWindow = 128 << 20
)

// compressionOf tells the compression from a stream's first bytes, or returns nil.
func compressionOf(head []byte) func(*bufio.Reader) (io.Reader, error) {
	starts := func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) }
	switch {
	case starts(gzipMagic):
		return openGzip
	case starts("BZh"):
		return openBzip2
	case starts("\xfd7zXZ\x00"):
		return openXZ
	case starts(zstdMagic), starts(zstdSkippableMagic):
		return openZstd
	}
	return nil
}

func openBzip2(r *bufio.Reader) (io.Reader, error) { return bzip2.NewReader(r), nil }

// openXZ refuses a stream that is cut in a block's header. The library takes that for a proper
// end, and then reads on for another stream: so only a cut stream meets the end twice.
func openXZ(r *bufio.Reader) (io.Reader, error) {
	decoded, err := xz.NewReader(&singleEnd{stored: r})
	return io.MultiReader(decoded), err // which does not ask again after the end
}

type singleEnd struct {
	stored io.Reader
	met    bool
}

func (e *singleEnd) Read(p []byte) (int, error) {
	if e.met {
		return 0, io.ErrUnexpectedEOF
	}
	n, err := e.stored.Read(p)
	e.met = err == io.EOF
	return n, err
}

// openZstd decodes on the calling goroutine, so there is nothing to close.
func openZstd(r *bufio.Reader) (io.Reader, error) {
	return zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
}

func openGzip(r *bufio.Reader) (io.Reader, error) {
	member, err := gzip.NewReader(r)
	if err != nil {
		return nil, err
	}
	member.Multistream(false)
	return &gzipStream{stored: r, member: member}, nil
}

// A gzipStream joins gzip members and, like the gzip program, ignores whatever follows the last.
type gzipStream struct {
	stored *bufio.Reader
	member *gzip.Reader // nil after the last

	other    *otherBytes
	fileName string
}

func (g *gzipStream) Read(p []byte) (int, error) {
	for g.member != nil {
		n, err := g.member.Read(p)
		if err != io.EOF {
			return n, err
		}
		next, _ := g.stored.Peek(len(gzipMagic))
		last := string(next) != gzipMagic
		g.noteMember(last)
		if last {
			g.member = nil
		} else if err := g.member.Reset(g.stored); err != nil {
			return n, err
		} else {
			g.member.Multistream(false)
		}
		if n > 0 {
			return n, nil
		}
	}
	return 0, io.EOF
}
