package inside

import (
	"diffpress/content/tree"
	"diffpress/diff"
)

// shares is how many parts each limit is cut into. A file's two sides may take one each, and the
// binaries in them a third, so that no one decoy can keep the files after it closed.
const shares = 8

func newOpener(options Options) opener {
	share := combine(options.Limits, tree.Limits{}, func(limit, _ int64) int64 { return limit / shares })
	return opener{unpack: options.Unpack, share: share, outcomes: outcomes{}}
}

// unspent returns what the two packages themselves have left of the limits.
func unspent(limits tree.Limits, c *diff.Comparison) tree.Limits {
	var used [2]tree.Limits
	for side, t := range [...]*tree.Tree{c.Old, c.New} {
		for _, file := range t.Files {
			used[side] = plus(used[side], tree.Limits{Unpacked: file.Size, Entries: 1, Text: int64(len(file.Text))})
		}
	}
	// Two of the limits are each archive's, and the one on text is the pair's.
	old, new := used[diff.Old], used[diff.New]
	return minus(limits, tree.Limits{
		Unpacked: max(old.Unpacked, new.Unpacked), Entries: max(old.Entries, new.Entries), Text: old.Text + new.Text,
	})
}

// combine works on the limits that are spent, and keeps a's limit for one file.
func combine(a, b tree.Limits, with func(a, b int64) int64) tree.Limits {
	a.Unpacked = with(a.Unpacked, b.Unpacked)
	a.Entries = with(a.Entries, b.Entries)
	a.Text = with(a.Text, b.Text)
	return a
}

func plus(a, b tree.Limits) tree.Limits {
	return combine(a, b, func(a, b int64) int64 { return a + b })
}
func minus(a, b tree.Limits) tree.Limits {
	return combine(a, b, func(a, b int64) int64 { return a - b })
}
func least(a, b tree.Limits) tree.Limits {
	return combine(a, b, func(a, b int64) int64 { return min(a, b) })
}

func isSpent(left tree.Limits) bool { return min(left.Unpacked, left.Entries, left.Text) < 0 }
