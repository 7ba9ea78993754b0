package tree

import (
	"crypto/sha256"
	"fmt"
)

// An Attachment is a metadata file that lies outside a release's files, such as a gem's specification or a POM.
type Attachment struct{ File, Text string }

// Digest identifies the attachment.
func (a Attachment) Digest() Digest {
	return Digest{a.File, fmt.Sprintf("%x", sha256.Sum256([]byte(a.Text)))}
}
