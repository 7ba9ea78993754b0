package main

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"diffpress/cmd/internal/plan"
	"diffpress/content/manifest"
	"diffpress/content/rules"
	"diffpress/diff/signal"
)

// findProposal takes note of the change that --since names, so that the settings are read as they were before it.
func (f *subjectFlags) findProposal(ctx context.Context) (err error) {
	if !f.ofLockfiles() {
		return nil
	}
	f.proposal = &plan.Proposal{Since: f.since, Until: f.until, Lockfiles: f.lockfiles}
	f.proposal.Rules, err = rules.Open(ctx, f.since, f.until, f.proposal.Folders()...)
	return err
}

// rules returns nil unless the command judges the change since a revision.
func (f *sourceFlags) rules() *rules.Rules {
	if f.proposal == nil {
		return nil
	}
	return f.proposal.Rules
}

// nearbyManifest returns the manifest of the current folder, or nil if it has none.
func (f *sourceFlags) nearbyManifest() (*manifest.Manifest, error) {
	if rules := f.rules(); rules != nil && rules.Touches(manifest.DefaultFile) {
		data, err := rules.Before(manifest.DefaultFile)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		return manifest.Parse(manifest.DefaultFile, data, signal.IDs)
	}
	if _, err := os.Stat(manifest.DefaultFile); err != nil {
		return nil, nil
	}
	return manifest.Load(manifest.DefaultFile, signal.IDs)
}
