// Package rule finds the edits that a release makes again and again, so that a reader can
// judge each once. It has no parser and no list of known edits: rules come from the diff alone.
//
// # From lines to a rule
//
// Take four replaced lines of one file:
//
//		a = args ? args.a : undefined;    →  a = args?.a;
//		b = args ? args.b : undefined;    →  b = args?.b;
//		c = args ? args.c : undefined;    →  c = args?.c;
//		if (!ok) d = args ? args.d : 0;   →  if (ok) d = args?.d;
//
//	 1. Each distinct pair of texts is a rewrite, and the word differ cuts it into changes: the
//	    first line has " ? args" → "?" and " : undefined" → "". A line with a change that is made
//	    in fewer than three places, as the fourth is, drops out here (rewrite.go).
//	 2. A rewrite offers candidates: every way to write some adjacent changes as a pattern, with
//	    the unchanged text between them kept or left to a wildcard, and with the name beside
//	    them as an anchor. One is `args ? args.$1 : undefined → args?.$1` (candidate.go).
//	 3. The places that offer the same pattern vote for it. Copies of one place vote once, and
//	    a place votes only for text that matters no more than its own (votes.go).
//	 4. Each rewrite chooses the best-voted candidates that cover all of its changes, and holds
//	    them only if replaying them on the old line gives the new one, byte for byte. The votes
//	    are then counted again over what was chosen, until each pattern left has three (choose.go).
//	 5. Such a pattern is a Rule, and is shown with the text that all its sites have around it
//	    (describe.go). A line that it matches and does not explain is a near miss (nearmiss.go).
//
// Only the replay in step 4 is a proof. The other steps decide which rules are worth offering.
package rule

import (
	"diffpress/content/parallel"
	"diffpress/diff"
)

// A File is a changed file in which to look for rules.
type File struct {
	*diff.Change
	Open  []diff.Pair // the replaced lines that nothing else explains
	Built bool        // it is made from other files of the package
	Runs  bool        // it is a program. The edits of any other file vouch only for prose and within its Kin
	Kin   string      // names the files that are of one sort
	// Neighbours hashes an old line with those around it, which tells a second place from a copy of the first.
	Neighbours func(line int) uint64
}

// A Site is one replaced line.
type Site struct {
	File int // an index of the files given to Find
	diff.Pair
}

// A Rule is one edit, and where it is made.
type Rule struct {
	Before, After string   // either may be empty
	Wildcards     []string // the names in them that carry text over: $1 a word, $2… a longer piece
	Example       Site
	Sites         []Site // all lines that it explains, alone or with other rules
	Counted       []Site // those of Sites that no rarer rule shares
	NearMisses    []Site

	pattern    *pattern
	example    *rewrite
	lead, tail string // what every site has around the anchors
	matched    bool
}

// Find returns the rules that explain open lines. Earlier files give the examples.
//
// The time is linear in the open text: a line has a bounded number of changes, and so of
// candidates, and the choosing ends after a bounded number of rounds.
func Find(files []File) []*Rule {
	all := collectRewrites(files)
	rewrites := withCommonChanges(all)
	parallel.EachWith(len(rewrites), func(p *proposer, i int) {
		rewrites[i].classify()
		rewrites[i].candidates = p.propose(rewrites[i])
	})
	book := patternBook{}
	rules := describe(book.settle(rewrites, files), book)
	findNearMisses(all, rules)
	return rules
}
