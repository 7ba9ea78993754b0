package archive

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/klauspost/compress/zstd"

	"diffpress/content/tree"
)

// Unpacker returns the function that opens an archive or a compressed file found inside a package.
// It serves one pair, under one limit for a text file. Its errors are sentences on "it", without the file's name.
func Unpacker(ctx context.Context) tree.Unpacker {
	shared := &memo{members: map[fingerprint]*remembered{}}
	return func(name, data string, limits tree.Limits) (contents tree.Contents, err error) {
		s := &source{name: name, data: data, limits: Limits(limits), other: &otherBytes{}, memo: shared}
		if err = s.findStored(); err != nil {
			return contents, s.explain(err)
		}
		err = errIsArchive
		if head := readHead(s.stored); compressionOf(head) != nil && !isTarHeader(head) {
			contents.Stream, err = s.readStream(ctx)
		}
		if err == errIsArchive {
			contents.Members, err = s.readMembers(ctx)
		}
		if err == nil && (strings.HasPrefix(data, zstdMagic) || strings.HasPrefix(data, zstdSkippableMagic)) {
			s.noteSkippableFrames()
		}
		contents.Cost = tree.Limits{Unpacked: s.counted.bytes, Entries: s.counted.entries, Text: int64(len(contents.Stream))}
		if err != nil {
			return contents, s.explain(err)
		}
		if contents.Members != nil {
			for _, file := range contents.Members.Files {
				contents.Cost.Text += int64(len(file.Data))
			}
		}
		contents.Other = s.other.String()
		slices.Sort(s.other.folders)
		contents.Folders = slices.Compact(s.other.folders)
		return contents, nil
	}
}

// explain words a failure for a file that is only a part of the package.
func (s *source) explain(err error) error {
	if limit, is := errors.AsType[*LimitError](err); is {
		return fmt.Errorf("it holds more than one file's share of the limit %q", limit.Name)
	}
	return fmt.Errorf("it cannot be read: %s", strings.TrimPrefix(err.Error(), s.name+": "))
}

func (s *source) readMembers(ctx context.Context) (*tree.Tree, error) {
	if err := s.recognise(); err != nil {
		return nil, err
	}
	if err := loadAll(ctx, []*source{s}, s.limits); err != nil {
		return nil, err
	}
	// It is named as any package is, but keeps its top folder, which is a part of its members' names.
	release := s.tree().Release
	t := s.treeAt(root{wheel: s.root.wheel})
	t.Release = release
	s.noteHiddenEntries(t)
	return t, nil
}

var errIsArchive = errors.New("the stream holds a tar")

// readStream decompresses a file that holds no tar. A long one is first only measured,
// so that a bomb costs no memory.
func (s *source) readStream(ctx context.Context) (string, error) {
	limit := min(s.limits.Text, s.limits.TextFile, s.limits.Unpacked)
	open := func() (io.Reader, error) {
		*s.other = otherBytes{}
		content, err := compressionOf(readHead(s.stored))(bufio.NewReader(rewound(s.stored)))
		s.other.watch(content, s.name)
		return cancellable{ctx, content}, err
	}
	content, err := open()
	if err != nil {
		return "", corrupt(err)
	}
	var text strings.Builder
	if _, err = io.CopyN(&text, content, blockSize); err == nil && isTarHeader([]byte(text.String())) {
		*s.other = otherBytes{}
		return "", errIsArchive
	}
	if err == nil {
		_, err = io.CopyN(&text, content, trustedSize/4)
	}
	s.counted.bytes = int64(text.Len())
	if err == nil {
		var more int64
		more, err = io.CopyN(io.Discard, content, limit)
		s.counted.bytes += more
	}
	switch size := s.counted.bytes; {
	case size > limit:
		return "", &LimitError{"text", limit}
	case err != io.EOF:
		return "", corrupt(err)
	case size > int64(text.Len()):
		text.Reset()
		text.Grow(int(size))
		content, err = open()
		if err == nil {
			_, err = io.Copy(&text, content)
		}
		return text.String(), err
	}
	return text.String(), nil
}

// noteSkippableFrames walks a zstd stream that was read without fault, for the frames that decoders pass over.
func (s *source) noteSkippableFrames() {
	const blockHeader, repeatedByte, checksum = 3, 1, 4
	for rest := s.data; ; {
		var frame zstd.Header
		if frame.Decode([]byte(rest[:min(len(rest), zstd.HeaderMaxSize)])) != nil {
			return
		}
		end := frame.HeaderSize + int(frame.SkippableSize)
		for last := frame.Skippable; !last && end+blockHeader <= len(rest); {
			header := int(rest[end]) | int(rest[end+1])<<8 | int(rest[end+2])<<16
			size := header >> 3
			if header>>1&3 == repeatedByte {
				size = 1
			}
			last = header&1 != 0
			end = end + blockHeader + size
		}
		if frame.HasCheckSum {
			end += checksum
		}
		// The four bytes that pzstd puts before each frame only give its length.
		end = min(end, len(rest))
		if frame.Skippable && frame.SkippableSize != 4 {
			s.other.note("in skippable frames", rest[frame.HeaderSize:end])
		}
		rest = rest[end:]
	}
}
