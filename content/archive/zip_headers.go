package archive

import (
	"cmp"
	"encoding/binary"
	"io"
	"slices"
	"strings"

	"github.com/klauspost/compress/zip"

	"diffpress/content/tree"
)

// A zip says everything twice: in a header before each member, and in the index at its end. Most
// installers read the index, as we do, but those that unpack while they download read the headers.

const (
	headerMagic, headerSize = "PK\x03\x04", 30
	hasDescriptor           = 8 // a flag: checksum and sizes follow the data, and the header has none
)

// A headerFinder tells where the zip package, which keeps that to itself, finds a member's header.
type headerFinder struct {
	io.ReaderAt
	watching bool // only while no member is being read
	last     int64
}

func (f *headerFinder) ReadAt(p []byte, offset int64) (int, error) {
	if f.watching {
		f.last = offset
	}
	return f.ReaderAt.ReadAt(p, offset)
}

// A storedMember is where a member lies: its header from start, and its data up to end.
type storedMember struct {
	*zip.File
	start, data, end int64
}

// checkHeaders notes each member whose header disagrees with the index, and each header that the
// index leaves out. In a nested zip it also notes the bytes that belong to neither.
func (s *source) checkHeaders() {
	members := make([]storedMember, 0, len(s.zip.File))
	s.finder.watching = true
	for _, member := range s.zip.File {
		if data, err := member.DataOffset(); err == nil { // else reading the member fails
			size := min(member.CompressedSize64, uint64(s.stored.Size()))
			members = append(members, storedMember{member, s.finder.last, data, data + int64(size)})
		}
	}
	s.finder.watching = false
	slices.SortStableFunc(members, func(a, b storedMember) int { return cmp.Compare(a.start, b.start) })

	previous := storedMember{File: &zip.File{}}
	remarks := map[*zip.File]string{}
	for _, m := range members {
		s.checkGap(previous, m.start)
		header := s.bytesAt(m.start, m.data)
		if len(header) < headerSize || int64(len(header)) < m.data-m.start {
			continue
		}
		name, extra := splitHeader(header)
		if zipName(name) != zipName(m.Name) || !agrees(header, m.File) {
			s.disagree(m.Name, name)
		}
		if s.other != nil {
			remarks[m.File] = unknownFields(extra) + unknownFields(string(m.Extra)) + m.Comment
			if m.UncompressedSize64 == 0 && m.CompressedSize64 > 32 { // a folder, whose data nobody reads
				remarks[m.File] += s.bytesAt(m.data, m.end)
			}
		}
		if m.end > previous.end {
			previous = m
		}
	}
	indexStart := s.checkGap(previous, s.stored.Size())
	if s.other != nil {
		slices.SortStableFunc(members, func(a, b storedMember) int { return strings.Compare(a.Name, b.Name) })
		for _, m := range members {
			s.other.note("in the comments and extra fields of members", remarks[m.File])
		}
		s.noteIndex(s.data[min(indexStart, int64(len(s.data))):])
	}
}

func (s *source) disagree(indexed, stored string) {
	s.other.note("in headers that disagree with the index", stored+"\n")
	s.oddities = append(s.oddities, tree.Oddity{Kind: tree.HeaderMismatch, Path: zipName(indexed), Detail: stored})
}

func (s *source) bytesAt(start, end int64) string {
	if s.data != "" {
		end = min(end, int64(len(s.data)))
		return s.data[min(start, end):end]
	}
	data := make([]byte, max(end-start, 0))
	n, _ := s.stored.ReadAt(data, start)
	return string(data[:n])
}

func little16(data string) int { return int(data[0]) | int(data[1])<<8 }

func splitHeader(header string) (name, extra string) {
	nameEnd := min(headerSize+little16(header[26:]), len(header))
	return header[headerSize:nameEnd], header[nameEnd:]
}

// agrees compares the method, the checksum and the sizes. A header may leave the last three open.
func agrees(header string, member *zip.File) bool {
	for i, indexed := range []uint64{uint64(member.CRC32), member.CompressedSize64, member.UncompressedSize64} {
		stored := binary.LittleEndian.Uint32([]byte(header[14+4*i:][:4]))
		if uint64(stored) != indexed && stored != 0xffffffff && little16(header[6:])&hasDescriptor == 0 {
			return member.UncompressedSize64 == 0 && header[22:26] == "\x00\x00\x00\x00"
		}
	}
	return little16(header[8:]) == int(member.Method) || member.UncompressedSize64 == 0
}

// checkGap looks at what lies after a member's data and before end. It returns where that starts.
func (s *source) checkGap(previous storedMember, end int64) (start int64) {
	const longestDescriptor = 24
	start = previous.end
	if start >= end {
		return start
	}
	gap := s.bytesAt(start, min(end, start+longestDescriptor+headerSize+maxName))
	if previous.Flags&hasDescriptor != 0 {
		size := descriptorSize(gap, previous.File)
		start += int64(size)
		gap = gap[size:]
	}
	if strings.HasPrefix(gap, headerMagic) && len(gap) >= headerSize {
		name, _ := splitHeader(gap)
		s.disagree(name, name)
	}
	switch {
	case s.other == nil || end == s.stored.Size():
	case start == 0:
		s.other.note("before the first member", s.bytesAt(start, end))
	default:
		s.other.note("between members", s.bytesAt(start, end))
	}
	return start
}

// descriptorSize returns the length of the descriptor that data starts with, in any of its four forms, or 0.
func descriptorSize(data string, member *zip.File) int {
	le := binary.LittleEndian
	short := le.AppendUint32(le.AppendUint32(le.AppendUint32(nil, member.CRC32),
		uint32(member.CompressedSize64)), uint32(member.UncompressedSize64))
	long := le.AppendUint64(le.AppendUint64(short[:4:4], member.CompressedSize64), member.UncompressedSize64)
	for _, form := range []string{"PK\x07\x08" + string(long), "PK\x07\x08" + string(short), string(long), string(short)} {
		if strings.HasPrefix(data, form) {
			return len(form)
		}
	}
	return 0
}

// packingFields are the extra fields that give sizes, times, owners or alignment.
var packingFields = []int{0x0001, 0x000a, 0x5455, 0x5855, 0x7855, 0x7875, 0xcafe, 0xd935}

// unknownFields returns a member's other extra fields.
func unknownFields(extra string) string {
	const longestPacking = 36
	var unknown strings.Builder
	for len(extra) >= 4 {
		field := extra[:min(4+little16(extra[2:]), len(extra))]
		if !slices.Contains(packingFields, little16(field)) || len(strings.TrimRight(field, "\x00")) > longestPacking {
			unknown.WriteString(field)
		}
		extra = extra[len(field):]
	}
	return unknown.String() + extra
}

// noteIndex takes what follows the last member, and notes all but the index and its end records.
func (s *source) noteIndex(rest string) {
	const entrySize = 46
	if at := strings.Index(rest, "PK\x01\x02"); at >= 0 {
		s.other.note("between members", rest[:at])
		rest = rest[at:]
	}
	skip := func(magic string, size int) {
		if strings.HasPrefix(rest, magic) {
			rest = rest[min(size, len(rest)):]
		}
	}
	for _, member := range s.zip.File {
		skip("PK\x01\x02", entrySize+len(member.Name)+len(member.Extra)+len(member.Comment))
	}
	skip("PK\x06\x06", 56)
	skip("PK\x06\x07", 20)
	skip("PK\x05\x06", 22)
	s.other.note("after the index", rest)
}
