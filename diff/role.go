package diff

import (
	"cmp"

	"diffpress/diff/role"
)

// Role returns what the file is for in the new version or, if it was deleted, in the old.
func (c *Change) Role() role.Role { return cmp.Or(c.New, c.Old).Role }

// Role is role.Role, under its former name.
type Role = role.Role

// The former names of what is now in package role.
const Code, Test, Doc = role.Code, role.Test, role.Doc

// The former names of role.Of and role.BuildOf.
var RoleOf, BuildOf = role.Of, role.BuildOf
