package archive

import (
	"bufio"
	"bytes"
	"io"
	"sync"
)

const (
	// bookmarkRoom is how many bytes, stored and inflated, all bookmarks may hold together.
	bookmarkRoom = 96 << 20
	// chunkSize is the unit in which a bookmark takes and gives back room. Less is not worth keeping.
	chunkSize = 256 << 10
)

// Bookmarks let ReadPair go on where Identify left a gzipped tarball. Some publishers pack the metadata
// last, and all before it would be inflated twice. A bookmark serves once, and only a file that still
// has the very same bytes, so it changes no result. The zero value is ready, and safe for concurrent use.
type Bookmarks struct {
	mutex  sync.Mutex
	byPath map[string]*bookmark
	used   int64
}

// A bookmark is a stream that can be read from its start a second time.
type bookmark struct {
	owner  *Bookmarks
	held   int64  // of the owner's room
	stored []byte // the file, so that the inflater needs none open
	digest string

	inflater  io.Reader
	failure   error    // the inflater's, or its end
	chunks    [][]byte // what it has given and is still to be given again
	recording bool
}

// start returns a bookmark that records what is inflated of a source, or nil if that will not be kept.
func (b *Bookmarks) start(s *source) *bookmark {
	mark := &bookmark{owner: b, recording: true}
	if s.format != tarFormat || !bytes.HasPrefix(readHead(s.stored), []byte(gzipMagic)) || !mark.take(s.stored.Size()) {
		return nil
	}
	mark.stored = make([]byte, s.stored.Size())
	if _, err := io.ReadFull(rewound(s.stored), mark.stored); err != nil {
		mark.drop() // the fault shows again when the file is hashed
		return nil
	}
	s.stored = io.NewSectionReader(bytes.NewReader(mark.stored), 0, s.stored.Size())
	return mark
}

// keep ends the recording of a source that has been identified.
func (b *Bookmarks) keep(s *source) {
	mark := s.bookmark
	if mark == nil || len(mark.chunks) < 2 {
		return
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.byPath == nil {
		b.byPath = map[string]*bookmark{}
	}
	if b.byPath[s.path] == nil {
		mark.recording = false
		mark.digest = s.digest
		b.byPath[s.path] = mark
		s.bookmark = nil
	}
}

// resume gives a source its bookmark, and with that its digest.
func (b *Bookmarks) resume(s *source) {
	b.mutex.Lock()
	mark := b.byPath[s.path]
	delete(b.byPath, s.path)
	b.mutex.Unlock()
	if mark != nil && s.format == tarFormat && holdsExactly(s.stored, mark.stored) {
		s.bookmark = mark
		s.digest = mark.digest
	} else {
		mark.drop()
	}
}

func holdsExactly(file *io.SectionReader, want []byte) bool {
	same := file.Size() == int64(len(want))
	buffer := make([]byte, bufferSize)
	for at := 0; same && at < len(want); at += bufferSize {
		part := want[at:min(at+bufferSize, len(want))]
		n, _ := file.ReadAt(buffer[:len(part)], int64(at))
		same = bytes.Equal(buffer[:n], part)
	}
	return same
}

// take reports whether there is room for more bytes, and claims it.
func (m *bookmark) take(size int64) bool {
	m.owner.mutex.Lock()
	defer m.owner.mutex.Unlock()
	if m.owner.used+size > bookmarkRoom {
		return false
	}
	m.owner.used = m.owner.used + size
	m.held = m.held + size
	return true
}

// drop forgets what is recorded, and gives back the room.
func (m *bookmark) drop() {
	if m != nil {
		m.take(-m.held)
		m.chunks = nil
		m.recording = false
	}
}

// open returns the decompressed stream from its start. Without a bookmark, that is decompress's own.
func (m *bookmark) open(stored *bufio.Reader, decompress func(*bufio.Reader) (io.Reader, error)) (_ io.Reader, err error) {
	if m == nil {
		return decompress(stored)
	} else if m.inflater == nil {
		m.inflater, err = decompress(stored)
	}
	return m, err
}

func (m *bookmark) Read(p []byte) (n int, err error) {
	if !m.recording && len(m.chunks) > 0 {
		n = copy(p, m.chunks[0])
		m.chunks[0] = m.chunks[0][n:]
		if len(m.chunks[0]) == 0 {
			m.chunks[0], m.chunks = nil, m.chunks[1:]
		}
		return n, nil
	}
	if m.failure == nil {
		n, m.failure = m.inflater.Read(p)
		m.record(p[:n])
	}
	return n, m.failure
}

func (m *bookmark) record(data []byte) {
	for m.recording && len(data) > 0 {
		last := len(m.chunks) - 1
		if last >= 0 && len(m.chunks[last]) < chunkSize {
			size := min(len(data), chunkSize-len(m.chunks[last]))
			m.chunks[last] = append(m.chunks[last], data[:size]...)
			data = data[size:]
		} else if m.take(chunkSize) {
			m.chunks = append(m.chunks, make([]byte, 0, chunkSize))
		} else {
			m.drop()
		}
	}
}
