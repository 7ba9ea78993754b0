package diff

import (
	"cmp"

	"diffpress/content/tree"
	"diffpress/diff/role"
)

// Role returns what the file is for in the new version or, if it was deleted, in the old.
func (c *Change) Role() role.Role { return cmp.Or(c.New, c.Old).Role }

// Gone returns the old version's files whose paths the new one lacks.
func (c *Comparison) Gone() map[string]*tree.File {
	gone := map[string]*tree.File{}
	for _, change := range c.Changes {
		if change.Status == Deleted || change.Status == Renamed {
			gone[change.Old.Path] = change.Old.File
		}
	}
	return gone
}

// Follow finds what the package loads, and makes code of each such file that changed, in its loader's
// language. It must run before the folds and the signals, which otherwise go by the paths alone.
func (c *Comparison) Follow(p role.Package) {
	var changed []string
	for _, change := range c.Changes {
		changed = append(changed, change.Path())
		if change.Status == Renamed {
			changed = append(changed, change.Old.Path)
		}
	}
	c.Loaded = p.Load(changed)
	for _, change := range c.Changes {
		change.Loaded = c.Loaded.Has(change.Path())
		if !change.Loaded {
			continue
		}
		use := c.Loaded[change.Path()]
		for _, source := range [...]**Source{&change.Old, &change.New} {
			if s := *source; s != nil && s.Path == change.Path() && s.Mode != tree.Symlink {
				if s.Language != use.Lexed {
					*source = &Source{File: s.File, Lines: s.Lines, Language: use.Lexed}
				}
				(*source).Role = role.Code
			}
		}
		change.keepFarReaching() // again, since the language may be another now
	}
}
