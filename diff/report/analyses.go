package report

import "diffpress/diff"

// analyse runs the analyses that need no folding.
func (r *Report) analyse(*diff.Comparison, Options) error { return nil }
