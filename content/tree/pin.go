package tree

import (
	"slices"
	"strings"
)

// A Pin is what a project's own files say of a repository that they name by a commit or a ref.
type Pin struct {
	Claims []Claim `json:",omitempty"` // of the places that name the new side by its id
	Steps  []Step  `json:",omitempty"` // that run it as an action
}

// A Claim sets what a comment says of a commit against the refs that the repository has there.
type Claim struct {
	Path     string // of the file that has the pin
	Says     string // a version or a ref; empty if no comment names one
	Tags     []string
	Branches []string
}

// A Step is one use of an action, or of a reusable workflow.
type Step struct {
	Target string // in the repository: the action's folder, "" for the top one, or the workflow's file
	Path   string // of the project's file
	Line   int

	// These have names in lower case, with their lines.
	Inputs  map[string]int   `json:",omitempty"`
	Secrets map[string]int   // nil if it passes all that it has
	Outputs map[string][]int `json:",omitempty"` // where the file reads them
}

// IsDoubtful reports whether the refs fail to bear the claim out. "v4" agrees with the tag v4.2.1, and
// a pin that claims nothing needs only some tag or branch at its commit.
func (c Claim) IsDoubtful() bool {
	if c.Says == "" {
		return len(c.Tags)+len(c.Branches) == 0
	}
	agrees := func(ref string) bool {
		return strings.HasPrefix(strings.TrimPrefix(ref, "v")+".", strings.TrimPrefix(c.Says, "v")+".")
	}
	return !slices.ContainsFunc(c.Tags, agrees) && !slices.Contains(c.Branches, c.Says)
}

// Targets returns those of the steps, each once and in order.
func (p Pin) Targets() (targets []string) {
	for _, step := range p.Steps {
		targets = append(targets, step.Target)
	}
	slices.Sort(targets)
	return slices.Compact(targets)
}
