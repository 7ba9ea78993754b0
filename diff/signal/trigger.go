package signal

import (
	"encoding/binary"
	"math/bits"
	"strings"
)

// A matcher finds any of a few hundred phrases in one pass.
// Each position's next four bytes are hashed into a small table that is nearly all
// empty, so the loop's one branch is almost never taken.
type matcher[T any] struct {
	slots   [1 << slotBits]uint16 // an index in buckets; 0 for none
	buckets [][]phrase[T]
}

type phrase[T any] struct {
	text  string
	value T
}

const (
	slotBits = 14
	// followers are the bytes that can come after a phrase that is shorter than the window.
	followers = " \t\r\n\"'`()[]}.,;:/"
)

func slotOf(window uint32) uint32 { return window * 0x9e3779b1 >> (32 - slotBits) }

func (m *matcher[T]) add(text string, value T) {
	m.addWindows(text, phrase[T]{text, value})
}

func (m *matcher[T]) addWindows(window string, p phrase[T]) {
	if len(window) < 4 {
		for _, follower := range followers {
			m.addWindows(window+string(follower), p)
		}
		return
	}
	slot := &m.slots[slotOf(binary.LittleEndian.Uint32([]byte(window)))]
	if *slot == 0 {
		m.buckets = append(m.buckets, nil)
		*slot = uint16(len(m.buckets))
	}
	m.buckets[*slot-1] = append(m.buckets[*slot-1], p)
}

// find calls found for each phrase that starts between the offsets, until that returns false.
func (m *matcher[T]) find(text string, start, end int, found func(at int, phrase string, value T) bool) {
	for at := m.skip(text, start, end); at < end; at = m.skip(text, at+1, end) {
		window := [4]byte{'\n', '\n', '\n', '\n'}
		copy(window[:], text[at:])
		if slot := m.slots[slotOf(binary.LittleEndian.Uint32(window[:]))]; slot != 0 {
			for _, p := range m.buckets[slot-1] {
				if strings.HasPrefix(text[at:], p.text) && !found(at, p.text, p.value) {
					return
				}
			}
		}
	}
}

// skip returns the first offset from at on where a phrase may start, which can lie past end.
// It tries four with each read of eight bytes, and leaves the text's last few to its caller.
func (m *matcher[T]) skip(text string, at, end int) int {
	for ; at < end && at+8 <= len(text); at += 4 {
		eight := binary.LittleEndian.Uint64([]byte(text[at : at+8]))
		taken := uint64(m.slots[slotOf(uint32(eight))]) | uint64(m.slots[slotOf(uint32(eight>>8))])<<16 |
			uint64(m.slots[slotOf(uint32(eight>>16))])<<32 | uint64(m.slots[slotOf(uint32(eight>>24))])<<48
		if taken != 0 {
			return at + bits.TrailingZeros64(taken)/16
		}
	}
	return at
}
