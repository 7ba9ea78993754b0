// Package theme holds the built-in templates, styles and scripts. A user's folder can replace them one by one.
package theme

import "embed"

// Files is the built-in theme.
//
//go:embed templates css js
var Files embed.FS
