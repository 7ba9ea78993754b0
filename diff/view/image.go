package view

import (
	"cmp"
	"strings"

	"diffpress/diff/view/internal/raw"
)

// LargestImage is the most bytes of a picture that is kept to be shown, since a page holds both sides whole.
const LargestImage = 1 << 20

// listImage returns a lister for one format of picture. Only its header is read, for its size in pixels.
func listImage(name string, measure func(raw.Reader) (width, height uint64)) lister {
	return func(data string, out *raw.Listing) {
		width, height := measure(raw.Reader{Data: data})
		out.Line("format ", name)
		out.Line("size ", raw.Number(width), " x ", raw.Number(height))
		out.Line("content ", raw.Digest(data))
	}
}

func measurePNG(file raw.Reader) (width, height uint64) {
	file.Big = true
	r := file.At(8)
	if strings.HasPrefix(r.At(4).Data, "CgBI") { // Apple puts a chunk of its own first
		r.Bytes(16)
	}
	r.Bytes(8)
	return r.Uint(4), r.Uint(4)
}

func measureGIF(file raw.Reader) (width, height uint64) {
	return file.At(6).Uint(2), file.At(8).Uint(2)
}

func measureJPEG(file raw.Reader) (width, height uint64) {
	file.Big = true
	for r := file.At(2); ; r.Bytes(r.At(0).Uint(2)) {
		marker := r.Uint(1)
		for marker == 0xff {
			marker = r.Uint(1)
		}
		if marker>>4 == 0xc && marker != 0xc4 && marker != 0xc8 && marker != 0xcc { // the start of a frame
			return r.At(5).Uint(2), r.At(3).Uint(2)
		}
	}
}

func measureWebP(file raw.Reader) (width, height uint64) {
	switch file.At(12).Bytes(4) {
	case "VP8X":
		return file.At(24).Uint(3) + 1, file.At(27).Uint(3) + 1
	case "VP8L":
		both := file.At(21).Uint(4)
		return both&0x3fff + 1, both>>14&0x3fff + 1
	}
	return file.At(26).Uint(2) & 0x3fff, file.At(28).Uint(2) & 0x3fff
}

func measureBMP(file raw.Reader) (width, height uint64) {
	const oldestHeader = 12
	if file.At(14).Uint(4) == oldestHeader {
		return file.At(18).Uint(2), file.At(20).Uint(2)
	}
	rows := int64(int32(file.At(22).Uint(4))) // negative if they are stored from the top
	return file.At(18).Uint(4), uint64(max(rows, -rows))
}

// measureIcon gives the size of its first picture, in which 0 stands for 256.
func measureIcon(file raw.Reader) (width, height uint64) {
	return cmp.Or(file.At(6).Uint(1), 256), cmp.Or(file.At(7).Uint(1), 256)
}
