package fold

import "diffpress/diff"

// foldChecksums folds the changed rows of a RECORD that agree with the file that they name, on their own side.
func (f *file) foldChecksums(c *diff.Comparison) {
	for _, s := range f.sides {
		for _, record := range c.Records[s.which] {
			if s.marks != nil && s.Path == record.Path {
				for _, line := range record.Agreeing {
					s.foldOpenIn(line, line+1, byChecksum)
				}
			}
		}
	}
}
