package lockfile

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"diffpress/content/document"
)

// A parser reads the text of one format.
type parser func(text string, from state) ([]dependency, error)

// read returns dependencies beside an error only if that is a missingEnd.
func (f format) read(from state) ([]dependency, error) {
	text, err := from.text(from.name)
	if err != nil {
		return nil, f.explain(err, from)
	}
	return f.readWith(f.parse, text, from)
}

func (f format) readWith(parse parser, text string, from state) ([]dependency, error) {
	dependencies, err := parse(text, from)
	if _, readable := err.(missingEnd); err != nil && !readable {
		dependencies = nil
	}
	dependencies = append(dependencies, unmetDemands(dependencies)...)
	if f.fillsGaps {
		dependencies = append(dependencies, unlockedNeeds(dependencies)...)
	}
	for i := range dependencies {
		d := &dependencies[i]
		d.dialect = f.usual + d.dialect
		if d.Source.Kind == Archive {
			d.detail = from.archiveDigest(d)
		}
		d.settle(f.eco)
	}
	dependencies = linked(dependencies)
	if err != nil {
		return dependencies, f.explain(err, from)
	}
	return append(dependencies, f.unmetWants(dependencies, from)...), nil
}

// archiveDigest tells one archive from another at the same path.
func (s state) archiveDigest(d *dependency) string {
	if hashes := d.strongestHashes(); len(hashes) > 0 {
		return strings.Join(hashes, " ")
	}
	data, _ := s.loadOwn(d.Source.Address) // one that cannot be read is the same as before, or will not be installed
	return digestOf(string(data), "")
}

func (f format) explain(err error, from state) error {
	place := path.Base(from.name)
	if in, is := err.(*fileError); is {
		place = in.name
		err = in.cause
	}
	if at, is := err.(*document.Error); is && at.Line > 0 {
		place = fmt.Sprintf("%s:%d", place, at.Line)
		err = errors.New(at.Message)
	}
	hint := fmt.Sprintf("it is read as a %s; let the package manager write it again", f.usual)
	if errors.Is(err, fs.ErrNotExist) {
		hint = `check the path; for a lock file that is new, compare since "none"`
	}
	return &Error{fmt.Sprintf("%s%s: %v", place, from.suffix, err), hint}
}
