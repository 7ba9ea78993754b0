package report

import (
	"diffpress/diff"
	"diffpress/diff/meta"
	"diffpress/diff/signal"
)

// analyse runs the analyses that need no folding. Signals build on the metadata.
func (r *Report) analyse(c *diff.Comparison, options Options) (err error) {
	r.Metadata = meta.Compare(c)
	r.Signals, err = signal.Find(c, r.Metadata, options.Accept)
	return err
}
