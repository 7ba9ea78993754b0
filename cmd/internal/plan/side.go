package plan

import (
	"context"
	"fmt"

	"diffpress/content/manifest"
	"diffpress/content/registry"
	"diffpress/content/review"
	"diffpress/content/tree"
)

// A Side is a release and the way to its content.
type Side struct {
	tree.Release        // a registry's file has no digest until it is fetched
	Hash         string // the registry's
	Beside       string `json:",omitempty"` // a fingerprint of what else the registry says, and the report uses

	source   source
	artifact *registry.Artifact // what is downloaded for it, if anything is

	declared  tree.Package // as its registry or its metadata names it, whatever it is called here
	hasAction bool         // it is a commit with the metadata of a GitHub Action
}

// A source is one kind of side. Each has a file, side_KIND.go, and a case in sourceOf.
type source interface {
	manifest.Side
	// identify learns what the side is, with no more work than that takes.
	identify(ctx context.Context, p *Planner, side *Side) error
	// fetch brings the content of an identified side within reach, and learns its digest.
	fetch(ctx context.Context, p *Planner, get fetcher, side *Side) (content, error)
	// argument names the side as "diffpress diff" reads it in the manifest's folder.
	// It is published, so it holds no secret and no path outside that folder.
	argument(m *manifest.Manifest, side Side) string
	// sibling returns the side as it is likely to be at another version.
	sibling(side Side, version string) Side
}

// A series is a source that has other versions.
type series interface {
	source
	manifest.Versioned
	// versions returns the selected ones, oldest first.
	versions(ctx context.Context, p *Planner, selection registry.Selection) ([]string, error)
	// latest returns the version that registry.Latest stands for.
	latest(ctx context.Context, p *Planner, selection registry.Selection) (string, error)
	// reviewed returns the version that a review names, bound to the content that was read.
	reviewed(read review.Side) manifest.Side
	// packageArgument names the package as "diffpress diff PACKAGE FROM TO" reads it.
	packageArgument(m *manifest.Manifest) string
	// flags returns what that command needs besides, to choose the pair's own content.
	flags(from, to Side) []string
}

// content says where a fetched side can be read.
type content struct {
	path    string                     // of an archive or a folder
	read    func() (*tree.Tree, error) // for what is neither
	private bool                       // fetched with credentials
}

func sourceOf(side manifest.Side) source {
	switch side := side.(type) {
	case manifest.Nothing:
		return nothing{side}
	case manifest.Release:
		return release{side}
	case manifest.File:
		return file{side}
	case manifest.URL:
		return url{side}
	case manifest.Commit:
		return commit{side}
	case lockedArchive:
		return side
	}
	panic(fmt.Sprintf("no source for a side of type %T", side))
}

// namedSide knows only what the manifest says, which is what the index shows if the side is not found.
func namedSide(side manifest.Side) Side {
	return Side{Release: side.Named(), source: sourceOf(side)}
}

// exists is false for the old side of a new dependency.
func (s Side) exists() bool { return s.source != nothing{} }

// nothing is the source of that side.
type nothing struct{ manifest.Nothing }

func (nothing) identify(context.Context, *Planner, *Side) error { return nil }

func (nothing) fetch(context.Context, *Planner, fetcher, *Side) (content, error) {
	return content{}, nil
}

func (nothing) argument(*manifest.Manifest, Side) string { return manifest.None }

func (nothing) sibling(side Side, _ string) Side { return side }
