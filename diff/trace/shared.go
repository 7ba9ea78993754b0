package trace

import (
	"path"
	"strings"

	"diffpress/diff/role"
	"diffpress/diff/token"
)

const (
	// leastShingles is the fewest shingles that can show two scripts to share their text.
	leastShingles = 4
	// leastCopied is the same for two that only their paths tell apart.
	leastCopied = 12
	// leastBundled is the same for a bundle and all its parts.
	leastBundled = 24
	// leastPart is the share of a script's shingles that a build of it has. The rest is types, or unused.
	leastPart = 0.5
	// leastWhole is the share of a build's shingles that its sources account for. The rest is
	// wrappers, helpers and other packages.
	leastWhole = 0.4
	// largestPiece is how much of a bundle one of its modules can be. A larger one is its twin.
	largestPiece = 0.8
	// leastNamesake is the share of a script's words that a build of the same name has.
	leastNamesake = 0.7
)

// A part is a script of which another has a share.
type part struct {
	*script
	shared []shingle
	share  float64 // of its own shingles
	weight float64 // that share, as one of the other's shingles
}

// sharedText returns the scripts that s bundles, or else the one that it is a twin of.
func (b *Builds) sharedText(s *script) []*script {
	w := allWords
	if s.sketch().minified {
		w = lastingWords
	}
	index := b.indexes[w]()
	own := s.sketch().shingles[w]
	var pieces []part
	var twin part
	for i, shared := range index.within(own) {
		other := b.scripts[i]
		share := float64(len(shared)) / float64(index.sampled[i])
		if other == s || other.sketch().minified || share < leastPart || index.sampled[i] < leastShingles {
			continue
		}
		p := part{other, shared, share, share * float64(len(other.sketch().shingles[w])) / float64(len(own))}
		if p.weight < largestPiece*p.share {
			pieces = append(pieces, p)
		}
		isTwin := s.differsInFormat(other) || other.form() < s.form() && len(p.shared) >= leastCopied
		if p.weight >= leastWhole && isTwin && (twin.script == nil || p.isCloser(twin, s)) {
			twin = p
		}
	}
	scripts := bundled(pieces)
	if scripts == nil && b.comparison.New.Commit != "" {
		scripts = bundledWithDependencies(s, pieces)
	}
	if twin.script != nil && (scripts == nil || twin.typed) {
		scripts = append(scripts, twin.script)
	}
	return scripts
}

// namesake returns the script of the same name whose words this one has, in any order. That is
// all that is left of a list of exports in another format.
func (b *Builds) namesake(s *script) []*script {
	const largest, candidateLimit = 64 << 10, 16
	candidates := b.byName[nameOf(s.Path)]
	if len(candidates) > candidateLimit {
		candidates = b.byName[nameOf(s.Path)+"/"+path.Base(path.Dir(s.Path))]
	}
	var best []*script
	most := leastNamesake
	for _, other := range candidates[:min(len(candidates), candidateLimit)] {
		if max(s.Size, other.Size) <= largest && s.differsInFormat(other) && !other.sketch().minified {
			if share := sharedWords(other.Text, s.Text); share > most {
				best = []*script{other}
				most = share
			}
		}
	}
	return best
}

func nameOf(filePath string) string {
	name, _, _ := strings.Cut(path.Base(filePath), ".")
	return name
}

func (p part) isCloser(q part, to *script) bool {
	fit := func(p part) float64 {
		fit := p.share * min(p.weight, 1/p.weight)
		if nameOf(p.Path) == nameOf(to.Path) {
			fit += 0.5
		}
		return fit
	}
	return fit(p) > fit(q)
}

// bundled returns the pieces if they make up enough of a script, and no one of them nearly all of that.
// A shingle that several have counts once, so neither twins nor boilerplate add up to a bundle.
func bundled(pieces []part) (scripts []*script) {
	owners := map[shingle]float64{}
	for _, p := range pieces {
		for _, shared := range p.shared {
			owners[shared]++
		}
	}
	total := 0.0
	largest := 0.0
	for _, p := range pieces {
		for _, shared := range p.shared {
			total += p.weight / float64(len(p.shared)) / owners[shared]
		}
		scripts = append(scripts, p.script)
		largest = max(largest, p.weight)
	}
	if total < max(leastWhole, 1.25*largest) || len(owners) < leastBundled {
		return nil
	}
	return scripts
}

// bundledWithDependencies returns the sources of a bundle that is committed so that it runs with nothing installed,
// as an action's is. Most of it is other packages, so the repository's own scripts can be a small share of it.
// The evidence is that it has most of the text of scripts that are nearer to what a person writes.
func bundledWithDependencies(s *script, pieces []part) (scripts []*script) {
	shared := map[shingle]bool{}
	for _, p := range pieces {
		if p.form() < s.form() {
			scripts = append(scripts, p.script)
			for _, one := range p.shared {
				shared[one] = true
			}
		}
	}
	if len(shared) < leastBundled || role.BuildOf(s.Path) == "" {
		return nil
	}
	return scripts
}

// formOf says how far a script is from what a person would write. It only decides which of two twins
// is the source. Twins of the same form are both logic, as two like files that were written by hand are.
func formOf(s *script) (distance int) {
	head := s.Text[:min(len(s.Text), 4096)]
	for _, sign := range [...]bool{
		!s.typed,
		s.sketch().minified,
		strings.Contains(head, "define.amd"),
		!hasExport(s.Text),
		role.BuildOf(s.Path) != "",
		!strings.HasPrefix(s.Path, "src/"),
	} {
		distance *= 2
		if sign {
			distance++
		}
	}
	return distance
}

// differsInFormat reports whether another script is nearer to what a person writes by more than its path.
func (s *script) differsInFormat(other *script) bool {
	const pathSigns = 2
	return other.form()>>pathSigns < s.form()>>pathSigns
}

// hasExport reports whether a line of a script starts with "export".
func hasExport(text string) bool {
	for at := range token.Occurrences(text, "export ") {
		if at == 0 || text[at-1] == '\n' {
			return true
		}
	}
	return false
}
