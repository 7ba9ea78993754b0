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
	"unsafe"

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

// intern returns a file with this content. It keeps data itself only if it is owned.
func (s *store) intern(data []byte, owned bool) tree.File {
	key := maphash.Bytes(s.seed, data)
	text := unsafe.String(unsafe.SliceData(data), len(data))
	s.mutex.Lock()
	file := s.known[key]
	s.mutex.Unlock()
	if file != nil && file.Data == text {
		return *file
	}
	if !owned {
		text = strings.Clone(text)
	}
	file = tree.NewFile("", 0, text)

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
	switch kind := tree.KindOf(unsafe.String(unsafe.SliceData(data), len(data))); {
	case kind == tree.Binary && !keepBinary && e.size > tree.HeadSize:
		return l.stream(r, e, tree.Binary, data)
	case kind != tree.Binary && e.size > l.store.limits.TextFile:
		return l.stream(r, e, tree.LargeText, data)
	case kind != tree.Binary:
		if err := l.store.countText(e.size); err != nil {
			return err
		}
	}
	for int64(len(data)) < e.size {
		grown := make([]byte, min(e.size, max(trustedSize, 8*int64(len(data)))))
		if _, err := io.ReadFull(r, grown[copy(grown, data):]); err != nil {
			return err
		}
		data = grown
	}
	if err := expectEnd(r); err != nil {
		return err
	}
	e.content = l.store.intern(data, e.size > scratchSize)
	return nil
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
