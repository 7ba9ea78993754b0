package review

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/rogpeppe/go-internal/robustio"
)

const (
	byteOrderMark = "\ufeff"
	lockRetry     = 20 * time.Millisecond
)

// Add puts records in the file at path, which it creates if need be, and returns the whole and how many are new.
// The file is replaced whole or not at all, by one writer at a time. One that cannot
// be read is left as it is, and the error is a manifest.Mistakes.
func Add(ctx context.Context, path string, records ...*Record) (file *File, added int, err error) {
	target := followLinks(path)
	dir := filepath.Dir(target)
	hidden := filepath.Join(dir, "."+filepath.Base(target))
	unlock, err := lock(ctx, hidden+".lock")
	if err != nil {
		return nil, 0, fmt.Errorf("cannot lock %s: %w", path, cmp.Or(errors.Unwrap(err), err))
	}
	defer unlock()

	data, err := readFile(path)
	if err != nil {
		return nil, 0, err
	}
	text := decode(data)
	if data == nil {
		text = opening
		if _, err := os.Stat(filepath.Join(dir, SchemaFile)); err == nil {
			text = schemaLine + text
		}
	}
	for _, record := range records {
		record.tidy()
	}
	text, file, added, err = insert(path, text, records)
	if added == 0 {
		return file, 0, err
	}
	if bytes.HasPrefix(data, []byte(byteOrderMark)) {
		text = byteOrderMark + text
	}
	if err := replace(target, hidden+".new", text); err != nil {
		return nil, 0, fmt.Errorf("cannot write %s: %w", path, cmp.Or(errors.Unwrap(err), err))
	}
	return file, added, nil
}

// followLinks returns the file that a path leads to, even if the last link's target is yet to be written.
func followLinks(path string) string {
	const mostLinks = 40 // a longer chain is a circle, which the reading reports
	for range mostLinks {
		// The folder is resolved first, so that ".." in a link means what it does to the system.
		dir, name := filepath.Split(path)
		if real, err := filepath.EvalSymlinks(cmp.Or(dir, ".")); err == nil {
			path = filepath.Join(real, name)
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = filepath.Dir(path) + string(filepath.Separator) + target
		}
		path = target
	}
	return path
}

// lock takes a lock file that its holder removes, so that none is left in a repository.
// Whoever waited on a file that has gone meanwhile holds nothing, and starts again.
func lock(ctx context.Context, path string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	for {
		file := flock.New(path, flock.SetPermissions(0o666))
		if _, err := file.TryLockContext(ctx, lockRetry); err != nil {
			return nil, err
		}
		held, err := file.Stat()
		if err != nil {
			return nil, errors.Join(err, file.Unlock())
		}
		if named, err := os.Stat(path); err == nil && os.SameFile(held, named) {
			return func() {
				removed := os.Remove(path) == nil
				file.Unlock()
				if !removed {
					os.Remove(path) // Windows removes only a file that nobody has open
				}
			}, nil
		}
		file.Unlock()
	}
}

// replace syncs before it renames: unlike a page, this file cannot be made again.
func replace(path, temporary, text string) error {
	os.Remove(temporary) // a writer that was killed may have left it
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(temporary)
	if info, err := os.Stat(path); err == nil {
		file.Chmod(info.Mode().Perm()) // not every disk has modes
	}
	_, err = file.WriteString(text)
	if err = cmp.Or(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return robustio.Rename(temporary, path)
}
