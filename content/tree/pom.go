package tree

import (
	"crypto/sha256"
	"fmt"
)

// Digest identifies the POM.
func (p POM) Digest() Digest { return Digest{p.File, fmt.Sprintf("%x", sha256.Sum256([]byte(p.Text)))} }
