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
	Format   int      `json:"format"`
	FileSets []sealed `json:"bundles"`
}

// A sealed file set has a checksum, since one wrong letter in its Data could let a signal pass.
type sealed struct {
	FileSet
	Sum string `json:"sum"`
}

func seal(set FileSet) sealed {
	text, _ := json.Marshal(set) // its Data is JSON that was read or written before
	return sealed{set, fmt.Sprintf("%.8x", sha256.Sum256(text))}
}

// recall takes up a stored file set, unless it is damaged. One from a release
// that wrote no checksums tells which files are ours, and is never reused.
func (f *Folder) recall(stored sealed) {
	switch stored.Sum {
	case "":
		stored.Key = ""
		f.remember(stored.FileSet)
	case seal(stored.FileSet).Sum:
		f.remember(stored.FileSet)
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
		for _, set := range earlier.FileSets {
			f.recall(set)
		}
	}
	return nil
}

// replayJournal adds what was published since the record was written: a file set a line, the later over the earlier.
func (f *Folder) replayJournal() error {
	data, err := os.ReadFile(f.path(journalFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for line := range bytes.Lines(data) {
		// A line that a kill or a full disk cut short was never acted on.
		var set sealed
		if json.Unmarshal(line, &set) == nil {
			f.recall(set)
		}
	}
	return nil
}

// note adds the file set to the journal.
func (f *Folder) note(set FileSet) error {
	line, err := json.Marshal(seal(set))
	if err != nil {
		return err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	// The line break comes first, to end a line that was cut short.
	if _, err := f.journal.Write(append([]byte{'\n'}, line...)); err != nil {
		return describe(journalFile, err)
	}
	f.remember(set)
	return nil
}

func (f *Folder) remember(set FileSet) {
	f.sets[set.Name] = set
	for _, file := range set.Files {
		f.owned[file.Path] = true
	}
}

// writeRecord streams a record, a file set a line, so that a site kept in git gets small diffs.
func (f *Folder) writeRecord() error {
	return describe(recordFile, replace(f.path(recordFile), f.temporaryPath(), func(w io.Writer) error {
		fmt.Fprintf(w, "{\"format\":%d,\"bundles\":[\n", format)
		encoder := json.NewEncoder(w)
		for i, set := range f.FileSets() {
			if i > 0 {
				io.WriteString(w, ",")
			}
			if err := encoder.Encode(seal(set)); err != nil {
				return err
			}
		}
		_, err := io.WriteString(w, "]}\n")
		return err
	}))
}
