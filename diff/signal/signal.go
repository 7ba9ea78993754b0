// Package signal points at what is new in a release and might decide an upgrade:
// code that runs at install, a new host, text that hides itself. It states facts and
// gives no verdict. docs/reference/signals.md lists the signals and what they cannot see.
package signal

import "diffpress/diff"

// A Level says how rarely ordinary releases raise a signal.
type Level string

// The levels.
const (
	High   Level = "high"
	Notice Level = "notice"
)

// The signals' names, which manifests and scripts rely on.
const (
	InstallHook      = "install-hook"
	StartupFile      = "startup-file"
	DependencySource = "dependency-source"
	ChecksumMismatch = "checksum-mismatch"
	VendoredCopy     = "vendored-copy"
	ArchiveAnomaly   = "archive-anomaly"
	Obfuscation      = "obfuscation"
	HiddenText       = "hidden-text"
	ListingMismatch  = "listing-mismatch"
	CodeNotShown     = "code-not-shown"
	ProvenanceLost   = "provenance-lost"
	Binary           = "binary"
	NotOpened        = "not-opened"
	NewDependency    = "new-dependency"
	NewCapability    = "new-capability"
	NewHost          = "new-host"
	BuildOnly        = "build-only"
	Executable       = "executable"
	License          = "license"
	SizeJump         = "size-jump"
	Publisher        = "publisher"
	Withdrawn        = "withdrawn"
	NotInRepository  = "not-in-repository"
	PinMismatch      = "pin-mismatch"
	Advisory         = "advisory"
)

// IDs lists every signal, in the order in which those of one level are reported.
var IDs = []string{
	Advisory, InstallHook, StartupFile, DependencySource, ChecksumMismatch, VendoredCopy, ArchiveAnomaly, Obfuscation,
	HiddenText, ListingMismatch, CodeNotShown, ProvenanceLost, NotInRepository, PinMismatch, Binary, NotOpened,
	NewDependency, NewCapability, NewHost, BuildOnly, Executable, License, SizeJump, Publisher, Withdrawn,
}

// A Signal is one finding, or several like ones.
type Signal struct {
	ID    string `json:"id"`
	Level Level  `json:"level"`
	diff.Place
	// Message is one sentence of plain text. What it quotes from the package is cut
	// short, with control and invisible characters as escapes.
	Message  string       `json:"message"`
	Others   []diff.Place `json:"others,omitempty"`   // the rest of the evidence
	Omitted  int          `json:"omitted,omitempty"`  // further places, which are only counted
	Accepted string       `json:"accepted,omitempty"` // the reason given in the manifest
	Advisory string       `json:"advisory,omitempty"` // its id, for the signal of that name
}

// An Acceptance marks the findings of one signal as known, and says why.
type Acceptance struct {
	Signal string
	Path   string // a glob; empty for any place
	Reason string

	Advisory string // an id or an alias; empty for any
}
