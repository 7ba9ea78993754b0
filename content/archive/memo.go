package archive

import (
	"sync"

	"diffpress/content/tree"
)

// memoSize is how many bytes of nested zips, stored and inflated, a memo may keep in memory.
const memoSize = 64 << 20

// A memo lets the zips inside one pair inflate a member that they store alike only once, as two versions
// of a bundled wheel do with most. What a source gets from it is what it would have read itself.
type memo struct {
	mutex   sync.Mutex
	members map[fingerprint]*remembered
	size    int64
}

type remembered struct {
	stored  string
	once    sync.Once
	content tree.File // the zero File if it failed, or was not kept whole
	slack   string
}

// admit reports whether there is room for a nested zip that has been scanned.
func (m *memo) admit(s *source) bool {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	size := int64(len(s.data)) + s.counted.bytes
	if m.size+size > memoSize {
		return false
	}
	m.size += size
	return true
}

// find returns the record of the members that are stored as this one is, or nil.
func (m *memo) find(t task) *remembered {
	start, err := t.member.DataOffset()
	data := t.source.data
	if err != nil || uint64(start) > uint64(len(data)) {
		return nil
	}
	stored := data[start:][:min(t.member.CompressedSize64, uint64(len(data[start:])))]
	key := fingerprintOf(t.member)
	m.mutex.Lock()
	if m.members[key] == nil {
		m.members[key] = &remembered{stored: stored}
	}
	found := m.members[key]
	m.mutex.Unlock()
	if found.stored != stored {
		return nil
	}
	return found
}

// load gives a member the content of its twin in another zip, or else calls read.
func (m *memo) load(t task, into *store, read func() error) (err error) {
	if m == nil || !t.keepBinary {
		return read()
	}
	twin := m.find(t)
	if twin == nil {
		return read()
	}
	isFirst := false
	twin.once.Do(func() {
		isFirst = true
		err = read()
		if err == nil && t.content.Whole() {
			twin.content = t.content
			twin.slack = t.slack
		}
	})
	switch {
	case isFirst:
		return err
	case twin.content.Size == 0:
		return read()
	}
	t.slack = twin.slack
	return into.share(t.entry, &entry{content: twin.content})
}
