// Package raw reads strangers' binary formats and writes their listings. A read never leaves its
// data and never copies it, and a listing never outgrows its limit: either fault unwinds to Catch,
// so a parser is straight-line code whose cost is bounded by its input and its output.
package raw

import (
	"errors"
	"fmt"
	"strings"
)

type fault struct{ error }

// Fail ends the parsing, and says what is wrong with the file.
func Fail(format string, args ...any) { panic(fault{fmt.Errorf("it is damaged: "+format, args...)}) }

// ErrTooLong is the fault of a listing that passed its limit.
var ErrTooLong = errors.New("its view is longer than the limits allow")

// Catch is deferred by whoever starts a parser. Any other panic is a bug, and goes on.
func Catch(err *error) {
	switch cause := recover().(type) {
	case nil:
	case fault:
		*err = cause.error
	default:
		panic(cause)
	}
}

// A Reader takes values off the front of its Data.
type Reader struct {
	Data string
	Big  bool // the byte order
}

// Bytes takes n bytes.
func (r *Reader) Bytes(n uint64) string {
	if n > uint64(len(r.Data)) {
		Fail("a part reaches past the end")
	}
	taken := r.Data[:n]
	r.Data = r.Data[n:]
	return taken
}

// Part takes n bytes, to be read on their own.
func (r *Reader) Part(n uint64) *Reader { return &Reader{r.Bytes(n), r.Big} }

// At returns a reader of what follows offset.
func (r Reader) At(offset uint64) *Reader {
	r.Bytes(offset)
	return &r
}

// Uint takes an unsigned number of up to eight bytes.
func (r *Reader) Uint(size uint64) (value uint64) {
	data := r.Bytes(size)
	for i := range len(data) {
		if r.Big {
			value = value<<8 | uint64(data[i])
		} else {
			value |= uint64(data[i]) << (8 * i)
		}
	}
	return value
}

// Int takes a signed number of up to eight bytes.
func (r *Reader) Int(size uint64) int64 { return int64(r.Uint(size)) << (64 - 8*size) >> (64 - 8*size) }

// Varint takes an unsigned LEB128 number.
func (r *Reader) Varint() (value uint64) {
	for shift := 0; shift < 70; shift += 7 {
		next := r.Uint(1)
		value |= next & 0x7f << shift
		if next < 0x80 {
			return value
		}
	}
	Fail("a number has no end")
	return 0
}

// Name returns the text before the first NUL, or all of it.
func (r Reader) Name() string {
	name, _, _ := strings.Cut(r.Data, "\x00")
	return name
}
