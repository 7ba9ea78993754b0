package outdir

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"diffpress/cmd/internal/hint"
)

// format is the version of the record and the journal. A release reads every format up to its own.
const format = 1

// A record lists what the last finished build left. It holds no time and no path of the
// machine, so a folder's bytes do not depend on the builds that led to it.
type record struct {
	Format  int      `json:"format"`
	Bundles []sealed `json:"bundles"`
}

// A sealed bundle has a checksum, since one wrong letter in its Data could let a signal pass.
type sealed struct {
	Bundle
	Sum string `json:"sum"`
}

func seal(bundle Bundle) sealed {
	text, _ := json.Marshal(bundle) // its Data is JSON that was read or written before
	return sealed{bundle, fmt.Sprintf("%.8x", sha256.Sum256(text))}
}

// recall takes up a stored bundle, unless it is damaged. One from a release
// that wrote no checksums tells which files are ours, and is never reused.
func (f *Folder) recall(stored sealed) {
	switch stored.Sum {
	case "":
		stored.Key = ""
		f.remember(stored.Bundle)
	case seal(stored.Bundle).Sum:
		f.remember(stored.Bundle)
	}
}

func (f *Folder) readRecord() error {
	data, err := os.ReadFile(f.path(recordFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	var earlier record
	err = json.Unmarshal(data, &earlier)
	if earlier.Format > format {
		return hint.With(fmt.Errorf("%s was written by a newer diffpress, in format %d: %w", f.root, earlier.Format,
			ErrNotOurs),
			"upgrade diffpress, or name another folder with -o")
	}
	// A damaged record costs only time: nothing is reused and nothing is removed.
	if err == nil {
		for _, bundle := range earlier.Bundles {
			f.recall(bundle)
		}
	}
	return nil
}

// replayJournal adds what was published since the record was written: a bundle a line, the later over the earlier.
func (f *Folder) replayJournal() error {
	data, err := os.ReadFile(f.path(journalFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for line := range bytes.Lines(data) {
		// A line that a kill or a full disk cut short was never acted on.
		var bundle sealed
		if json.Unmarshal(line, &bundle) == nil {
			f.recall(bundle)
		}
	}
	return nil
}

// note adds the bundle to the journal.
func (f *Folder) note(bundle Bundle) error {
	line, err := json.Marshal(seal(bundle))
	if err != nil {
		return err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	// The line break comes first, to end a line that was cut short.
	if _, err := f.journal.Write(append([]byte{'\n'}, line...)); err != nil {
		return describe(journalFile, err)
	}
	f.remember(bundle)
	return nil
}

func (f *Folder) remember(bundle Bundle) {
	f.bundles[bundle.Name] = bundle
	for _, file := range bundle.Files {
		f.owned[file.Path] = true
	}
}

// writeRecord streams a record, a bundle a line, so that a site kept in git gets small diffs.
func (f *Folder) writeRecord() error {
	return describe(recordFile, replace(f.path(recordFile), f.temporaryPath(), func(w io.Writer) error {
		fmt.Fprintf(w, "{\"format\":%d,\"bundles\":[\n", format)
		encoder := json.NewEncoder(w)
		for i, bundle := range f.Bundles() {
			if i > 0 {
				io.WriteString(w, ",")
			}
			if err := encoder.Encode(seal(bundle)); err != nil {
				return err
			}
		}
		_, err := io.WriteString(w, "]}\n")
		return err
	}))
}
