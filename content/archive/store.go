package archive

import (
	"context"
	"crypto/sha256"
	"errors"
	"hash/maphash"
	"io"
	"strings"
	"sync"
	"sync/atomic"

	"diffpress/content/tree"
)

const (
	// Files up to scratchSize are read into a reused buffer, and copied only if their content is new.
	scratchSize = 256 << 10

	// trustedSize is the most that is allocated on a header's word alone.
	trustedSize = 16 << 20
)

// A store holds each distinct content of a pair once. Finding content again costs a
// fraction of its SHA-256, which is then not computed twice.
type store struct {
	limits Limits
	text   atomic.Int64

	seed  maphash.Seed
	mutex sync.Mutex
	known map[uint64]*tree.File
}

func newStore(limits Limits) *store {
	return &store{limits: limits, seed: maphash.MakeSeed(), known: map[uint64]*tree.File{}}
}

// countText charges bytes to the pair's limit on text.
func (s *store) countText(size int64) error {
	if s.text.Add(size) > s.limits.Text {
		return &LimitError{"text", s.limits.Text}
	}
	return nil
}

// share gives an entry the content of another.
func (s *store) share(e, twin *entry) error {
	e.content = twin.content
	if e.content.IsText() {
		return s.countText(e.content.Size)
	}
	return nil
}

// intern returns a file with this content, and copies the bytes only if the content is new.
func (s *store) intern(data []byte) tree.File {
	key := maphash.Bytes(s.seed, data)
	if file := s.find(key); file != nil && file.Data == string(data) {
		return *file
	}
	return s.add(key, string(data))
}

// internString is intern for large content, which has its own memory already. Its start and
// its size are key enough, since what they find is compared whole.
func (s *store) internString(data string) tree.File {
	key := maphash.String(s.seed, data[:scratchSize]) + uint64(len(data))
	if file := s.find(key); file != nil && file.Data == data {
		return *file
	}
	return s.add(key, data)
}

func (s *store) find(key uint64) *tree.File {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.known[key]
}

func (s *store) add(key uint64, data string) tree.File {
	file := tree.NewFile("", 0, data)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if first := s.known[key]; first != nil && first.SHA256 == file.SHA256 {
		return *first // the other side got there meanwhile
	}
	s.known[key] = file
	return *file
}

// A loader reads content into a store. Each goroutine has its own.
type loader struct {
	store *store
	inflater
	scratch []byte
}

func newLoader(s *store) *loader { return &loader{store: s, scratch: make([]byte, scratchSize)} }

// load reads an entry to its end. Text is kept; of a binary, only the head unless keepBinary.
func (l *loader) load(ctx context.Context, e *entry, keepBinary bool) error {
	content, err := e.open(&l.inflater)
	if err == nil {
		defer content.Close()
		err = l.read(cancellable{ctx, content}, e, keepBinary)
	}
	if err == io.EOF {
		err = io.ErrUnexpectedEOF
	}
	if err != nil {
		return failedAt(e.name, err)
	}
	return nil
}

func (l *loader) read(r io.Reader, e *entry, keepBinary bool) error {
	data := l.scratch[:min(e.size, scratchSize)]
	if e.size > scratchSize {
		data = data[:tree.HeadSize]
	}
	if _, err := io.ReadFull(r, data); err != nil {
		return err
	}
	switch kind := tree.KindOf(data); {
	case kind == tree.Binary && !keepBinary && e.size > tree.HeadSize:
		return l.stream(r, e, tree.Binary, data)
	case kind != tree.Binary && e.size > l.store.limits.TextFile:
		return l.stream(r, e, tree.LargeText, data)
	case kind != tree.Binary:
		if err := l.store.countText(e.size); err != nil {
			return err
		}
	}
	if e.size <= scratchSize {
		e.content = l.store.intern(data)
		return expectEnd(r)
	}
	whole, err := l.readRest(r, string(data), e.size)
	if err != nil {
		return err
	}
	e.content = l.store.internString(whole)
	return expectEnd(r)
}

// readRest reads on until the content has its size. Past trustedSize, room is made only once an eighth of it is filled.
func (l *loader) readRest(r io.Reader, content string, size int64) (string, error) {
	for int64(len(content)) < size {
		room := size
		for room > max(trustedSize, 8*int64(len(content))) {
			room = (room + 7) / 8
		}
		var longer strings.Builder
		longer.Grow(int(room))
		longer.WriteString(content)
		if _, err := io.CopyBuffer(&longer, io.LimitReader(r, room-int64(len(content))), l.scratch); err != nil {
			return "", err
		}
		if int64(longer.Len()) < room {
			return "", io.ErrUnexpectedEOF
		}
		content = longer.String()
	}
	return content, nil
}

// stream hashes content as it passes, and keeps only its head.
func (l *loader) stream(r io.Reader, e *entry, kind tree.Kind, start []byte) error {
	e.content = tree.File{Kind: kind, Size: e.size, Data: string(start[:min(len(start), tree.HeadSize)])}
	sum := sha256.New()
	sum.Write(start)
	if _, err := io.CopyN(sum, r, e.size-int64(len(start))); err != nil {
		return err
	}
	sum.Sum(e.content.SHA256[:0])
	return expectEnd(r)
}

// expectEnd makes the last read, which is the one that reports a wrong checksum.
func expectEnd(r io.Reader) error {
	switch _, err := io.ReadFull(r, make([]byte, 1)); err {
	case io.EOF:
		return nil
	case nil:
		return errors.New("it grew while it was read")
	default:
		return err
	}
}
