package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"diffpress/content/manifest"
	"diffpress/content/tree"
)

// settleAddresses gives each address to one pair. A pair that is listed twice, say by a range
// and by an entry that accepts a signal, becomes one in the first one's place.
func (p *Plan) settleAddresses() error {
	var mistakes manifest.Mistakes
	owners := map[string]*Pair{} // without case, as the disks of macOS and Windows compare
	p.Pairs = slices.DeleteFunc(p.Pairs, func(pair *Pair) bool {
		if pair.Err != nil {
			return false
		}
		if owner := owners[strings.ToLower(pair.Address)]; owner != nil && pair.isLocked() && !owner.hasFilesOf(pair) {
			// Two lock files pin different files of one release, and neither has a place for a slug.
			pair.Address += "-" + Fingerprint(pair.From.File, pair.From.Hash, pair.To.File, pair.To.Hash+pair.To.SHA256)[:8]
		}
		folded := strings.ToLower(pair.Address)
		owner := owners[folded]
		switch {
		case owner == nil:
			owners[folded] = pair
			return false
		case owner.Address == pair.Address && owner.hasFilesOf(pair):
			owner.absorb(pair)
		default:
			mistakes = append(mistakes, &manifest.Mistake{
				Position: pair.Position(),
				Message: fmt.Sprintf("the address %s is taken by another pair, from line %d", pair.Address,
					owner.Position().Line),
				Advice: `give one of the two a "slug", the folder for its page`,
			})
		}
		return true
	})
	return mistakes.Err()
}

func (p *Pair) hasFilesOf(other *Pair) bool { return p.From.same(other.From) && p.To.same(other.To) }

func (s Side) same(other Side) bool {
	return s.Package == other.Package && s.Version == other.Version && s.Hash == other.Hash &&
		s.SHA256 == other.SHA256 && s.Commit == other.Commit &&
		(s.SHA256 != "" || s.File == other.File)
}

// absorb keeps all that either entry asks for.
func (p *Pair) absorb(twin *Pair) {
	p.Options = p.Options.With(twin.Options)
	p.Locks = append(p.Locks, twin.Locks...)
	p.Move = cmp.Or(p.Move, twin.Move)
	p.reviewsSince = cmp.Or(p.reviewsSince, twin.reviewsSince)
	p.Pin.Claims = slices.Concat(p.Pin.Claims, twin.Pin.Claims)
	p.Pin.Steps = slices.Concat(p.Pin.Steps, twin.Pin.Steps)
	if twin.isLocked() && (!p.isLocked() || weight(twin.Use) > weight(p.Use)) {
		p.Use = twin.Use
	}
	for _, side := range twin.sides() {
		if side.hasHashes() {
			p.twins = append(p.twins, side.artifact)
		}
	}
}

// weight orders what several lock files say of one package. One that does not tell goes
// before "for development only" and "transitive", which would then claim too much.
func weight(use tree.Use) int {
	return 3*slices.Index([]tree.Scope{tree.Development, "", tree.RunTime}, use.Scope) +
		slices.Index([]tree.Relation{tree.Transitive, "", tree.Direct}, use.Relation)
}
