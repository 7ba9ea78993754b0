package manifest

import "diffpress/content/pins"

// Pins are the repositories that a project's workflows, pre-commit hooks and submodules name. They are compared
// with an earlier revision of the project, whose folder is the manifest's.
type Pins struct {
	Files []string // the only ones to look at, from that folder and with slashes; nil for all
	Since string   // a git revision, as typed
	Until string   // likewise; empty for the files as they are
}

func (Pins) Sides() []Side { return nil }

// PinsFile returns the path from a project's folder of a file that has pins, or "" for any other.
func PinsFile(dir, path string) string {
	if name, isBelow := (&Manifest{Dir: dir}).Below(path); isBelow && pins.Reads(name) {
		return name
	}
	return ""
}
