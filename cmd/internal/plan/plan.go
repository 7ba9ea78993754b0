// Package plan turns a manifest's entries into pairs: which two files, under which
// address, beside which neighbours. It also fetches and reads a pair's two sides.
package plan

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"

	"diffpress/cmd/internal/address"
	"diffpress/content/manifest"
	"diffpress/content/registry"
	"diffpress/content/review"
	"diffpress/content/tree"
	"diffpress/diff/finding"
)

// A Plan is all that a site will say, short of comparing anything.
type Plan struct {
	Pairs   []*Pair // in the manifest's order
	Removed []finding.Removed
	Skipped []finding.Skipped
	Reviews string // a fingerprint of their records
}

// A Pair is one comparison, and never changes once Make has returned it. Its JSON form holds all
// that its page depends on but the theme and the program, and nothing about this machine.
type Pair struct {
	From, To       Side
	Address        string // the page's folder; empty if planning failed before that was known
	EntryKey       string // stands for the manifest's entry, and so finds the earlier pages of one that fails
	Options        manifest.Options
	Use            tree.Use     // what a lock file says of the package
	Move           *tree.Move   `json:",omitempty"`
	Locks          []*tree.Lock `json:",omitempty"`
	Own            OwnCode      `json:",omitzero"`
	Pin            tree.Pin     `json:",omitzero"` // what a workflow or the like says of the repository
	Previous, Next *Neighbour

	Err error `json:"-"` // why planning failed

	manifest     *manifest.Manifest
	entry        *manifest.Entry
	reviewsSince *review.File         // as of a lock file's "since", if that is a revision
	sinceCommand []string             // the start of the command that reviews it, if its two sides do not say all
	twins        []*registry.Artifact // the same files as other entries name them, with hashes of their own to meet
}

// A Neighbour is another pair of the same package.
type Neighbour struct{ Address, Label string }

// Title names the pair in a message.
func (p *Pair) Title() string {
	if p.To.Package.Name == "" {
		return p.Versions()
	}
	return strings.TrimSuffix(p.To.Package.String()+" "+p.Versions(), " ")
}

// Versions is "FROM → TO", or less where less is known.
func (p *Pair) Versions() string {
	if p.To.Version == "" && p.To.File == "" {
		return ""
	}
	return address.Label(p.From.Release) + " → " + address.Label(p.To.Release)
}

// Position is where the manifest asks for the pair.
func (p *Pair) Position() manifest.Position { return p.entry.Position }

// Fingerprint returns a short text that changes whenever the values' JSON form does. They must have one.
func Fingerprint(values ...any) string {
	sum := sha256.New()
	if err := json.NewEncoder(sum).Encode(values); err != nil {
		panic(err)
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:16])
}
