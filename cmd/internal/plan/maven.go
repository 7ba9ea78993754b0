package plan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"diffpress/content/archive"
	"diffpress/content/parallel"
	"diffpress/content/registry"
	"diffpress/content/tree"
)

// A Maven release is three files: the sources jar, which is the pair's archive, the plain jar and the POM.
// The last two count only if both sides have them, or all that they hold would read as new.

// companions are a pair's plain jars.
type companions struct {
	files  [2]registry.Download
	causes [2]string // why one could not be had
}

// both reports whether each side that exists has an artifact that passes the test.
func (p *Pair) both(test func(*registry.Artifact) bool) bool {
	has := func(s Side) bool { return s.artifact != nil && test(s.artifact) }
	return has(p.To) && (has(p.From) || !p.From.exists())
}

// poms returns each side's POM and parents. Where one line of parents is broken, the other is cut to its length.
func (p *Pair) poms() (chains [2][]tree.Attachment) {
	if !p.both(func(a *registry.Artifact) bool { return len(a.POMs) > 0 }) {
		return chains
	}
	chains[1] = p.To.artifact.POMs
	if p.From.artifact != nil {
		chains[0] = p.From.artifact.POMs
		for i, side := range p.sides() {
			if other := &chains[1-i]; len(side.artifact.Lacks) > 0 {
				*other = (*other)[:min(len(*other), len(chains[i]))]
			}
		}
	}
	return chains
}

// fetchCompanions adds the digests of the POMs, and fetches the plain jars. A cache from a
// release that did not fetch those still serves an offline build, which says what it lacks.
func (p *Planner) fetchCompanions(ctx context.Context, get fetcher, pair *Fetched) error {
	sides := pair.sides()
	for i, chain := range pair.poms() {
		if len(chain) > 0 && !sides[i].artifact.IsPOM() {
			sides[i].AttachedFile = chain[0].Digest()
		}
	}
	if !pair.both(func(a *registry.Artifact) bool { return a.Companion != nil }) {
		return nil
	}
	jars := &pair.companions
	err := parallel.Together(len(sides), func(i int) (err error) {
		if sides[i].artifact == nil {
			return nil
		}
		jar := sides[i].artifact.Companion
		jars.files[i], err = p.download(ctx, get, jar)
		if errors.Is(err, registry.ErrOffline) || errors.Is(err, registry.ErrTooLarge) {
			jars.causes[i] = err.Error()
			err = nil
		}
		return err
	})
	if err != nil || jars.causes != [2]string{} {
		jars.files = [2]registry.Download{}
	}
	for i, file := range jars.files {
		sides[i].CompanionFile = tree.Digest{File: file.File, SHA256: file.SHA256}
	}
	return err
}

// readCompanions gives the trees what lies beside their archives. A plain jar that cannot be read is
// an error only if another download may mend it.
func (p *Planner) readCompanions(ctx context.Context, pair *Fetched, trees [2]*tree.Tree, final bool) error {
	for i, chain := range pair.poms() {
		trees[i].Attached = append(trees[i].Attached, chain...)
	}
	causes := pair.companions.causes
	for i, side := range pair.sides() {
		if side.artifact != nil {
			trees[i].Lacks = slices.Clone(side.artifact.Lacks)
		}
		if cause := causes[i]; cause != "" {
			trees[i].Lacks = append(trees[i].Lacks, cause+", so its classes are not compared.")
		}
	}
	files := pair.companions.files
	closed := func(reason string) {
		// A comparison that was asked to open nothing has not failed to.
		if to := pair.To.artifact; to != nil && to.Companion != nil && pair.Options.Inside {
			trees[1].ClosedCompanion.File = to.Companion.File
			trees[1].ClosedCompanion.Reason = reason
		}
	}
	if files[1].Path == "" {
		closed(cmp.Or(causes[1], causes[0], "the old release has no plain jar to compare it with"))
		return nil
	}
	old, new, err := archive.ReadPair(ctx, files[0].Path, files[1].Path, p.Limits)
	if err == nil && (old.SHA256 != files[0].SHA256 || new.SHA256 != files[1].SHA256) {
		err = errors.New("one changed while diffpress was running")
	}
	if _, tooLarge := errors.AsType[*archive.LimitError](err); tooLarge || err != nil && final && ctx.Err() == nil {
		trees[1].Lacks = append(trees[1].Lacks, fmt.Sprintf("The plain jars' classes are not compared: %v.", err))
		closed(err.Error())
		return nil
	} else if err != nil {
		return err
	}
	for i, jar := range []*tree.Tree{old, new} {
		jar.Release = files[i].Release
		if files[i].Path != "" {
			trees[i].Companion = jar
		}
	}
	return nil
}
