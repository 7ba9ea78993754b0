package manifest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A Position is a place in a manifest. Lines and columns count from 1; 0 is unknown.
type Position struct {
	File         string
	Line, Column int
}

func (p Position) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// A Mistake is one thing that is wrong in a manifest.
type Mistake struct {
	Position Position
	Message  string
	Advice   string
	Missing  string // a folder whose creation would mend the mistake; usually empty
}

func (m *Mistake) Error() string { return m.Position.String() + ": " + m.Message }

// Hint says how to mend the mistake.
func (m *Mistake) Hint() string { return m.Advice }

// Mistakes are all that is wrong in a manifest, in the order of its lines.
type Mistakes []*Mistake

func (ms Mistakes) Error() string { return errors.Join(ms.Unwrap()...).Error() }

// Err returns the mistakes as an error, which is nil if there are none.
func (ms Mistakes) Err() error {
	if len(ms) == 0 {
		return nil
	}
	return ms
}

func (ms Mistakes) Unwrap() []error {
	errs := make([]error, len(ms))
	for i, m := range ms {
		errs[i] = m
	}
	return errs
}

func (ms Mistakes) sorted() Mistakes {
	slices.SortStableFunc(ms, func(a, b *Mistake) int {
		return cmp.Or(a.Position.Line-b.Position.Line, a.Position.Column-b.Position.Column)
	})
	return ms
}

// nearest returns the choice that word is most likely a misspelling of, or "".
func nearest(word string, choices []string) string {
	plain := strings.NewReplacer("-", "", "_", "", " ", "")
	word = plain.Replace(strings.ToLower(word))
	best := ""
	least := min(len(word)/4+1, 2) + 1
	for _, choice := range choices {
		if len(word) > 2*len(choice) {
			continue
		}
		if d := distance(word, plain.Replace(choice)); d < least {
			best = choice
			least = d
		}
	}
	return best
}

// distance counts the letters to add, drop, replace or swap.
func distance(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				d[i][j] = 1 + min(d[i-2][j-2], d[i-1][j], d[i][j-1])
			default:
				d[i][j] = 1 + min(d[i-1][j-1], d[i-1][j], d[i][j-1])
			}
		}
	}
	return d[len(a)][len(b)]
}
