package signal

import (
	"encoding/binary"
	"strings"
)

// A matcher finds any of a few hundred phrases in one pass, at about a nanosecond a byte.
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
	var window uint32
	for at := start; at < end+3; at++ {
		next := byte('\n')
		if at < len(text) {
			next = text[at]
		}
		window = window>>8 | uint32(next)<<24
		if slot := m.slots[slotOf(window)]; slot != 0 && at-3 >= start {
			for _, p := range m.buckets[slot-1] {
				if strings.HasPrefix(text[at-3:], p.text) && !found(at-3, p.text, p.value) {
					return
				}
			}
		}
	}
}
