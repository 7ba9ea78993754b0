// Package example holds a small site that builds with no network, and the GitHub
// workflows that publish one. Together they are what `diffpress init` writes.
package example

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"regexp"
	"strings"
)

// Site is the example's manifest, with its reviews, its Markdown content and its sample packages.
// The script remake writes those of its files that nobody can type.
//
//go:embed diffpress.yaml diffpress-reviews.yaml content all:samples
var Site embed.FS

//go:embed workflows
var workflows embed.FS

// Placeholder stands in a workflow where the action's repository belongs.
const Placeholder = "OWNER/REPO"

// Workflows names the workflows that there are.
var Workflows = []string{"pages", "pull-request", "shards"}

// Workflow returns the workflow of that name. Its steps use the action at
// "OWNER/REPO" or "OWNER/REPO@REF"; with no action they keep the Placeholder.
func Workflow(name, action string) ([]byte, error) {
	text, err := fs.ReadFile(workflows, "workflows/"+name+".yml")
	if err != nil {
		return nil, fmt.Errorf("there is no workflow %q; choose from %s", name, strings.Join(Workflows, ", "))
	}
	if action == "" {
		return text, nil
	}
	if !regexp.MustCompile(`^\w[\w-]*/[\w.-]+(@\w[\w./+-]*)?$`).MatchString(action) {
		return nil, fmt.Errorf("the action %q is not of the form OWNER/REPO or OWNER/REPO@REF", action)
	}
	if !strings.Contains(action, "@") {
		action += "@main"
	}
	return bytes.ReplaceAll(text, []byte(Placeholder+"@main"), []byte(action)), nil
}
