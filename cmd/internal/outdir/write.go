package outdir

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"io"
	"os"
	"path/filepath"
	"sync"

	"github.com/rogpeppe/go-internal/robustio"
)

var buffers = sync.Pool{New: func() any { return bufio.NewWriterSize(nil, 256<<10) }}

// Stream lets write fill out through a buffer.
func Stream(out io.Writer, write func(io.Writer) error) error {
	buffer := buffers.Get().(*bufio.Writer)
	defer buffers.Put(buffer)
	buffer.Reset(out)
	if err := write(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}

// WriteFile replaces the one file at path, whole or not at all. A device, a pipe or
// a link, such as /dev/stdout, cannot be replaced and is written through.
func WriteFile(path string, write func(io.Writer) error) error {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		_, err := create(path, write)
		return describe(path, err)
	}
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return describe(path, err)
	}
	return describe(path, replace(path, filepath.Join(dir, ".diffpress-"+rand.Text()), write))
}

func replace(path, temporary string, write func(io.Writer) error) error {
	_, err := create(temporary, write)
	if err == nil {
		err = robustio.Rename(temporary, path)
	}
	if err != nil {
		os.Remove(temporary)
	}
	return err
}

// create does not sync: that would cost more than making a page, and Reusable notices a short file.
func create(path string, write func(io.Writer) error) (size int64, err error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666)
	if err != nil {
		return 0, err
	}
	defer func() { err = cmp.Or(err, file.Close()) }()
	if err := Stream(file, write); err != nil {
		return 0, err
	}
	info, err := file.Stat()
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}
