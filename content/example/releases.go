package example

import (
	"bytes"
	_ "embed"
	"fmt"
	"regexp"
)

//go:embed releases.yaml
var ownReleases string

// OwnReleases returns the manifest of a site of one repository's releases. The path leads there from the manifest.
// The pattern of its tags may be empty.
func OwnReleases(name, path, tags string) []byte {
	tagsLine := `# tags: "widget@*"`
	if tags != "" {
		tagsLine = fmt.Sprintf("tags: %q", tags)
	}
	return fmt.Appendf(nil, ownReleases, "Releases of "+name, "git:"+path, tagsLine)
}

// OnNewTags makes the workflow "pages" run on each new tag rather than daily, with the manifest at that path.
func OnNewTags(workflow []byte, manifestPath string) []byte {
	daily := regexp.MustCompile(`  schedule:\n.*\n`)
	workflow = daily.ReplaceAllLiteral(workflow, []byte("    tags: [\"**\"]\n"))
	depth := regexp.MustCompile(`fetch-depth: 0 #.*`)
	workflow = depth.ReplaceAllLiteral(workflow, []byte("fetch-depth: 0 # brings the tags"))
	step := "        id: diffpress\n"
	return bytes.Replace(workflow, []byte(step), fmt.Appendf(nil, "%s        with:\n          manifest: %q\n", step, manifestPath), 1)
}
