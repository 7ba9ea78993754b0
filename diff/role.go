package diff

import (
	"cmp"

	"diffpress/diff/role"
)

// Role returns what the file is for in the new version or, if it was deleted, in the old.
func (c *Change) Role() role.Role { return cmp.Or(c.New, c.Old).Role }
