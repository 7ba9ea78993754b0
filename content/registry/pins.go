package registry

import (
	"fmt"
	"slices"
	"strings"

	"diffpress/content/ecosystem"
)

// parsePins reads pinned hashes. One that cannot be read is an error, never "no pin".
func parsePins(eco ecosystem.ID, texts []string) ([]digest, error) {
	texts = strings.Fields(strings.Join(texts, " "))
	var pins []digest
	for _, text := range texts {
		pin := parseDigest(text)
		if pin == "" {
			return nil, errorf(nil, "cannot read the pinned hash %q", text).withHint("write it like sha256:HEX")
		}
		pins = append(pins, pin)
	}
	// npm's hashes are all of one file, and a weak one must not excuse a wrong strong one.
	if eco == ecosystem.NPM {
		best := strongest(texts...).algorithm()
		pins = slices.DeleteFunc(pins, func(pin digest) bool { return pin.algorithm() != best })
	}
	return pins, nil
}

// pinnedFiles returns the files that are listed with a pinned hash, else those of which
// only the download can tell.
func pinnedFiles(files []file, pins []digest) ([]file, error) {
	if len(pins) == 0 {
		return files, nil
	}
	pinned := map[digest]bool{}
	pinnedBy := map[string]bool{}
	for _, pin := range pins {
		pinned[pin] = true
		pinnedBy[pin.algorithm()] = true
	}
	var sure, unsure []file
	for _, f := range files {
		if pinned[f.Hash] {
			sure = append(sure, f)
		} else if len(pinnedBy) > 1 || !pinnedBy[f.Hash.algorithm()] {
			unsure = append(unsure, f)
		}
	}
	switch {
	case len(sure) > 0:
		return sure, nil
	case len(unsure) > 0:
		return unsure, nil
	}
	sortByPreference(files)
	return nil, pinMismatch(files[0].Name, files[0].Hash, pins)
}

func pinMismatch(name string, got digest, pins []digest) error {
	want := string(pins[0])
	if len(pins) > 1 {
		want += fmt.Sprintf(" and %d more", len(pins)-1)
	}
	return errorf(ErrLockMismatch, "%s is not the pinned file: its hash is %s, but the pin is %s", name, got, want).
		withHint("the same version now has other content, or the pin was altered; find out which before you install it")
}
